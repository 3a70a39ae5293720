#include "select/account.h"

#include "stats/paired.h"

constexpr double SHORTLIST_SHARE = 0.95;

static const char *keep_name(ct_arena *arena, const ct_names *names, size_t index) {
    char digits[24];
    const char *name = ct_names_text(names, (uint32_t)index, digits);
    return ct_arena_copy(arena, name, strlen(name));
}

/* The mean is a sum until `finish`. */
static void add(ct_select_score *score, ct_replay replay) {
    score->mean += replay.cost;
    score->solved += replay.solved;
}

static void finish(const ct_select_data *data, ct_select_score *score) {
    score->mean = ct_signed(data, score->mean) / (double)data->rows;
}

static ct_replay replay_fixed(const ct_study *study, size_t row, bool with_steps,
                              size_t algorithm) {
    const ct_prelude *prelude = &study->preludes[study->folds[row]];
    return ct_replay_all(study->data, row, &prelude->schedule, with_steps ? prelude->steps : 0,
                         algorithm);
}

/* Whether the picks clearly beat the best fixed algorithm in their place, whose score is given. */
static bool picks_beat_fixed(const ct_study *study, bool with_steps, ct_select_score *fixed) {
    const uint32_t *rows = study->rows.items, *end = rows + study->rows.count;
    size_t best = 0;
    *fixed = (ct_select_score){INFINITY};
    for (size_t a = 0; a < study->data->algorithms; a++) {
        ct_select_score score = {};
        for (const uint32_t *row = rows; row < end; row++)
            add(&score, replay_fixed(study, *row, with_steps, a));
        if (score.mean < fixed->mean) {
            *fixed = score;
            best = a;
        }
    }
    finish(study->data, fixed);
    ct_paired gains = {};
    for (const uint32_t *row = rows; row < end; row++)
        ct_paired_add(&gains, replay_fixed(study, *row, with_steps, best).cost -
                                  study->tried[*row].selected.cost);
    return gains.mean > 2 * ct_standard_error(&gains);
}

static void score_all(const ct_study *study, ct_select_outcome *o) {
    const ct_select_data *data = study->data;

    for (size_t k = 0; k < data->rows; k++) {
        size_t row = study->rows.items[k];
        ct_unseen tried = study->tried[row];
        ct_replay best = ct_replay_run(data, row, study->single_best, 0),
                  oracle = ct_replay_run(data, row, ct_oracle_pick(data, row), 0);
        add(&o->single_best, best);
        add(&o->oracle, oracle);
        add(&o->selected, tried.selected);

        o->instances[row] = (ct_select_instance){.selector = ct_signed(data, tried.selected.cost),
                                                 .single_best = ct_signed(data, best.cost),
                                                 .oracle = ct_signed(data, oracle.cost)};
    }
    double gap = o->single_best.mean - o->oracle.mean;
    o->gap_closed = gap > 0 ? (o->single_best.mean - o->selected.mean) / gap : NAN;
    /* The steps may solve instances themselves, whatever the features' values say. */
    o->features_help = picks_beat_fixed(study, false, &o->without_features) &&
                       picks_beat_fixed(study, true, &(ct_select_score){});
    finish(data, &o->single_best);
    finish(data, &o->oracle);
    finish(data, &o->selected);
}

/* The unlisted algorithm that lowers the sum of `least` most, which is then updated. */
static size_t take_most_useful(const ct_study *study, const size_t *places, double *least,
                               double *total) {
    const ct_select_data *data = study->data;
    size_t best = 0;
    *total = INFINITY;
    for (size_t a = 0; a < data->algorithms; a++) {
        if (places[a] != SIZE_MAX)
            continue;
        double sum = 0;
        for (size_t k = 0; k < data->rows; k++)
            sum += CT_MIN(least[k], ct_run_cost(data, study->rows.items[k], a));
        if (sum < *total) {
            *total = sum;
            best = a;
        }
    }
    for (size_t k = 0; k < data->rows; k++)
        least[k] = CT_MIN(least[k], ct_run_cost(data, study->rows.items[k], best));
    return best;
}

/* Gives each algorithm its place in the list. */
static ct_status list_algorithms(const ct_study *study, ct_arena *arena, size_t *places,
                                 ct_select_outcome *o) {
    const ct_select_data *data = study->data;
    double *least = ct_arena_take(arena, data->rows, sizeof *least), total;
    if (!least)
        return CT_NO_MEMORY;
    for (size_t k = 0; k < data->rows; k++)
        least[k] = INFINITY;
    for (size_t a = 0; a < data->algorithms; a++)
        places[a] = SIZE_MAX;
    double allowed = (1 - SHORTLIST_SHARE) * fabs(o->single_best.mean - o->oracle.mean);
    for (size_t place = 0; place < data->algorithms; place++) {
        size_t a = take_most_useful(study, places, least, &total);
        ct_select_algorithm *listed = &o->algorithms[places[a] = place];
        *listed =
            (ct_select_algorithm){keep_name(arena, &data->costs->candidates, a),
                                  .oracle_so_far = ct_signed(data, total) / (double)data->rows};
        if (!listed->name)
            return CT_NO_MEMORY;
        for (size_t k = 0; k < data->rows; k++)
            add(&listed->alone, ct_replay_run(data, study->rows.items[k], a, 0));
        finish(data, &listed->alone);
        if (!o->shortlist && fabs(listed->oracle_so_far - o->oracle.mean) <= allowed)
            o->shortlist = place + 1;
    }
    return CT_OK;
}

static int most_important_first(const void *first, const void *second) {
    const ct_select_feature *a = first, *b = second;
    if (a->importance != b->importance)
        return a->importance > b->importance ? -1 : 1;
    return strcmp(a->name, b->name);
}

static ct_status list_features(const ct_trained *trained, ct_arena *arena, ct_select_outcome *o) {
    double total = 0;
    for (size_t f = 0; f < o->feature_count; f++)
        total += trained->importance[f];
    for (size_t f = 0; f < o->feature_count; f++) {
        const char *name = trained->selector->features.items[f];
        o->features[f] = (ct_select_feature){ct_arena_copy(arena, name, strlen(name)),
                                             total > 0 ? trained->importance[f] / total : 0};
        if (!o->features[f].name)
            return CT_NO_MEMORY;
    }
    qsort(o->features, o->feature_count, sizeof *o->features, most_important_first);
    return CT_OK;
}

ct_status ct_give_account(const ct_study *study, ct_arena *arena, ct_select_outcome *o) {
    const ct_select_data *data = study->data;
    o->folds = study->fold_count;
    o->instance_count = data->rows;
    o->algorithm_count = data->algorithms;
    o->feature_count = study->on_all.columns.count;
    o->instances = ct_arena_take(arena, o->instance_count, sizeof *o->instances);
    o->algorithms = ct_arena_take(arena, o->algorithm_count, sizeof *o->algorithms);
    o->features = ct_arena_take(arena, o->feature_count + 1, sizeof *o->features);
    size_t *places = ct_arena_take(arena, data->algorithms, sizeof *places);
    if (!o->instances || !o->algorithms || !o->features || !places)
        return CT_NO_MEMORY;
    score_all(study, o);
    CT_TRY(list_algorithms(study, arena, places, o));
    for (size_t row = 0; row < data->rows; row++) {
        ct_select_instance *instance = &o->instances[row];
        instance->pick = places[study->tried[row].pick];
        o->algorithms[instance->pick].picked++;
        if (!(instance->name = keep_name(arena, &data->costs->instances, row)))
            return CT_NO_MEMORY;
    }
    return list_features(&study->on_all, arena, o);
}
