/* The files of an ASlib scenario, from a folder or an archive. */
#ifndef CT_DATA_ASLIB_FILES_H
#define CT_DATA_ASLIB_FILES_H

#include "io/yaml.h"

typedef enum ct_aslib_part : uint8_t {
    CT_ASLIB_DESCRIPTION,
    CT_ASLIB_RUNS,
    CT_ASLIB_FEATURES,
    CT_ASLIB_FEATURE_COSTS,
    CT_ASLIB_FEATURE_STATUSES,
    CT_ASLIB_FOLDS,
    CT_ASLIB_PARTS
} ct_aslib_part;

typedef struct ct_aslib_files {
    const char *path;
    bool is_lone_file;
    ct_input parts[CT_ASLIB_PARTS]; /* with no stream where the file is absent */
    ct_yaml description;            /* empty if there is none */
} ct_aslib_files;

/* Opens a scenario that has the `main` part. A path of any one text stands for that part alone,
 * with the description beside it if it is ARFF. Close the files in any case. */
ct_status ct_aslib_open(ct_aslib_files *files, const char *path, ct_aslib_part main,
                        ct_error *error);
void ct_aslib_close(ct_aslib_files *files);

/* Fails if the part is absent. */
ct_status ct_aslib_require(const ct_aslib_files *files, ct_aslib_part part, ct_error *error);

/* The text at that place of a list in the description; or NULL. */
const char *ct_aslib_described(ct_aslib_files *files, const char *key, size_t place);

#endif
