/* A program as a race's target. */
#include "io/fingerprint.h"
#include "io/system_error.h"
#include "race/program.h"
#include "race/race.h"
#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

/* Zeroed but for `asked`, it is empty. */
typedef struct setup {
    const ct_race_program *asked;
    ct_scenario scenario;
    ct_program program;
    uint64_t *fingerprints;
    char *runner, *command;
    char files_hash[20], limits[80];
    ct_numeral cutoff;
} setup;

static void close_program(void *untyped) {
    setup *s = untyped;
    ct_scenario_free(&s->scenario);
    ct_words_free(&s->program.pattern);
    ct_instance_files_free(&s->program.files);
    if (s->program.has_cost_pattern)
        regfree(&s->program.cost_pattern);
    free(s->fingerprints);
    free(s->runner);
    free(s->command);
}

static ct_status read_scenario(setup *s, ct_error *error) {
    CT_TRY(ct_scenario_read(&s->scenario, s->asked->scenario, error));
    if (access(s->scenario.folder, X_OK) != 0)
        return ct_fail(error, CT_SYSTEM, "execDir %s: %s", s->scenario.folder, strerror(errno));
    s->program.folder = s->scenario.folder;
    if (!s->asked->command)
        s->program.call = s->scenario.call;
    return CT_OK;
}

/* The caller's paths, or else what the scenario says. */
static ct_status add_instances(ct_program *p, const char *const *paths, size_t count,
                               ct_instance_source source, ct_target *target, ct_error *error) {
    if (!count && source.list)
        return ct_instance_files_read(&p->files, source.list, source.folder, error);
    if (!count && source.folder) {
        paths = &source.folder;
        count = 1;
    }
    for (size_t i = 0; i < count; i++)
        CT_TRY(ct_instance_files_add(&p->files, paths[i], p->folder, &target->passed_over, error));
    return CT_OK;
}

static ct_status gather_instances(setup *s, ct_target *target, ct_error *error) {
    const ct_race_program *asked = s->asked;
    ct_program *p = &s->program;
    CT_TRY(add_instances(p, asked->paths, asked->path_count, s->scenario.training, target, error));
    target->instances = p->first_test = p->files.count;
    if (!p->files.count)
        return ct_fail(
            error, asked->path_count ? CT_BAD_INPUT : CT_BAD_USAGE,
            "there are no instances to race on%s",
            asked->scenario ? "; a scenario needs trainInstancesDir or trainInstancesFile" : "");
    CT_TRY(add_instances(p, asked->test_paths, asked->test_path_count, s->scenario.test, target,
                         error));
    target->tests = p->files.count - p->first_test;
    if (!(target->fingerprints = s->fingerprints = CT_NEW(uint64_t, p->files.count)))
        return CT_NO_MEMORY;
    for (size_t i = 0; i < p->files.count; i++)
        CT_TRY(ct_instance_file_fingerprint(&p->files.items[i], p->folder, &s->fingerprints[i]));
    return CT_OK;
}

static ct_status set_runner(setup *s, ct_error *error) {
    ct_program *p = &s->program;
    const char *runner = s->asked->target_runner;
    /* A runner that the caller names is relative to here, not to the scenario's folder. */
    if (p->folder && *runner != '/') {
        if (!(s->runner = realpath(runner, nullptr)))
            return ct_fail_on_path(error, runner);
    } else if (!(s->runner = ct_format_new("%s%s", strchr(runner, '/') ? "" : "./", runner))) {
        return CT_NO_MEMORY;
    }
    if (p->call.capping && isinf(p->cutoff))
        return ct_fail(error, CT_BAD_INPUT, "a scenario with capping needs boundMax, or `cutoff`");
    if (p->call.capping)
        p->call.bound = p->cutoff;
    return ct_program_set_runner(p, s->runner, error);
}

static ct_status set_command(setup *s, ct_error *error) {
    const ct_race_program *asked = s->asked;
    ct_program *p = &s->program;
    p->measures_time = asked->command && !asked->reads_output && !asked->cost_pattern;
    if (asked->cost_pattern)
        CT_TRY(ct_compile_cost_pattern(&p->cost_pattern, asked->cost_pattern, error));
    p->has_cost_pattern = asked->cost_pattern;
    p->cutoff = asked->cutoff > 0 ? asked->cutoff : INFINITY;
    CT_TRY(ct_program_set_exits(p, asked->ok_exit, error));
    return asked->command ? ct_parse_command(&p->pattern, asked->command, error)
                          : set_runner(s, error);
}

static void add_setting(ct_target *target, const char *name, const char *value) {
    target->settings[target->setting_count++] = name;
    target->settings[target->setting_count++] = value;
}

static ct_status list_settings(setup *s, ct_target *target) {
    const ct_program *p = &s->program;
    uint64_t files = ct_fingerprint_command(&p->pattern);
    if (p->call.evaluator)
        files += ct_fingerprint_file(p->call.evaluator);
    if (!(s->command = ct_words_join(&p->pattern)))
        return CT_NO_MEMORY;
    ct_format(s->files_hash, sizeof s->files_hash, "%016llx", (unsigned long long)files);
    s->cutoff = ct_shortest(isfinite(p->cutoff) ? p->cutoff : NAN);
    ct_format(s->limits, sizeof s->limits, "%g %g %d", p->call.bound, p->call.timeout,
              p->call.capping);
    add_setting(target, "command", s->command);
    add_setting(target, "program, or a file that the command names,", s->files_hash);
    const char *measure = p->measures_time ? "time" : "output";
    add_setting(target, "measure", p->has_cost_pattern ? s->asked->cost_pattern : measure);
    add_setting(target, "cutoff", s->cutoff.text);
    add_setting(target, "list of good exit statuses", s->asked->ok_exit ? s->asked->ok_exit : "0");
    add_setting(target, "boundMax, targetRunnerTimeout or capping", s->limits);
    return CT_OK;
}

static const ct_words *instance_words(const void *program, size_t instance) {
    return &((const ct_program *)program)->files.items[instance].words;
}

static ct_status open_program(void *untyped, ct_session *session, ct_target *target,
                              ct_error *error) {
    setup *s = untyped;
    ct_program *p = &s->program;
    if (!s->asked->command == !s->asked->target_runner)
        return ct_fail(error, CT_BAD_USAGE, "a program has either `command` or `target_runner`");
    if (s->asked->scenario)
        CT_TRY(read_scenario(s, error));
    CT_TRY(gather_instances(s, target, error));
    CT_TRY(set_command(s, error));
    CT_TRY(ct_program_check(p, session->candidates, error));
    if (p->measures_time && session->options.goal == CT_MAXIMISE)
        return ct_fail(error, CT_BAD_USAGE, "`maximise` goes with `measure` output");
    p->stop = &session->runner->stop;
    target->self = p;
    target->run = ct_program_run;
    target->evaluate = p->call.evaluator ? ct_program_evaluate : nullptr;
    target->instance_words = instance_words;
    target->timed = ct_program_is_timed(p);
    target->worst = target->timed ? p->cutoff * fmax(p->call.penalty, 1) : INFINITY;
    target->measures_time = p->measures_time;
    target->uses_seed = !s->scenario.deterministic && ct_words_use(&p->pattern, "seed");
    target->thread_safe = target->always_recorded = true;
    return list_settings(s, target);
}

ct_status ct_race_on_program(const ct_race_program *program, ct_candidates *candidates,
                             const ct_race_options *options, ct_runner *runner,
                             ct_race_outcome **outcome, ct_error *error) {
    ct_target_source source = {open_program, close_program, &(setup){program}};
    return ct_hold_race(source, candidates, options, runner, outcome, error);
}
