/* The instances that a program is raced on. */
#ifndef CT_RACE_INSTANCES_H
#define CT_RACE_INSTANCES_H

#include "io/names.h"
#include "io/paths.h"
#include "io/words.h"

/* A file, with any further words that irace's instance list gave it. */
typedef struct ct_race_instance {
    ct_words words;
    uint64_t fingerprint; /* 0 until it is first asked for */
    bool met, repeated;   /* in the race; `repeated` if an identical one came before it */
} ct_race_instance;

/* Zeroed, it is empty. */
typedef CT_VECTOR(ct_race_instance) ct_race_instances;

void ct_race_instances_free(ct_race_instances *instances);

/* Adds the files under a path. Names must be `absolute` if the target runs in another folder. */
ct_status ct_race_instances_add(ct_race_instances *instances, const char *path, bool absolute,
                                ct_passed_over *passed, ct_error *error);

/* Adds irace's list: each line is an instance, under `folder` unless that is NULL. */
ct_status ct_race_instances_read(ct_race_instances *instances, const char *path, const char *folder,
                                 ct_error *error);

/* Sets its fingerprint, of the file and the further words, and adds that to `seen`. The target runs
 * in `folder`, or here if that is NULL. */
ct_status ct_race_instance_meet(ct_race_instance *instance, const char *folder, ct_names *seen,
                                bool *is_new);

/* Takes out of `test` what is also in `training`, or earlier in `test`, and counts it. */
ct_status ct_race_instances_drop_repeats(ct_race_instances *test, ct_race_instances *training,
                                         const char *folder, size_t *dropped);

#endif
