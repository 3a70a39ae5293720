#include "cli.h"

#include <string.h>

constexpr int LABEL_WIDTH = 28;
constexpr int TEXT_WIDTH = 66;

static void write_row(const char *label, const char *text) {
    printf("  %-*s", LABEL_WIDTH, label);
    if (strlen(label) >= LABEL_WIDTH)
        printf("\n  %*s", LABEL_WIDTH, "");
    while (strlen(text) > TEXT_WIDTH) {
        const char *space = memrchr(text, ' ', TEXT_WIDTH);
        if (!space)
            break;
        printf("%.*s\n  %*s", (int)(space - text), text, LABEL_WIDTH, "");
        text = space + 1;
    }
    puts(text);
}

static void write_option(const ct_option *option, const ct_family *family) {
    char label[128], text[512];
    bool formats = family && family->formats && !strcmp(option->name, "format");
    const char *argument = formats ? family->formats : option->argument;
    snprintf(label, sizeof label, "--%s %s", option->name, argument ? argument : "");
    snprintf(text, sizeof text, option->fallback ? "%s (default: %s)" : "%s",
             option->help ? option->help : "", option->fallback);
    write_row(label, text);
}

static void write_overview(void) {
    puts("certune: algorithm configuration with guarantees\n\nCommands:");
    const ct_command *command;
    for (size_t i = 0; (command = ct_command_at(i)); i++) {
        char label[128];
        snprintf(label, sizeof label, "%s %s", command->name, command->operands);
        write_row(label, command->summary);
    }
    puts("\nFamilies:");
    const ct_family *family;
    for (size_t i = 0; (family = ct_family_at(i)); i++)
        write_row(family->name, family->summary);
    write_row("./mine.so", "your own, built as a shared object");
    puts("\nA PATH is a file, a folder, an archive, or - for standard input.\n"
         "For a command's options: certune COMMAND [FAMILY] --help");
}

void write_help(const request *asked) {
    if (!asked->job) {
        write_overview();
        return;
    }
    printf("certune %s %s\n  %s\n\n", asked->command->name, asked->command->operands,
           asked->command->summary);
    printf(asked->family ? "Options, with the family %s:\n" : "Options:\n",
           asked->family ? asked->family->name : "");
    const ct_option *option;
    for (size_t i = 0; (option = ct_job_option_at(asked->job, i)); i++)
        write_option(option, asked->family);
    write_row("--json", "print the result as JSON");
    write_row("--quiet", "show no progress");
}
