/* The parts of the command line. */
#ifndef CT_CLI_CLI_H
#define CT_CLI_CLI_H

#include <certune/certune.h>

/* What the arguments ask for. */
typedef struct request {
    const ct_command *command;
    const ct_family *family;
    ct_job *job;
    bool json, quiet, help, has_budget;
} request;

/* Free `asked->job` in any case. */
ct_status parse_arguments(int count, char **arguments, request *asked, ct_error *error);

/* NULL if the job has none of that name. */
const ct_option *find_option(const ct_job *job, const char *name);

/* For the job if there is one, else for the whole program. */
void write_help(const request *asked);

/* Returns the exit status. */
int write_manual(void);

/* Without a launcher, the team has one rank. */
ct_status join_team(char **arguments, ct_team *team, ct_error *error);
void leave_team(int status);
/* Whether every rank has ended its work, or does within that many seconds. */
bool team_is_done(double patience);

void report_crashes();

/* Draws a bar on standard error while the job runs, if that is a terminal. It also says
 * early on if a job with no budget will take minutes. */
void show_progress(const request *asked);
void clear_progress(void);

#endif
