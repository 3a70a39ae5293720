/* What the fuzz targets share. Each input is written to a file in a folder of the fuzzer's own. */
#ifndef FUZZ_H
#define FUZZ_H

#include "commands/job.h"

typedef struct fuzz_target {
    const char *name;
    void (*run)(const char *path, const char *bytes, size_t size);
} fuzz_target;

/* Up to one with no name. */
extern const fuzz_target fuzz_targets[];

void require(bool holds, const char *what, const ct_error *error);
void write_file(const char *path, const void *bytes, size_t size);

/* A job on one thread. `words` are its paths, and "--NAME=VALUE", up to NULL. */
ct_job *new_job(const char *command, const ct_family *family, const char *const *words);
#define WORDS(...) ((const char *const[]){__VA_ARGS__, nullptr})

/* Runs and frees the job. Any answer must print, and any refusal must give a cause. */
ct_result *answer(ct_job *job, ct_error *error);

#endif
