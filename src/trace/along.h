/* Along one weight of a rule, scores are lines, so the tracer can make its choices. */
#ifndef CT_TRACE_ALONG_H
#define CT_TRACE_ALONG_H

#include "trace/chooser.h"
#include "trace/tracer.h"

typedef struct ct_along {
    const ct_family *family;
    const void *instance;
    const double *weights;
    size_t varied;       /* the weight that θ stands for */
    ct_chooser *chooser; /* zeroed, or that of an earlier run */
} ct_along;

/* Its instances are of the type ct_along. */
extern const ct_family ct_along_family;

#endif
