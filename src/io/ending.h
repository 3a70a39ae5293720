/* The last bytes of a packed file, which show whether all of it was read. libarchive stops without
 * a word at a cut between entries, and steps over what it does not recognise. */
#ifndef CT_IO_ENDING_H
#define CT_IO_ENDING_H

#include "base/memory.h"

/* Start it zeroed, but for `is_zip`, and free `tail.items`. */
typedef struct ct_ending {
    bool is_zip;
    uint64_t zeros;       /* at the end of the bytes so far */
    CT_VECTOR(char) tail; /* of a zip */
} ct_ending;

/* Takes the file's next bytes. */
ct_status ct_ending_add(ct_ending *ending, const char *bytes, size_t size);

/* Whether a zip ends in a directory of that many entries. */
bool ct_ending_lists(const ct_ending *ending, uint64_t entries);

#endif
