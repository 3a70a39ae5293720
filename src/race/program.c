/* Costs from a program: a command with placeholders, or an irace target runner. */
#include "base/random.h"
#include "io/fingerprint.h"
#include "io/process.h"
#include "job/team.h"
#include "race/contest.h"
#include "race/record.h"
#include <math.h>
#include <string.h>

/* With no cutoff, a run is taken to hang once it is this much longer than any that has ended. */
constexpr double first_patience = 3600;
constexpr double least_patience = 60;
constexpr double patience_factor = 100;

static bool measures_time(const ct_contest *c) {
    return !c->is_runner && ct_job_number(c->job, CT_OPT_MEASURE) != 1;
}

static size_t instance_number(const ct_contest *c, const ct_run *run) {
    return c->testing ? run->position : c->order[run->position % c->training.count];
}

static ct_race_instance *instance_of(const ct_contest *c, const ct_run *run) {
    return &(c->testing ? c->test : c->training).items[instance_number(c, run)];
}

static double bound_for(const ct_contest *c, const ct_run *run) {
    return fmin(run->cap, ct_job_number(c->job, CT_OPT_CUTOFF));
}

static ct_status build_command(const ct_contest *c, const ct_run *run, ct_words *words,
                               ct_error *error) {
    const ct_space *space = &c->candidates.space;
    const ct_candidate *candidate = &c->candidates.list.items[run->candidate];
    const ct_words *instance = &instance_of(c, run)->words,
                   *switches = &c->switches[run->candidate];
    ct_numeral seed = ct_shortest(ct_seed_at(c, run->position)),
               number = ct_shortest(run->candidate + 1.0);
    ct_numeral instance_id = ct_shortest((double)instance_number(c, run) + 1),
               bound = ct_shortest(bound_for(c, run));
    const ct_placeholder fixed[] = {
        {"instance", instance->items[0], instance},
        {"switches", nullptr, switches},
        {"seed", seed.text},
        {"name", candidate->name},
        {"cutoff", ct_job_text(c->job, CT_OPT_CUTOFF) ? bound.text : nullptr},
        {"candidate_id", number.text},
        {"instance_id", instance_id.text}};
    size_t count = space->parameters.count;
    ct_placeholder *all = CT_NEW(ct_placeholder, CT_COUNT_OF(fixed) + count);
    if (!all)
        return CT_NO_MEMORY;
    memcpy(all, fixed, sizeof fixed);
    for (size_t i = 0; i < count; i++)
        all[CT_COUNT_OF(fixed) + i] =
            (ct_placeholder){space->parameters.items[i].name, candidate->values[i]};
    ct_status status = ct_words_fill(words, &c->pattern, all, CT_COUNT_OF(fixed) + count, error);
    free(all);
    return status;
}

/* The last line is "cost" or "cost time"; from a command, also "some words: cost". */
static void read_cost(const ct_contest *c, ct_process *process, ct_run *run) {
    double numbers[2] = {NAN, process->wall_seconds};
    const char *line = ct_last_line(&process->output), *mark = line + strcspn(line, ":=");
    if (!ct_parse_numbers(line, numbers, 2) &&
        (c->is_runner || !*mark || !ct_parse_numbers(mark + 1, numbers, 1)))
        numbers[0] = NAN;
    run->cost = numbers[0];
    run->effort = isfinite(numbers[1]) ? numbers[1] : 0;
    run->status = isfinite(run->cost)             ? CT_RUN_DONE
                  : c->is_runner && run->cost > 0 ? CT_RUN_REJECTED
                                                  : CT_RUN_CRASHED;
}

static void judge(const ct_contest *c, ct_process *process, ct_run *run) {
    double cutoff = ct_job_number(c->job, CT_OPT_CUTOFF);
    run->cost = run->effort = measures_time(c) ? process->cpu_seconds : process->wall_seconds;
    if (process->ending == CT_OVER_GUARD)
        run->status = CT_RUN_STALLED;
    else if (process->ending == CT_OVER_LIMIT)
        run->status = isfinite(run->cap) && !(run->cap >= cutoff) && measures_time(c)
                          ? CT_RUN_CUT
                          : CT_RUN_TIMED_OUT;
    else if (process->ending == CT_SIGNALLED || !c->ok_exits[process->code])
        run->status = CT_RUN_CRASHED;
    else if (measures_time(c))
        run->status = CT_RUN_DONE;
    else
        read_cost(c, process, run);
    /* A runner keeps its bound itself, and prints it when it is reached. */
    if (c->passes_bound && run->status == CT_RUN_DONE && run->cost >= bound_for(c, run))
        run->status = CT_RUN_CUT;
    if ((measures_time(c) || c->passes_bound) &&
        (run->status == CT_RUN_DONE || run->status == CT_RUN_CUT) && run->cost >= cutoff)
        run->status = CT_RUN_TIMED_OUT;
}

ct_status ct_execute_run(ct_contest *c, ct_run *run, ct_run_report *report, ct_error *error) {
    ct_words words = {};
    ct_status status = build_command(c, run, &words, error);
    double bound = fmin(bound_for(c, run), INFINITY),
           cutoff = fmin(ct_job_number(c->job, CT_OPT_CUTOFF), INFINITY);
    /* A run that sleeps uses no CPU time, so the clock is a second limit. */
    ct_process process = {words.items,
                          c->folder,
                          measures_time(c) ? bound : INFINITY,
                          measures_time(c)  ? 2 * bound + 0.5
                          : c->passes_bound ? 10 * cutoff + 10
                                            : cutoff,
                          isinf(cutoff) ? &c->patience : nullptr,
                          &c->job->stop};
    if (status == CT_OK)
        status = ct_process_run(&process, error);
    if (status == CT_OK) {
        judge(c, &process, run);
        report->wall_seconds = process.wall_seconds;
        ct_describe_ending(&process, report->ending, sizeof report->ending);
    }
    ct_words_free(&words);
    return status;
}

/* With `fresh` NULL, looks the run up; else records it. */
static ct_status use_record(ct_contest *c, ct_run *run, const ct_run_report *fresh,
                            ct_error *error) {
    const ct_race_instance *instance = instance_of(c, run);
    char *switches = ct_words_join(&c->switches[run->candidate]),
         *path = ct_words_join(&instance->words);
    ct_run_key key = {c->candidates.list.items[run->candidate].name, switches, path,
                      ct_seed_at(c, run->position), instance->fingerprint};
    bool outdated = false;
    ct_status status = !switches || !path ? CT_NO_MEMORY
                       : fresh            ? ct_record_add(c->record, &key, run, error)
                                          : ct_record_find(c->record, &key, run, &outdated, error);
    c->runs_outdated += outdated;
    if (run->status == CT_RUN_CRASHED && !*c->first_failure)
        ct_format(c->first_failure, sizeof c->first_failure, "'%s' on %s: %s", key.candidate,
                  instance->words.items[0], fresh ? fresh->ending : "as recorded");
    free(switches);
    free(path);
    return status;
}

ct_status ct_finish_run(ct_contest *c, ct_run *run, const ct_run_report *report, ct_error *error) {
    if (run->status == CT_RUN_DONE && report->wall_seconds > c->longest)
        c->patience = fmax(least_patience, patience_factor * (c->longest = report->wall_seconds));
    CT_TRY(use_record(c, run, report, error));
    ct_count_run(c, run);
    return CT_OK;
}

static ct_status look_up_run(ct_contest *c, ct_run *run, ct_error *error) {
    ct_race_instance *instance = instance_of(c, run);
    if (!instance->fingerprint) {
        size_t known = c->seen_instances.keys.count;
        uint64_t hash = ct_fingerprint_file(instance->words.items[0]);
        for (size_t i = 1; i < instance->words.count; i++)
            hash = ct_hash(instance->words.items[i], strlen(instance->words.items[i]), hash);
        CT_TRY(ct_names_add_number(&c->seen_instances, (instance->fingerprint = hash | 1) >> 1,
                                   &(uint32_t){}));
        instance->repeated = c->seen_instances.keys.count == known;
    }
    run->repeated = instance->repeated;
    CT_TRY(use_record(c, run, nullptr, error));
    /* A run that was cut sooner than it would be now tells too little. */
    if (run->status == CT_RUN_CUT && isinf(run->cap))
        *run = (ct_run){run->candidate, run->position, run->cap, .repeated = run->repeated};
    if (run->status != CT_RUN_PENDING)
        ct_count_run(c, run);
    return CT_OK;
}

static ct_status evaluate(void *user, ct_run *runs, size_t count, ct_error *error) {
    ct_contest *c = user;
    for (size_t i = 0; i < count; i++)
        CT_TRY(look_up_run(c, &runs[i], error));
    ct_status status = ct_dispatch_runs(c, runs, count, error);
    for (size_t i = 0; i < count && (status == CT_OK || status == CT_STOPPED); i++)
        CT_TRY(ct_settle_cost(c, &runs[i], error));
    return status;
}

static ct_status parse_exits(ct_contest *c, ct_error *error) {
    const char *at = ct_job_text(c->job, CT_OPT_OK_EXIT);
    c->ok_exits[0] = true;
    for (double code; at; at = *at ? at + 1 : nullptr) {
        if (!(at = ct_scan_number(ct_skip_blanks(at), &code)) || !(code >= 0 && code < 256) ||
            (*at && *at != ','))
            return ct_fail(error, CT_BAD_USAGE,
                           "--ok-exit takes exit statuses from 0 to 255, as in 10,20");
        c->ok_exits[(int)code] = true;
    }
    return CT_OK;
}

static ct_status parse_target(ct_contest *c, ct_error *error) {
    const char *runner = ct_job_text(c->job, CT_OPT_TARGET_RUNNER);
    if (!(c->is_runner = runner != nullptr))
        CT_TRY(ct_parse_command(&c->pattern, ct_job_text(c->job, CT_OPT_COMMAND), error));
    else {
        CT_TRY(ct_words_take(&c->pattern,
                             ct_format_new("%s%s", strchr(runner, '/') ? "" : "./", runner)));
        CT_TRY(ct_words_split(
            &c->pattern, c->passes_bound
                             ? "{candidate_id} {instance_id} {seed} {instance} {cutoff} {switches}"
                             : "{candidate_id} {instance_id} {seed} {instance} {switches}"));
    }
    bool varies = ct_words_mention(&c->pattern, "{switches}") ||
                  ct_words_mention(&c->pattern, "{name}") || c->candidates.list.count == 1;
    for (size_t i = 0; i < c->candidates.space.parameters.count; i++) {
        char mark[300];
        ct_format(mark, sizeof mark, "{%s}", c->candidates.space.parameters.items[i].name);
        varies |= ct_words_mention(&c->pattern, mark);
    }
    for (size_t i = 0; i < c->pattern.count; i++)
        if (strstr(c->pattern.items[i], "{switches}") &&
            strcmp(c->pattern.items[i], "{switches}") != 0)
            return ct_fail(error, CT_BAD_USAGE,
                           "{switches} must be a word of its own in the command");
    if (!varies || !ct_words_mention(&c->pattern, "{instance}"))
        return ct_fail(
            error, CT_BAD_USAGE,
            "the command needs {instance}, and {switches} or a parameter's name in braces");
    return CT_OK;
}

/* By default the record's name follows the settings, so that changed ones start afresh. */
static ct_status open_record(ct_contest *c, ct_error *error) {
    const ct_job *job = c->job;
    uint64_t program = ct_fingerprint_command(&c->pattern), name = 0;
    char programs[20], path[48], *command = ct_words_join(&c->pattern);
    ct_format(programs, sizeof programs, "%016llx", (unsigned long long)program);
    ct_numeral cutoff = ct_shortest(ct_job_number(job, CT_OPT_CUTOFF));
    const char *settings[] = {"command",
                              command,
                              "program, or a file that the command names,",
                              programs,
                              "measure",
                              measures_time(c) ? "time" : "output",
                              "cutoff",
                              cutoff.text,
                              "list of good exit statuses",
                              ct_job_given(job, CT_OPT_OK_EXIT) ? ct_job_text(job, CT_OPT_OK_EXIT)
                                                                : "0"};
    for (size_t i = 1; command && i < CT_COUNT_OF(settings); i += 2)
        name = ct_hash(settings[i], strlen(settings[i]), name);
    ct_format(path, sizeof path, "certune-race-%012llx.db", (unsigned long long)(name >> 16));
    const char *chosen = ct_job_given(job, CT_OPT_RECORD) ? ct_job_text(job, CT_OPT_RECORD) : path;
    ct_status status =
        command ? ct_record_open(&c->record, chosen, settings, CT_COUNT_OF(settings), error)
                : CT_NO_MEMORY;
    ct_put_text(c->result, "record", chosen);
    free(command);
    return status;
}

ct_status ct_prepare_program(ct_contest *c, ct_error *error) {
    CT_TRY(parse_exits(c, error));
    CT_TRY(parse_target(c, error));
    if (measures_time(c) && c->sign < 0)
        return ct_fail(error, CT_BAD_USAGE, "--maximise goes with --measure output");
    if ((measures_time(c) || c->passes_bound) && ct_job_given(c->job, CT_OPT_CUTOFF))
        c->rules.range = (ct_interval){0, ct_job_number(c->job, CT_OPT_CUTOFF)};
    c->rules.cuts = measures_time(c) || c->passes_bound;
    c->rules.repeats = !c->deterministic && ct_words_mention(&c->pattern, "{seed}");
    c->rules.evaluate = evaluate;
    c->patience = first_patience;
    ct_put_text(c->result, "measure", measures_time(c) ? "time" : "output");
    /* A trial filling finds unknown placeholders before anything is run. */
    ct_words trial = {};
    ct_status status = build_command(c, &(ct_run){.cap = INFINITY}, &trial, error);
    ct_words_free(&trial);
    return status == CT_OK && !ct_is_helper(c->job) ? open_record(c, error) : status;
}
