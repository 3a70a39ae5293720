#include "cli.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

constexpr int WIDTH = 30;

/* A job that will take this long is announced, once enough reports have come to trust that. */
constexpr double long_seconds = 120;
constexpr double seconds_to_be_sure = 2;

static bool on_terminal, drawn, may_warn;

static void draw(const ct_progress *progress) {
    char bar[WIDTH + 1] = {};
    for (int i = 0; i < WIDTH; i++)
        bar[i] = i < progress->fraction * WIDTH ? '#' : '.';
    fprintf(stderr, "\r[%s] %zu done", bar, progress->done);
    double left = progress->seconds_left;
    if (isfinite(left))
        fprintf(stderr, ", about %.0f %s left", ceil(left > 120 ? left / 60 : left),
                left > 120 ? "min" : "s");
    fputs("\033[K", stderr);
    drawn = true;
}

static void warn_if_long(const ct_progress *progress) {
    double left = progress->seconds_left;
    double spent = left * progress->fraction / (1 - progress->fraction);
    if (!(left > long_seconds && spent > seconds_to_be_sure))
        return;
    bool hours = left > 7200;
    clear_progress();
    fprintf(stderr,
            "certune: this will take about %.0f %s more. For an answer sooner, give --budget, such "
            "as --budget 60s, or press Ctrl-C.\n",
            left / (hours ? 3600 : 60), hours ? "hours" : "minutes");
    may_warn = false;
}

static void report(const ct_progress *progress, void *) {
    if (may_warn)
        warn_if_long(progress);
    if (on_terminal)
        draw(progress);
}

void show_progress(const request *asked) {
    const char *command = asked->command->name;
    on_terminal = isatty(STDERR_FILENO);
    /* In `solve`, a budget only buys tries. */
    may_warn =
        find_option(asked->job, "budget") && !asked->has_budget && strcmp(command, "solve") != 0;
    if (on_terminal || may_warn)
        ct_job_on_progress(asked->job, report, nullptr);
}

void clear_progress(void) {
    if (drawn)
        fputs("\r\033[K", stderr);
}
