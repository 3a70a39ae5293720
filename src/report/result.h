/* A result is one JSON tree, built once. Text and every other form are read from it. */
#ifndef CT_REPORT_RESULT_H
#define CT_REPORT_RESULT_H

#include "base/bytes.h"
#include <certune/job.h>
#include <jansson.h>

struct ct_result {
    json_t *root;
    json_t *figures; /* what only the web page shows; may be NULL */
    ct_curve *curve;
    struct ct_model *model;
    void (*free_model)(struct ct_model *model);
    CT_VECTOR(double) numbers;
    void (*write_text)(const ct_result *result, FILE *file);
    bool incomplete; /* memory ran out; checked once, when the job ends */
};

ct_result *ct_result_new(const char *command, void (*write_text)(const ct_result *, FILE *));

/* "parent.key", returned by value so that it can stand in an argument list. */
typedef struct ct_json_path {
    char text[96];
} ct_json_path;
ct_json_path ct_path(const char *parent, const char *key);

/* These set the member at a dotted path, making the objects on the way. ct_put takes `value`. */
void ct_put(ct_result *result, const char *path, json_t *value);
void ct_put_number(ct_result *result, const char *path, double number);
void ct_put_count(ct_result *result, const char *path, size_t count);
void ct_put_text(ct_result *result, const char *path, const char *text);
void ct_put_flag(ct_result *result, const char *path, bool flag);

/* Appends to the array at `path`, which it makes if need be. Takes `value`. */
void ct_append(ct_result *result, const char *path, json_t *value);
void ct_append_figure(ct_result *result, const char *name, json_t *value);
void ct_add_note(ct_result *result, const char *format, ...) CT_PRINTF(2);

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
