/* A result is one JSON tree, built once. Text and every other form are read from it. */
#ifndef CT_REPORT_RESULT_H
#define CT_REPORT_RESULT_H

#include "base/bytes.h"
#include "io/json.h"
#include <certune/job.h>

struct ct_result {
    json_t *root;
    json_t *figures; /* what only the web page shows; may be NULL */
    ct_curve *curve;
    char *model_text; /* of a model that is small enough to keep as text */
    struct ct_model *model;
    void (*free_model)(struct ct_model *model);
    /* In `predict`: rows of the answer, each output's margin, and any probabilities. */
    CT_VECTOR(double) numbers;
    size_t row_width, probability_count;
    void (*write_text)(const ct_result *result, FILE *file);
    bool verbose;    /* the text gives the whole account */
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
/* A note that comes before the answer. */
void ct_add_warning(ct_result *result, const char *format, ...) CT_PRINTF(2);

/* A copy of the tree with those rows in it, or NULL. */
json_t *ct_tree_with_predictions(const ct_result *result);

#endif
