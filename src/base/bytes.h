/* Numbers and texts as bytes that are the same on every machine. */
#ifndef CT_BASE_BYTES_H
#define CT_BASE_BYTES_H

#include "base/memory.h"
#include <stdio.h>

/* Zeroed, it is empty. Free `items`. */
typedef struct ct_bytes {
    unsigned char *items;
    size_t count, capacity;
    size_t taken;
    bool broken; /* memory ran out, or more was taken than there is; check it once, at the end */
} ct_bytes;

/* Empties it, and makes it `count` bytes long for the caller to fill. */
ct_status ct_bytes_restart(ct_bytes *bytes, size_t count);

void ct_add_bytes(ct_bytes *bytes, const void *more, size_t size);
void ct_add_word(ct_bytes *bytes, uint64_t word);
void ct_add_real(ct_bytes *bytes, double real);
void ct_add_text(ct_bytes *bytes, const char *text);

/* Hands the bytes over as a string; NULL, with the bytes freed, if they are broken. */
char *ct_bytes_to_text(ct_bytes *bytes);

/* A stream into the bytes, or NULL; ct_close_text closes it and hands them over. glibc's
 * open_memstream would cut the text short in silence if memory ran out. */
FILE *ct_open_bytes(ct_bytes *bytes);
char *ct_close_text(FILE *file, ct_bytes *bytes);

uint64_t ct_take_word(ct_bytes *bytes);
double ct_take_real(ct_bytes *bytes);
/* Points into the bytes. */
const char *ct_take_text(ct_bytes *bytes);
/* A word that counts items of at least `size` bytes each, which must fit in what is left. */
size_t ct_take_count(ct_bytes *bytes, size_t size);

#endif
