/* The entry points for libFuzzer. The variable FUZZ_TARGET names what to fuzz. */
#include "fuzz.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

void require(bool holds, const char *what, const ct_error *error) {
    if (holds)
        return;
    fprintf(stderr, "broken: %s: %s\n", what, error ? error->message : "");
    abort();
}

void write_file(const char *path, const void *bytes, size_t size) {
    /* Emptying it first would make some file systems write it to the disk. */
    int file = open(path, O_WRONLY | O_CREAT, 0600);
    require(file >= 0 && write(file, bytes, size) == (ssize_t)size &&
                ftruncate(file, (off_t)size) == 0,
            path, nullptr);
    close(file);
}

ct_job *new_job(const char *command, const ct_family *family, const char *const *words) {
    ct_job *job;
    ct_error error;
    require(ct_job_new(command, family, &job, &error) == CT_OK &&
                ct_job_set(job, "threads", "1", &error) == CT_OK,
            command, &error);
    for (; *words; words++) {
        char name[64] = "";
        const char *value = strchr(*words, '=');
        if (value)
            memcpy(name, *words + 2, (size_t)(value - *words) - 2);
        require((value ? ct_job_set(job, name, value + 1, &error)
                       : ct_job_add_path(job, *words, &error)) == CT_OK,
                *words, &error);
    }
    return job;
}

ct_result *answer(ct_job *job, ct_error *error) {
    ct_result *result;
    *error = (ct_error){};
    ct_status status = ct_job_run(job, &result, error);
    ct_job_free(job);
    require(status == CT_OK ||
                ((status == CT_BAD_INPUT || status == CT_BAD_USAGE) && *error->message),
            "a refusal names its cause", error);
    if (result) {
        char *text = ct_result_text(result), *json = ct_result_json(result);
        require(text && json, "an answer prints", nullptr);
        free(text);
        free(json);
    }
    return result;
}

static const fuzz_target *target = fuzz_targets;

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    const char *name = getenv("FUZZ_TARGET");
    while (name && target->name && strcmp(target->name, name) != 0)
        target++;
    require(name && target->name, "FUZZ_TARGET names a target", nullptr);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    write_file("input", bytes, size);
    target->run("input", (const char *)bytes, size);
    return 0;
}
