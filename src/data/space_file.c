/* Reads irace's parameters.txt. */
#include "data/space_read.h"
#include "io/input.h"

typedef enum section { PARAMETERS, FORBIDDEN, GLOBAL, PCS } section;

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
        return ct_refuse_expression(input, fault);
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

static ct_status read_parameter(ct_space *space, ct_input *input, char *at) {
    const char *name = "", *prefix = "", *type = "";
    CT_TRY(ct_take_token(space, input, &at, "\"'", " \t\"'", &name));
    if (*at != '"' && *at != '\'')
        return ct_input_expected(input, "the switch, in quotes", at);
    CT_TRY(ct_take_token(space, input, &at, "\"'", "", &prefix));
    CT_TRY(ct_take_token(space, input, &at, "", "(", &type));
    static const ct_parameter_type types[] = {CT_TYPE_REAL,    CT_TYPE_INTEGER, CT_TYPE_CATEGORICAL,
                                              CT_TYPE_ORDINAL, CT_TYPE_REAL,    CT_TYPE_INTEGER,
                                              CT_TYPE_REAL,    CT_TYPE_INTEGER};
    int kind = ct_choice_index("r|i|c|o|r,log|i,log|r, log|i, log", type, strlen(type));
    if (kind < 0)
        return ct_input_fail(input, "expected the type r, i, c, o, r,log or i,log, found '%.40s'",
                             type);
    CT_TRY(ct_add_parameter(space, input, (ct_parameter){name, prefix, types[kind], kind >= 4}));
    ct_parameter *p = &space->parameters.items[space->parameters.count - 1];
    if (*at != '(')
        return ct_input_expected(input, "the domain, in brackets", at);
    CT_TRY(ct_read_domain(space, input, &at, ')', p));
    if (!ct_has_choices(p))
        CT_TRY(ct_check_ends(input, p));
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
    if (*in == FORBIDDEN)
        return ct_add_forbidden(space, input, line);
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
        if (in == PARAMETERS && !space->parameters.count && ct_looks_like_pcs(line))
            in = PCS;
        status =
            in == PCS ? ct_read_pcs_line(space, &input, line) : read_line(space, &input, line, &in);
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
