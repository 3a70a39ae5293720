#include "race/program.h"

#include "io/process.h"
#include <math.h>
#include <string.h>

/* "cost" or "cost time", as all of a runner's output or as the last line; from a command, also
 * "some words: cost". Returns how many numbers there were. */
static size_t read_numbers(const ct_program *p, ct_tail *output, double numbers[static 2]) {
    size_t count = p->is_runner ? ct_parse_numbers(output->text, numbers, 2) : 0;
    if (count)
        return count;
    const char *line = ct_last_line(output), *mark = line + strcspn(line, ":=");
    count = ct_parse_numbers(line, numbers, 2);
    if (count || p->is_runner || !*mark)
        return count;
    return ct_parse_numbers(mark + 1, numbers, 1);
}

static void read_cost(const ct_program *p, ct_tail *output, ct_run *run) {
    double numbers[2];
    size_t count = read_numbers(p, output, numbers);
    run->cost = count ? numbers[0] : NAN;
    if (count == 2)
        run->effort = isfinite(numbers[1]) ? numbers[1] : 0;
    if (isfinite(run->cost))
        run->status = CT_RUN_DONE;
    else
        run->status = p->is_runner && run->cost > 0 ? CT_RUN_REJECTED : CT_RUN_CRASHED;
}

/* A runner that has an evaluator prints at most its time. */
static void read_time(const ct_program *p, ct_tail *output, ct_run *run) {
    double numbers[2];
    if (read_numbers(p, output, numbers) == 1 && isfinite(numbers[0]))
        run->effort = numbers[0];
}

static void take_matched_cost(ct_cost_reader *reader, ct_run *run) {
    if (reader->length)
        ct_read_output(reader, "\n", 1);
    run->cost = reader->cost;
    run->status = isfinite(run->cost) ? CT_RUN_DONE : CT_RUN_CRASHED;
}

static ct_run_status status_of(const ct_program *p, const ct_process *process) {
    if (process->ending == CT_OVER_GUARD)
        return CT_RUN_STALLED;
    if (process->ending == CT_OVER_LIMIT)
        return CT_RUN_TIMED_OUT;
    return process->ending == CT_EXITED && p->ok_exits[process->code] ? CT_RUN_DONE
                                                                      : CT_RUN_CRASHED;
}

static void judge(const ct_program *p, ct_process *process, ct_run *run) {
    run->cost = run->effort = p->measures_time ? process->cpu_seconds : process->wall_seconds;
    run->status = status_of(p, process);
    if (run->status == CT_RUN_TIMED_OUT && p->measures_time && run->cap < p->cutoff)
        run->status = CT_RUN_CUT;
    if (run->status == CT_RUN_DONE && process->on_output)
        take_matched_cost(process->user, run);
    else if (run->status == CT_RUN_DONE && !p->measures_time)
        (p->call.evaluator ? read_time : read_cost)(p, &process->output, run);
    /* A runner keeps its bound itself, and prints it when it is reached. */
    if (p->call.capping && run->status == CT_RUN_DONE && run->cost >= ct_program_bound(p, run->cap))
        run->status = CT_RUN_CUT;
    if (ct_program_is_timed(p) && (run->status == CT_RUN_DONE || run->status == CT_RUN_CUT) &&
        run->cost >= p->cutoff)
        run->status = CT_RUN_TIMED_OUT;
}

static ct_process new_process(const ct_program *p, const ct_call *call, const ct_words *words,
                              double cap) {
    ct_process process = {words->items, p->folder, INFINITY, p->cutoff, .stop = p->stop};
    if (p->measures_time) {
        process.cpu_limit = ct_program_bound(p, cap);
        /* A run that sleeps uses no CPU time, so the clock is a second limit. */
        process.wall_limit = 2 * process.cpu_limit + 0.5;
    } else if (p->call.capping) {
        process.wall_limit = 10 * p->cutoff + 10;
    }
    if (p->call.timeout > 0)
        process.wall_limit = fmin(process.wall_limit, p->call.timeout);
    else if (isinf(p->cutoff))
        process.wall_guard = call->patience;
    return process;
}

static void describe(const ct_program *p, ct_process *process, ct_run_report *report) {
    report->bad_exit =
        process->ending == CT_EXITED && !p->ok_exits[process->code] ? process->code : 0;
    report->wall_seconds = process->wall_seconds;
    ct_describe_ending(process, report->ending, sizeof report->ending);
}

ct_status ct_program_run(const void *program, const ct_call *call, ct_run *run,
                         ct_run_report *report, ct_error *error) {
    const ct_program *p = program;
    ct_words words = {};
    ct_status status = ct_program_words(p, call, run, &words, error);
    ct_process process = new_process(p, call, &words, run->cap);
    ct_cost_reader reader = {&p->cost_pattern, NAN};
    if (p->has_cost_pattern) {
        process.on_output = ct_read_output;
        process.user = &reader;
    }
    if (status == CT_OK && (status = ct_process_run(&process, error)) == CT_OK) {
        judge(p, &process, run);
        describe(p, &process, report);
    }
    ct_words_free(&words);
    return status;
}

static ct_status add_number(ct_words *words, size_t number) {
    return ct_words_take(words, ct_format_new("%zu", number));
}

static ct_status evaluator_words(const ct_program *p, const ct_run *run, const ct_run *rivals,
                                 size_t count, ct_words *words) {
    CT_TRY(ct_words_add(words, p->call.evaluator));
    CT_TRY(add_number(words, run->candidate + 1));
    CT_TRY(ct_words_add(words, ct_program_instance_id(p, run->instance).text));
    CT_TRY(add_number(words, run->seed));
    CT_TRY(ct_words_extend(words, &p->files.items[run->instance].words));
    CT_TRY(add_number(words, count));
    for (size_t i = 0; i < count; i++)
        CT_TRY(add_number(words, rivals[i].candidate + 1));
    return CT_OK;
}

ct_status ct_program_evaluate(const void *program, const ct_call *call, const ct_run *rivals,
                              size_t count, ct_run *run, ct_run_report *report, ct_error *error) {
    const ct_program *p = program;
    ct_words words = {};
    ct_status status = evaluator_words(p, run, rivals, count, &words);
    ct_process process = new_process(p, call, &words, INFINITY);
    if (status == CT_OK && (status = ct_process_run(&process, error)) == CT_OK) {
        run->status = status_of(p, &process);
        if (run->status == CT_RUN_DONE)
            read_cost(p, &process.output, run);
        describe(p, &process, report);
    }
    ct_words_free(&words);
    return status;
}
