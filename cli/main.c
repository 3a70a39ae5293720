#include "cli.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static ct_job *running;

static void ask_to_stop(int signal_number) {
    (void)signal_number;
    ct_job_stop(running); // NOLINT(bugprone-signal-handler): it only sets an atomic flag
}

/* The first signal asks the job to stop, and a second ends the process. */
static void handle_signals(ct_job *job) {
    struct sigaction action = {.sa_handler = job ? ask_to_stop : SIG_DFL,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    running = job ? job : running;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    /* Under nohup, a hang-up stays ignored. */
    struct sigaction hang_up;
    if (sigaction(SIGHUP, nullptr, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, nullptr);
}

static ct_status print_result(const ct_result *result, bool json, bool quiet, ct_error *error) {
    char *text = json ? ct_result_json(result) : ct_result_text(result);
    if (!text)
        return ct_fail(error, CT_NO_MEMORY, "out of memory");
    bool written = printf(json ? "%s\n" : "%s", text) >= 0 && fflush(stdout) == 0;
    free(text);
    char *aside = json || quiet ? nullptr : ct_result_aside(result);
    if (aside)
        fputs(aside, stderr);
    free(aside);
    return written ? CT_OK
                   : ct_fail(error, CT_SYSTEM, "cannot write the result: %s", strerror(errno));
}

static ct_status run(const request *asked, const ct_team *team, ct_error *error) {
    if (team->size > 1)
        ct_job_set_team(asked->job, team);
    if (!asked->quiet && team->rank == 0)
        show_progress(asked);
    if (asked->family && asked->family != ct_family_find(asked->family->name))
        report_crashes();
    handle_signals(asked->job);
    ct_result *result;
    ct_status status = ct_job_run(asked->job, &result, error);
    handle_signals(nullptr);
    clear_progress();
    /* A helper has told rank 0 of any failure. */
    if (team->rank > 0)
        status = CT_OK;
    else if (status == CT_OK)
        status = print_result(result, asked->json, asked->quiet, error);
    ct_result_free(result);
    return status;
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "--version") == 0)
        return puts("certune " CT_VERSION) < 0;
    if (count == 2 && strcmp(arguments[1], "--manual") == 0)
        return write_manual();
    request asked = {};
    ct_error error;
    ct_team team;
    ct_status status = join_team(arguments, &team, &error);
    if (status == CT_OK)
        status = parse_arguments(count, arguments, &asked, &error);
    if (status == CT_OK && !asked.help)
        status = run(&asked, &team, &error);
    else if (status == CT_OK && team.rank == 0)
        write_help(&asked);
    ct_job_free(asked.job);
    /* Rank 0 usually has the same complaint, and speaks for all. */
    if (status != CT_OK && team.rank > 0 && team_is_done(2))
        status = CT_OK;
    if (status != CT_OK)
        fprintf(stderr, "certune: %s\n", error.message);
    if (status == CT_BAD_USAGE)
        fputs("Try 'certune --help'.\n", stderr);
    int exit_status = status == CT_BAD_USAGE ? 2 : status != CT_OK;
    leave_team(exit_status);
    return exit_status;
}
