/* The inside of a set of instances. */
#ifndef CT_DATA_INSTANCES_H
#define CT_DATA_INSTANCES_H

#include "data/heuristic.h"
#include "data/records.h"

typedef struct ct_array_instance {
    const char *name;
    const ct_array *arrays;
    size_t count;
} ct_array_instance;

struct ct_instances {
    ct_heuristic heuristic;
    int format; /* its place in the family's `formats`, or -1 */
    CT_VECTOR(const char *) paths;
    CT_VECTOR(ct_array_instance) in_memory;
    ct_arena text;
    ct_records loaded; /* in the order of the input */
};

static inline bool ct_has_inputs(const ct_instances *instances) {
    return instances->paths.count || instances->in_memory.count;
}

/* Destroys the records' instances, and frees the records. */
void ct_unload(const ct_family *family, ct_records *loaded);

#endif
