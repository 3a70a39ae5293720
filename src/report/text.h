/* Results as text for people. */
#ifndef CT_REPORT_TEXT_H
#define CT_REPORT_TEXT_H

#include "base/text.h"
#include "report/result.h"

void ct_write_tune_text(const ct_result *result, FILE *file);
void ct_write_shard_text(const ct_result *result, FILE *file);
void ct_write_solve_text(const ct_result *result, FILE *file);
void ct_write_learn_text(const ct_result *result, FILE *file);
void ct_write_export_text(const ct_result *result, FILE *file);
void ct_write_plan_text(const ct_result *result, FILE *file);
void ct_write_race_text(const ct_result *result, FILE *file);
void ct_write_select_text(const ct_result *result, FILE *file);
void ct_write_picks_text(const ct_result *result, FILE *file);
void ct_write_search_text(const ct_result *result, FILE *file);
void ct_write_fit_text(const ct_result *result, FILE *file);
void ct_write_predict_text(const ct_result *result, FILE *file);
void ct_write_plan_fit_text(const ct_result *result, FILE *file);
void ct_write_generate_text(const ct_result *result, FILE *file);

/* The means of `solve`, with `margin` before each line. */
void ct_write_solve_summary(FILE *file, const json_t *root, const char *margin);

/* One entry of `solve`, as a .sol file. `group_name` may be NULL or empty. */
void ct_write_solution(FILE *file, const json_t *entry, const char *group_name);

/* "θ = 1.2, mu = 0.5", from an object with "theta" and perhaps "options". */
typedef struct ct_phrase {
    char text[400];
} ct_phrase;
ct_phrase ct_choice_text(const json_t *choice);

/* The "test" or "holdout" of a fit. */
ct_phrase ct_describe_test(const json_t *test);
ct_phrase ct_describe_unknown(double cells);

/* Up to `most` of a race's candidates, the longest-lasting and best first. `listed` has room for
 * one more. */
size_t ct_rank_candidates(const json_t *root, const json_t **listed, size_t most);

/* A small plot of the curve, in which the best piece always shows. */
void ct_write_plot(FILE *file, const ct_curve *curve, ct_goal goal, double best, double usual);

/* That many significant digits, but all of the whole part up to 1e15; ∞ for infinity or NaN. */
ct_numeral ct_digits(double number, int digits);

/* A bound to that many digits, rounded down for a `direction` of -1 and up for 1. */
ct_numeral ct_bound_digits(double bound, int digits, int direction);

/* Writes an indented paragraph, wrapped for a terminal. */
void ct_write_paragraph(FILE *file, const char *format, ...) CT_PRINTF(2);

/* The "estimate" of `tune` or `race`, for the choice called `subject`. */
void ct_write_gain_estimate(FILE *file, const json_t *root, const char *subject);

#endif
