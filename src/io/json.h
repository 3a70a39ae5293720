/* jansson, made safe against the locale and a lack of memory; and members by a dotted path. */
#ifndef CT_IO_JSON_H
#define CT_IO_JSON_H

#include <certune/base.h>
#include <jansson.h>

/* As json_dumps, which may lose a key if memory runs out. NULL then, or if `json` is. */
char *ct_json_dump(const json_t *json, size_t flags);

/* null for infinity and NaN. */
json_t *ct_json_number(double number);
json_t *ct_json_numbers(const double *numbers, size_t count);
/* Appends, taking the item. If that fails, it drops the array and returns NULL. */
json_t *ct_json_with(json_t *array, json_t *item);
/* CT_BAD_INPUT unless the text is UTF-8. */
ct_status ct_check_utf8(const char *text);
/* CT_BAD_INPUT unless the text is JSON. `fault` may be NULL. */
ct_status ct_json_parse(const char *text, json_t **json, json_error_t *fault);
/* Text that is not UTF-8 gets its high bytes written as \xNN. */
json_t *ct_json_text(const char *text);

/* The member at a dotted path below `root`: NULL, NaN, "" or false if there is none. */
json_t *ct_get(const json_t *root, const char *path);
double ct_get_number(const json_t *root, const char *path);
const char *ct_get_text(const json_t *root, const char *path);
bool ct_get_flag(const json_t *root, const char *path);

#endif
