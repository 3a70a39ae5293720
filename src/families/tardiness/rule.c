/* Apparent tardiness cost: at time t, start the job of greatest
 * θ·ln(w/p) - max(d - p - t, 0) / (the mean length of the jobs left). */
#include "families/tardiness/tardiness.h"
#include "trace/tracer.h"
typedef struct schedule {
    ct_due_facts facts;
    double *floors; /* by job: the least latest start of it and of all with a lower w/p */

    double *a, *b; /* the candidates of one choice */
    uint32_t *places;
    size_t state_size;
} schedule;

/* It does not depend on the order of the jobs done, so a run that swaps two is soon as before. */
typedef struct state {
    schedule *fixed;
    double time, cost;
    size_t done;
    uint32_t jobs[]; /* zeros for those done, then the others by decreasing w/p */
} state;

static state *set_up(const ct_items *jobs, ct_tracer *tracer) {
    size_t count = jobs->columns[CT_LENGTHS].count, size = sizeof(state) + count * sizeof(uint32_t);
    schedule *fixed = CT_SCRATCH(tracer, schedule, 1);
    double *numbers = ct_scratch_unset(tracer, count, 6 * sizeof(double));
    state *s = ct_scratch(tracer, size, 1);
    if (!fixed || !numbers || !s)
        return nullptr;
    *fixed = (schedule){ct_describe_jobs(jobs, numbers),
                        .floors = numbers + 5 * count,
                        .a = numbers + 3 * count,
                        .b = numbers + 4 * count,
                        .places = CT_SCRATCH(tracer, uint32_t, count),
                        .state_size = size};

    const uint32_t *order = ct_rank(tracer, fixed->facts.log_ratios, count, true);
    if (!order || !fixed->places)
        return nullptr;
    memcpy(s->jobs, order, count * sizeof *order);
    double least = INFINITY;
    for (size_t place = count; place-- > 0;)
        fixed->floors[order[place]] = least =
            CT_MIN(least, fixed->facts.latest_starts[order[place]]);
    s->fixed = fixed;
    return s;
}

/* These put the places of the jobs that could start next into `places`, and count them. */
static size_t list_all(const state *s, size_t count) {
    size_t found = 0;
    for (size_t place = s->done;
         place < count && !ct_needs_no_choice(&s->fixed->facts, s->jobs[place]); place++)
        s->fixed->places[found++] = (uint32_t)place;
    return found;
}

/* From θ = 0 on, a job with a lower w/p can win only with less slack. */
static size_t list_undominated(const state *s, size_t count) {
    const schedule *f = s->fixed;
    double least = INFINITY;
    size_t found = 0;
    for (size_t place = s->done;
         place < count && least > CT_MAX(s->time, f->floors[s->jobs[place]]); place++) {
        double latest = f->facts.latest_starts[s->jobs[place]];
        f->places[found] = (uint32_t)place;
        found += latest < least;
        least = CT_MIN(least, latest);
    }
    return found;
}

/* The place in `jobs` of the next to start. */
static size_t choose(const state *s, size_t count, ct_tracer *tracer) {
    const schedule *f = s->fixed;
    double mean_length = (f->facts.total_length - s->time) / (double)(count - s->done);
    if (ct_needs_no_choice(&f->facts, s->jobs[s->done]) || !(mean_length > 0))
        return s->done;
    size_t found = tracer->theta < 0 ? list_all(s, count) : list_undominated(s, count);
    for (size_t i = 0; i < found; i++) {
        uint32_t job = s->jobs[f->places[i]];
        f->a[i] = CT_MIN(s->time - f->facts.latest_starts[job], 0) / mean_length;
        f->b[i] = f->facts.log_ratios[job];
    }
    size_t best = ct_best(tracer, CT_LINE, f->a, f->b, found);
    return best == CT_NONE ? s->done : f->places[best];
}

double ct_tardiness_run(const void *instance, ct_tracer *tracer, ct_solution *solution) {
    const ct_items *jobs = instance;
    size_t count = jobs->columns[CT_LENGTHS].count;
    state *s = ct_resume(tracer);
    if (!s && !(s = set_up(jobs, tracer)))
        return 0;
    const schedule *f = s->fixed;
    for (;;) {
        ct_checkpoint(tracer, s, f->state_size);
        if (s->done == count || ct_tracer_halts(tracer, count - s->done))
            return s->cost;
        size_t place = choose(s, count, tracer);
        uint32_t job = s->jobs[place];
        memmove(s->jobs + s->done + 1, s->jobs + s->done, (place - s->done) * sizeof job);
        s->jobs[s->done++] = 0;
        s->time += f->facts.lengths[job];
        s->cost += ct_cost_of_job(jobs, &f->facts, job, s->time);
        ct_items_add_to_solution(jobs, job, solution);
    }
}
