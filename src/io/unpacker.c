#include "io/unpacker.h"

#include <string.h>

/* An entry up to this size is copied out, so that other threads can go on with the archive. */
constexpr int MOST_HELD_BYTES = 16 << 20;

/* Sets `*stream` to the next entry worth reading, or to NULL at the end of all archives. */
static ct_status next_entry(ct_unpacker *unpacker, ct_stream **stream, ct_error *error) {
    while (unpacker->depth > 0) {
        ct_archive *archive = unpacker->archives[unpacker->depth - 1];
        bool is_file;
        CT_TRY(ct_archive_next(archive, stream, &is_file, error));
        if (!*stream) {
            ct_archive_close(unpacker->archives[--unpacker->depth]);
            continue;
        }
        bool clutter = ct_is_clutter(ct_archive_entry_name(archive, *stream));
        if (is_file && !clutter)
            return ct_stream_fill(*stream, MOST_HELD_BYTES, error);
        if (ct_has_extension((*stream)->path, "weights") && *ct_base_name((*stream)->path) != '.')
            return ct_fail(error, CT_BAD_INPUT,
                           "%s: weights in a file of their own cannot be read from an archive; "
                           "unpack it first",
                           (*stream)->path);
        ct_pass_over(&unpacker->passed, (*stream)->path);
        ct_stream_close(*stream);
        *stream = nullptr;
    }
    return CT_OK;
}

static ct_status next_text(ct_unpacker *unpacker, ct_stream **text, bool *tied, ct_error *error) {
    for (;;) {
        if (unpacker->file)
            CT_TRY(next_entry(unpacker, text, error));
        else
            CT_TRY(ct_stream_open(unpacker->path, unpacker->stop, text, error));
        unpacker->file = unpacker->file ? unpacker->file : *text;
        if (!*text)
            return CT_OK;
        *tied = unpacker->depth > 0 && !(*text)->finished;
        CT_TRY(ct_decompress(text, error));
        if (!ct_is_archive(*text) && ct_has_extension((*text)->path, "zip|tar|tgz|txz|tbz2") &&
            memchr((*text)->buffer, '\0', (*text)->end))
            return ct_fail(error, CT_BAD_INPUT, "%s: damaged, or no tar or zip archive of files",
                           (*text)->path);
        if (!ct_is_archive(*text))
            return CT_OK;
        if (ct_has_extension((*text)->path, "xlsx|ods"))
            return ct_fail(error, CT_BAD_INPUT, "%s: a spreadsheet; save it as CSV", (*text)->path);
        if (unpacker->depth == CT_MOST_NESTING)
            return ct_fail(error, CT_BAD_INPUT, "%s: archives nested past the limit of %d",
                           (*text)->path, CT_MOST_NESTING);
        ct_stream *packed = *text;
        *text = nullptr;
        CT_TRY(ct_archive_open(packed, &unpacker->archives[unpacker->depth++], error));
    }
}

ct_status ct_unpacker_next(ct_unpacker *unpacker, ct_stream **text, bool *tied, ct_error *error) {
    *text = nullptr;
    *tied = false;
    ct_status status = next_text(unpacker, text, tied, error);
    if (status != CT_OK) {
        ct_stream_close(*text);
        *text = nullptr;
    }
    return status;
}

void ct_unpacker_close(ct_unpacker *unpacker) {
    while (unpacker->depth > 0)
        ct_archive_close(unpacker->archives[--unpacker->depth]);
}

ct_status ct_open_text(const char *path, const ct_stop *stop, ct_stream **text, ct_error *error) {
    ct_status status = ct_stream_open(path, stop, text, error);
    if (status == CT_OK)
        status = ct_decompress(text, error);
    if (status == CT_OK && ct_is_archive(*text))
        status = ct_fail(error, CT_BAD_INPUT,
                         "%s: an archive or spreadsheet, where one text file is needed", path);
    if (status != CT_OK) {
        ct_stream_close(*text);
        *text = nullptr;
    }
    return status;
}
