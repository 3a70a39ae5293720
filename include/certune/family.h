/* A family is a heuristic with one parameter θ, and the instances that it runs on. */
#ifndef CERTUNE_FAMILY_H
#define CERTUNE_FAMILY_H

#include <certune/chooser.h>
#include <certune/curve.h>
#include <certune/input.h>
#include <certune/tracer.h>
#include <stdio.h>

/* Each version adds members at the end, and a family built for an earlier one still works. */
#define CT_FAMILY_ABI 2

/* What a run chose: a list of items, or a list of groups of items. Adding to a NULL solution does
 * nothing, and a lack of memory fails the job, so a run checks neither. */
typedef struct ct_solution ct_solution;
CT_API void ct_solution_add(ct_solution *solution, int64_t item);
CT_API void ct_solution_add_name(ct_solution *solution, const char *item);
/* When the item that was added last starts and ends. A report draws it in its group's row. */
CT_API void ct_solution_set_times(ct_solution *solution, double start, double end);
/* Later items go into a new group. */
CT_API void ct_solution_begin_group(ct_solution *solution);

/* A named array of an instance given in memory. Exactly one of the pointers is set. */
typedef struct ct_array {
    const char *name;
    size_t length;
    const double *reals;
    const int64_t *integers;
} ct_array;

/* Members up to `run` are required, and the rest may be NULL. Every function may be called from
 * several threads at once. */
typedef struct ct_family {
    int abi; /* CT_FAMILY_ABI */
    const char *name;
    ct_goal goal;
    double theta_low, theta_high, theta_default; /* the range is [low, high) */

    /* Reads one instance. It is called again while the file holds anything but white space.
     * Whatever it leaves in `*instance` is destroyed for it, also after a failure. */
    ct_status (*read)(ct_input *input, const ct_value *options, void **instance);

    /* One run; returns the objective. `solution` is NULL unless it is wanted. */
    double (*run)(const void *instance, ct_tracer *tracer, ct_solution *solution);

    void (*destroy)(void *instance); /* free() by default */
    const char *summary;
    const char *group_name; /* solutions of groups are written as "NAME #1: ...", then "Cost" */
    const ct_option *options;
    const char *formats; /* "a|b|c": what --format may name; see ct_input_format */

    /* Adjusts a copy of the family to its options before a job, or refuses them. */
    ct_status (*configure)(struct ct_family *family, const ct_value *options, ct_error *error);

    /* In place of `read`, for a family that opens its files itself. Nothing is unpacked. */
    ct_status (*from_path)(const char *path, const ct_value *options, void **instance,
                           ct_error *error);

    /* Builds an instance from arrays, which it copies. `*instance` is treated as in `read`. */
    ct_status (*from_arrays)(const ct_array *arrays, size_t count, const ct_value *options,
                             void **instance, ct_error *error);

    /* Appends the whole curve, from ct_tracer_theta to `end`, faster than by running. */
    ct_status (*sweep)(const void *instance, ct_tracer *tracer, double end, ct_curve *curve);

    /* No run's objective exceeds this: the divisor of the `share` score. */
    double (*scale)(const void *instance);

    /* The number of vertices, items or jobs. */
    size_t (*size)(const void *instance);

    /* A proved bound on the breakpoints of any instance up to that size. */
    double (*breakpoints)(double size);

    /* Equal for identical instances. By default, a hash of the lines that `read` took. */
    uint64_t (*fingerprint)(const void *instance);

    /* Writes a random instance of that size, to a file whose name ends in `extension`. */
    ct_status (*generate)(FILE *file, size_t size, const ct_value *options, ct_random *random);
    const ct_option *generator_options; /* what `generate` gets as `options` */
    const char *extension;

    /* Since version 2. A family with these two can be learnt, and may leave out `run` and θ.
     * With no table, the features are those of its option "features": NAME=WEIGHT,NAME,... */
    const ct_feature *features;
    double (*run_rule)(const void *instance, ct_chooser *chooser, ct_solution *solution);

    const char *unit;        /* of the objective, such as "bins" */
    size_t generated_size;   /* what `generate` gets by default; 0 means 200 */
    bool needs_theta_from_0; /* `run` takes short cuts that fail at a negative θ */
} ct_family;

/* The place in the family's `formats` that --format named, or -1. */
CT_API int ct_input_format(const ct_input *input);

/* The built-in families, by name or in turn; NULL if there is no such family. */
CT_API const ct_family *ct_family_find(const char *name);
CT_API const ct_family *ct_family_at(size_t index);

/* The file or instance that this thread is working on, or NULL. For a handler of SIGSEGV. */
CT_API const char *ct_instance_at_hand(void);

/* What a shared object defines to be a family. */
CT_API const ct_family certune_family;

/* A built-in family by name, or the one in the shared object at that path, which stays loaded. */
CT_API ct_status ct_family_load(const char *name, const ct_family **family, ct_error *error);

#endif
