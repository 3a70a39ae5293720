#include "stats/certificate.h"

constexpr int DEPTHS = 36;
constexpr int RIVALS = 2;
constexpr int TRIED_OFFSETS = 2;
constexpr int USUAL_DEPTH = 6;

/* One of the nested cells that hold the chosen θ, with what the instances show on it. */
typedef struct cell {
    double from, to;
    double delta; /* for each of its three statements */
    ct_two_sided band;
    ct_evidence against[RIVALS];
} cell;

/* Works in merits, so that more is better. */
typedef struct certifier {
    const ct_sample *sample;
    ct_choice choice;
    ct_interval range;
    double width;
    cell cells[DEPTHS]; /* cell d is one of 2^d */
} certifier;

/* An instance's pieces in a cell, and the least and greatest merit on them. */
typedef struct window {
    const ct_curve *curve;
    size_t first, last;
    double least, most; /* objectives */
} window;

static window open_window(const certifier *c, size_t instance) {
    const ct_curve *curve = ct_overlay_curve(&c->sample->overlays[c->choice.setting], instance);
    size_t piece = ct_curve_find(curve, c->choice.theta);
    double value = curve->pieces.items[piece].value;
    return (window){curve, piece, piece, value, value};
}

static ct_interval widen(const certifier *c, size_t instance, window *w, const cell *to) {
    const ct_piece *pieces = w->curve->pieces.items;
    for (;;) {
        double value;
        if (w->first > 0 && pieces[w->first].from > to->from)
            value = pieces[--w->first].value;
        else if (w->last + 1 < w->curve->pieces.count && pieces[w->last + 1].from < to->to)
            value = pieces[++w->last].value;
        else
            break;
        w->least = CT_MIN(w->least, value);
        w->most = CT_MAX(w->most, value);
    }
    double a = ct_merit(&c->sample->scoring, instance, w->least);
    double b = ct_merit(&c->sample->scoring, instance, w->most);
    return (ct_interval){CT_MIN(a, b), CT_MAX(a, b)};
}

/* For each of the three statements on one cell. The depths have the weights 1 / ((d + 1)(d + 2)),
 * which add up to less than 1. */
static double share_of(double delta, int depth) {
    return ldexp(delta, -depth) / ((depth + 1) * (depth + 2)) / 3;
}

static void lay_cells(certifier *c, double delta) {
    ct_axis axis = ct_sample_axis(c->sample);
    double left = 0, size = 1;
    for (int depth = 0; depth < DEPTHS; depth++) {
        c->cells[depth] = (cell){ct_axis_theta(axis, left), ct_axis_theta(axis, left + size),
                                 share_of(delta / (double)c->sample->setting_count, depth),
                                 .band.range = c->range};
        size /= 2;
        left += c->choice.theta >= ct_axis_theta(axis, left + size) ? size : 0;
    }
}

static ct_interval turned(const ct_sample *sample, ct_interval interval) {
    return ct_score_goal(&sample->scoring) == CT_MAXIMISE
               ? interval
               : (ct_interval){-interval.high, -interval.low};
}

static void start(certifier *c, const ct_sample *sample, ct_interval range, double delta,
                  ct_choice choice) {
    *c = (certifier){sample, choice, turned(sample, range), .width = range.high - range.low};
    lay_cells(c, delta);
}

/* The first round also gathers the band. */
static void gather(certifier *c, int round, ct_choice rival) {
    for (size_t i = 0; i < c->sample->count; i++) {
        window w = open_window(c, i);
        double rival_merit = ct_sample_merit(c->sample, i, rival);
        for (cell *at = c->cells + DEPTHS; at-- > c->cells;) {
            ct_interval merits = widen(c, i, &w, at);
            if (round == 0)
                ct_two_sided_add(&at->band, merits.low, merits.high);
            ct_evidence_add(&at->against[round], 1 + (merits.low - rival_merit) / c->width);
        }
    }
}

/* The regret is at most 1 less the mean of Y = 1 + (least merit on the cell - merit at the true
 * best θ), in units of the width. That θ is unknown, so take the lowest bound over all pieces. */
typedef struct regret_search {
    const cell *chosen;
    int offsets[TRIED_OFFSETS];
    double *floors, *current; /* by instance: the least merit on the cell; Y at the piece at hand */
    double lowest;
    ct_choice hardest; /* where it is lowest */
} regret_search;

static void search_setting(const certifier *c, regret_search *r, size_t setting) {
    const ct_overlay *overlay = &c->sample->overlays[setting];
    size_t count = c->sample->count;
    double sums[TRIED_OFFSETS], enough[TRIED_OFFSETS];
    for (int k = 0; k < TRIED_OFFSETS; k++) {
        sums[k] = (double)count * log(1 + ct_offsets[r->offsets[k]]);
        enough[k] = ct_offset_log_sum_for(r->offsets[k], r->lowest, count, r->chosen->delta);
    }
    for (size_t i = 0; i < count; i++)
        r->current[i] = 1;
    for (size_t s = 0; s < overlay->step_count; s++) {
        size_t i = overlay->steps[s].curve, ahead = ct_curve_ahead(overlay, s);
        ct_prefetch_instance(&c->sample->scoring, r->current, ahead);
        __builtin_prefetch(r->floors + ahead);
        double merit = ct_merit(&c->sample->scoring, i, overlay->steps[s].value);
        double y = CT_MAX(1 + (r->floors[i] - merit) / c->width, 0);
        bool settled = !ct_is_last_at_its_theta(overlay, s);
        for (int k = 0; k < TRIED_OFFSETS; k++) {
            double offset = ct_offsets[r->offsets[k]];
            sums[k] += log((y + offset) / (r->current[i] + offset));
            settled |= sums[k] >= enough[k];
        }
        r->current[i] = y;
        if (settled)
            continue;
        r->hardest = (ct_choice){setting, overlay->steps[s].from};
        r->lowest = 0;
        for (int k = 0; k < TRIED_OFFSETS; k++)
            r->lowest =
                fmax(r->lowest, ct_offset_bound(r->offsets[k], sums[k], count, r->chosen->delta));
        for (int k = 0; k < TRIED_OFFSETS; k++)
            enough[k] = ct_offset_log_sum_for(r->offsets[k], r->lowest, count, r->chosen->delta);
    }
}

/* The best bound against one rival on a cell, and the offset that gives it. */
static double bound_against(const certifier *c, const cell *at, int rival, int *offset) {
    double highest = -INFINITY;
    for (int k = 0; k < CT_OFFSETS; k++) {
        double bound = ct_offset_bound(k, ct_evidence_log_sum(&at->against[rival], k),
                                       c->sample->count, at->delta);
        *offset = bound > highest ? k : *offset;
        highest = fmax(highest, bound);
    }
    return highest;
}

/* Every cell and offset has paid its share of δ, so any may be used. The search is only run for
 * those that do best against the rivals so far. Returns that best. */
static double choose_cell(const certifier *c, int round, regret_search *r) {
    double highest = -INFINITY;
    r->chosen = c->cells;
    for (const cell *at = c->cells; at < c->cells + DEPTHS; at++) {
        int first = 0, last = 0;
        double bound = fmin(bound_against(c, at, 0, &first), bound_against(c, at, round, &last));
        if (bound <= highest)
            continue;
        highest = bound;
        r->chosen = at;
        r->offsets[0] = first;
        r->offsets[1] = last != first ? last : first == 0 ? 2 : first - 1;
    }
    return highest;
}

/* If the hardest piece is far harder than the guessed rival, it is the rival of a second round. */
static ct_status bound_regret(certifier *c, double *regret) {
    size_t count = c->sample->count;
    regret_search r = {.floors = CT_NEW(double, 2 * count)};
    if (!r.floors)
        return CT_NO_MEMORY;
    r.current = r.floors + count;
    *regret = c->width;
    for (int round = 0; round < RIVALS; round++) {
        if (round)
            gather(c, round, r.hardest);
        double hoped = choose_cell(c, round, &r);
        for (size_t i = 0; i < count; i++) {
            window w = open_window(c, i);
            r.floors[i] = widen(c, i, &w, r.chosen).low;
        }
        r.lowest = 1;
        for (size_t setting = 0; setting < c->sample->setting_count; setting++)
            search_setting(c, &r, setting);
        *regret = fmin(*regret, c->width * (1 - r.lowest));
        if (1 - r.lowest <= 1.02 * (1 - hoped))
            break;
    }
    free(r.floors);
    return CT_OK;
}

ct_status ct_certify(const ct_sample *sample, ct_interval range, double delta, ct_choice choice,
                     ct_choice rival, ct_certificate *certificate) {
    certifier c;
    start(&c, sample, range, delta, choice);
    gather(&c, 0, rival);
    ct_interval merit = c.range;
    for (const cell *at = c.cells; at < c.cells + DEPTHS; at++) {
        ct_interval band = ct_two_sided_interval(&at->band, at->delta);
        merit = (ct_interval){fmax(merit.low, band.low), fmin(merit.high, band.high)};
    }
    double regret;
    CT_TRY(bound_regret(&c, &regret));
    certificate->mean = ct_round_outward(turned(sample, merit), range);
    certificate->regret =
        fmin(ct_round_up(fmin(regret, c.range.high - merit.low), c.width), c.width);
    return CT_OK;
}

void ct_find_band(const ct_sample *sample, size_t setting, ct_interval range, double delta,
                  ct_band_cell *band) {
    ct_two_sided evidence[CT_BAND_CELLS];
    double edges[CT_BAND_CELLS + 1];
    for (int k = 0; k <= CT_BAND_CELLS; k++)
        edges[k] = ct_axis_theta(ct_sample_axis(sample), (double)k / CT_BAND_CELLS);
    for (int k = 0; k < CT_BAND_CELLS; k++) {
        evidence[k] = (ct_two_sided){.range = range};
        band[k] = (ct_band_cell){edges[k]};
    }
    for (size_t i = 0; i < sample->count; i++) {
        const ct_curve *curve = ct_overlay_curve(&sample->overlays[setting], i);
        const ct_piece *piece = curve->pieces.items, *last = piece + curve->pieces.count - 1;
        double score = ct_score(&sample->scoring, i, piece->value);
        for (int k = 0; k < CT_BAND_CELLS; k++) {
            ct_interval scores = {score, score};
            band[k].mean += score / (double)sample->count;
            while (piece < last && piece[1].from <= edges[k + 1]) {
                score = ct_score(&sample->scoring, i, (++piece)->value);
                scores = piece->from < edges[k + 1]
                             ? ct_interval_hull(scores, (ct_interval){score, score})
                             : scores;
            }
            ct_two_sided_add(&evidence[k], scores.low, scores.high);
        }
    }
    for (int k = 0; k < CT_BAND_CELLS; k++)
        band[k].holds = ct_round_outward(
            ct_two_sided_interval(&evidence[k],
                                  share_of(delta / (double)sample->setting_count, CT_BAND_DEPTH)),
            range);
}

double ct_instances_for_regret(const ct_sample *sample, ct_interval range, double delta,
                               ct_choice choice, ct_choice rival, double regret) {
    certifier c;
    start(&c, sample, range, delta, choice);
    gather(&c, 0, rival);
    double fewest = INFINITY;
    for (const cell *at = c.cells; at < c.cells + DEPTHS; at++)
        fewest = fmin(fewest, ct_draws_to_prove(&at->against[0], 1 - regret / c.width, at->delta));
    return fewest;
}

double ct_instances_for_gain(const ct_two_sided *gains, double delta) {
    double zero = -gains->range.low / (gains->range.high - gains->range.low);
    return ct_draws_to_prove(&gains->below, zero, share_of(delta, USUAL_DEPTH));
}
