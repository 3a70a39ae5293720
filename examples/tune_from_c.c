/* Loads the instances of bookings.c once, tunes them twice, and races the two answers against the
 * default. Link the two files together. */
#include <certune/certune.h>

typedef struct finalists {
    const ct_tune_outcome *tuned;
    double thetas[3];
} finalists;

/* Any function would do. This one looks the worth up, and a race takes less as better. */
static double cost(void *user, ct_race_call *call) {
    const finalists *f = user;
    return -ct_curve_at(ct_tune_instance(f->tuned, call->instance).curve,
                        f->thetas[call->candidate]);
}

static ct_status race(finalists *f, ct_error *error) {
    static const char *const names[] = {"the default", "the widest search", "the narrow search"};
    ct_candidates *candidates = ct_candidates_new();
    ct_status status = candidates ? CT_OK : ct_fail(error, CT_NO_MEMORY, "out of memory");
    for (uint32_t k = 0, index; status == CT_OK && k < 3; k++)
        status = ct_candidates_name(candidates, names[k], &index, error);
    ct_race_function function = {.cost = cost, .user = f, .instances = f->tuned->with_curves};
    ct_race_options options = ct_race_defaults();
    ct_race_outcome *outcome = NULL;
    if (status == CT_OK)
        status = ct_race_on_function(&function, candidates, &options, NULL, &outcome, error);
    if (status == CT_OK)
        printf("the race goes to %s\n", outcome->winner->name);
    ct_race_outcome_free(outcome);
    ct_candidates_free(candidates);
    return status;
}

static ct_status tune_twice(ct_instances *requests, ct_tune_outcome **outcomes, ct_error *error) {
    CT_TRY(ct_instances_load(requests, NULL, error));
    ct_tune_options options = ct_tune_defaults();
    CT_TRY(ct_tune(requests, &options, NULL, &outcomes[0], error));
    options.sweep.range[0] = 0.9;
    options.sweep.range[1] = 1.1;
    options.confidence = 0.99;
    CT_TRY(ct_tune(requests, &options, NULL, &outcomes[1], error));
    for (int k = 0; k < 2; k++)
        printf("best from %g, mean %g, %s\n", outcomes[k]->best_from, outcomes[k]->best.mean,
               outcomes[k]->verdict.status == CT_PROVED ? "proved" : "not proved");
    finalists f = {outcomes[0], {1, outcomes[0]->best.theta, outcomes[1]->best.theta}};
    return race(&f, error);
}

int main(int count, char **words) {
    ct_error error;
    ct_instances *requests;
    ct_tune_outcome *outcomes[2] = {NULL, NULL};
    ct_status status = ct_instances_open(&certune_family, (const char *const *)words + 1,
                                         (size_t)count - 1, &requests, &error);
    if (status == CT_OK)
        status = tune_twice(requests, outcomes, &error);
    if (status != CT_OK)
        fprintf(stderr, "%s\n", error.message);
    ct_tune_outcome_free(outcomes[0]);
    ct_tune_outcome_free(outcomes[1]);
    ct_instances_free(requests);
    return status != CT_OK;
}
