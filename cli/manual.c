/* The manual page, from the same tables as the help. */
#include "cli.h"

#include <string.h>

static void write_roff(const char *text) {
    for (fputs("\\&", stdout); *text; text++)
        printf(*text == '-' || *text == '\\' ? "\\%c" : "%c", *text);
}

static void write_option(const ct_option *option) {
    fputs(".TP\n\\fB\\-\\-", stdout);
    write_roff(option->name);
    fputs("\\fR ", stdout);
    write_roff(option->argument ? option->argument : "");
    putchar('\n');
    write_roff(option->help);
    printf(option->fallback ? " (default: %s)\n" : "\n", option->fallback);
}

int write_manual(void) {
    puts(".\\\" -*- coding: utf-8 -*-\n.TH CERTUNE 1 \"\" \"certune " CT_VERSION "\"\n.SH NAME\n"
         "certune \\- algorithm configuration with guarantees\n.SH DESCRIPTION\n"
         "A PATH is a file, a folder, an archive, or \\- for standard input. Every command takes "
         "\\fB\\-\\-json\\fR, \\fB\\-\\-quiet\\fR and \\fB\\-\\-help\\fR.\n.SH COMMANDS");
    const ct_family *family, *plain = ct_family_find("setcover"); /* it has no options of its own */
    const ct_command *command;
    const ct_option *option;
    for (size_t i = 0; (command = ct_command_at(i)); i++) {
        ct_job *job;
        if (ct_job_new(command->name, strstr(command->operands, "FAMILY") ? plain : nullptr, &job,
                       nullptr) != CT_OK)
            return 1;
        printf(".SS certune %s %s\n", command->name, command->operands);
        write_roff(command->summary);
        putchar('\n');
        for (size_t k = 0; (option = ct_job_option_at(job, k)); k++)
            write_option(option);
        ct_job_free(job);
    }
    puts(".SH FAMILIES");
    for (size_t i = 0; (family = ct_family_at(i)); i++) {
        printf(".SS %s\n%s\n", family->name, family->summary);
        for (int k = 0; k < 2; k++)
            for (option = k ? family->generator_options : family->options; option && option->name;
                 option++)
                write_option(option);
    }
    return puts(".SH EXIT STATUS\n0 when done, 1 for bad input or a failed run, 2 for bad usage.") <
           0;
}
