/* What writing to a path would replace. */
#ifndef CT_IO_OVERWRITE_H
#define CT_IO_OVERWRITE_H

#include <certune/base.h>

/* How a file of some kind begins, and a text that it holds somewhere, which may be NULL. */
typedef struct ct_file_kind {
    const char *name, *start, *mark;
} ct_file_kind;

/* Whether both lead to one regular file, or would once it is made, by any links or spellings. */
bool ct_is_same_file(const char *path, const char *other);
/* Whether the path holds bytes that are not a file of this kind. */
ct_status ct_holds_another_kind(const char *path, const ct_file_kind *kind, bool *other);

#endif
