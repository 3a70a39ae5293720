/* From a job's options and scenario to the program that is raced, and its record. */
#include "base/random.h"
#include "io/fingerprint.h"
#include "io/system_error.h"
#include "race/contest.h"
#include "race/record.h"
#include "race/resume.h"
#include "run/messages.h"
#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

/* The watchdog's limit until a run has ended. */
constexpr double first_patience = 3600;

static ct_status fill_text(ct_job *job, ct_option_id option, const char *value, ct_error *error) {
    if (!value || ct_job_given(job, option))
        return CT_OK;
    return ct_job_set(job, ct_options[option].name, value, error);
}

static ct_status fill_number(ct_job *job, ct_option_id option, double value, ct_error *error) {
    return value > 0 ? fill_text(job, option, ct_shortest(value).text, error) : CT_OK;
}

ct_status ct_apply_scenario(ct_contest *c, ct_error *error) {
    ct_job *job = c->job;
    const ct_scenario *s = &c->scenario;
    if (access(s->folder, X_OK) != 0)
        return ct_fail(error, CT_SYSTEM, "execDir %s: %s", s->folder, strerror(errno));
    CT_TRY(fill_text(job, CT_OPT_PARAMETERS, s->parameters, error));
    CT_TRY(fill_text(job, CT_OPT_CANDIDATES, s->configurations, error));
    CT_TRY(fill_number(job, CT_OPT_RUNS, s->runs, error));
    CT_TRY(fill_number(job, CT_OPT_SEED, s->seed, error));
    /* A runner may not be safe to run beside itself unless the scenario says so. */
    CT_TRY(fill_number(job, CT_OPT_THREADS, fmax(s->parallel, 1), error));
    if (!ct_job_given(job, CT_OPT_COMMAND)) {
        CT_TRY(fill_text(job, CT_OPT_TARGET_RUNNER, s->runner, error));
        CT_TRY(fill_number(job, CT_OPT_CUTOFF, s->call.capping ? s->call.bound : 0, error));
        c->program.call = s->call;
    }
    c->program.folder = s->folder;
    c->rules.effort = s->seconds > 0 ? s->seconds : INFINITY;
    c->candidates.space.digits = (int)fmin(s->digits, 15);
    if (*s->ignored)
        ct_add_note(c->result, "these keys of the scenario are not honoured: %s", s->ignored);
    return CT_OK;
}

static uint64_t hash_words(const ct_words *words, uint64_t hash) {
    for (size_t i = 0; i < words->count; i++)
        hash = ct_hash(words->items[i], strlen(words->items[i]), hash);
    return ct_mix(hash);
}

/* The default name follows the settings, so that each race has a record of its own. */
static uint64_t record_name(const ct_contest *c, const char *const *settings, size_t count) {
    uint64_t hash = ct_seed_at(c, 0);
    for (size_t i = 1; i < count; i += 2)
        hash = ct_hash(settings[i], strlen(settings[i]), hash);
    for (size_t i = 0; i < c->candidates.list.count; i++)
        hash = hash_words(&c->switches[i], hash);
    for (size_t i = 0; i < c->training.count; i++)
        hash = hash_words(&c->training.items[i].words, hash);
    return hash >> 16;
}

/* A record that the user named is never emptied. */
static ct_status resume(ct_contest *c, const char *path, ct_error *error) {
    bool named = ct_job_given(c->job, CT_OPT_RECORD),
         unfinished = ct_record_is_unfinished(c->record);
    ct_resumption resumption = {c->candidates.list.count,
                                c->training.count,
                                ct_program_is_timed(&c->program),
                                c->program.call.evaluator,
                                ct_find_runs,
                                ct_do_runs,
                                c};
    ct_target_check check = {};
    c->checking = true;
    ct_status status = named || unfinished ? ct_check_target(&resumption, &check, error) : CT_OK;
    c->checking = false;
    /* Copies are told by the order in which the race meets them. */
    ct_names_free(&c->seen_instances);
    c->seen_instances = (ct_names){};
    for (size_t i = 0; i < c->training.count; i++)
        c->training.items[i].met = false;
    if (status == CT_STOPPED)
        return ct_fail(error, status, "stopped while the runs in %s were being checked", path);
    CT_TRY(status);
    if (named && check.broken && !unfinished)
        ct_add_note(c->result, "the target now crashes, so the runs in %s could not be checked",
                    path);
    else if (named && check.changed)
        return ct_fail(error, CT_BAD_INPUT,
                       "the target no longer gives the results in %s; name "
                       "another --record to start afresh",
                       path);
    else if (check.changed)
        ct_add_note(c->result,
                    "the target no longer gives the results of the unfinished race in "
                    "%s, so the race began afresh",
                    path);
    else if (check.repeated && unfinished)
        ct_add_note(c->result,
                    "resumed the unfinished race in %s, after repeating %zu of its runs "
                    "to see that the target is the same",
                    path, check.repeated);
    return ct_record_begin(c->record, !named && (check.changed || !check.repeated), error);
}

static ct_status open_record(ct_contest *c, ct_error *error) {
    const ct_job *job = c->job;
    const ct_program *p = &c->program;
    uint64_t files = ct_fingerprint_command(&p->pattern);
    if (p->call.evaluator)
        files += ct_fingerprint_file(p->call.evaluator);
    char programs[20], path[48], *command = ct_words_join(&p->pattern);
    if (!command)
        return CT_NO_MEMORY;
    ct_format(programs, sizeof programs, "%016llx", (unsigned long long)files);
    ct_numeral cutoff = ct_shortest(ct_job_number(job, CT_OPT_CUTOFF));
    char limits[80];
    ct_format(limits, sizeof limits, "%g %g %d", p->call.bound, p->call.timeout, p->call.capping);
    const char *settings[] = {"command",
                              command,
                              "program, or a file that the command names,",
                              programs,
                              "measure",
                              p->measures_time ? "time" : "output",
                              "cutoff",
                              cutoff.text,
                              "list of good exit statuses",
                              ct_job_given(job, CT_OPT_OK_EXIT) ? ct_job_text(job, CT_OPT_OK_EXIT)
                                                                : "0",
                              "boundMax, targetRunnerTimeout or capping",
                              limits};
    ct_format(path, sizeof path, "certune-race-%012llx.db",
              (unsigned long long)record_name(c, settings, CT_COUNT_OF(settings)));
    const char *chosen = ct_job_given(job, CT_OPT_RECORD) ? ct_job_text(job, CT_OPT_RECORD) : path;
    ct_status status = ct_record_open(&c->record, chosen, settings, CT_COUNT_OF(settings), error);
    ct_put_text(c->result, "record", chosen);
    free(command);
    return status == CT_OK ? resume(c, chosen, error) : status;
}

static ct_status set_runner(ct_contest *c, const char *runner, ct_error *error) {
    ct_program *p = &c->program;
    /* A runner that the command line names is relative to here, not to the scenario's folder. */
    if (p->folder && *runner != '/') {
        if (!(c->runner = realpath(runner, nullptr)))
            return ct_fail_on_path(error, runner);
    } else if (!(c->runner = ct_format_new("%s%s", strchr(runner, '/') ? "" : "./", runner))) {
        return CT_NO_MEMORY;
    }
    if (p->call.capping && isinf(p->cutoff))
        return ct_fail(error, CT_BAD_INPUT, "a scenario with capping needs boundMax, or --cutoff");
    if (p->call.capping)
        p->call.bound = p->cutoff;
    return ct_program_set_runner(p, c->runner, error);
}

ct_status ct_prepare_program(ct_contest *c, ct_error *error) {
    const ct_job *job = c->job;
    ct_program *p = &c->program;
    const char *runner = ct_job_text(job, CT_OPT_TARGET_RUNNER);
    p->measures_time = !runner && ct_job_number(job, CT_OPT_MEASURE) != 1;
    p->cutoff = fmin(ct_job_number(job, CT_OPT_CUTOFF), INFINITY);
    p->patience = first_patience;
    p->stop = &job->runner.stop;
    CT_TRY(ct_program_set_exits(p, ct_job_text(job, CT_OPT_OK_EXIT), error));
    CT_TRY(runner ? set_runner(c, runner, error)
                  : ct_parse_command(&p->pattern, ct_job_text(job, CT_OPT_COMMAND), error));
    ct_call first = ct_call_of(c, &(ct_run){});
    CT_TRY(ct_program_check(p, &first, error));
    if (p->measures_time && c->sign < 0)
        return ct_fail(error, CT_BAD_USAGE, "--maximise goes with --measure output");
    if (ct_program_is_timed(p) && isfinite(p->cutoff))
        c->rules.range = (ct_interval){0, p->cutoff * fmax(p->call.penalty, 1)};
    c->rules.cuts = ct_program_is_timed(p);
    c->rules.repeats = !c->scenario.deterministic && ct_words_use(&p->pattern, "seed");
    c->rules.evaluate = ct_get_program_costs;
    ct_put_text(c->result, "measure", p->measures_time ? "time" : "output");
    return ct_is_helper(&job->runner) ? CT_OK : open_record(c, error);
}
