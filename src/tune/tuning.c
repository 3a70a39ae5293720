#include "tune/tuning.h"

#include "base/text.h"
#include "run/trial.h"

static ct_status check_options(const ct_tune_options *options, const ct_family *family,
                               const ct_runner *runner, ct_error *error) {
    CT_TRY(ct_check_proof_options(options->confidence, options->holdout, error));
    if (options->score > CT_SCORE_GAIN || !(options->cap > 0 && options->cap <= 1))
        return ct_fail(error, CT_BAD_USAGE,
                       "`score` must be one of the three, and `cap` in (0, 1]");
    if (options->score == CT_SCORE_SHARE && !family->scale)
        return ct_fail(error, CT_BAD_USAGE,
                       "%s has no scale, so no `score` share; try `score` gain", family->name);
    if (options->portfolio > CT_MOST_IN_PORTFOLIO)
        return ct_fail(error, CT_BAD_USAGE, "`portfolio` is at most %d", CT_MOST_IN_PORTFOLIO);
    if (options->shard.count &&
        (!options->save || runner->team || options->shard.index >= options->shard.count))
        return ct_fail(error, CT_BAD_USAGE, "`shard` needs `save` FILE, and a process of its own");
    return CT_OK;
}

ct_status ct_tuning_start(ct_tuning *t, const ct_heuristic *heuristic,
                          const ct_tune_options *options, ct_runner *runner, ct_error *error) {
    const ct_family *family = &heuristic->family;
    t->options = *options;
    if (options->holdout == 0 || options->test || options->optima || options->save)
        t->options.sample_size = 0;
    t->heuristic = heuristic;
    t->runner = runner;
    t->scoring = (ct_scoring){options->score, family->goal, options->cap};
    CT_TRY(check_options(options, family, runner, error));
    if (heuristic->varies_weight && options->save)
        return ct_fail(error, CT_BAD_USAGE, "`save` does not keep the curves along a weight");
    CT_TRY(ct_knobs_start(&t->knobs, heuristic, &options->sweep, error));
    /* Saved curves are exact, and ranks could not agree on a grid. */
    bool may_use_grid = ct_has_budget(runner) && !options->save && !runner->team;
    t->grid = (ct_grid){runner,         may_use_grid,           family->theta_default,
                        t->knobs.range, t->knobs.setting_count, PTHREAD_MUTEX_INITIALIZER};
    return ct_known_optima_read(&t->optima, options->optima, error);
}

void ct_tuning_free(ct_tuning *t) {
    ct_sample_free(&t->all);
    ct_sample_free(&t->distinct);
    free(t->fold_gains);
    ct_curve_free(t->outcome.curve);
    free(t->knobs.values);
    ct_known_optima_free(&t->optima);
    ct_records_free(&t->batch.records);
    ct_save_free(&t->save);
}

ct_status ct_tuning_admit(const ct_tuning *t, const void *instance, ct_record *record,
                          ct_error *error) {
    const ct_family *family = &t->heuristic->family;
    if (family->size && (double)family->size(instance) > t->options.max_size)
        return ct_fail(error, CT_BAD_INPUT, "its size, %zu, is above `max_size` %.0f",
                       family->size(instance), t->options.max_size);
    if (t->scoring.kind == CT_SCORE_SHARE)
        record->scale = family->scale(instance);
    return CT_OK;
}

ct_status ct_tuning_check_value(const ct_tuning *t, double value, ct_error *error) {
    double most = t->options.max_value;
    if (value > most || (value < 0 && !isnan(most)))
        return ct_fail(error, CT_BAD_INPUT, "the objective %s is outside [0, `max_value` %s]",
                       ct_shortest(value).text, ct_shortest(most).text);
    if (value < 0 && t->scoring.kind != CT_SCORE_VALUE)
        return ct_fail(error, CT_BAD_INPUT, "`score` %s needs objectives that are not negative",
                       ct_score_name(t->scoring.kind));
    return CT_OK;
}

ct_status ct_tuning_check_saved(const ct_tuning *t, const ct_record *record, const char *path,
                                ct_error *error) {
    size_t count = 0;
    while (record->curves[count] && record->curves[count]->end == t->knobs.range.high &&
           record->curves[count]->pieces.items[0].from == t->knobs.range.low)
        count++;
    if (count != t->knobs.setting_count || record->curves[count])
        return ct_fail(error, CT_BAD_INPUT, "%s: the curves do not fit the settings", path);
    return CT_OK;
}

ct_status ct_tuning_sample(const ct_tuning *t, const ct_indices *indices, ct_owned_sample *sample) {
    *sample = (ct_owned_sample){{.count = indices ? indices->count : t->batch.records.count,
                                 .setting_count = t->knobs.setting_count,
                                 .scoring = t->scoring,
                                 .threads = ct_runner_threads(t->runner)}};
    return ct_fill_sample(sample, &t->batch.records, indices ? indices->items : nullptr,
                          t->options.seed);
}

ct_score_kind ct_certified_score(const ct_tuning *t, ct_interval *range) {
    if (t->scoring.kind == CT_SCORE_SHARE) {
        *range = (ct_interval){0, 1};
        return CT_SCORE_SHARE;
    }
    if (t->scoring.kind == CT_SCORE_VALUE && !isnan(t->options.max_value)) {
        *range = (ct_interval){0, t->options.max_value};
        return CT_SCORE_VALUE;
    }
    *range = (ct_interval){-t->scoring.cap, t->scoring.cap};
    return CT_SCORE_GAIN;
}

static bool has_negative_objective(const ct_record *record) {
    bool negative = record->default_value < 0 || record->at_best < 0 || record->at_tested < 0;
    for (ct_curve **curve = record->curves; curve && *curve; curve++)
        for (size_t piece = 0; piece < (*curve)->pieces.count; piece++)
            negative |= (*curve)->pieces.items[piece].value < 0;
    return negative;
}

const char *ct_obstacle_to_proof(const ct_tuning *t, const ct_batch *batch) {
    if (t->shards_missing)
        return "some shards are missing, and those that finish first may be the easy ones";
    return ct_unfairness(batch);
}

const char *ct_obstacle_to_certificate(const ct_tuning *t, const ct_batch *batch) {
    const char *obstacle = ct_obstacle_to_proof(t, batch);
    if (obstacle || t->scoring.kind != CT_SCORE_VALUE)
        return obstacle;
    for (size_t i = 0; i < batch->records.count; i++)
        if (has_negative_objective(&batch->records.items[i]))
            return "some objectives are negative, so they have no known range";
    return nullptr;
}

double ct_record_score(const ct_tuning *t, ct_score_kind kind, const ct_record *record,
                       double value) {
    ct_scoring scoring = {kind, t->scoring.goal, t->scoring.cap, &record->scale,
                          &record->default_value};
    return ct_score(&scoring, 0, value);
}

double ct_record_gain(const ct_tuning *t, const ct_record *record, double value) {
    double score = ct_record_score(t, t->scoring.kind, record, value);
    double usual = ct_record_score(t, t->scoring.kind, record, record->default_value);
    return ct_goal_sign(ct_score_goal(&t->scoring)) * (score - usual);
}

ct_tune_choice ct_public_choice(const ct_tuning *t, ct_choice choice) {
    ct_tune_choice known = {choice.theta, .mean = ct_mean_score(&t->all.sample, &choice)};
    ct_get_knobs(&t->knobs, ct_setting(&t->knobs, choice.setting), known.knobs);
    return known;
}
