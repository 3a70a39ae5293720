#include "io/packing.h"

#include "base/memory.h"
#include "base/text.h"
#include "io/ending.h"
#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <string.h>
#include <zlib.h>

constexpr int MOST_LAYERS = 4;
constexpr int TAR_MAGIC_AT = 257;
constexpr int MAGIC_BYTES = 512;
constexpr int TAR_BLOCK_BYTES = 512;
constexpr uint64_t most_unpacked_bytes = (uint64_t)16 << 30;
/* Real text shrinks far less. This refuses a tiny file long before it has filled the limit above.
 */
constexpr int MOST_RATIO = 500;
constexpr int BYTES_AT_ANY_RATIO = 256 << 20;

struct ct_archive {
    struct archive *reader;
    ct_stream *source;
    ct_error *error;   /* of the call in progress */
    ct_status failure; /* of the source; libarchive would blur it */
    ct_ending ending;
    uint64_t entries; /* so far, with folders */
};

static bool has_magic(const ct_stream *stream, size_t at, const char *magic, size_t size) {
    return ct_stream_buffered(stream) >= at + size &&
           memcmp(stream->buffer + stream->begin + at, magic, size) == 0;
}

static ct_status check_unpacked_size(const ct_stream *stream, const ct_stream *packed,
                                     ct_error *error) {
    if (stream->total > BYTES_AT_ANY_RATIO && stream->total > MOST_RATIO * packed->total)
        return ct_fail(error, CT_BAD_INPUT,
                       "%s: unpacks to more than the limit of %d times its size; if that is right, "
                       "unpack it first",
                       stream->path, MOST_RATIO);
    if (stream->total <= most_unpacked_bytes)
        return CT_OK;
    return ct_fail(error, CT_BAD_INPUT, "%s: unpacks to more than the limit of 16 GiB",
                   stream->path);
}

/* libarchive's own gzip filter ignores the checksum, so zlib does this one. */
static ct_status pull_gzip(ct_stream *stream, char *into, size_t room, size_t *got,
                           ct_error *error) {
    z_stream *zlib = stream->state;
    ct_stream *packed = stream->inner;
    CT_TRY(check_unpacked_size(stream, packed, error));
    zlib->next_out = (Bytef *)into;
    zlib->avail_out = (uInt)room;
    while (zlib->avail_out == room) {
        CT_TRY(ct_stream_fill(packed, 1, error));
        bool between_members = zlib->total_in == 0;
        if (between_members && !ct_stream_buffered(packed))
            break;
        if (between_members && packed->buffer[packed->begin] == 0) {
            packed->begin++; /* padding, as tape blocks have */
            continue;
        }
        zlib->next_in = (Bytef *)packed->buffer + packed->begin;
        zlib->avail_in = (uInt)ct_stream_buffered(packed);
        int code = inflate(zlib, Z_NO_FLUSH);
        packed->begin = packed->end - zlib->avail_in;
        if (code == Z_MEM_ERROR)
            return CT_NO_MEMORY;
        if (code == Z_STREAM_END)
            inflateReset(zlib);
        else if (code != Z_OK)
            return ct_fail(error, CT_BAD_INPUT, "%s: damaged gzip data: %s", stream->path,
                           zlib->msg ? zlib->msg : "the file is cut off");
    }
    *got = room - zlib->avail_out;
    return CT_OK;
}

static void release_gzip(ct_stream *stream) {
    inflateEnd(stream->state);
    free(stream->state);
}

/* The source's next bytes; none at its end. */
static ct_status take_bytes(ct_archive *archive, const void **bytes, size_t *size) {
    ct_stream *source = archive->source;
    CT_TRY(ct_stream_fill(source, 1, archive->error));
    *size = ct_stream_buffered(source);
    *bytes = source->buffer + source->begin;
    source->begin = source->end;
    return ct_ending_add(&archive->ending, *bytes, *size);
}

static la_ssize_t feed_libarchive(struct archive *reader, void *user, const void **bytes) {
    (void)reader;
    ct_archive *archive = user;
    size_t size = 0;
    archive->failure = take_bytes(archive, bytes, &size);
    return archive->failure == CT_OK ? (la_ssize_t)size : -1;
}

/* Takes what libarchive has left. A compressed archive's checksum comes after its last entry. */
static ct_status drain(ct_archive *archive) {
    const void *bytes;
    for (size_t size = 1; size;)
        CT_TRY(take_bytes(archive, &bytes, &size));
    return CT_OK;
}

static ct_status refuse_ending(const ct_archive *archive, const char *cause) {
    return ct_fail(archive->error, CT_BAD_INPUT, "%s: damaged or cut off: %s",
                   archive->source->path, cause);
}

static ct_status finish_compression(ct_archive *archive) {
    CT_TRY(drain(archive));
    uint64_t used = (uint64_t)archive_filter_bytes(archive->reader, -1);
    if (used + archive->ending.zeros >= archive->source->total)
        return CT_OK;
    return refuse_ending(archive, "what follows the first part cannot be unpacked");
}

static ct_status finish_archive(ct_archive *archive) {
    CT_TRY(drain(archive));
    if (archive->ending.is_zip)
        return ct_ending_lists(&archive->ending, archive->entries)
                   ? CT_OK
                   : refuse_ending(archive,
                                   "its directory does not list the entries that it holds");
    uint64_t past_entries =
        archive->source->total - (uint64_t)archive_read_header_position(archive->reader);
    if (CT_MIN(past_entries, archive->ending.zeros) >= TAR_BLOCK_BYTES)
        return CT_OK;
    return refuse_ending(archive, "the empty block that ends a tar archive is missing");
}

static ct_status archive_failure(const ct_archive *archive) {
    if (archive->failure != CT_OK)
        return archive->failure;
    const char *cause = archive_error_string(archive->reader);
    return ct_fail(archive->error, CT_BAD_INPUT, "%s: cannot unpack: %s", archive->source->path,
                   cause ? cause : "the file is damaged or cut off");
}

static ct_status start_libarchive(ct_stream *source, bool compression, ct_archive **made,
                                  ct_error *error) {
    ct_archive *archive = *made = CT_NEW(ct_archive, 1);
    if (!archive) {
        ct_stream_close(source);
        return CT_NO_MEMORY;
    }
    *archive = (ct_archive){.reader = archive_read_new(), .source = source, .error = error};
    if (!archive->reader)
        return CT_NO_MEMORY;
    if (compression) {
        archive_read_support_filter_xz(archive->reader);
        archive_read_support_filter_bzip2(archive->reader);
        archive_read_support_filter_zstd(archive->reader);
        archive_read_support_format_raw(archive->reader);
        archive_read_support_format_empty(archive->reader);
    } else {
        archive->ending.is_zip = has_magic(source, 0, "PK\3\4", 4);
        archive_read_support_format_tar(archive->reader);
        /* Or a block of zeros would hide all that follows it. */
        archive_read_set_format_option(archive->reader, "tar", "read_concatenated_archives", "1");
        archive_read_support_format_zip_streamable(archive->reader);
    }
    if (archive_read_open(archive->reader, archive, nullptr, feed_libarchive, nullptr) !=
        ARCHIVE_OK)
        return archive_failure(archive);
    return CT_OK;
}

static ct_status pull_entry(ct_stream *stream, char *into, size_t room, size_t *got,
                            ct_error *error) {
    ct_archive *archive = stream->state;
    CT_TRY(check_unpacked_size(stream, archive->source, error));
    archive->error = error;
    la_ssize_t count = archive_read_data(archive->reader, into, room);
    if (count < 0)
        return archive_failure(archive);
    *got = (size_t)count;
    return CT_OK;
}

static ct_status pull_compressed(ct_stream *stream, char *into, size_t room, size_t *got,
                                 ct_error *error) {
    CT_TRY(pull_entry(stream, into, room, got, error));
    return *got ? CT_OK : finish_compression(stream->state);
}

static void release_archive(ct_stream *stream) {
    ct_archive_close(stream->state);
}

static ct_status add_layer(ct_stream **stream, bool gzip, ct_error *error) {
    ct_stream *packed = *stream;
    ct_stream *layer =
        ct_stream_new(packed->path, gzip ? pull_gzip : pull_compressed, packed->stop);
    if (!layer)
        return CT_NO_MEMORY;
    *stream = layer;
    layer->release = gzip ? release_gzip : release_archive;
    if (gzip) {
        layer->inner = packed;
        layer->state = CT_ZEROED(z_stream, 1);
        bool ready = layer->state && inflateInit2(layer->state, MAX_WBITS + 16) == Z_OK;
        return ready ? CT_OK : CT_NO_MEMORY;
    }
    ct_archive *archive;
    ct_status status = start_libarchive(packed, true, &archive, error);
    layer->state = archive;
    CT_TRY(status);
    struct archive_entry *only;
    int code = archive_read_next_header(archive->reader, &only);
    if (code == ARCHIVE_EOF)
        return ct_fail(error, CT_BAD_INPUT, "%s: the file is empty", layer->path);
    return code == ARCHIVE_OK ? CT_OK : archive_failure(archive);
}

/* pzstd starts with a frame that is to be skipped. */
static bool is_zstd(const ct_stream *stream) {
    return has_magic(stream, 0, "\x28\xb5\x2f\xfd", 4) ||
           (has_magic(stream, 1, "\x2a\x4d\x18", 3) &&
            (stream->buffer[stream->begin] & 0xf0) == 0x50);
}

ct_status ct_decompress(ct_stream **stream, ct_error *error) {
    for (int layers = 0; layers <= MOST_LAYERS; layers++) {
        const ct_stream *top = *stream;
        CT_TRY(ct_stream_fill(*stream, MAGIC_BYTES, error));
        bool gzip = has_magic(top, 0, "\x1f\x8b", 2);
        bool bzip2 = has_magic(top, 0, "BZh", 3) && has_magic(top, 4, "1AY&SY", 6);
        if (!gzip && !bzip2 && !has_magic(top, 0, "\3757zXZ", 5) && !is_zstd(top))
            return CT_OK;
        CT_TRY(add_layer(stream, gzip, error));
    }
    return ct_fail(error, CT_BAD_INPUT, "%s: compressed more than the limit of %d times over",
                   (*stream)->path, MOST_LAYERS);
}

bool ct_is_archive(const ct_stream *stream) {
    return has_magic(stream, 0, "PK\3\4", 4) || has_magic(stream, TAR_MAGIC_AT, "ustar\0", 6) ||
           has_magic(stream, TAR_MAGIC_AT, "ustar  \0", 8);
}

ct_status ct_archive_open(ct_stream *stream, ct_archive **archive, ct_error *error) {
    return start_libarchive(stream, false, archive, error);
}

void ct_archive_close(ct_archive *archive) {
    if (!archive)
        return;
    if (archive->reader)
        archive_read_free(archive->reader);
    ct_stream_close(archive->source);
    free(archive->ending.tail.items);
    free(archive);
}

/* libarchive converts names to the thread's locale, and loses those that the locale lacks. */
static int next_header(ct_archive *archive, struct archive_entry **header, char **path) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), theirs = uselocale(utf8);
    int code;
    do {
        code = archive_read_next_header(archive->reader, header);
        archive->entries += code != ARCHIVE_EOF;
    } while (code == ARCHIVE_OK && archive_entry_filetype(*header) == AE_IFDIR);
    if (code == ARCHIVE_OK || code == ARCHIVE_WARN) {
        const char *name = archive_entry_pathname(*header);
        *path = ct_format_new("%s/%s", archive->source->path, name ? name : "unnamed");
    }
    uselocale(theirs);
    if (utf8)
        freelocale(utf8);
    return code;
}

ct_status ct_archive_next(ct_archive *archive, ct_stream **entry, bool *is_file, ct_error *error) {
    struct archive_entry *header;
    char *path = nullptr;
    *entry = nullptr;
    archive->error = error;
    int code = next_header(archive, &header, &path);
    if (code == ARCHIVE_EOF)
        return finish_archive(archive);
    if (code != ARCHIVE_OK && code != ARCHIVE_WARN)
        return archive_failure(archive);
    *is_file = archive_entry_filetype(header) == AE_IFREG && !archive_entry_hardlink(header);
    *entry = path ? ct_stream_new(path, pull_entry, archive->source->stop) : nullptr;
    free(path);
    if (!*entry)
        return CT_NO_MEMORY;
    (*entry)->state = archive;
    return CT_OK;
}

const char *ct_archive_entry_name(const ct_archive *archive, const ct_stream *entry) {
    return entry->path + strlen(archive->source->path) + 1;
}
