#include "data/space_read.h"

#include <math.h>

ct_status ct_refuse_expression(ct_input *input, const char *fault) {
    return ct_input_fail(
        input,
        "cannot follow the expression at '%.40s'; it may have parameters, "
        "numbers, texts, arithmetic, comparisons, & | ! %%in%%, and functions such as as.numeric, "
        "is.na, abs, min and round, nested up to 49 deep",
        *fault ? fault : "its end");
}

ct_status ct_take_token(ct_space *space, ct_input *input, char **at, const char *quotes,
                        const char *ends, const char **token) {
    char *start = ct_skip_blanks(*at), *closing = start;
    if (*start && strchr(quotes, *start))
        closing = strchr(start + 1, *start);
    if (!closing)
        return ct_input_fail(input, "a quote is never closed");
    bool quoted = closing != start;
    size_t length = quoted ? (size_t)(closing - start - 1) : strcspn(start, ends);
    *at = ct_skip_blanks(quoted ? closing + 1 : start + length);
    while (!quoted && length && ct_is_blank(start[length - 1]))
        length--;
    return (*token = ct_arena_copy(&space->text, start + quoted, length)) ? CT_OK : CT_NO_MEMORY;
}

ct_status ct_check_ends(ct_input *input, ct_parameter *p) {
    if (p->choices.count != 2)
        return ct_input_fail(input, "the domain of '%s' must have two ends", p->name);
    ct_interval *range = &p->range;
    if (!ct_parse_number(p->choices.items[0], &range->low) ||
        !ct_parse_number(p->choices.items[1], &range->high)) {
        p->dependent = true;
        *range = (ct_interval){-INFINITY, INFINITY};
        if (p->logarithmic)
            return ct_input_fail(input, "the domain of '%s' must be plain numbers for log",
                                 p->name);
        return CT_OK;
    }
    if (!(range->low <= range->high && isfinite(range->high - range->low)))
        return ct_input_fail(input, "the domain of '%s' must be finite, with the lower end first",
                             p->name);
    if ((p->logarithmic && range->low <= 0) ||
        (p->type == CT_TYPE_INTEGER &&
         (range->low != rint(range->low) || range->high != rint(range->high))))
        return ct_input_fail(
            input, "the domain of '%s' must be whole for the type i, and above 0 for log", p->name);
    return CT_OK;
}

/* As in irace, single quotes stay in a choice, and so keep it one word on the command line. */
ct_status ct_read_domain(ct_space *space, ct_input *input, char **at, char closing,
                         ct_parameter *p) {
    do {
        ++*at;
        const char *choice = "";
        CT_TRY(ct_take_token(space, input, at, "\"", (char[]){',', closing, 0}, &choice));
        if (**at != ',' && **at != closing)
            return ct_input_fail(input, "the domain has a bracket that is never closed");
        CT_TRY(ct_words_add(&p->choices, choice));
    } while (**at == ',');
    *at = ct_skip_blanks(*at + 1);
    return CT_OK;
}

ct_status ct_add_parameter(ct_space *space, ct_input *input, ct_parameter parameter) {
    if (ct_space_find(space, parameter.name, strlen(parameter.name)) >= 0 ||
        space->parameters.count == CT_MOST_PARAMETERS)
        return ct_input_fail(input, "a second parameter '%s', or more than the limit of %d",
                             parameter.name, CT_MOST_PARAMETERS);
    parameter.line = input->line_number;
    return CT_PUSH(space->parameters, parameter);
}

ct_status ct_add_forbidden(ct_space *space, ct_input *input, const char *expression) {
    const char *fault = ct_space_check_expression(space, expression);
    if (fault)
        return ct_refuse_expression(input, fault);
    const char *kept = ct_arena_copy(&space->text, expression, strlen(expression));
    return kept ? CT_PUSH(space->forbidden, kept) : CT_NO_MEMORY;
}
