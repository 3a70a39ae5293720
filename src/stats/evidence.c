#include "stats/evidence.h"

#include "base/memory.h"
#include <math.h>

constexpr int DRAWS_IN_A_PRODUCT = 64;

const double ct_offsets[CT_OFFSETS] = {0.003, 0.25, 1, 4, 16, 64};

/* Paired differences are small, so the smallest offset usually wins, and gets the most. */
static const double shares[CT_OFFSETS] = {0.5, 0.1, 0.1, 0.1, 0.1, 0.1};

void ct_evidence_add(ct_evidence *evidence, double y) {
    bool fresh = evidence->count++ % DRAWS_IN_A_PRODUCT == 0;
    y = CT_MAX(y, 0);
    for (int c = 0; c < CT_OFFSETS; c++)
        evidence->products[c] = (fresh ? 1 : evidence->products[c]) * (y + ct_offsets[c]);
    if (evidence->count % DRAWS_IN_A_PRODUCT == 0)
        for (int c = 0; c < CT_OFFSETS; c++)
            evidence->logs[c] += log(evidence->products[c]);
}

double ct_evidence_log_sum(const ct_evidence *evidence, int offset) {
    bool pending = evidence->count % DRAWS_IN_A_PRODUCT != 0;
    return evidence->logs[offset] + (pending ? log(evidence->products[offset]) : 0);
}

double ct_offset_bound(int offset, double log_sum, size_t count, double delta) {
    return exp((log_sum + log(delta * shares[offset])) / (double)count) - ct_offsets[offset];
}

double ct_offset_log_sum_for(int offset, double bound, size_t count, double delta) {
    return (double)count * log(bound + ct_offsets[offset]) - log(delta * shares[offset]);
}

double ct_mean_at_least(const ct_evidence *evidence, double delta) {
    double best = 0;
    for (int c = 0; c < CT_OFFSETS && evidence->count; c++)
        best = fmax(best,
                    ct_offset_bound(c, ct_evidence_log_sum(evidence, c), evidence->count, delta));
    return best;
}

double ct_draws_to_prove(const ct_evidence *evidence, double target, double delta) {
    double fewest = INFINITY;
    for (int c = 0; c < CT_OFFSETS && evidence->count; c++) {
        double growth = ct_evidence_log_sum(evidence, c) / (double)evidence->count -
                        log(fmax(target, 0) + ct_offsets[c]);
        if (growth > 1e-12)
            fewest = fmin(fewest, ceil(-log(delta * shares[c]) / growth));
    }
    return fewest;
}

void ct_two_sided_add(ct_two_sided *evidence, double least, double most) {
    ct_interval range = evidence->range;
    ct_evidence_add(&evidence->below, (least - range.low) / (range.high - range.low));
    ct_evidence_add(&evidence->above, (range.high - most) / (range.high - range.low));
}

ct_interval ct_two_sided_interval(const ct_two_sided *evidence, double delta) {
    double width = evidence->range.high - evidence->range.low;
    return (ct_interval){evidence->range.low + width * ct_mean_at_least(&evidence->below, delta),
                         evidence->range.high - width * ct_mean_at_least(&evidence->above, delta)};
}

double ct_round_up(double bound, double width) {
    /* To a millionth of the width, or so. */
    double exponent = 6 - ceil(log10(width)), power = pow(10, fabs(exponent));
    bound += 1e-9 * width;
    return exponent >= 0 ? ceil(bound * power) / power : ceil(bound / power) * power;
}

double ct_round_down(double bound, double width) {
    return -ct_round_up(-bound, width);
}

ct_interval ct_round_outward(ct_interval interval, ct_interval range) {
    double width = range.high - range.low;
    return (ct_interval){fmax(ct_round_down(interval.low, width), range.low),
                         fmin(ct_round_up(interval.high, width), range.high)};
}
