/* irace's scenario.txt. */
#ifndef CT_DATA_SCENARIO_H
#define CT_DATA_SCENARIO_H

#include "base/arena.h"
#include "io/words.h"

typedef struct ct_instance_source {
    const char *folder, *list;
} ct_instance_source;

/* How a target runner is called. Zeroed, it is irace's plain call. */
typedef struct ct_runner_settings {
    const char *launcher, *arguments, *evaluator;
    double bound; /* passed to the runner; 0 for none */
    double bound_digits;
    bool capping;   /* the cost is a time, which the runner keeps within the bound */
    double penalty; /* with capping, a time-out costs this many bounds */
    double timeout, retries;
} ct_runner_settings;

/* Paths are absolute. What is not set is NULL or 0. Zeroed, it is empty. */
typedef struct ct_scenario {
    const char *parameters, *configurations, *forbidden, *runner, *folder;
    ct_instance_source training, test;
    ct_runner_settings call;
    double runs, seconds, seed, parallel, digits;
    bool deterministic;
    char ignored[800]; /* keys that only steer irace's own search and output */
    ct_arena text;
} ct_scenario;

/* Refuses a key that would change the costs and is not honoured. Free the scenario in any case. */
ct_status ct_scenario_read(ct_scenario *scenario, const char *path, ct_error *error);
void ct_scenario_free(ct_scenario *scenario);

#endif
