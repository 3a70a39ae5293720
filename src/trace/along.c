#include "trace/along.h"

#include <math.h>

typedef struct tracing {
    const ct_along *along;
    ct_tracer *tracer;
    CT_VECTOR(double) lines;
} tracing;

static size_t choose_by_tracer(ct_chooser *chooser, const double *features, size_t count) {
    tracing *t = chooser->delegate_context;
    if (CT_RESERVE(t->lines, 2 * count) != CT_OK) {
        chooser->failure.status = CT_NO_MEMORY;
        return 0;
    }
    double *heights = t->lines.items, *slopes = heights + count;
    for (size_t i = 0; i < count; i++) {
        const double *row = features + i * chooser->width;
        heights[i] = 0;
        for (size_t k = 0; k < chooser->width; k++)
            heights[i] += k == t->along->varied ? 0 : chooser->weights[k] * row[k];
        slopes[i] = row[t->along->varied];
    }
    size_t best = ct_best(t->tracer, CT_LINE, heights, slopes, count);
    return best == CT_NONE ? 0 : best;
}

static double run(const void *instance, ct_tracer *tracer, ct_solution *solution) {
    const ct_along *along = instance;
    tracing t = {along, tracer};
    ct_chooser *chooser = along->chooser;
    *chooser = (ct_chooser){along->family->features, ct_feature_count(along->family->features),
                            tracer->options,         tracer->stop,
                            along->weights,          .delegate = choose_by_tracer,
                            .delegate_context = &t,  .scratch = chooser->scratch};
    ct_chooser_start(chooser);
    double value = along->family->run_rule(along->instance, chooser, solution);
    chooser->delegate_context = nullptr;
    free(t.lines.items);
    if (chooser->failure.status != CT_OK && !ct_tracer_failed(tracer))
        tracer->failure = chooser->failure;
    return value;
}

const ct_family ct_along_family = {.abi = CT_FAMILY_ABI, .name = "along a weight", .run = run};
