/* Names the instance on which a user's own family has crashed. */
#include "cli.h"
#include <signal.h>
#include <string.h>
#include <unistd.h>

static void say(const char *text) {
    if (write(STDERR_FILENO, text, strlen(text)) < 0)
        _exit(1);
}

static void report_crash(int signal_number) {
    // NOLINTBEGIN(bugprone-signal-handler): these only read memory
    const char *instance = ct_instance_at_hand(), *cause = sigdescr_np(signal_number);
    // NOLINTEND(bugprone-signal-handler)
    say("certune: ");
    say(instance ? instance : "outside any instance");
    say(": the family's code crashed: ");
    say(cause);
    say("\n");
    _exit(1);
}

void report_crashes() {
    /* A stack of its own, so that endless recursion on this thread is reported too. */
    static char stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, nullptr);
    struct sigaction action = {.sa_handler = report_crash, .sa_flags = SA_ONSTACK};
    for (const int *number = (int[]){SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, 0}; *number;
         number++)
        sigaction(*number, &action, nullptr);
}
