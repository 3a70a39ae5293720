/* A learnt rule, or a few to run in turn: their file, their source code, and their use. */
#ifndef CERTUNE_RULES_H
#define CERTUNE_RULES_H

#include <certune/solve.h>

/* It owns all that it points to. */
typedef struct ct_rules {
    char *family;
    size_t feature_count;
    char *features[CT_MOST_FEATURES], *definitions[CT_MOST_FEATURES];
    size_t count;
    double *weights;    /* a row for each rule */
    double temperature; /* of the noise in perturbed runs */
} ct_rules;

/* From a file, or from its text. The caller frees `*rules`, which is NULL after a failure. */
CT_API ct_status ct_rules_read(const char *path, ct_rules **rules, ct_error *error);
CT_API ct_status ct_rules_parse(const char *text, ct_rules **rules, ct_error *error);
CT_API void ct_rules_free(ct_rules *rules);

typedef enum ct_language { CT_LANGUAGE_C, CT_LANGUAGE_PYTHON } ct_language;

/* The file's text, and source code that needs nothing else. The caller frees them; NULL if memory
 * runs out. */
CT_API char *ct_rules_text(const ct_rules *rules);
CT_API char *ct_rules_source(const ct_rules *rules, ct_language language);

typedef struct ct_apply_options {
    /* Runs an instance: each rule as it is, then with noise. 0 is one for each rule, or with a
     * budget as many as fit. */
    size_t tries;
    const char *optima; /* as in ct_tune_options */
    uint64_t seed;
} ct_apply_options;

CT_API ct_apply_options ct_apply_defaults(void);

/* As ct_solve, keeping each instance's best run. It refuses a family whose features differ. With
 * more than one try, the instances are loaded. */
CT_API ct_status ct_apply_rules(ct_instances *instances, const ct_rules *rules,
                                const ct_apply_options *options, ct_runner *runner,
                                ct_solve_outcome **outcome, ct_error *error);

/* From now on, θ in ct_tune and ct_solve is that feature's weight in the first rule, and its
 * default is the weight that was learnt. */
CT_API ct_status ct_instances_vary_weight(ct_instances *instances, const ct_rules *rules,
                                          const char *feature, ct_error *error);

#endif
