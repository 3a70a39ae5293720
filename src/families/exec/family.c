/* A heuristic in any language: a program that prints its value and the next θ at which one of its
 * choices would change. */
#include "base/text.h"
#include "io/fingerprint.h"
#include "io/process.h"
#include "io/words.h"
#include "trace/chooser.h"
#include "trace/tracer.h"
#include <math.h>
#include <string.h>

enum { COMMAND, MAXIMISE, DEFAULT_THETA, CUTOFF, FEATURES };

static const ct_option options[] = {
    [COMMAND] = {"command", CT_TEXT, "COMMAND",
                 .help = "with {theta} and {instance}; it prints its value and the next θ at which "
                         "a choice changes, or inf. For a rule: with {weights} or each {FEATURE}; "
                         "it prints its value"},
    [MAXIMISE] = {"maximise", CT_FLAG, .help = "a greater value is better; by default a lesser is"},
    [DEFAULT_THETA] = {"default", CT_NUMBER, "X", "1", -1e15, 1e15, "the θ to beat"},
    [CUTOFF] = {"cutoff", CT_DURATION, "TIME", "1h", 1e-3, 1e9, "a longer run is an error"},
    [FEATURES] = {"features", CT_TEXT, "NAME=WEIGHT,...",
                  .help = "those of a rule, with the weights to beat"},
    {0},
};

static ct_status configure(ct_family *family, const ct_value *given, ct_error *error) {
    const char *command = given[COMMAND].text;
    family->goal = given[MAXIMISE].number != 0 ? CT_MAXIMISE : CT_MINIMISE;
    family->theta_default = given[DEFAULT_THETA].number;
    if (given[FEATURES].given) {
        family->run = nullptr;
        if (!command || !strstr(command, "{instance}"))
            return ct_fail(error, CT_BAD_USAGE,
                           "exec needs a `command` with {instance} and the weights in it");
        return CT_OK;
    }
    if (!command || !strstr(command, "{theta}") || !strstr(command, "{instance}"))
        return ct_fail(
            error, CT_BAD_USAGE,
            "exec needs a `command` with {theta} and {instance} in it; or, for a rule, `features`");
    return CT_OK;
}

static ct_status from_path(const char *path, const ct_value *given, void **instance,
                           ct_error *error) {
    (void)given, (void)error;
    return (*instance = ct_format_new("%s%s", *path == '-' ? "./" : "", path)) ? CT_OK
                                                                               : CT_NO_MEMORY;
}

static ct_status run_command(const ct_value *given, const ct_placeholder *placeholders,
                             size_t count, ct_process *process, ct_error *error) {
    ct_words pattern = {}, words = {};
    ct_status status = ct_parse_command(&pattern, given[COMMAND].text, error);
    if (status == CT_OK)
        status = ct_words_fill(&words, &pattern, placeholders, count, error);
    *process = (ct_process){words.items, .cpu_limit = INFINITY, .wall_limit = given[CUTOFF].number,
                            .stop = process->stop};
    if (status == CT_OK)
        status = ct_process_run(process, error);
    ct_words_free(&pattern);
    ct_words_free(&words);
    return status;
}

/* The program compares in its own arithmetic, so it is run a little above θ, clear of the tie. */
static ct_status run_above(const char *path, ct_tracer *tracer, double theta, double answer[2],
                           ct_error *error) {
    const ct_value *given = ct_tracer_options(tracer);
    double above = theta + 1e-10 * fabs(theta) + 1e-12;
    ct_numeral numeral = ct_shortest(above);
    ct_process process = {.stop = tracer->stop};
    CT_TRY(run_command(given, (ct_placeholder[]){{"theta", numeral.text}, {"instance", path}}, 2,
                       &process, error));
    if (process.ending == CT_EXITED && process.code == 0 &&
        ct_parse_numbers(ct_last_line(&process.output), answer, 2) == 2 && isfinite(answer[0]) &&
        answer[1] > above)
        return CT_OK;
    char ending[400];
    ct_describe_ending(&process, ending, sizeof ending);
    return ct_fail(
        error, CT_BAD_INPUT,
        "at θ = %s the command must print its value and a greater θ, in full precision, or inf: %s",
        numeral.text, ending);
}

static double run(const void *instance, ct_tracer *tracer, ct_solution *solution) {
    (void)solution;
    double answer[2] = {};
    tracer->failure.status =
        run_above(instance, tracer, ct_tracer_theta(tracer), answer, &tracer->failure);
    return answer[0];
}

static ct_status sweep(const void *instance, ct_tracer *tracer, double end, ct_curve *curve) {
    for (double theta = ct_tracer_theta(tracer), answer[2] = {}; theta < end;) {
        CT_TRY(tracer->failure.status =
                   run_above(instance, tracer, theta, answer, &tracer->failure));
        CT_TRY(ct_curve_append(curve, theta, answer[0]));
        theta = ct_twelve_digits(answer[1]);
        if (ct_tracer_stopped(tracer, theta))
            return CT_STOPPED;
    }
    return CT_OK;
}

static ct_status run_weights(const char *path, const ct_chooser *chooser, double *value,
                             ct_error *error) {
    ct_numeral numerals[CT_MOST_FEATURES];
    char all[sizeof numerals];
    ct_placeholder placeholders[CT_MOST_FEATURES + 2] = {{"instance", path}, {"weights", all}};
    for (size_t k = 0, length = 0; k < chooser->width; k++) {
        numerals[k] = ct_shortest(chooser->weights[k]);
        length += (size_t)ct_format(all + length, sizeof all - length, "%s%s", k ? "," : "",
                                    numerals[k].text);
        placeholders[k + 2] = (ct_placeholder){chooser->features[k].name, numerals[k].text};
    }
    ct_process process = {.stop = chooser->stop};
    CT_TRY(run_command(chooser->options, placeholders, chooser->width + 2, &process, error));
    if (process.ending == CT_EXITED && process.code == 0 &&
        ct_parse_number(ct_last_line(&process.output), value) && isfinite(*value))
        return CT_OK;
    char ending[400];
    ct_describe_ending(&process, ending, sizeof ending);
    return ct_fail(error, CT_BAD_INPUT,
                   "the command's last line must be its value, and nothing else: %s", ending);
}

static double run_rule(const void *instance, ct_chooser *chooser, ct_solution *) {
    double value = NAN;
    chooser->failure.status = run_weights(instance, chooser, &value, &chooser->failure);
    return value;
}

static uint64_t fingerprint(const void *instance) {
    return ct_fingerprint_file(instance);
}

const ct_family ct_exec_family = {
    .abi = CT_FAMILY_ABI,
    .name = "exec",
    .summary = "any program that prints its value, at a θ or at a rule's weights",
    .theta_high = INFINITY,
    .theta_default = 1,
    .options = options,
    .configure = configure,
    .from_path = from_path,
    .run = run,
    .sweep = sweep,
    .fingerprint = fingerprint,
    .run_rule = run_rule,
};
