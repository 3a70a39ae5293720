/* Weka's ARFF, in its dense form: a list of attributes, then rows. */
#ifndef CT_IO_ARFF_H
#define CT_IO_ARFF_H

#include "io/input.h"
#include "io/words.h"

typedef struct ct_arff {
    ct_input *input;
    ct_words attributes;
    CT_VECTOR(char *) cells; /* of the current row, one an attribute; none at the end */
} ct_arff;

/* Whether the start of the input declares attributes. */
bool ct_is_arff(const ct_input *input);
/* Reads the header. Close it in any case. */
ct_status ct_arff_open(ct_arff *arff, ct_input *input);
void ct_arff_close(ct_arff *arff);
ct_status ct_arff_next(ct_arff *arff);
/* The place of an attribute, whatever its letter case; or -1. */
int ct_arff_find(const ct_arff *arff, const char *name);

#endif
