/* A family's instances, with the values of its options. They are read afresh by each call that uses
 * them, in little memory, unless they have been loaded. They serve one call at a time. */
#ifndef CERTUNE_INSTANCES_H
#define CERTUNE_INSTANCES_H

#include <certune/family.h>
#include <certune/run.h>

typedef struct ct_instances ct_instances;

/* Each path is a file, a folder, an archive, or "-" for standard input; there may be none. Nothing
 * is read yet. `family` must outlive them. The caller frees `*instances`, NULL after a failure. */
CT_API ct_status ct_instances_open(const ct_family *family, const char *const *paths, size_t count,
                                   ct_instances **instances, ct_error *error);
CT_API void ct_instances_free(ct_instances *instances);

/* These three come before any loading. The first sets a row of the family's `options`; a flag takes
 * NULL, "true" or "false". The second names one of the family's `formats`. In the third, `name` and
 * `arrays` must stay as they are while the instances are in use. */
CT_API ct_status ct_instances_set(ct_instances *instances, const char *option, const char *value,
                                  ct_error *error);
CT_API ct_status ct_instances_set_format(ct_instances *instances, const char *format,
                                         ct_error *error);
CT_API ct_status ct_instances_add_arrays(ct_instances *instances, const char *name,
                                         const ct_array *arrays, size_t count, ct_error *error);

/* Reads them all, and keeps them in memory. In a team, each rank reads them all. */
CT_API ct_status ct_instances_load(ct_instances *instances, ct_runner *runner, ct_error *error);

/* 0 until they are loaded. */
CT_API size_t ct_instances_count(const ct_instances *instances);

#define CT_MOST_REMARKS 16

/* Something that a reader noticed in some instances. */
typedef struct ct_remark {
    char text[320];
    size_t instances;
    bool is_warning;
} ct_remark;

typedef struct ct_reading_account {
    ct_remark remarks[CT_MOST_REMARKS];
    size_t remark_count;
    size_t passed_over; /* files that hold no instance */
    char passed_example[256];
} ct_reading_account;

/* How known optima were matched to the instances. */
typedef struct ct_optima_account {
    size_t known;   /* instances that have one */
    size_t beaten;  /* those on which the heuristic did better, so that it cannot be one */
    bool unmatched; /* they have no names, and the run was cut short */
} ct_optima_account;

#endif
