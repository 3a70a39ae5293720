/* What it costs to move one job within a sequence. */
#include "base/heap.h"
#include "families/tardiness/tardiness.h"

constexpr int PASSES = 4;
constexpr size_t REACH = 16;

static double length_of(const ct_items *jobs, uint32_t job) {
    return jobs->columns[CT_LENGTHS].items[job];
}

static double cost_at(const ct_items *jobs, uint32_t job, double end) {
    double late = end - jobs->columns[CT_DUES].items[job];
    return jobs->columns[CT_WEIGHTS].items[job] * CT_MAX(late, 0);
}

/* The rise in cost if two jobs that start at `time` change places. */
static inline double cost_of_swap(const ct_items *jobs, uint32_t first, uint32_t second,
                                  double time) {
    double end = time + length_of(jobs, first) + length_of(jobs, second);
    return (cost_at(jobs, first, end) - cost_at(jobs, first, time + length_of(jobs, first))) -
           (cost_at(jobs, second, end) - cost_at(jobs, second, time + length_of(jobs, second)));
}

double ct_cost_of_hastening(const ct_items *jobs, const uint32_t *plan, size_t place, double time) {
    double change = 0;
    for (size_t at = 0; at < place; time += length_of(jobs, plan[at++]))
        change += cost_of_swap(jobs, plan[at], plan[place], time);
    return change;
}

/* For the job at that place, which starts at `start`. */
static size_t cheapest_place(const ct_items *jobs, const uint32_t *plan, size_t place,
                             double start) {
    size_t best = place, end = CT_MIN(place + REACH + 1, jobs->columns[CT_LENGTHS].count);
    double least = 0, change = 0, time = start;
    for (size_t at = place; at-- > place - CT_MIN(place, REACH);) {
        time -= length_of(jobs, plan[at]);
        change += cost_of_swap(jobs, plan[at], plan[place], time);
        best = change < least ? at : best;
        least = CT_MIN(least, change);
    }
    change = 0, time = start;
    for (size_t at = place + 1; at < end; time += length_of(jobs, plan[at++])) {
        change += cost_of_swap(jobs, plan[place], plan[at], time);
        best = change < least ? at : best;
        least = CT_MIN(least, change);
    }
    return best;
}

void ct_improve_plan(const ct_items *jobs, uint32_t *plan) {
    bool moved = true;
    for (int pass = 0; pass < PASSES && moved; pass++) {
        double start = 0;
        moved = false;
        for (size_t place = 0; place < jobs->columns[CT_LENGTHS].count; place++) {
            size_t best = cheapest_place(jobs, plan, place, start);
            for (size_t at = place; at < best; at++)
                CT_SWAP(plan[at], plan[at + 1]);
            start += length_of(jobs, plan[place]);
            for (size_t at = place; at > best; at--)
                CT_SWAP(plan[at], plan[at - 1]);
            moved |= best != place;
        }
    }
}
