/* The rule of many weights. It looks at the few jobs that the default rule likes best, and at what
 * each would do to a plan: a good schedule made beforehand. */
#include "base/sort.h"
#include "families/tardiness/tardiness.h"
#include <math.h>

enum {
    LOG_RATIO,
    SLACK,
    LOG_SLACK,
    HAS_SLACK,
    LOG_LENGTH,
    LENGTH,
    SLACK_SHARE,
    SLACK_WHEN_LATE,
    PLAN_CHANGE,
    PLAN_WORSE,
    PLAN_PLACE,
    WIDTH
};

const ct_feature ct_tardiness_features[] = {
    [LOG_RATIO] =
        {"log_ratio", 2,
         "ln(w / p), for weight w and length p. Candidates are the 12 best jobs by the default "
         "weights, best first, and then the plan's first job if it is not among them"},
    [SLACK] = {"slack", -1,
               "s / P: s = max(d - p - t, 0) at time t, for due date d; P is the mean length of "
               "the jobs left"},
    [LOG_SLACK] = {"log_slack", 0, "ln(1 + s / P)"},
    [HAS_SLACK] = {"has_slack", 0, "1 if s > 0, else 0"},
    [LOG_LENGTH] = {"log_length", 0, "ln(p / P)"},
    [LENGTH] = {"length", 0, "p / P"},
    [SLACK_SHARE] = {"slack_share", 0, "min(s / (the length of the jobs left), 1)"},
    [SLACK_WHEN_LATE] = {"slack_when_late", 0,
                         "log_slack * (the share of the jobs left that have s = 0)"},
    [PLAN_CHANGE] = {"plan_change", 0,
                     "asinh(D / (P * the mean w of all jobs)): D is the rise in the plan's cost if "
                     "this job moves to its front. The plan starts as the cheapest schedule by k * "
                     "log_ratio - slack for k = 2, 8, 32; 4 passes then move the job at each place "
                     "in turn to its cheapest place within 16; jobs leave it as they start"},
    [PLAN_WORSE] = {"plan_worse", 0, "the sign of D"},
    [PLAN_PLACE] = {"plan_place", 0, "ln of the job's place in the plan, from 1"},
    [WIDTH] = {},
};

constexpr int MOST_CANDIDATES = 12;
constexpr double DEFAULT_LOOK_AHEAD = 2;
/* Keeps a quotient of extreme lengths finite. */
constexpr double MOST_QUOTIENT = 1e100;

typedef struct schedule {
    const ct_items *jobs;
    ct_due_facts facts;
    double mean_weight;
    uint32_t *left; /* from `done` on: the jobs left, by decreasing w/p */
    uint32_t *plan; /* from `done` on: the same in the order of the plan */
    size_t done;
    double time;
    /* For the choice at hand. */
    double mean_length, late_share;
} schedule;

static double slack_of(const schedule *s, uint32_t job) {
    double slack = s->facts.latest_starts[job] - s->time;
    return slack > 0 ? CT_MIN(slack / s->mean_length, MOST_QUOTIENT) : 0;
}

/* The best jobs by the rule of one θ. A tie goes to the higher w/p, as it does just above θ. */
static size_t list_candidates(schedule *s, double look_ahead, size_t most, uint32_t *candidates) {
    size_t count = s->jobs->columns[CT_LENGTHS].count, found = 0;
    double scores[MOST_CANDIDATES];
    s->mean_length = (s->facts.total_length - s->time) / (double)(count - s->done);
    candidates[0] = s->left[s->done];
    if (ct_needs_no_choice(&s->facts, candidates[0]) || !(s->mean_length > 0))
        return 1;
    for (size_t place = s->done; place < count; place++) {
        uint32_t job = s->left[place];
        double score = look_ahead * s->facts.log_ratios[job];
        if (ct_needs_no_choice(&s->facts, job) || (found == most && score <= scores[most - 1]))
            break;
        score -= slack_of(s, job);
        if (found == most && score <= scores[most - 1])
            continue;
        found += found < most;
        size_t at = found - 1;
        for (; at > 0 && scores[at - 1] < score; at--) {
            scores[at] = scores[at - 1];
            candidates[at] = candidates[at - 1];
        }
        scores[at] = score;
        candidates[at] = job;
    }
    return found;
}

/* Moves a job to the front of a list, and the others before it back. */
static void move_to_front(uint32_t *list, uint32_t job) {
    size_t place = 0;
    while (list[place] != job)
        place++;
    memmove(list + 1, list, place * sizeof job);
    list[0] = job;
}

static void start_job(schedule *s, uint32_t job) {
    move_to_front(s->left + s->done++, job);
    s->time += s->facts.lengths[job];
}

static void describe(const schedule *s, uint32_t job, double *row) {
    size_t left = s->jobs->columns[CT_LENGTHS].count - s->done, place = 0;
    while (s->plan[s->done + place] != job)
        place++;
    double length = s->facts.lengths[job];
    double change = ct_cost_of_hastening(s->jobs, s->plan + s->done, place, s->time);
    double scaled = fabs(change) / fmax(s->mean_length * s->mean_weight, 1 / MOST_QUOTIENT);
    row[LOG_RATIO] = s->facts.log_ratios[job];
    row[SLACK] = slack_of(s, job);
    row[LOG_SLACK] = log(1 + row[SLACK]);
    row[HAS_SLACK] = row[SLACK] > 0;
    row[LENGTH] = length / s->mean_length;
    row[LOG_LENGTH] = log(CT_MAX(row[LENGTH], 1 / MOST_QUOTIENT));
    row[SLACK_SHARE] = CT_MIN(row[SLACK] / (double)left, 1);
    row[SLACK_WHEN_LATE] = row[LOG_SLACK] * s->late_share;
    row[PLAN_CHANGE] = copysign(asinh(CT_MIN(scaled, MOST_QUOTIENT)), change);
    row[PLAN_WORSE] = (change > 0) - (change < 0);
    row[PLAN_PLACE] = log((double)place + 1);
}

static uint32_t choose(schedule *s, ct_chooser *chooser) {
    uint32_t candidates[MOST_CANDIDATES + 1] = {};
    size_t jobs = s->jobs->columns[CT_LENGTHS].count,
           count = list_candidates(s, DEFAULT_LOOK_AHEAD, MOST_CANDIDATES, candidates);
    if (count == 1)
        return candidates[0];
    size_t late = 0, planned = 0;
    candidates[count] = s->plan[s->done];
    while (candidates[planned] != candidates[count])
        planned++;
    count += planned == count && !ct_needs_no_choice(&s->facts, candidates[count]);
    for (size_t place = s->done; place < jobs; place++)
        late += s->facts.latest_starts[s->left[place]] <= s->time;
    s->late_share = (double)late / (double)(jobs - s->done);
    double rows[(MOST_CANDIDATES + 1) * WIDTH];
    for (size_t i = 0; i < count; i++)
        describe(s, candidates[i], rows + i * WIDTH);
    return candidates[ct_chooser_best(chooser, rows, count)];
}

static bool make_plan(const schedule *s, ct_chooser *chooser) {
    static const double look_aheads[] = {2, 8, 32};
    size_t count = ct_items_count(s->jobs), size = count * sizeof *s->left;
    uint32_t *order = ct_chooser_scratch(chooser, count, sizeof *order);
    double least = INFINITY;
    for (size_t i = 0; order && i < CT_COUNT_OF(look_aheads); i++) {
        schedule trial = *s;
        double cost = 0;
        trial.left = memcpy(order, s->left, size);
        while (trial.done < count) {
            uint32_t best;
            if (ct_rule_halts_at(chooser, trial.done))
                return false;
            list_candidates(&trial, look_aheads[i], 1, &best);
            start_job(&trial, best);
            cost += ct_cost_of_job(s->jobs, &s->facts, best, trial.time);
        }
        if (cost < least)
            memcpy(s->plan, order, size);
        least = fmin(least, cost);
    }
    if (order)
        ct_improve_plan(s->jobs, s->plan);
    return order != nullptr;
}

static bool set_up(schedule *s, const ct_items *jobs, ct_chooser *chooser) {
    size_t count = jobs->columns[CT_LENGTHS].count;
    double *numbers = ct_chooser_scratch(chooser, count, 4 * sizeof(double));
    uint64_t *work = ct_chooser_scratch(chooser, count, 2 * sizeof(uint64_t));
    uint32_t *lists = ct_chooser_scratch(chooser, count, 2 * sizeof(uint32_t));
    if (!numbers || !work || !lists)
        return false;
    *s = (schedule){jobs, ct_describe_jobs(jobs, numbers), .left = lists, .plan = lists + count};
    double *keys = numbers + 3 * count;
    for (size_t job = 0; job < count; job++) {
        keys[job] = -s->facts.log_ratios[job];
        s->mean_weight += jobs->columns[CT_WEIGHTS].items[job] / (double)count;
    }
    ct_sort_by_key(&(ct_sorting){keys, 0, ct_smaller_number, keys}, s->left, count, work);
    return make_plan(s, chooser);
}

double ct_tardiness_run_rule(const void *instance, ct_chooser *chooser, ct_solution *solution) {
    const ct_items *jobs = instance;
    schedule s;
    if (!set_up(&s, jobs, chooser))
        return 0;
    double cost = 0;
    while (s.done < jobs->columns[CT_LENGTHS].count && !ct_rule_halts_at(chooser, s.done)) {
        uint32_t job = choose(&s, chooser);
        move_to_front(s.plan + s.done, job);
        start_job(&s, job);
        cost += ct_cost_of_job(jobs, &s.facts, job, s.time);
        ct_items_add_to_solution(jobs, job, solution);
    }
    return cost;
}
