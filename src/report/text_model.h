/* The parts of a fit's text that show the model. */
#ifndef CT_REPORT_TEXT_MODEL_H
#define CT_REPORT_TEXT_MODEL_H

#include "report/text.h"

/* The error beside the baseline's, and whether it is proved lower. */
ct_phrase ct_fit_headline(const json_t *root);

void ct_write_coefficients(FILE *file, const json_t *root);
void ct_write_confusion(FILE *file, const json_t *root);
void ct_write_columns(FILE *file, const json_t *root);

#endif
