/* The members that every comparison with a default has. */
#ifndef CT_REPORT_GAIN_H
#define CT_REPORT_GAIN_H

#include "report/result.h"
#include "stats/paired.h"

/* Puts gain, relative_gain, standard_error, wins, ties and losses under `parent`. */
void ct_put_gain_estimate(ct_result *result, const char *parent, ct_gain_estimate gain,
                          double default_mean);

#endif
