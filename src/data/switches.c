/* A candidate as the words of a command line. */
#include "data/candidates.h"
#include <string.h>

/* irace hands all the switches to a shell as one text, so a quote may span several. */
static ct_status split_switches(const ct_space *space, const char **values, ct_words *switches) {
    char *text = strdup("");
    for (size_t i = 0; text && i < space->parameters.count; i++) {
        if (!values[i])
            continue;
        char *longer = ct_format_new("%s %s%s", text, space->parameters.items[i].prefix, values[i]);
        free(text);
        text = longer;
    }
    ct_status status = text ? ct_words_split(switches, text) : CT_NO_MEMORY;
    free(text);
    return status;
}

static ct_status list_switches(const ct_space *space, const char **values, ct_words *switches) {
    if (space->order.count)
        return split_switches(space, values, switches);
    for (size_t i = 0; i < space->parameters.count; i++) {
        const char *name = space->parameters.items[i].name;
        if (!values[i])
            continue;
        if (!strcmp(name, "switches"))
            CT_TRY(ct_words_split(switches, values[i]));
        else
            CT_TRY(ct_words_take(
                switches, ct_format_new("%s%s=%s", *name == '-' ? "" : "--", name, values[i])));
    }
    return CT_OK;
}

ct_status ct_candidate_switches(const ct_space *space, const ct_candidate *candidate,
                                ct_words *switches, ct_error *error) {
    ct_status status =
        candidate->values ? list_switches(space, candidate->values, switches) : CT_OK;
    if (status != CT_BAD_USAGE)
        return status;
    return ct_fail(error, CT_BAD_INPUT, "the switches of '%s' have a quote that is never closed",
                   candidate->name);
}

ct_status ct_candidate_line(const ct_space *space, const ct_candidate *candidate, char **line,
                            ct_error *error) {
    ct_words switches = {};
    ct_status status = ct_candidate_switches(space, candidate, &switches, error);
    *line = status == CT_OK ? ct_words_join(&switches) : nullptr;
    ct_words_free(&switches);
    return status == CT_OK && !*line ? CT_NO_MEMORY : status;
}
