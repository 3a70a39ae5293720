/* Races three gap sequences of Shell sort by their comparisons, through a callback. */
#include <certune/certune.h>
#include <stdio.h>

enum { LENGTH = 1000 };
static const char *const names[] = {"halves", "thirds", "ninths"};
static const size_t divisors[] = {2, 3, 9};

static double comparisons(void *user, ct_race_call *call) {
    (void)user;
    double items[LENGTH], count = 0;
    ct_random random = ct_random_start(call->instance, 0);
    for (size_t i = 0; i < LENGTH; i++)
        items[i] = ct_random_unit(&random);
    for (size_t gap = LENGTH; gap > 1;) {
        gap = (gap + divisors[call->candidate] - 1) / divisors[call->candidate];
        for (size_t i = gap; i < LENGTH; i++) {
            double item = items[i];
            size_t at = i;
            for (; at >= gap && (count++, items[at - gap] > item); at -= gap)
                items[at] = items[at - gap];
            items[at] = item;
        }
    }
    return count;
}

int main(void) {
    ct_error error = {CT_NO_MEMORY, "out of memory"};
    ct_candidates *candidates = ct_candidates_new();
    ct_status status = candidates ? CT_OK : CT_NO_MEMORY;
    for (uint32_t i = 0, index; status == CT_OK && i < 3; i++)
        status = ct_candidates_name(candidates, names[i], &index, &error);

    ct_race_function function = {.cost = comparisons, .instances = 200, .thread_safe = true};
    ct_race_options options = ct_race_defaults();
    options.confidence = 0.99;
    ct_race_outcome *outcome = NULL;
    if (status == CT_OK)
        status = ct_race_on_function(&function, candidates, &options, NULL, &outcome, &error);

    if (status != CT_OK)
        fprintf(stderr, "%s\n", error.message);
    else if (outcome->verdict.status == CT_PROVED)
        printf("%s won; %s saves at least %.0f comparisons\n", outcome->winner->name,
               outcome->recommended->name, outcome->verdict.gain_at_least);
    else
        printf("%s won, but nothing is proved\n", outcome->winner->name);
    ct_race_outcome_free(outcome);
    ct_candidates_free(candidates);
    return status != CT_OK;
}
