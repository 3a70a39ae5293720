/* The instances that a program is raced on. */
#ifndef CT_DATA_INSTANCE_FILES_H
#define CT_DATA_INSTANCE_FILES_H

#include "io/paths.h"
#include "io/words.h"

/* A file, with any further words that irace's instance list gave it. */
typedef struct ct_instance_file {
    ct_words words;
} ct_instance_file;

/* Zeroed, it is empty. */
typedef CT_VECTOR(ct_instance_file) ct_instance_files;

void ct_instance_files_free(ct_instance_files *instances);

/* Adds the files under a path. Names must be `absolute` if the target runs in another folder. */
ct_status ct_instance_files_add(ct_instance_files *instances, const char *path, bool absolute,
                                ct_passed_over *passed, ct_error *error);

/* Adds irace's list: each line is an instance, under `folder` unless that is NULL. */
ct_status ct_instance_files_read(ct_instance_files *instances, const char *path, const char *folder,
                                 ct_error *error);

/* Of the file and the further words. The target runs in `folder`, or here if that is NULL. */
ct_status ct_instance_file_fingerprint(const ct_instance_file *instance, const char *folder,
                                       uint64_t *fingerprint);

#endif
