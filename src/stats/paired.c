#include "stats/paired.h"

#include <math.h>

void ct_paired_add(ct_paired *paired, double difference) {
    paired->wins += difference > 0;
    paired->ties += difference == 0;
    paired->losses += difference < 0;
    double surprise = difference - paired->mean;
    paired->mean += surprise / (double)ct_paired_count(paired);
    paired->squares += surprise * (difference - paired->mean);
}

double ct_standard_error(const ct_paired *paired) {
    double count = (double)ct_paired_count(paired);
    return count < 2 ? NAN : sqrt(paired->squares / (count * (count - 1)));
}

double ct_sign_test(const ct_paired *paired) {
    size_t fewer = paired->wins < paired->losses ? paired->wins : paired->losses;
    double count = (double)(paired->wins + paired->losses), log_term = -count * M_LN2, tail = 0;
    for (size_t k = 0; k <= fewer; k++) {
        tail += exp(log_term);
        log_term += log((count - (double)k) / ((double)k + 1));
    }
    return fmin(1, 2 * tail);
}

ct_gain_estimate ct_estimate_of(const ct_paired *paired) {
    return (ct_gain_estimate){ct_paired_count(paired) ? paired->mean : NAN,
                              ct_standard_error(paired), paired->wins, paired->ties,
                              paired->losses};
}
