#include "io/stream.h"

#include "base/memory.h"
#include "io/system_error.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

ct_stream *ct_stream_new(const char *path, ct_pull pull, const ct_stop *stop) {
    ct_stream *stream = CT_NEW(ct_stream, 1);
    if (!stream)
        return nullptr;
    *stream = (ct_stream){.path = strdup(path), .pull = pull, .stop = stop, .descriptor = -1};
    if (stream->path)
        return stream;
    free(stream);
    return nullptr;
}

static ct_status make_room(ct_stream *stream, size_t capacity) {
    char *buffer = realloc(stream->buffer, capacity + CT_STREAM_PADDING);
    if (!buffer)
        return CT_NO_MEMORY;
    stream->buffer = buffer;
    stream->capacity = capacity;
    return CT_OK;
}

ct_stream *ct_stream_of_memory(const char *path, const char *bytes, size_t size) {
    ct_stream *stream = ct_stream_new(path, nullptr, nullptr);
    if (!stream || make_room(stream, size) != CT_OK) {
        ct_stream_close(stream);
        return nullptr;
    }
    memcpy(stream->buffer, bytes, size);
    memset(stream->buffer + size, 0, CT_STREAM_PADDING);
    stream->end = stream->total = size;
    stream->finished = true;
    return stream;
}

static ct_status pull_file(ct_stream *stream, char *into, size_t room, size_t *got,
                           ct_error *error) {
    ssize_t count;
    do
        count = read(stream->descriptor, into, room);
    while (count < 0 && errno == EINTR);
    if (count < 0)
        return ct_fail_on_path(error, stream->path);
    *got = (size_t)count;
    return CT_OK;
}

/* A pipe can stay silent for ever, so wait in short naps that a stop request can end. */
static ct_status pull_pipe(ct_stream *stream, char *into, size_t room, size_t *got,
                           ct_error *error) {
    struct pollfd waiting = {.fd = stream->descriptor, .events = POLLIN};
    while (poll(&waiting, 1, 10) <= 0)
        if (ct_should_stop(stream->stop))
            return CT_STOPPED;
    return pull_file(stream, into, room, got, error);
}

ct_status ct_stream_open(const char *path, const ct_stop *stop, ct_stream **stream,
                         ct_error *error) {
    bool standard = strcmp(path, "-") == 0;
    *stream = ct_stream_new(standard ? "standard input" : path, pull_file, stop);
    if (!*stream)
        return CT_NO_MEMORY;
    (*stream)->descriptor =
        standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    struct stat about;
    if ((*stream)->descriptor < 0 || fstat((*stream)->descriptor, &about) != 0)
        return ct_fail_on_path(error, path);
    if (S_ISREG(about.st_mode))
        (*stream)->size = (uint64_t)about.st_size;
    else
        (*stream)->pull = pull_pipe;
    return CT_OK;
}

double ct_stream_fraction(const ct_stream *stream) {
    uint64_t size = stream->finished ? stream->total : stream->size;
    return size ? (double)(stream->total - ct_stream_buffered(stream)) / (double)size : 0;
}

void ct_stream_close(ct_stream *stream) {
    while (stream) {
        ct_stream *inner = stream->inner;
        if (stream->release)
            stream->release(stream);
        if (stream->descriptor >= 0)
            close(stream->descriptor);
        free(stream->buffer);
        free(stream->path);
        free(stream);
        stream = inner;
    }
}

ct_status ct_stream_fill(ct_stream *stream, size_t wanted, ct_error *error) {
    if (stream->finished || ct_stream_buffered(stream) >= wanted)
        return CT_OK;
    if (stream->begin) {
        memmove(stream->buffer, stream->buffer + stream->begin, ct_stream_buffered(stream));
        stream->end -= stream->begin;
        stream->begin = 0;
    }
    while (!stream->finished && stream->end < wanted) {
        if (ct_should_stop(stream->stop))
            return CT_STOPPED;
        if (stream->end == stream->capacity)
            CT_TRY(make_room(stream, CT_MAX(CT_STREAM_CHUNK, 2 * stream->capacity)));
        size_t got = 0, room = CT_MIN(stream->capacity - stream->end, (size_t)1 << 20);
        CT_TRY(stream->pull(stream, stream->buffer + stream->end, room, &got, error));
        stream->end += got;
        stream->total += got;
        stream->finished = got == 0;
    }
    memset(stream->buffer + stream->end, 0, CT_STREAM_PADDING);
    return CT_OK;
}
