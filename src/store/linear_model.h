/* A linear model as versioned JSON. docs/formats.md describes it. */
#ifndef CT_STORE_LINEAR_MODEL_H
#define CT_STORE_LINEAR_MODEL_H

#include "io/json.h"
#include "linear/model.h"

json_t *ct_class_json(const ct_model *model, size_t place);

/* `name` is for messages. Free `*model` in any case. */
ct_status ct_model_from_json(const json_t *root, const char *name, ct_model **model,
                             ct_error *error);

#endif
