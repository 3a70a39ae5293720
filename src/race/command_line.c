/* The words with which a program is called. */
#include "race/program.h"
#include <math.h>
#include <string.h>

static const char own_placeholders[] =
    "instance|switches|seed|name|cutoff|candidate_id|instance_id";

static ct_status add_runner_arguments(ct_program *p, ct_error *error) {
    const char *arguments = p->call.arguments;
    if (!arguments && p->call.bound > 0)
        arguments = "{candidate_id} {instance_id} {seed} {instance} {cutoff} {switches}";
    else if (!arguments)
        arguments = "{candidate_id} {instance_id} {seed} {instance} {switches}";
    return ct_parse_command(&p->pattern, arguments, error);
}

ct_status ct_program_set_runner(ct_program *p, const char *runner, ct_error *error) {
    p->is_runner = true;
    if (p->call.launcher)
        CT_TRY(ct_words_add(&p->pattern, p->call.launcher));
    if (!p->call.launcher || !p->call.arguments || !strstr(p->call.arguments, "{targetRunner}"))
        CT_TRY(ct_words_add(&p->pattern, runner));
    p->runner = runner;
    return add_runner_arguments(p, error);
}

ct_status ct_program_set_exits(ct_program *p, const char *list, ct_error *error) {
    p->ok_exits[0] = true;
    for (double code; list; list = *list ? list + 1 : nullptr) {
        if (!(list = ct_scan_number(ct_skip_blanks(list), &code)) || !(code >= 0 && code < 256) ||
            (*list && *list != ','))
            return ct_fail(error, CT_BAD_USAGE,
                           "`ok_exit` takes exit statuses from 0 to 255, as in 10,20");
        p->ok_exits[(int)code] = true;
    }
    return CT_OK;
}

double ct_program_bound(const ct_program *p, double cap) {
    if (p->call.bound > 0 && !p->call.capping)
        return p->call.bound;
    if (p->call.capping) {
        /* Upwards, so that a run which reaches its bound has reached its cap. */
        double scale = pow(10, fmin(p->call.bound_digits, 15));
        cap = fmax(ceil(cap * scale), 1) / scale;
    }
    return fmin(cap, p->cutoff);
}

ct_numeral ct_program_instance_id(const ct_program *p, size_t instance) {
    bool tests = instance >= p->first_test;
    ct_numeral id;
    ct_format(id.text, sizeof id.text, "%zu%s", instance + 1 - (tests ? p->first_test : 0),
              tests && p->is_runner ? "t" : "");
    return id;
}

static ct_status fill_pattern(const ct_program *p, const ct_call *call, const ct_run *run,
                              const ct_words *switches, ct_words *words, ct_error *error) {
    const ct_space *space = call->space;
    const ct_candidate *candidate = &call->candidate;
    const ct_words *instance = &p->files.items[run->instance].words;
    ct_numeral seed = ct_shortest(run->seed), number = ct_shortest((double)run->candidate + 1);
    ct_numeral instance_id = ct_program_instance_id(p, run->instance);
    ct_decimal room;
    bool bounded = p->is_runner ? p->call.bound > 0 : isfinite(p->cutoff);
    const char *bound = bounded ? ct_write_decimal(ct_program_bound(p, run->cap), &room) : nullptr;
    const ct_placeholder own[] = {{"instance", instance->items[0], instance},
                                  {"switches", nullptr, switches},
                                  {"seed", seed.text},
                                  {"name", candidate->name},
                                  {"cutoff", bound},
                                  {"candidate_id", number.text},
                                  {"instance_id", instance_id.text}},
                         of_irace[] = {{"targetRunner", p->runner},
                                       {"targetRunnerArgs", nullptr, switches},
                                       {"configurationID", number.text},
                                       {"instanceID", instance_id.text},
                                       {"bound", bound}};
    ct_placeholder *all =
        CT_NEW(ct_placeholder, CT_COUNT_OF(own) + CT_COUNT_OF(of_irace) + space->parameters.count);
    if (!all)
        return CT_NO_MEMORY;
    size_t count = CT_COUNT_OF(own);
    memcpy(all, own, sizeof own);
    for (size_t i = 0; p->is_runner && i < CT_COUNT_OF(of_irace); i++)
        all[count++] = of_irace[i];
    for (size_t i = 0; i < space->parameters.count; i++)
        all[count++] = (ct_placeholder){space->parameters.items[i].name, candidate->values[i]};
    ct_status status = ct_words_fill(words, &p->pattern, all, count, error);
    free(all);
    return status;
}

ct_status ct_program_words(const ct_program *p, const ct_call *call, const ct_run *run,
                           ct_words *words, ct_error *error) {
    ct_words switches = {};
    ct_status status = ct_candidate_switches(call->space, &call->candidate, &switches, error);
    if (status == CT_OK)
        status = fill_pattern(p, call, run, &switches, words, error);
    ct_words_free(&switches);
    return status;
}

static ct_status check_parameters(const ct_words *pattern, const ct_candidates *candidates,
                                  ct_error *error) {
    const ct_space *space = &candidates->space;
    for (size_t i = 0; i < space->parameters.count; i++) {
        const char *name = space->parameters.items[i].name;
        int own = ct_choice_index(own_placeholders, name, strlen(name));
        if (own >= 0 && strstr(own_placeholders, name))
            return ct_fail(error, CT_BAD_USAGE,
                           "the command never uses the parameter '%s', as "
                           "{%s} is certune's own; rename it, or put {switches} in the command",
                           name, name);
        if (!ct_words_use(pattern, name))
            return ct_fail(error, CT_BAD_USAGE,
                           "the command never uses the parameter '%s'; put "
                           "{%s} or {switches} in it, or leave the parameter out",
                           name, name);
    }
    if (!space->parameters.count && candidates->list.count > 1 && !ct_words_use(pattern, "name"))
        return ct_fail(error, CT_BAD_USAGE,
                       "the candidates have only names, so the command needs {name}");
    return CT_OK;
}

ct_status ct_program_check(const ct_program *p, const ct_candidates *candidates, ct_error *error) {
    const ct_words *pattern = &p->pattern;
    const char *switches = p->call.arguments ? "targetRunnerArgs" : "switches";
    for (size_t i = 0; i < pattern->count; i++)
        if (ct_words_use(&(ct_words){&pattern->items[i], 1}, switches) &&
            strlen(pattern->items[i]) != strlen(switches) + 2)
            return ct_fail(error, CT_BAD_USAGE, "{%s} must be a word of its own in the command",
                           switches);
    if (!ct_words_use(pattern, "instance"))
        return ct_fail(error, CT_BAD_USAGE, "the command needs {instance}");
    if (p->call.capping && p->call.arguments && !ct_words_use(pattern, "bound"))
        return ct_fail(error, CT_BAD_USAGE, "with capping, targetCmdline needs {bound}");
    /* A trial filling finds unknown placeholders before anything is run. */
    ct_words trial = {};
    ct_call call = {&candidates->space, candidates->list.items[0]};
    ct_status status = ct_program_words(p, &call, &(ct_run){.cap = INFINITY}, &trial, error);
    ct_words_free(&trial);
    CT_TRY(status);
    return ct_words_use(pattern, switches) ? CT_OK : check_parameters(pattern, candidates, error);
}
