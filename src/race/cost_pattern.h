/* Finds a cost in a program's output, as that goes by. */
#ifndef CT_RACE_COST_PATTERN_H
#define CT_RACE_COST_PATTERN_H

#include <certune/base.h>
#include <regex.h>

/* An extended regular expression, in which \d is a digit. Call regfree if it succeeds. */
ct_status ct_compile_cost_pattern(regex_t *pattern, const char *text, ct_error *error);

/* Set `pattern`, and `cost` to NaN; zero the rest. */
typedef struct ct_cost_reader {
    const regex_t *pattern;
    double cost; /* of the last line that matched; NaN if that held no number */
    size_t length;
    char line[4096]; /* the start of a longer one */
} ct_cost_reader;

void ct_read_output(void *reader, const char *bytes, size_t count);

#endif
