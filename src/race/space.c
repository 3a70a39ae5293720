#include "race/space.h"

#include "io/input.h"
#include "race/expression.h"
#include <math.h>

typedef enum section { PARAMETERS, FORBIDDEN, GLOBAL } section;

void ct_space_free(ct_space *space) {
    for (size_t i = 0; i < space->parameters.count; i++) {
        ct_words_free(&space->parameters.items[i].choices);
        ct_words_free(&space->parameters.items[i].grid);
    }
    free(space->parameters.items);
    free(space->forbidden.items);
    free(space->order.items);
    ct_arena_free(&space->text);
}

int ct_space_find(const ct_space *space, const char *name, size_t length) {
    for (size_t i = 0; i < space->parameters.count; i++)
        if (strlen(space->parameters.items[i].name) == length &&
            !strncmp(space->parameters.items[i].name, name, length))
            return (int)i;
    return -1;
}

typedef struct setting {
    const ct_space *space;
    const char **values; /* NULL while conditions are only checked */
    const bool *placed;  /* in a check, the parameters that may be used; NULL for all */
    bool waits;
} setting;

static bool look_up(void *user, const char *name, size_t length, const char **value) {
    setting *s = user;
    int index = ct_space_find(s->space, name, length);
    *value = index >= 0 && s->values ? s->values[index] : nullptr;
    s->waits |= index >= 0 && s->placed && !s->placed[index];
    return index >= 0;
}

bool ct_space_settle(const ct_space *space, const char **values) {
    setting s = {space, values};
    double truth;
    for (size_t k = 0; k < space->order.count; k++) {
        size_t i = space->order.items[k];
        if (!ct_evaluate_condition(space->parameters.items[i].condition, look_up, &s, &truth) &&
            truth != 1)
            values[i] = nullptr;
    }
    for (size_t i = 0; i < space->forbidden.count; i++)
        if (!ct_evaluate_condition(space->forbidden.items[i], look_up, &s, &truth) && truth == 1)
            return false;
    return true;
}

static ct_status check_expression(ct_input *input, const char *text, setting *s) {
    const char *fault = ct_evaluate_condition(text, look_up, s, &(double){});
    if (!fault)
        return CT_OK;
    return ct_input_fail(
        input,
        "cannot follow the expression at '%.40s'; it may have parameters, numbers, texts, + - * / "
        "== != < <= > >= & | ! and %%in%% c(...), nested up to 49 deep",
        *fault ? fault : "its end");
}

/* Lists the conditional parameters so that each comes after those that it depends on. */
static ct_status order_conditions(ct_space *space, ct_input *input) {
    bool placed[CT_MOST_PARAMETERS] = {}, progress = true;
    size_t count = space->parameters.count, waiting = count;
    for (size_t i = 0; i < count; i++)
        placed[i] = !space->parameters.items[i].condition;
    while (progress) {
        progress = false;
        waiting = count;
        for (size_t i = 0; i < count; i++) {
            if (placed[i])
                continue;
            setting s = {space, nullptr, placed};
            input->line_number = space->parameters.items[i].line;
            CT_TRY(check_expression(input, space->parameters.items[i].condition, &s));
            if (s.waits)
                waiting = i;
            else
                CT_TRY(CT_PUSH(space->order, i));
            progress |= placed[i] = !s.waits;
        }
    }
    if (waiting == count)
        return CT_OK;
    input->line_number = space->parameters.items[waiting].line;
    return ct_input_fail(input, "the conditions depend on each other in a circle");
}

void ct_strip_comment(char *line) {
    char quote = 0, *at = line;
    for (; *at && (quote || *at != '#'); at++)
        if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = (char)(quote ? 0 : *at);
    while (at > line && ct_is_blank(at[-1]))
        at--;
    *at = '\0';
}

/* A quoted text, or what comes before one of `ends`. */
static ct_status take_token(ct_space *space, ct_input *input, char **at, const char *ends,
                            const char **token) {
    char *start = ct_skip_blanks(*at),
         *closing = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : start;
    if (!closing)
        return ct_input_fail(input, "a quote is never closed");
    bool quoted = closing != start;
    size_t length = quoted ? (size_t)(closing - start - 1) : strcspn(start, ends);
    *at = ct_skip_blanks(quoted ? closing + 1 : start + length);
    while (!quoted && length && ct_is_blank(start[length - 1]))
        length--;
    return (*token = ct_arena_copy(&space->text, start + quoted, length)) ? CT_OK : CT_NO_MEMORY;
}

static ct_status read_domain(ct_space *space, ct_input *input, char **at, ct_parameter *p) {
    if (**at != '(')
        return ct_input_expected(input, "the domain, in brackets", *at);
    do {
        ++*at;
        const char *choice = "";
        CT_TRY(take_token(space, input, at, ",)", &choice));
        if (**at != ',' && **at != ')')
            return ct_input_fail(input, "the domain has a bracket that is never closed");
        CT_TRY(ct_words_add(&p->choices, choice));
    } while (**at == ',');
    *at = ct_skip_blanks(*at + 1);
    if (p->type == 'c')
        return CT_OK;
    if (p->choices.count != 2 || !ct_parse_number(p->choices.items[0], &p->low) ||
        !ct_parse_number(p->choices.items[1], &p->high) ||
        !(p->low <= p->high && isfinite(p->high - p->low)))
        return ct_input_fail(input, "the domain of '%s' must be two plain numbers, the lower first",
                             p->name);
    if ((p->logarithmic && p->low <= 0) ||
        (p->type == 'i' && (p->low != rint(p->low) || p->high != rint(p->high))))
        return ct_input_fail(
            input, "the domain of '%s' must be whole for the type i, and above 0 for log", p->name);
    return CT_OK;
}

static ct_status read_parameter(ct_space *space, ct_input *input, char *at) {
    const char *name = "", *prefix = "", *type = "";
    CT_TRY(take_token(space, input, &at, " \t\"'", &name));
    if (*at != '"' && *at != '\'')
        return ct_input_expected(input, "the switch, in quotes", at);
    CT_TRY(take_token(space, input, &at, "", &prefix));
    CT_TRY(take_token(space, input, &at, "(", &type));
    int kind = ct_choice_index("r|i|c|o|r,log|i,log|r, log|i, log", type, strlen(type));
    if (kind < 0)
        return ct_input_fail(input, "expected the type r, i, c, o, r,log or i,log, found '%.40s'",
                             type);
    if (ct_space_find(space, name, strlen(name)) >= 0 ||
        space->parameters.count == CT_MOST_PARAMETERS)
        return ct_input_fail(input, "a second parameter '%s', or more than the limit of %d", name,
                             CT_MOST_PARAMETERS);
    CT_TRY(CT_PUSH(space->parameters, (ct_parameter){name, prefix, "riccriri"[kind], kind >= 4,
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
        CT_TRY(check_expression(input, line, &(setting){space}));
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
        status = space->parameters.count
                     ? order_conditions(space, &input)
                     : ct_input_refuse(&input, CT_BAD_INPUT, "holds no parameters");
    ct_input_close(&input);
    return status;
}

ct_status ct_space_read(ct_space *space, const char *path, ct_error *error) {
    return read_file(space, path, PARAMETERS, error);
}

ct_status ct_space_read_forbidden(ct_space *space, const char *path, ct_error *error) {
    return read_file(space, path, FORBIDDEN, error);
}

const char *ct_parameter_draw(const ct_parameter *p, int digits, ct_random *random,
                              ct_numeral *room) {
    if (p->type == 'c')
        return p->choices.items[ct_random_below(random, p->choices.count)];
    double high = p->high + (p->type == 'i'), place = ct_random_unit(random);
    double value =
        p->logarithmic ? p->low * pow(high / p->low, place) : p->low + place * (high - p->low);
    /* Small values keep as many significant digits as others have places, so none is rounded to 0.
     */
    double size = p->logarithmic ? value : p->high - p->low, places = digits ? digits : 4;
    double scale =
        pow(10, fmin(places + (size > 0 && size < 0.1 ? -1 - floor(log10(size)) : 0), 300));
    value = p->type == 'i'            ? floor(value)
            : isfinite(value * scale) ? rint(value * scale) / scale
                                      : value;
    value = fmin(fmax(value, p->low), p->high) + 0.0;
    ct_format(room->text, sizeof room->text,
              p->type == 'i' && fabs(value) < 1e18 ? "%.0f" : "%.15g", value);
    return room->text;
}

bool ct_parameter_allows(const ct_parameter *p, const char *value) {
    double number, choice;
    bool numeric = ct_parse_number(value, &number);
    for (size_t i = 0; p->type == 'c' && i < p->choices.count; i++)
        if (!strcmp(p->choices.items[i], value) ||
            (numeric && ct_parse_number(p->choices.items[i], &choice) && choice == number))
            return true;
    return !p->type || (p->type != 'c' && numeric && number >= p->low && number <= p->high &&
                        (p->type == 'r' || number == rint(number)));
}
