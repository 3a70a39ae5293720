#include "families/jobshop/dispatch.h"

#include <assert.h>
#include <math.h>

/* Above every job, so it also ends a search for a place in a list. */
constexpr uint32_t NO_JOB = UINT32_MAX;

size_t ct_dispatch_size(const ct_shop *shop) {
    return sizeof(ct_dispatch) + shop->machine_count * sizeof(ct_shop_machine) +
           shop->job_count * sizeof(ct_shop_job);
}

static inline void offer_end(ct_dispatch *d, uint32_t job, uint32_t machine) {
    ct_shop_machine *m = &d->machines[machine];
    double end = ct_earliest_start(d, job, machine) + ct_next_operation(d, job)->length;
    if (end < m->soonest || (end == m->soonest && job < m->soonest_job)) {
        m->soonest = end;
        m->soonest_job = job;
    }
}

static inline void join_queue(ct_dispatch *d, uint32_t job) {
    uint32_t machine = ct_next_operation(d, job)->machine, *link = &d->machines[machine].first;
    while (*link < job)
        link = &d->jobs[*link].behind;
    d->jobs[job].behind = *link;
    *link = job;
    offer_end(d, job, machine);
}

ct_dispatch *ct_dispatch_start(const ct_shop *shop, void *block) {
    ct_dispatch *d = block;
    ct_shop_machine *machines = (ct_shop_machine *)(d + 1);
    *d = (ct_dispatch){shop, machines, (ct_shop_job *)(machines + shop->machine_count)};
    for (uint32_t machine = 0; machine < shop->machine_count; machine++)
        machines[machine] = (ct_shop_machine){0, INFINITY, NO_JOB, NO_JOB};
    for (uint32_t job = shop->job_count; job-- > 0;) {
        d->jobs[job] = (ct_shop_job){0, shop->job_starts[job], NO_JOB};
        if (shop->job_starts[job] < shop->job_starts[job + 1])
            join_queue(d, job);
    }
    return d;
}

/* After the sequence comes each machine's next place in it. */
static uint32_t *next_places(const ct_dispatch *d) {
    return (uint32_t *)(d->sequence + d->shop->operation_count);
}

size_t ct_dispatch_record_size(const ct_shop *shop) {
    return shop->operation_count * sizeof(ct_placed) + shop->machine_count * sizeof(uint32_t);
}

void ct_dispatch_record(ct_dispatch *d, void *room) {
    d->sequence = room;
    memcpy(next_places(d), d->shop->machine_starts, d->shop->machine_count * sizeof(uint32_t));
}

void ct_dispatch_write(const ct_dispatch *d, ct_solution *solution) {
    const ct_shop *shop = d->shop;
    assert(d->placed == shop->operation_count);
    for (uint32_t machine = 0; solution && machine < shop->machine_count; machine++) {
        ct_solution_begin_group(solution);
        for (size_t at = shop->machine_starts[machine]; at < shop->machine_starts[machine + 1];
             at++) {
            ct_solution_add_item(solution, &shop->job_names, d->sequence[at].job, 1);
            ct_solution_set_times(solution, d->sequence[at].start, d->sequence[at].end);
        }
    }
}

ct_conflict ct_dispatch_candidates(const ct_dispatch *d, uint32_t *jobs) {
    double end = INFINITY;
    for (uint32_t machine = 0; machine < d->shop->machine_count; machine++)
        end = CT_MIN(d->machines[machine].soonest, end);
    uint32_t first_job = NO_JOB;
    for (uint32_t machine = 0; machine < d->shop->machine_count; machine++)
        if (d->machines[machine].soonest == end)
            first_job = CT_MIN(first_job, d->machines[machine].soonest_job);
    assert(first_job != NO_JOB);
    ct_conflict conflict = {ct_next_operation(d, first_job)->machine, 0, INFINITY};
    for (uint32_t job = d->machines[conflict.machine].first; job != NO_JOB;
         job = d->jobs[job].behind) {
        double start = ct_earliest_start(d, job, conflict.machine);
        jobs[conflict.count] = job;
        /* An operation of no length does not start before its own end. */
        conflict.count += (start < end) | (job == first_job);
        conflict.least_start = CT_MIN(start, conflict.least_start);
    }
    return conflict;
}

void ct_dispatch_place(ct_dispatch *d, uint32_t job) {
    const ct_operation *operation = ct_next_operation(d, job);
    uint32_t machine = operation->machine;
    ct_shop_machine *m = &d->machines[machine];
    double start = ct_earliest_start(d, job, machine), end = start + operation->length;
    *m = (ct_shop_machine){end, INFINITY, NO_JOB, m->first};
    for (uint32_t *link = &m->first; *link != NO_JOB;) {
        if (*link == job) {
            *link = d->jobs[job].behind;
        } else {
            offer_end(d, *link, machine);
            link = &d->jobs[*link].behind;
        }
    }
    d->jobs[job] = (ct_shop_job){end, d->jobs[job].operation + 1, NO_JOB};
    if (operation->later)
        join_queue(d, job);
    d->makespan = CT_MAX(end, d->makespan);
    d->placed++;
    if (d->sequence)
        d->sequence[next_places(d)[machine]++] = (ct_placed){start, end, job};
}
