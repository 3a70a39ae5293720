/* What saved curves, and the answer from them, depend on: the header of their file. */
#ifndef CT_STORE_CURVES_HEADER_H
#define CT_STORE_CURVES_HEADER_H

#include "data/heuristic.h"
#include "io/json.h"
#include <certune/tune.h>

/* Whether it is the user's, and so may read files that the header knows nothing of. */
bool ct_heuristic_may_change(const ct_family *family);

/* `inputs` is a fingerprint of their names. NULL if memory runs out. */
json_t *ct_header_new(const ct_heuristic *heuristic, const ct_tune_options *options,
                      uint64_t inputs);

/* Sets the header's options, of the family and of the tuning; the others stay. */
ct_status ct_apply_header(const json_t *header, ct_heuristic *heuristic, ct_tune_options *options,
                          ct_error *error);

/* Fails, naming the first setting that differs. Inputs and shards may. */
ct_status ct_check_same_settings(const json_t *header, const char *path, const json_t *expected,
                                 const char *expected_name, ct_error *error);

bool ct_headers_agree(const json_t *first, const json_t *second, const char *key);

#endif
