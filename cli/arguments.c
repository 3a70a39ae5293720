#include "cli.h"

#include <string.h>

static bool is_help(const char *word) {
    return !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
}

const ct_option *find_option(const ct_job *job, const char *name) {
    const ct_option *option;
    for (size_t i = 0; (option = ct_job_option_at(job, i)) && strcmp(option->name, name) != 0;)
        i++;
    return option;
}

/* Takes the flag at `*at`, and its value if it has one. */
static ct_status take_flag(char ***at, request *asked, ct_error *error) {
    char *name = **at + 2, *value = strchr(name, '=');
    if (value)
        *value++ = '\0';
    bool *own = !strcmp(name, "json")    ? &asked->json
                : !strcmp(name, "quiet") ? &asked->quiet
                                         : nullptr;
    if (own) {
        *own = true;
        return value ? ct_fail(error, CT_BAD_USAGE, "--%s takes no value", name) : CT_OK;
    }
    const ct_option *option = find_option(asked->job, name);
    if (option && option->kind != CT_FLAG && !value && (*at)[1] && strncmp((*at)[1], "--", 2) != 0)
        value = *++*at;
    asked->has_budget |= strcmp(name, "budget") == 0;
    return ct_job_set(asked->job, name, value, error);
}

static ct_status take_rest(char **at, request *asked, ct_error *error) {
    for (bool flags = true; *at && !asked->help; at++) {
        if (!flags || **at != '-' || !(*at)[1])
            CT_TRY(ct_job_add_path(asked->job, *at, error));
        else if (!strcmp(*at, "--"))
            flags = false;
        else if (is_help(*at))
            asked->help = true;
        else if ((*at)[1] == '-')
            CT_TRY(take_flag(&at, asked, error));
        else
            return ct_fail(error, CT_BAD_USAGE, "options have two dashes, not '%s'", *at);
    }
    return CT_OK;
}

static ct_status take_family(const char *name, request *asked, ct_error *error) {
    if (!name || *name == '-')
        return ct_fail(error, CT_BAD_USAGE, "name a family first, as in: certune %s %s ...",
                       asked->command->name, ct_family_at(0)->name);
    return ct_family_load(name, &asked->family, error);
}

ct_status parse_arguments(int count, char **arguments, request *asked, ct_error *error) {
    if (count < 2)
        return ct_fail(error, CT_BAD_USAGE, "name a command");
    char **at = arguments + 1;
    if ((asked->help = is_help(*at)))
        return CT_OK;
    bool two_words = !strcmp(*at, "plan") && at[1] && !strcmp(at[1], "fit");
    const char *name = two_words ? "plan fit" : *at;
    at += two_words;
    for (size_t i = 0;
         (asked->command = ct_command_at(i)) && strcmp(asked->command->name, name) != 0;)
        i++;
    if (!asked->command)
        return ct_fail(error, CT_BAD_USAGE, "there is no command '%s'", *at);
    at++;
    const char *operands = asked->command->operands;
    if (!strncmp(operands, "FAMILY", 6) ||
        (!strncmp(operands, "[FAMILY", 7) && *at && **at != '-')) {
        bool help = *at && is_help(*at);
        CT_TRY(take_family(help ? ct_family_at(0)->name : *at++, asked, error));
    }
    CT_TRY(ct_job_new(asked->command->name, asked->family, &asked->job, error));
    return take_rest(at, asked, error);
}
