/* The rule of many weights: what it sees of a candidate, and of the machines that it goes to next.
 */
#include "families/jobshop/dispatch.h"
#include <math.h>

enum {
    LOG_WORK,
    IDLE,
    LENGTH,
    LOG_LENGTH,
    LOG_OPERATIONS,
    LOG_WORK_AFTER,
    IDLE_LOAD,
    NEXT_WAIT,
    NEXT_LOAD,
    NEXT_LENGTH,
    LEAVES_IDLE,
    SECOND_WAIT,
    WORK_SHARE,
    LOAD_AHEAD,
    LOADED_WORK_AHEAD,
    NEXT_STARVED,
    WIDTH
};

const ct_feature ct_shop_features[] = {
    [LOG_WORK] = {"log_work", 1,
                  "ln max(work / P, 0.001): work is the job's unscheduled length, this operation "
                  "included; P is the mean length of all operations"},
    [IDLE] = {"idle", -1,
              "(s - t) / P: s is the candidate's earliest start, t the least s of the candidates"},
    [LENGTH] = {"length", 0, "p / P: p is the operation's length"},
    [LOG_LENGTH] = {"log_length", 0, "ln max(p / P, 0.001)"},
    [LOG_OPERATIONS] = {"log_operations", 0,
                        "ln of the job's unscheduled operations, this one included"},
    [LOG_WORK_AFTER] = {"log_work_after", 0, "ln(1 + (work - p) / P)"},
    [IDLE_LOAD] = {"idle_load", 0,
                   "idle * L(this machine): L(k) is k's unscheduled work / B; B is the greatest "
                   "max(free(k) - t, 0) + unscheduled work of any machine k"},
    [NEXT_WAIT] = {"next_wait", 0,
                   "ln(1 + max(0, A(k1) - s - p) / P): ki is the machine of the job's i-th later "
                   "operation; A(k) is max(free(k), t) + the lengths of all jobs' next operations "
                   "on k; a term for a missing operation is 0"},
    [NEXT_LOAD] = {"next_load", 0, "L(k1)"},
    [NEXT_LENGTH] = {"next_length", 0, "p1 / P: pi is the length of the i-th later operation"},
    [LEAVES_IDLE] = {"leaves_idle", 0, "1 if s > t, else 0"},
    [SECOND_WAIT] = {"second_wait", 0, "ln(1 + max(0, A(k2) - s - p - p1) / P)"},
    [WORK_SHARE] = {"work_share", 0, "work / B"},
    [LOAD_AHEAD] = {"load_ahead", 0, "the sum over i = 1 to 4 of 0.7^(i-1) * L(ki)^4"},
    [LOADED_WORK_AHEAD] = {"loaded_work_ahead", 0,
                           "the sum over i = 1 to 4 of 0.7^(i-1) * L(ki)^4 * pi / P"},
    [NEXT_STARVED] = {"next_starved", 0, "max(0, s + p - A(k1)) / P * L(k1)"},
    [WIDTH] = {},
};

typedef struct outlook {
    ct_dispatch *dispatch;
    double *loads, *queues; /* by machine: all its unscheduled work, and that of waiting jobs */
    double per_mean;
    double now, per_bottleneck; /* t and 1 / B, for the choice at hand */
} outlook;

static void look_at_machines(outlook *o, double now) {
    const ct_dispatch *d = o->dispatch;
    /* Above 0, also where the operations left have no length. */
    double bottleneck = 1e-9 * d->shop->mean_length;
    for (uint32_t machine = 0; machine < d->shop->machine_count; machine++) {
        double left = CT_MAX(d->machines[machine].free, now) + o->loads[machine] - now;
        bottleneck = CT_MAX(left, bottleneck);
    }
    o->now = now;
    o->per_bottleneck = 1 / bottleneck;
}

/* How long a job that arrives then would wait; negative if the machine would. */
static double wait_at(const outlook *o, uint32_t machine, double arrival) {
    double available = CT_MAX(o->dispatch->machines[machine].free, o->now) + o->queues[machine];
    return (available - arrival) * o->per_mean;
}

static double log_of_wait(double wait) {
    return wait > 0 ? log(1 + wait) : 0;
}

static void describe_route(const outlook *o, const ct_operation *own, double end, double *row) {
    double ahead = 0, loaded_work = 0, discount = 1;
    for (uint32_t i = 1; i <= CT_MIN(own->later, 4); i++) {
        double load = o->loads[own[i].machine] * o->per_bottleneck;
        double term = discount * (load * load) * (load * load);
        ahead += term;
        loaded_work += term * own[i].length;
        discount *= 0.7;
    }
    row[LOAD_AHEAD] = ahead;
    row[LOADED_WORK_AHEAD] = loaded_work * o->per_mean;
    row[NEXT_WAIT] = row[NEXT_LOAD] = row[NEXT_LENGTH] = row[NEXT_STARVED] = row[SECOND_WAIT] = 0;
    if (own->later >= 1) {
        double wait = wait_at(o, own[1].machine, end);
        row[NEXT_WAIT] = log_of_wait(wait);
        row[NEXT_LOAD] = o->loads[own[1].machine] * o->per_bottleneck;
        row[NEXT_LENGTH] = own[1].length * o->per_mean;
        row[NEXT_STARVED] = CT_MAX(-wait, 0) * row[NEXT_LOAD];
    }
    if (own->later >= 2)
        row[SECOND_WAIT] = log_of_wait(wait_at(o, own[2].machine, end + own[1].length));
}

static void describe(const outlook *o, uint32_t job, double *row) {
    const ct_operation *own = ct_next_operation(o->dispatch, job);
    double start = ct_earliest_start(o->dispatch, job, own->machine);
    row[LOG_WORK] = own->log_work;
    row[IDLE] = (start - o->now) * o->per_mean;
    row[LENGTH] = own->length * o->per_mean;
    row[LOG_LENGTH] = own->log_length;
    row[LOG_OPERATIONS] = own->log_count;
    row[LOG_WORK_AFTER] = own->log_rest;
    row[IDLE_LOAD] = row[IDLE] * o->loads[own->machine] * o->per_bottleneck;
    row[LEAVES_IDLE] = start > o->now;
    row[WORK_SHARE] = own->work * o->per_bottleneck;
    describe_route(o, own, start + own->length, row);
}

static bool set_up(outlook *o, const ct_shop *shop, ct_chooser *chooser) {
    size_t machines = shop->machine_count;
    void *block = ct_chooser_scratch(chooser, ct_dispatch_size(shop), 1);
    double *sums = ct_chooser_scratch(chooser, 2 * machines, sizeof(double));
    if (!block || !sums)
        return false;
    memset(sums, 0, 2 * machines * sizeof(double));
    *o = (outlook){ct_dispatch_start(shop, block), sums, sums + machines, 1 / shop->mean_length};
    for (uint32_t job = 0; job < shop->job_count; job++) {
        for (uint32_t at = shop->job_starts[job]; at < shop->job_starts[job + 1]; at++) {
            const ct_operation *operation = &shop->operations[at];
            o->loads[operation->machine] += operation->length;
            if (at == shop->job_starts[job])
                o->queues[operation->machine] += operation->length;
        }
    }
    return true;
}

static void place(outlook *o, uint32_t job) {
    const ct_operation *own = ct_next_operation(o->dispatch, job);
    o->loads[own->machine] -= own->length;
    o->queues[own->machine] -= own->length;
    if (own->later)
        o->queues[own[1].machine] += own[1].length;
    ct_dispatch_place(o->dispatch, job);
}

double ct_shop_run_rule(const void *instance, ct_chooser *chooser, ct_solution *solution) {
    const ct_shop *shop = instance;
    void *record =
        solution ? ct_chooser_scratch(chooser, ct_dispatch_record_size(shop), 1) : nullptr;
    uint32_t *jobs = ct_chooser_scratch(chooser, shop->job_count, sizeof *jobs);
    double *rows = ct_chooser_scratch(chooser, shop->job_count, WIDTH * sizeof(double));
    outlook o;
    if (!jobs || !rows || (solution && !record) || !set_up(&o, shop, chooser))
        return 0;
    if (solution)
        ct_dispatch_record(o.dispatch, record);
    for (uint32_t step = 0; step < shop->operation_count; step++) {
        if (ct_rule_halts_at(chooser, step))
            return 0;
        ct_conflict conflict = ct_dispatch_candidates(o.dispatch, jobs);
        size_t best = 0;
        if (conflict.count > 1) {
            look_at_machines(&o, conflict.least_start);
            for (size_t i = 0; i < conflict.count; i++)
                describe(&o, jobs[i], rows + i * WIDTH);
            best = ct_chooser_best(chooser, rows, conflict.count);
        }
        place(&o, jobs[best]);
    }
    ct_dispatch_write(o.dispatch, solution);
    return o.dispatch->makespan;
}
