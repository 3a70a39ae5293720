#include "cli.h"

#include <math.h>
#include <unistd.h>

constexpr int WIDTH = 30;

static bool drawn;

static void draw(const ct_progress *progress, void *user) {
    (void)user;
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

void show_progress(ct_job *job) {
    if (isatty(STDERR_FILENO))
        ct_job_on_progress(job, draw, nullptr);
}

void clear_progress(void) {
    if (drawn)
        fputs("\r\033[K", stderr);
}
