/* Reads irace's parameters.txt. */
#include "data/space.h"
#include "io/input.h"
#include <math.h>

typedef enum section { PARAMETERS, FORBIDDEN, GLOBAL } section;

static ct_status refuse_expression(ct_input *input, const char *fault) {
    return ct_input_fail(
        input,
        "cannot follow the expression at '%.40s'; it may have parameters, "
        "numbers, texts, arithmetic, comparisons, & | ! %%in%%, and functions such as as.numeric, "
        "is.na, abs, min and round, nested up to 49 deep",
        *fault ? fault : "its end");
}

static ct_status sort_parameters(ct_space *space, ct_input *input) {
    if (!space->parameters.count)
        return ct_input_refuse(input, CT_BAD_INPUT, "holds no parameters");
    CT_TRY(CT_RESERVE(space->order, space->parameters.count));
    const char *fault = nullptr;
    const ct_parameter *p = ct_space_sort(space, &fault);
    if (!p)
        return CT_OK;
    input->line_number = p->line;
    if (fault)
        return refuse_expression(input, fault);
    return ct_input_fail(input, "the conditions or domains depend on each other in a circle");
}

void ct_strip_comment(char *line) {
    char quote = 0, *at = line;
    for (; *at && (quote || *at != '#'); at++) {
        if (quote && *at == '\\' && at[1])
            at++;
        else if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
    }
    while (at > line && ct_is_blank(at[-1]))
        at--;
    *at = '\0';
}

/* A text in one of the `quotes`, or what comes before one of `ends`. */
static ct_status take_token(ct_space *space, ct_input *input, char **at, const char *quotes,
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

static ct_status read_range(ct_input *input, ct_parameter *p) {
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
static ct_status read_domain(ct_space *space, ct_input *input, char **at, ct_parameter *p) {
    if (**at != '(')
        return ct_input_expected(input, "the domain, in brackets", *at);
    do {
        ++*at;
        const char *choice = "";
        CT_TRY(take_token(space, input, at, "\"", ",)", &choice));
        if (**at != ',' && **at != ')')
            return ct_input_fail(input, "the domain has a bracket that is never closed");
        CT_TRY(ct_words_add(&p->choices, choice));
    } while (**at == ',');
    *at = ct_skip_blanks(*at + 1);
    return ct_has_choices(p) ? CT_OK : read_range(input, p);
}

static ct_status read_parameter(ct_space *space, ct_input *input, char *at) {
    const char *name = "", *prefix = "", *type = "";
    CT_TRY(take_token(space, input, &at, "\"'", " \t\"'", &name));
    if (*at != '"' && *at != '\'')
        return ct_input_expected(input, "the switch, in quotes", at);
    CT_TRY(take_token(space, input, &at, "\"'", "", &prefix));
    CT_TRY(take_token(space, input, &at, "", "(", &type));
    static const ct_parameter_type types[] = {CT_TYPE_REAL,    CT_TYPE_INTEGER, CT_TYPE_CATEGORICAL,
                                              CT_TYPE_ORDINAL, CT_TYPE_REAL,    CT_TYPE_INTEGER,
                                              CT_TYPE_REAL,    CT_TYPE_INTEGER};
    int kind = ct_choice_index("r|i|c|o|r,log|i,log|r, log|i, log", type, strlen(type));
    if (kind < 0)
        return ct_input_fail(input, "expected the type r, i, c, o, r,log or i,log, found '%.40s'",
                             type);
    if (ct_space_find(space, name, strlen(name)) >= 0 ||
        space->parameters.count == CT_MOST_PARAMETERS)
        return ct_input_fail(input, "a second parameter '%s', or more than the limit of %d", name,
                             CT_MOST_PARAMETERS);
    CT_TRY(CT_PUSH(space->parameters, (ct_parameter){name, prefix, types[kind], kind >= 4,
                                                     .line = input->line_number}));
    ct_parameter *p = &space->parameters.items[space->parameters.count - 1];
    CT_TRY(read_domain(space, input, &at, p));
    if (*at != '|')
        return ct_line_finish(input, at);
    return (p->condition = ct_arena_copy(&space->text, at + 1, strlen(at + 1))) ? CT_OK
                                                                                : CT_NO_MEMORY;
}

static ct_status read_line(ct_space *space, ct_input *input, char *line, section *in) {
    int heading = ct_choice_index("[forbidden]|[global]", line, strlen(line));
    if (heading >= 0) {
        *in = heading ? GLOBAL : FORBIDDEN;
        return CT_OK;
    }
    if (*in == PARAMETERS)
        return read_parameter(space, input, line);
    if (*in == FORBIDDEN) {
        const char *fault = ct_space_check_expression(space, line);
        if (fault)
            return refuse_expression(input, fault);
        const char *kept = ct_arena_copy(&space->text, line, strlen(line));
        return kept ? CT_PUSH(space->forbidden, kept) : CT_NO_MEMORY;
    }
    size_t digits;
    if (strncmp(line, "digits", 6) != 0)
        return ct_input_expected(input, "digits = N", line);
    line += 6 + strspn(line + 6, " \t=");
    CT_TRY(ct_line_count(input, &line, "digits", 1, 15, &digits));
    space->digits = (int)digits;
    return ct_line_finish(input, line);
}

static ct_status read_file(ct_space *space, const char *path, section in, ct_error *error) {
    ct_input input;
    char *line = nullptr;
    bool has_parameters = in == PARAMETERS;
    ct_status status = ct_input_open(&input, path, nullptr, error);
    while (status == CT_OK && (status = ct_input_content_line(&input, "#", &line)) == CT_OK &&
           line) {
        ct_strip_comment(line);
        status = read_line(space, &input, line, &in);
    }
    if (status == CT_OK && has_parameters)
        status = sort_parameters(space, &input);
    ct_input_close(&input);
    return status;
}

ct_status ct_space_read(ct_space *space, const char *path, ct_error *error) {
    return read_file(space, path, PARAMETERS, error);
}

ct_status ct_space_read_forbidden(ct_space *space, const char *path, ct_error *error) {
    return read_file(space, path, FORBIDDEN, error);
}
