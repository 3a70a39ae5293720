/* L-BFGS on a preconditioner that is renewed now and then. One pass over the rows a step. */
#include "linear/line_search.h"
#include "linear/precondition.h"
#include <math.h>
#include <string.h>

constexpr int MEMORY = 10;
constexpr int MOST_STEPS = 20000;
constexpr int MOST_HALVINGS = 40;

typedef struct lbfgs {
    ct_line_search line;
    ct_preconditioner preconditioner;
    double *direction;
    size_t pairs;
    double *steps, *changes, products[MEMORY]; /* of the last pairs, in a ring */
    double scale;
} lbfgs;

static void find_direction(lbfgs *s) {
    size_t size = s->line.size, oldest = s->pairs > MEMORY ? s->pairs - MEMORY : 0;
    double alphas[MEMORY] = {};
    for (size_t j = 0; j < size; j++)
        s->direction[j] = -s->line.gradient[j];
    for (size_t pair = s->pairs; pair-- > oldest;) {
        size_t slot = pair % MEMORY;
        alphas[slot] =
            ct_vector_dot(s->steps + slot * size, s->direction, size) / s->products[slot];
        ct_vector_add(s->changes + slot * size, -alphas[slot], s->direction, size);
    }
    ct_apply_preconditioner(&s->preconditioner, s->direction);
    for (size_t j = 0; j < size; j++)
        s->direction[j] *= s->scale;
    for (size_t pair = oldest; pair < s->pairs; pair++) {
        size_t slot = pair % MEMORY;
        double beta =
            ct_vector_dot(s->changes + slot * size, s->direction, size) / s->products[slot];
        ct_vector_add(s->steps + slot * size, alphas[slot] - beta, s->direction, size);
    }
}

static void accept_trial(lbfgs *s, double reached) {
    size_t size = s->line.size, slot = s->pairs % MEMORY;
    double *step = s->steps + slot * size, *change = s->changes + slot * size;
    ct_line_accept(&s->line, reached, step, change);
    memcpy(s->direction, change, size * sizeof(double));
    s->products[slot] = ct_vector_dot(step, change, size);
    s->pairs = s->products[slot] > 0 ? s->pairs + 1 : 0;
    ct_apply_preconditioner(&s->preconditioner, s->direction);
    s->scale = s->pairs ? s->products[slot] / ct_vector_dot(change, s->direction, size) : 1;
}

/* Returns false if there is no time, or no step makes any progress. */
static bool search_line(lbfgs *s) {
    double objective = s->line.outcome->objective,
           slope = ct_vector_dot(s->line.gradient, s->direction, s->line.size), length = 1;
    for (int tries = 0; tries < MOST_HALVINGS && slope < 0 && ct_line_has_time(&s->line); tries++) {
        memcpy(s->line.trial, s->line.weights, s->line.size * sizeof(double));
        ct_vector_add(s->direction, length, s->line.trial, s->line.size);
        double reached = ct_line_try(&s->line);
        /* Near the least, the objective's digits are used up before the gradient's. */
        bool flatter =
            reached <= objective * (1 + 1e-14) &&
            fabs(ct_vector_dot(s->line.trial_gradient, s->direction, s->line.size)) < -0.9 * slope;
        if (flatter || reached < objective + 1e-4 * length * slope) {
            accept_trial(s, reached);
            return true;
        }
        length *= ct_line_shorten(slope * length, reached - objective);
    }
    return false;
}

static ct_status iterate(lbfgs *s, ct_tolerance tolerance) {
    const ct_problem *p = s->line.problem;
    ct_minimum *outcome = s->line.outcome;
    double renewal = 0, steepness = 0;
    for (int step = 0, stalls = 0; step < MOST_STEPS; step++) {
        if (p->observe)
            p->observe(p->observer, outcome->objective);
        outcome->gap = ct_gap_from_gradient(p, outcome->objective, s->line.gradient);
        if ((outcome->converged = outcome->gap <= ct_gap_allowed(tolerance, outcome->objective)) ||
            outcome->gap <= 2e-13 * outcome->objective || !ct_line_has_time(&s->line))
            break;
        /* A new preconditioner is wasted if one more step like the last would end it. */
        double before = steepness;
        steepness = ct_vector_dot(s->line.gradient, s->line.gradient, s->line.size);
        bool nearly_done =
            outcome->gap * steepness < ct_gap_allowed(tolerance, outcome->objective) * before;
        if (step >= renewal && !nearly_done) {
            bool full = ct_hessian_fits(p, step, s->line.pass_seconds);
            if (full || !s->preconditioner.full)
                CT_TRY(ct_precondition(&s->preconditioner, &s->line.evaluator,
                                       full ? CT_FACTORISED : CT_DIAGONAL));
            renewal = ct_next_renewal(p, step);
            s->scale = 1;
            s->pairs *= !full;
        }
        find_direction(s);
        if (search_line(s))
            continue;
        if (++stalls > 3)
            break;
        s->pairs = 0;
        renewal = 0;
    }
    outcome->gap = ct_gap_from_gradient(p, outcome->objective, s->line.gradient);
    return CT_OK;
}

ct_status ct_lbfgs(const ct_problem *p, ct_tolerance tolerance, double *weights,
                   ct_minimum *outcome) {
    size_t size = ct_problem_size(p);
    double *room = CT_NEW(double, (1 + 2 * MEMORY) * size);
    if (!room)
        return CT_NO_MEMORY;
    lbfgs s = {.direction = room, .steps = room + size, .changes = room + (1 + MEMORY) * size};
    outcome->solver = "lbfgs";
    ct_centre_outputs(p->outputs, p->rows->width + 1, weights);
    ct_status status = ct_line_start(&s.line, p, weights, outcome);
    if (status == CT_OK)
        status = iterate(&s, tolerance);
    ct_line_free(&s.line);
    free(s.preconditioner.factor);
    free(room);
    return status;
}
