/* The least time of a job through the C interface. It takes the command's arguments. */
#include "../cli/cli.h"
#include "drive.h"
#include "timing.h"

static void run_job(int count, char **arguments) {
    request asked = {};
    ct_result *result;
    ct_error error;
    must(parse_arguments(count, arguments, &asked, &error), &error);
    must(ct_job_run(asked.job, &result, &error), &error);
    ct_result_free(result);
    ct_job_free(asked.job);
}

int main(int count, char **arguments) {
    double seconds;
    LEAST_TIME(seconds, run_job(count, arguments));
    return printf("%g\n", seconds) < 0;
}
