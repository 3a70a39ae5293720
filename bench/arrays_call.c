/* Times `tune` through the C interface on graphs given as arrays, and prints the least seconds.
 * The file holds, for each graph, three counts and then its weights, starts and neighbours, in 8
 * bytes each. Usage: arrays_call FILE */
#include "drive.h"
#include "timing.h"

static void tune(const int64_t *words, size_t count) {
    ct_job *job;
    ct_result *result;
    CT_VECTOR(ct_array) arrays = {};
    for (const int64_t *at = words; at < words + count; at += 3 + at[0] + at[1] + at[2]) {
        must(CT_PUSH(arrays, (ct_array){"weights", (size_t)at[0], .integers = at + 3}), nullptr);
        must(CT_PUSH(arrays, (ct_array){"starts", (size_t)at[1], .integers = at + 3 + at[0]}),
             nullptr);
        must(CT_PUSH(arrays,
                     (ct_array){"neighbours", (size_t)at[2], .integers = at + 3 + at[0] + at[1]}),
             nullptr);
    }
    must(ct_job_new("tune", ct_family_find("mwis"), &job, nullptr), nullptr);
    must(ct_job_set(job, "threads", "1", nullptr), nullptr);
    for (size_t i = 0; i < arrays.count; i += 3)
        must(ct_job_add_arrays(job, "graph", arrays.items + i, 3, nullptr), nullptr);
    must(ct_job_run(job, &result, nullptr), nullptr);
    ct_result_free(result);
    ct_job_free(job);
    free(arrays.items);
}

int main(int count, char **arguments) {
    enum { MOST_WORDS = 1 << 23 };
    static int64_t words[MOST_WORDS];
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : nullptr;
    if (!file)
        return 2;
    size_t length = fread(words, sizeof *words, MOST_WORDS, file);
    fclose(file);
    double seconds;
    LEAST_TIME(seconds, tune(words, length));
    return printf("%g\n", seconds) < 0;
}
