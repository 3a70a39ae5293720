/* L-BFGS on a preconditioner that is renewed now and then. One pass over the rows a step. */
#include "linear/precondition.h"
#include <math.h>
#include <string.h>

constexpr int MEMORY = 10;
constexpr int MOST_STEPS = 20000;
constexpr int MOST_HALVINGS = 40;

typedef struct lbfgs {
    const ct_problem *problem;
    ct_minimum *outcome;
    size_t size, pairs;
    ct_evaluator evaluator;
    ct_preconditioner preconditioner;
    double *weights, *gradient, *trial, *trial_gradient, *direction;
    double *steps, *changes, products[MEMORY]; /* of the last pairs, in a ring */
    double pass_seconds, scale;
} lbfgs;

static double evaluate(lbfgs *s, const double *weights, double *gradient) {
    double began = ct_now(), objective = ct_objective(&s->evaluator, weights, gradient);
    s->pass_seconds = ct_now() - began;
    s->outcome->passes++;
    return objective;
}

static void find_direction(lbfgs *s) {
    size_t size = s->size, oldest = s->pairs > MEMORY ? s->pairs - MEMORY : 0;
    double alphas[MEMORY] = {};
    for (size_t j = 0; j < size; j++)
        s->direction[j] = -s->gradient[j];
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

static void accept_trial(lbfgs *s) {
    size_t size = s->size, slot = s->pairs % MEMORY;
    double *step = s->steps + slot * size, *change = s->changes + slot * size;
    for (size_t j = 0; j < size; j++) {
        step[j] = s->trial[j] - s->weights[j];
        s->direction[j] = change[j] = s->trial_gradient[j] - s->gradient[j];
    }
    memcpy(s->weights, s->trial, size * sizeof(double));
    memcpy(s->gradient, s->trial_gradient, size * sizeof(double));
    s->products[slot] = ct_vector_dot(step, change, size);
    s->pairs = s->products[slot] > 0 ? s->pairs + 1 : 0;
    ct_apply_preconditioner(&s->preconditioner, s->direction);
    s->scale = s->pairs ? s->products[slot] / ct_vector_dot(change, s->direction, size) : 1;
}

/* Returns false if there is no time, or no step makes any progress. */
static bool search_line(lbfgs *s) {
    double objective = s->outcome->objective,
           slope = ct_vector_dot(s->gradient, s->direction, s->size), length = 1;
    for (int tries = 0;
         tries < MOST_HALVINGS && slope < 0 && !ct_out_of_time(s->problem, s->pass_seconds);
         tries++) {
        memcpy(s->trial, s->weights, s->size * sizeof(double));
        ct_vector_add(s->direction, length, s->trial, s->size);
        double reached = evaluate(s, s->trial, s->trial_gradient);
        /* Near the least, the objective's digits are used up before the gradient's. */
        bool flatter = reached <= objective * (1 + 1e-14) &&
                       fabs(ct_vector_dot(s->trial_gradient, s->direction, s->size)) < -0.9 * slope;
        if (flatter || reached < objective + 1e-4 * length * slope) {
            s->outcome->objective = reached;
            accept_trial(s);
            return true;
        }
        length *=
            fmin(fmax(-slope * length / (2 * (reached - objective - slope * length)), 0.05), 0.5);
    }
    return false;
}

static ct_status iterate(lbfgs *s, ct_tolerance tolerance) {
    const ct_problem *p = s->problem;
    ct_minimum *outcome = s->outcome;
    double renewal = 0, steepness = 0;
    ct_centre_outputs(p->outputs, p->rows->width + 1, s->weights);
    outcome->objective = evaluate(s, s->weights, s->gradient);
    for (int step = 0, stalls = 0; step < MOST_STEPS; step++) {
        if (p->observe)
            p->observe(p->observer, outcome->objective);
        outcome->gap = ct_gap_from_gradient(p, outcome->objective, s->gradient);
        if ((outcome->converged = outcome->gap <= ct_gap_allowed(tolerance, outcome->objective)) ||
            outcome->gap <= 2e-13 * outcome->objective || ct_out_of_time(p, s->pass_seconds))
            break;
        /* A new preconditioner is wasted if one more step like the last would end it. */
        double before = steepness;
        steepness = ct_vector_dot(s->gradient, s->gradient, s->size);
        bool nearly_done =
            outcome->gap * steepness < ct_gap_allowed(tolerance, outcome->objective) * before;
        if (step >= renewal && !nearly_done) {
            bool full = ct_hessian_fits(p, step, s->pass_seconds);
            if (full || !s->preconditioner.full)
                CT_TRY(ct_precondition(&s->preconditioner, &s->evaluator,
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
    outcome->gap = ct_gap_from_gradient(p, outcome->objective, s->gradient);
    return CT_OK;
}

ct_status ct_lbfgs(const ct_problem *p, ct_tolerance tolerance, double *weights,
                   ct_minimum *outcome) {
    size_t size = ct_problem_size(p);
    double *room = CT_NEW(double, (4 + 2 * MEMORY) * size);
    if (!room)
        return CT_NO_MEMORY;
    lbfgs s = {p,
               outcome,
               size,
               .weights = weights,
               .gradient = room,
               .trial = room + size,
               .trial_gradient = room + 2 * size,
               .direction = room + 3 * size,
               .steps = room + 4 * size,
               .changes = room + (4 + MEMORY) * size};
    outcome->solver = "lbfgs";
    ct_status status = ct_evaluator_start(&s.evaluator, p);
    if (status == CT_OK)
        status = iterate(&s, tolerance);
    ct_evaluator_free(&s.evaluator);
    free(s.preconditioner.factor);
    free(room);
    return status;
}
