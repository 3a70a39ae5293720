/* The JSON of a model's file, whatever its kind. Its "format" names the kind. */
#ifndef CT_STORE_MODEL_FILE_H
#define CT_STORE_MODEL_FILE_H

#include "base/stop.h"
#include "io/json.h"

/* `name` is for messages. `*root` is NULL after a failure. */
ct_status ct_model_file_parse(const char *text, const char *name, json_t **root, ct_error *error);
ct_status ct_model_file_read(const char *path, const ct_stop *stop, json_t **root, ct_error *error);

#endif
