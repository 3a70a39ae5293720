/* Apparent tardiness cost: at time t, start the job of greatest
 * θ·ln(w/p) - max(d - p - t, 0) / (the mean length of the jobs left). */
#include "families/tardiness/tardiness.h"
#include "trace/tracer.h"
#include <math.h>

/* Beyond any real logarithm: a job of no length comes first, and one of no weight last. */
constexpr int EXTREME = 2000;

typedef struct schedule {
    double *lengths, *log_ratios, *latest_starts; /* by job */
    double *floors; /* by job: the least latest start of it and of all with a lower w/p */
    double total_length, cost_grain;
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

/* Rounds to the last digit of `grain`, a power of two. Smaller sums of such numbers are exact. */
static double to_grain(double number, double grain) {
    return (number + grain) - grain;
}

static double grain_above(double bound) {
    return ldexp(2, ilogb(fmax(bound, 1e-300)));
}

static void describe_jobs(const ct_jobs *jobs, schedule *f) {
    size_t count = jobs->lengths.count;
    double length = 0, most_cost = 0;
    for (size_t j = 0; j < count; j++)
        length += jobs->lengths.items[j];
    for (size_t j = 0; j < count; j++) {
        double weight = jobs->weights.items[j], own_length = jobs->lengths.items[j];
        f->total_length += f->lengths[j] = to_grain(own_length, grain_above(length));
        f->log_ratios[j] =
            weight == 0 ? -EXTREME : fmax(fmin(log(weight / own_length), EXTREME), 1 - EXTREME);
        f->latest_starts[j] = weight == 0 ? INFINITY : jobs->dues.items[j] - own_length;
        most_cost += weight * fmax(length - jobs->dues.items[j], 0);
    }
    f->cost_grain = grain_above(most_cost);
}

static state *set_up(const ct_jobs *jobs, ct_tracer *tracer) {
    size_t count = jobs->lengths.count, size = sizeof(state) + count * sizeof(uint32_t);
    schedule *fixed = CT_SCRATCH(tracer, schedule, 1);
    double *numbers = ct_scratch_unset(tracer, count, 6 * sizeof(double));
    state *s = ct_scratch(tracer, size, 1);
    if (!fixed || !numbers || !s)
        return nullptr;
    *fixed = (schedule){numbers,
                        numbers + count,
                        numbers + 2 * count,
                        .floors = numbers + 5 * count,
                        .a = numbers + 3 * count,
                        .b = numbers + 4 * count,
                        .places = CT_SCRATCH(tracer, uint32_t, count),
                        .state_size = size};
    describe_jobs(jobs, fixed);
    const uint32_t *order = ct_rank(tracer, fixed->log_ratios, count, true);
    if (!order || !fixed->places)
        return nullptr;
    memcpy(s->jobs, order, count * sizeof *order);
    double least = INFINITY;
    for (size_t place = count; place-- > 0;)
        fixed->floors[order[place]] = least = CT_MIN(least, fixed->latest_starts[order[place]]);
    s->fixed = fixed;
    return s;
}

/* The place in `jobs` of the next to start. With a lower w/p, only less slack can win. */
static size_t choose(const state *s, size_t count, ct_tracer *tracer) {
    const schedule *f = s->fixed;
    double mean_length = (f->total_length - s->time) / (double)(count - s->done), least = INFINITY;
    size_t found = 0;
    if (fabs(f->log_ratios[s->jobs[s->done]]) == EXTREME || !(mean_length > 0))
        return s->done;
    for (size_t place = s->done;
         place < count && least > CT_MAX(s->time, f->floors[s->jobs[place]]); place++) {
        double latest = f->latest_starts[s->jobs[place]];
        f->places[found] = (uint32_t)place;
        found += latest < least;
        least = CT_MIN(least, latest);
    }
    for (size_t i = 0; i < found; i++) {
        uint32_t job = s->jobs[f->places[i]];
        f->a[i] = CT_MIN(s->time - f->latest_starts[job], 0) / mean_length;
        f->b[i] = f->log_ratios[job];
    }
    size_t best = ct_best(tracer, CT_LINE, f->a, f->b, found);
    return best == CT_NONE ? s->done : f->places[best];
}

double ct_tardiness_run(const void *instance, ct_tracer *tracer, ct_solution *solution) {
    const ct_jobs *jobs = instance;
    size_t count = jobs->lengths.count;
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
        s->time += f->lengths[job];
        /* Lengths of 0.1 and 0.2 meet a due date of 0.3. */
        double late = s->time - jobs->dues.items[job];
        if (late > 1e-13 * f->total_length)
            s->cost += to_grain(jobs->weights.items[job] * late, f->cost_grain);
        ct_solution_add_item(solution, &jobs->names, job, 1);
    }
}
