/* From runs to a curve: the log of choices, checkpoints, and the loop over runs. */
#include "trace/tracer.h"

#include "base/text.h"
#include <assert.h>
#include <math.h>
#include <string.h>

/* Copying this much costs about a third of a choice, so a larger state is saved less often. */
constexpr int STATE_BYTES_A_CHOICE = 1024;

void ct_tracer_start(ct_tracer *tracer, double theta) {
    tracer->theta = tracer->end = theta;
    tracer->failure.status = CT_OK;
    tracer->log.count = tracer->choices = tracer->trusted = 0;
    tracer->saved_choices.count = tracer->saved = 0;
    tracer->asked_for_theta = tracer->unsaved_state = false;
    tracer->window = 0;
    tracer->order_looks = tracer->unpolled = 0;
    ct_arena_reset(&tracer->scratch);
}

void ct_tracer_free(ct_tracer *tracer) {
    ct_arena_free(&tracer->scratch);
    free(tracer->rough.items);
    free(tracer->log.items);
    free(tracer->saved_states.items);
    free(tracer->saved_choices.items);
}

double ct_tracer_theta(ct_tracer *tracer) {
    tracer->asked_for_theta = true;
    return tracer->theta;
}

const ct_value *ct_tracer_options(const ct_tracer *tracer) {
    return tracer->options;
}

bool ct_tracer_stopped(ct_tracer *tracer, double theta) {
    bool stopped =
        ct_should_stop(tracer->stop) || (tracer->watch && tracer->watch(tracer->watcher, theta));
    if (stopped && !ct_tracer_failed(tracer))
        tracer->failure.status = CT_STOPPED;
    return stopped;
}

void ct_tracer_fail(ct_tracer *tracer, const char *format, ...) {
    if (ct_tracer_failed(tracer))
        return;
    va_list arguments;
    va_start(arguments, format);
    ct_vformat(tracer->failure.message, sizeof tracer->failure.message, format, arguments);
    va_end(arguments);
    tracer->failure.status = CT_BAD_INPUT;
}

size_t ct_fail_on_score(ct_tracer *tracer) {
    ct_tracer_fail(tracer, "the heuristic gave the tracer a bad score: a and b must be numbers "
                           "below 1e250, and a power needs a >= 0 and b > 0");
    return CT_NONE;
}

void *ct_scratch_unset(ct_tracer *tracer, size_t count, size_t size) {
    void *memory = ct_arena_take(&tracer->scratch, count, size);
    if (!memory)
        tracer->failure.status = CT_NO_MEMORY;
    return memory;
}

void *ct_scratch(ct_tracer *tracer, size_t count, size_t size) {
    void *memory = ct_scratch_unset(tracer, count, size);
    return memory ? memset(memory, 0, count * size) : nullptr;
}

static void fail_as_random(ct_tracer *tracer) {
    ct_tracer_fail(tracer,
                   "the heuristic took another path after the same choices, so it is random or "
                   "keeps state between runs; seed any random numbers at the start of each run");
}

bool ct_replay(ct_tracer *tracer, size_t among, size_t *answer) {
    *answer = CT_NONE;
    if (ct_tracer_failed(tracer))
        return true;
    if (tracer->choices >= tracer->trusted)
        return false;
    const ct_logged_choice *choice = &tracer->log.items[tracer->choices++];
    if (choice->among == among)
        *answer = choice->answer;
    else
        fail_as_random(tracer);
    return true;
}

size_t ct_log_choice(ct_tracer *tracer, size_t among, size_t answer, double until) {
    if (!ct_tracing(tracer))
        return answer;
    if (CT_RESERVE(tracer->log, tracer->choices + 1) != CT_OK)
        tracer->failure.status = CT_NO_MEMORY;
    else
        tracer->log.items[tracer->choices++] = (ct_logged_choice){answer, among, until};
    return answer;
}

size_t ct_choose(ct_tracer *tracer, const ct_scores *scores, size_t among, double until) {
    size_t first = ct_scores_first(scores, tracer->theta);
    until = CT_MIN(until, tracer->end);
    if (first != CT_NONE && ct_tracing(tracer) && scores->count > 1)
        ct_scores_overtaker(scores, ct_scores_at(scores, first), &until);
    return ct_log_choice(tracer, among,
                         first != CT_NONE && scores->ids ? scores->ids[first] : first, until);
}

size_t ct_best(ct_tracer *tracer, ct_form form, const double *a, const double *b, size_t count) {
    size_t answer;
    if (ct_replay(tracer, count, &answer))
        return answer;
    if (count >> 32 || CT_RESERVE(tracer->rough, 2 * count + 1) != CT_OK) {
        tracer->failure.status = CT_NO_MEMORY;
        return CT_NONE;
    }
    ct_scores scores;
    if (!ct_scores_start(&scores, form, a, b, count, tracer->rough.items,
                         tracer->rough.items + count))
        return ct_fail_on_score(tracer);
    return ct_choose(tracer, &scores, count, INFINITY);
}

bool ct_less(ct_tracer *tracer, ct_form form, double a1, double b1, double a2, double b2) {
    return ct_best(tracer, form, (double[]){a1, a2}, (double[]){b1, b2}, 2) == 1;
}

/* Trusts the log up to the next choice that has changed, and goes to the last checkpoint before it.
 */
static void skip_ahead(ct_tracer *tracer) {
    size_t trusted = tracer->choices, saved = tracer->saved;
    while (trusted < tracer->log.count && tracer->log.items[trusted].until > tracer->theta)
        trusted++;
    while (saved < tracer->saved_choices.count && tracer->saved_choices.items[saved] <= trusted)
        saved++;
    tracer->trusted = trusted;
    tracer->saved = saved;
}

void *ct_resume(ct_tracer *tracer) {
    size_t saved = tracer->saved, size = tracer->state_size;
    if (!saved)
        return nullptr;
    tracer->choices = tracer->saved_choices.items[saved - 1];
    return memcpy(tracer->state, tracer->saved_states.items + (saved - 1) * size, size);
}

bool ct_checkpoint(ct_tracer *tracer, void *state, size_t size) {
    size_t slot = tracer->saved;
    if (!ct_tracing(tracer) || tracer->unsaved_state ||
        (slot &&
         (tracer->choices - tracer->saved_choices.items[slot - 1]) * STATE_BYTES_A_CHOICE < size))
        return false;
    if (slot && (state != tracer->state || size != tracer->state_size)) {
        ct_tracer_fail(tracer, "every checkpoint of a run must name the same state");
        return false;
    }
    if (slot && slot < tracer->saved_choices.count &&
        tracer->saved_choices.items[slot] == tracer->choices &&
        memcmp(state, tracer->saved_states.items + slot * size, size) == 0) {
        skip_ahead(tracer);
        return ct_resume(tracer);
    }
    if (CT_RESERVE(tracer->saved_states, (slot + 1) * size + 1) != CT_OK ||
        CT_RESERVE(tracer->saved_choices, slot + 1) != CT_OK) {
        tracer->failure.status = CT_NO_MEMORY;
        return false;
    }
    memcpy(tracer->saved_states.items + slot * size, state, size);
    tracer->saved_choices.items[tracer->saved++] = tracer->choices;
    tracer->state = state;
    tracer->state_size = size;
    return false;
}

/* Prepares the next run, at the first θ where a choice of this one changes. Returns that θ. */
static double advance(ct_tracer *tracer) {
    double next = tracer->end;
    tracer->log.count = tracer->choices;
    tracer->saved_choices.count = tracer->saved;
    for (size_t i = 0; i < tracer->log.count; i++)
        next = CT_MIN(next, tracer->log.items[i].until);
    assert(next > tracer->theta);
    tracer->theta = next;
    tracer->choices = tracer->saved = 0;
    skip_ahead(tracer);
    if (!tracer->saved) {
        tracer->saved_choices.count = 0;
        ct_arena_reset(&tracer->scratch);
    }
    tracer->unsaved_state = false;
    tracer->runs++;
    return next;
}

ct_status ct_trace_curve(const ct_family *family, const void *instance, ct_tracer *tracer,
                         double end, ct_curve *curve) {
    tracer->end = end;
    for (;;) {
        double value = family->run(instance, tracer, nullptr);
        if (tracer->asked_for_theta)
            ct_tracer_fail(tracer,
                           "the heuristic uses θ behind the tracer's back, so its curve cannot be "
                           "exact; make each choice through ct_best, ct_less, a queue or an order");
        if (tracer->choices < tracer->trusted)
            fail_as_random(tracer);
        if (!isfinite(value))
            ct_tracer_fail(tracer, "the objective at θ = %s is %g", ct_shortest(tracer->theta).text,
                           value);
        CT_TRY(tracer->failure.status);
        CT_TRY(ct_curve_append(curve, tracer->theta, value));
        if (advance(tracer) >= end)
            return CT_OK;
        if (ct_tracer_stopped(tracer, tracer->theta))
            return CT_STOPPED;
    }
}
