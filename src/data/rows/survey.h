/* What the first rows of a training table show of each column. */
#ifndef CT_DATA_ROWS_SURVEY_H
#define CT_DATA_ROWS_SURVEY_H

#include "data/rows/reader.h"

constexpr int CT_FEW_VALUES = 6;

/* The first few distinct values. */
typedef struct ct_variety {
    size_t count;
    uint64_t hashes[CT_FEW_VALUES];
} ct_variety;

/* What the options say of a column, and what the first distinct rows hold in it. */
typedef struct ct_survey {
    char *name; /* a copy, as looking ahead may move the header */
    bool ignored, listed, categorical;
    size_t filled;
    size_t agreeing[CT_FORM_COUNT]; /* cells of each form; if it has no sign, only up to the first
                                       other */
    size_t numbers, dates, truths, with_unit, words;
    ct_variety quantities, other_values;
    size_t whole, steps_of_one, repeats; /* among the numbers */
    double first, last;
} ct_survey;

/* Looks ahead, with a survey for each column. */
ct_status ct_survey_first_rows(ct_row_reader *reader, ct_survey *surveys);

/* The sign that most cells have, so that a message names the odd one; or the form that all have;
 * else CT_FORM_NUMBER. */
ct_cell_form ct_form_of(const ct_survey *survey);
/* Whether all are dates, but none shows if the day or the month is first. */
bool ct_has_unclear_dates(const ct_survey *survey);
bool ct_holds_text(const ct_survey *survey, bool is_target);
/* Why a column of numbers only tells the rows apart; or NULL. */
const char *ct_why_an_id(const ct_survey *survey, size_t place, bool alone);

#endif
