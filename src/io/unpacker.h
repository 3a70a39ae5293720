/* One file as a series of texts: itself, or what is packed in it. */
#ifndef CT_IO_UNPACKER_H
#define CT_IO_UNPACKER_H

#include "io/packing.h"
#include "io/paths.h"

constexpr int CT_MOST_NESTING = 4;

/* Start it zeroed, but for `path` and `stop`. */
typedef struct ct_unpacker {
    const char *path;
    const ct_stop *stop;
    const ct_stream *file; /* set once opened; valid while `depth` is above 0 */
    int depth;
    ct_archive *archives[CT_MOST_NESTING];
    ct_passed_over passed;
} ct_unpacker;

/* The next text, or NULL at the end; the caller closes it. If `*tied`, the text is too large to
 * hold, and must be closed before the next call. Otherwise it stands alone. */
ct_status ct_unpacker_next(ct_unpacker *unpacker, ct_stream **text, bool *tied, ct_error *error);
void ct_unpacker_close(ct_unpacker *unpacker);

/* Opens a file that must hold exactly one text, though it may be compressed. */
ct_status ct_open_text(const char *path, const ct_stop *stop, ct_stream **text, ct_error *error);

#endif
