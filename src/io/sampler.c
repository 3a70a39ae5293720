#include "io/sampler.h"

#include "base/memory.h"
#include "base/random.h"
#include <errno.h>
#include <unistd.h>

constexpr int BLOCK = 1 << 16;
constexpr int MOST_LINE = 256 << 20;

typedef struct sampling {
    ct_sampler *sampler;
    char line_end;
    uint64_t first_byte, block_size;
    uint32_t *blocks;
    size_t block_count, next_block;
    CT_VECTOR(char) text; /* the lines kept of the block at hand, at its start */
    size_t given;
} sampling;

bool ct_can_sample(const ct_input *input) {
    return input->stream->size > 0 && !input->stream->finished;
}

/* Reads from the byte before a block to the end of the last line that starts in it. */
static ct_status read_block(ct_stream *stream, uint64_t offset, ct_error *error) {
    sampling *s = stream->state;
    s->text.count = 0;
    for (size_t wanted = s->block_size + 4096;; wanted *= 2) {
        CT_TRY(CT_RESERVE(s->text, wanted + 1));
        size_t had = s->text.count;
        ssize_t got = pread(stream->inner->descriptor, s->text.items + had, wanted - had,
                            (off_t)(offset + had));
        if (got < 0 || wanted > MOST_LINE)
            return ct_fail(error, CT_BAD_INPUT, "%s: %s", stream->path,
                           got < 0 ? strerror(errno) : "a line longer than the limit of 256 MiB");
        s->text.count += (size_t)got;
        if (s->text.count < wanted)
            s->text.items[s->text.count++] = s->line_end;
        if (s->text.count < wanted ||
            memchr(s->text.items + s->block_size, s->line_end, s->text.count - s->block_size))
            return CT_OK;
    }
}

static ct_status take_block(ct_stream *stream, ct_error *error) {
    sampling *s = stream->state;
    uint64_t offset = s->first_byte + s->blocks[s->next_block++] * s->block_size;
    /* At the very start there is no byte before, and a line begins anyway. */
    bool at_start = offset == 0;
    CT_TRY(read_block(stream, offset - !at_start, error));
    char *text = s->text.items, *end = text + s->text.count, *kept = text;
    char *line = at_start ? text : (char *)memchr(text, s->line_end, s->text.count) + 1;
    ct_random random = ct_random_start(s->sampler->seed, offset);
    while (line < end && (uint64_t)(line - text) < s->block_size + !at_start) {
        char *next = (char *)memchr(line, s->line_end, (size_t)(end - line)) + 1;
        if (ct_random_unit(&random) < s->sampler->chance)
            kept = (char *)memmove(kept, line, (size_t)(next - line)) + (next - line);
        line = next;
    }
    s->text.count = (size_t)(kept - text);
    s->given = 0;
    s->sampler->bytes_seen += s->block_size;
    return CT_OK;
}

static ct_status pull_sample(ct_stream *stream, char *into, size_t room, size_t *got,
                             ct_error *error) {
    sampling *s = stream->state;
    double began = ct_now();
    while (s->given == s->text.count && s->next_block < s->block_count &&
           (s->next_block < 4 || ct_now() < s->sampler->deadline))
        CT_TRY(take_block(stream, error));
    s->sampler->complete = s->next_block == s->block_count;
    s->sampler->own_seconds += ct_now() - began;
    if ((*got = CT_MIN(room, s->text.count - s->given)))
        memcpy(into, s->text.items + s->given, *got);
    s->given += *got;
    return CT_OK;
}

static void release_sampling(ct_stream *stream) {
    sampling *s = stream->state;
    free(s->blocks);
    free(s->text.items);
    free(s);
}

ct_status ct_sample_lines(ct_input *input, ct_sampler *sampler) {
    ct_stream *file = input->stream, *stream = ct_stream_new(file->path, pull_sample, file->stop);
    sampling *s = CT_NEW(sampling, 1);
    if (!stream || !s) {
        ct_stream_close(stream);
        free(s);
        return CT_NO_MEMORY;
    }
    *s = (sampling){sampler, input->line_end, file->total - ct_stream_buffered(file)};
    sampler->bytes_in_all = file->size - s->first_byte;
    s->block_size = CT_MAX(BLOCK, sampler->bytes_in_all >> 16);
    s->block_count = (sampler->bytes_in_all + s->block_size - 1) / s->block_size;
    stream->inner = file;
    stream->state = s;
    stream->release = release_sampling;
    input->stream = stream;
    input->checked = 0;
    input->out_of_order = true;
    if (!(s->blocks = CT_NEW(uint32_t, s->block_count)))
        return CT_NO_MEMORY;
    ct_random random = ct_random_start(sampler->seed, 4);
    ct_random_order(&random, s->blocks, s->block_count);
    return ct_input_fill(input, 1);
}
