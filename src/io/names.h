/* Gives each distinct name the next index, from 0. */
#ifndef CT_IO_NAMES_H
#define CT_IO_NAMES_H

#include "base/memory.h"

constexpr uint32_t CT_NO_NAME = UINT32_MAX;

/* A name that is a plain whole number is kept as that number. Any other is the offset of its
 * text, with this bit set. */
constexpr uint64_t CT_NAME_IS_TEXT = (uint64_t)1 << 63;

/* Zeroed, it is empty. */
typedef struct ct_names {
    CT_VECTOR(uint64_t) keys; /* by index */
    CT_VECTOR(char) text;
    struct ct_name_slot *slots;
    size_t slot_count;
} ct_names;

ct_status ct_names_add(ct_names *names, const char *name, uint32_t *index);
/* `number` is below CT_NAME_IS_TEXT. */
ct_status ct_names_add_number(ct_names *names, uint64_t number, uint32_t *index);

/* For a plain list, in which names may repeat and are never looked up. */
ct_status ct_names_append(ct_names *names, const char *name);

/* The index, or CT_NO_NAME. */
uint32_t ct_names_find(const ct_names *names, const char *name);

/* The name's text. A number is written into `digits`. */
const char *ct_names_text(const ct_names *names, uint32_t index, char digits[static 24]);

/* Frees the look-up table; the names stay readable by index. */
void ct_names_seal(ct_names *names);
void ct_names_free(ct_names *names);

#endif
