/* The verdict, as JSON and in words. */
#ifndef CT_REPORT_VERDICT_H
#define CT_REPORT_VERDICT_H

#include "report/result.h"
#include <certune/verdict.h>

typedef struct ct_verdict_words {
    const char *choice;   /* "θ = 0.82", "the learnt rule" */
    const char *baseline; /* "the default", "the single best solver" */
    const char *unit;     /* of a gain, such as "s"; may be NULL */
} ct_verdict_words;

/* Puts "verdict". The text and the web page then open with it. */
void ct_put_verdict(ct_result *result, const ct_verdict *verdict, ct_verdict_words words);

/* The verdict's sentences, one a line. */
typedef struct ct_verdict_text {
    char text[1536];
} ct_verdict_text;
ct_verdict_text ct_word_verdict(const json_t *verdict);

#endif
