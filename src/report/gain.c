#include "report/gain.h"

#include <math.h>

void ct_put_gain_estimate(ct_result *result, const char *parent, ct_gain_estimate gain,
                          double default_mean) {
    ct_put_number(result, ct_path(parent, "gain").text, gain.mean);
    ct_put_number(result, ct_path(parent, "relative_gain").text, gain.mean / fabs(default_mean));
    ct_put_number(result, ct_path(parent, "standard_error").text, gain.standard_error);
    ct_put_count(result, ct_path(parent, "wins").text, gain.wins);
    ct_put_count(result, ct_path(parent, "ties").text, gain.ties);
    ct_put_count(result, ct_path(parent, "losses").text, gain.losses);
}
