#include "learn/strategy.h"

#include "base/random.h"
#include <assert.h>
#include <math.h>
#include <string.h>

constexpr double ridge = 0.1; /* keeps nearly dependent features from being blown up */
constexpr double first_spread = 0.8;
constexpr double centre_rate = 1.5;
constexpr double spread_rate = 0.075;
constexpr double greatest_utility = 5;
constexpr double late_share = 0.4;

void ct_strategy_start(ct_strategy *s, const ct_square *covariance, const double *start,
                       const bool *allowed, uint64_t seed) {
    *s = (ct_strategy){.width = covariance->size, .random = ct_random_start(seed, 2)};
    double deviations[CT_MOST_FEATURES], scaled[CT_MOST_FEATURES];
    for (size_t k = 0; k < s->width; k++)
        if (allowed[k]) {
            double deviation = covariance->at[k][k] > 0 ? sqrt(covariance->at[k][k]) : 1;
            deviations[s->free_count] = deviation;
            scaled[s->free_count] = deviation * start[k];
            s->free[s->free_count++] = k;
        }
    size_t count = s->free_count;
    assert(count > 0);
    ct_square correlations, root;
    ct_square_start(&correlations, count, 1 + ridge);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            if (i != j)
                correlations.at[i][j] =
                    covariance->at[s->free[i]][s->free[j]] / deviations[i] / deviations[j];
    ct_square_roots(&correlations, &root, &s->whitening);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            s->whitening.at[i][j] /= deviations[i];
    ct_square_apply(&root, scaled, s->centre);
    /* With no direction to start from, the first generation looks in all. */
    ct_make_unit(s->centre, count);
    ct_square_start(&s->spread, count, first_spread / sqrt((double)count));
}

void ct_strategy_free(ct_strategy *s) {
    free(s->draws.items);
    free(s->centres.items);
}

static size_t generations(const ct_strategy *s) {
    return s->centres.count / s->free_count;
}

/* Early generations are small, to move fast; late ones large, to settle. */
size_t ct_groups_wanted(const ct_strategy *s, size_t runs) {
    double progress = fmin((double)generations(s), 79) / 79;
    return (size_t)fmin(fmax(8, round((double)runs / 6400 * (4 + 12 * progress))), 1024);
}

static void to_weights(const ct_strategy *s, double *point, double *weights) {
    double image[CT_MOST_FEATURES];
    ct_make_unit(point, s->free_count);
    ct_square_apply(&s->whitening, point, image);
    memset(weights, 0, s->width * sizeof *weights);
    for (size_t i = 0; i < s->free_count; i++)
        weights[s->free[i]] = image[i];
}

static void rule_at(const ct_strategy *s, const double *centre, const double *draw, double reach,
                    double *weights) {
    double point[CT_MOST_FEATURES];
    ct_square_apply(&s->spread, draw, point);
    for (size_t i = 0; i < s->free_count; i++)
        point[i] = centre[i] + reach * point[i];
    to_weights(s, point, weights);
}

ct_status ct_strategy_ask(ct_strategy *s, double *rules) {
    CT_TRY(CT_RESERVE(s->draws, s->draws.count + CT_RULES_A_GROUP / 2 * s->free_count));
    for (size_t pair = 0; pair < CT_RULES_A_GROUP / 2; pair++) {
        double *draw = s->draws.items + s->draws.count;
        s->draws.count += s->free_count;
        for (size_t i = 0; i < s->free_count; i++)
            draw[i] = ct_random_normal(&s->random);
        rule_at(s, s->centre, draw, 1, rules + 2 * pair * s->width);
        rule_at(s, s->centre, draw, -1, rules + (2 * pair + 1) * s->width);
    }
    return CT_OK;
}

/* Each cost against those of its own instance, so that large instances do not drown the small. */
static void turn_into_utilities(double *costs, size_t count) {
    double squares = 0;
    for (double *group = costs; group < costs + count; group += CT_RULES_A_GROUP) {
        double first = group[0], mean = 0, size = 0;
        for (size_t k = 0; k < CT_RULES_A_GROUP; k++) {
            mean += (group[k] - first) / CT_RULES_A_GROUP;
            size += fabs(group[k]) / CT_RULES_A_GROUP;
        }
        for (size_t k = 0; k < CT_RULES_A_GROUP; k++) {
            group[k] = size > 0 ? (group[k] - first - mean) / size : 0;
            squares += group[k] * group[k];
        }
    }
    double usual = sqrt(squares / (double)count);
    for (size_t i = 0; usual > 0 && i < count; i++)
        costs[i] =
            -fmax(fmin(costs[i] / usual, greatest_utility), -greatest_utility) / (double)count;
}

ct_status ct_strategy_tell(ct_strategy *s, double *costs) {
    size_t size = s->free_count, pairs = s->draws.count / size;
    turn_into_utilities(costs, 2 * pairs);
    double pull[CT_MOST_FEATURES] = {}, step[CT_MOST_FEATURES];
    ct_square exponent, stretch;
    ct_square_start(&exponent, size, 0);
    for (size_t pair = 0; pair < pairs; pair++) {
        const double *draw = s->draws.items + pair * size, *utility = costs + 2 * pair;
        double both = spread_rate * (utility[0] + utility[1]);
        for (size_t i = 0; i < size; i++) {
            pull[i] += (utility[0] - utility[1]) * draw[i];
            for (size_t j = 0; j < size; j++)
                exponent.at[i][j] += both * (draw[i] * draw[j] - (i == j));
        }
    }
    s->draws.count = 0;
    ct_square_apply(&s->spread, pull, step);
    for (size_t i = 0; i < size; i++)
        s->centre[i] += centre_rate * step[i];
    ct_make_unit(s->centre, size);
    ct_square_exponential(&exponent, &stretch);
    ct_square_multiply(&s->spread, &stretch, &s->spread);
    for (size_t i = 0; i < size; i++)
        CT_TRY(CT_PUSH(s->centres, s->centre[i]));
    return CT_OK;
}

static void late_centre(const ct_strategy *s, double *mean) {
    size_t count = generations(s), size = s->free_count;
    for (size_t i = 0; i < size; i++)
        mean[i] = count ? 0 : s->centre[i];
    for (size_t g = count - (size_t)ceil(late_share * (double)count); g < count; g++)
        for (size_t i = 0; i < size; i++)
            mean[i] += s->centres.items[g * size + i];
    ct_make_unit(mean, size);
}

void ct_strategy_answer(const ct_strategy *s, double *weights) {
    double mean[CT_MOST_FEATURES];
    late_centre(s, mean);
    to_weights(s, mean, weights);
}

void ct_strategy_variant(ct_strategy *s, double reach, double *weights) {
    double mean[CT_MOST_FEATURES], draw[CT_MOST_FEATURES];
    late_centre(s, mean);
    for (size_t i = 0; i < s->free_count; i++)
        draw[i] = ct_random_normal(&s->random);
    rule_at(s, mean, draw, reach, weights);
}
