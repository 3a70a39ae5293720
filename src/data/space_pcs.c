/* Reads SMAC's .pcs files, old and new. Conditions and forbidden settings are rewritten in R. */
#include "base/bytes.h"
#include "data/space_read.h"
#include <assert.h>

/* irace's lines have a quote after the name. */
bool ct_looks_like_pcs(const char *line) {
    size_t length = strcspn(line, "\"'{[(");
    return length > 0 && (line[length] == '{' || line[length] == '[');
}

/* What follows the default: i and l in the old form, log in the new. */
static ct_status read_marks(ct_input *input, const char *at, ct_parameter *p) {
    bool is_log = ct_same_word(at, "log");
    if (*at && (ct_has_choices(p) || (!is_log && at[strspn(at, "il \t")])))
        return ct_input_expected(input, "the end of the line, or log after a number", at);
    p->logarithmic = strchr(at, 'l') || is_log;
    if (strchr(at, 'i'))
        p->type = CT_TYPE_INTEGER;
    return CT_OK;
}

static ct_status read_default(ct_space *space, ct_input *input, char *at, ct_parameter *p) {
    const char *given = "";
    if (*at != '[')
        return ct_input_expected(input, "the default, in square brackets", at);
    at++;
    CT_TRY(ct_take_token(space, input, &at, "\"", "]", &given));
    if (*at != ']')
        return ct_input_fail(input, "the default has a bracket that is never closed");
    CT_TRY(read_marks(input, ct_skip_blanks(at + 1), p));
    if (!ct_has_choices(p))
        CT_TRY(ct_check_ends(input, p));
    if (p->dependent)
        return ct_input_fail(input, "the ends of '%s' must be numbers", p->name);
    const char *spelled = ct_parameter_spell(p, given, &(ct_decimal){});
    if (!spelled)
        return ct_input_fail(input, "the default '%.40s' is outside the domain of '%s'", given,
                             p->name);
    return (p->fallback = ct_arena_copy(&space->text, spelled, strlen(spelled))) ? CT_OK
                                                                                 : CT_NO_MEMORY;
}

static ct_status read_parameter(ct_space *space, ct_input *input, const char *name, char *at) {
    static const ct_parameter_type types[] = {CT_TYPE_REAL, CT_TYPE_INTEGER, CT_TYPE_CATEGORICAL,
                                              CT_TYPE_ORDINAL};
    const char *type = "";
    CT_TRY(ct_take_token(space, input, &at, "", "{[", &type));
    if (!*type)
        type = *at == '{' ? "categorical" : "real";
    int kind = ct_choice_index("real|integer|categorical|ordinal", type, strlen(type));
    if (kind < 0)
        return ct_input_expected(input, "the type real, integer, categorical or ordinal", type);
    size_t size = strlen(name) + 4;
    char *prefix = ct_arena_take(&space->text, size, 1);
    if (!prefix)
        return CT_NO_MEMORY;
    ct_format(prefix, size, "%s%s=", *name == '-' ? "" : "--", name);
    CT_TRY(ct_add_parameter(space, input, (ct_parameter){name, prefix, types[kind]}));
    ct_parameter *p = &space->parameters.items[space->parameters.count - 1];
    if (*at != (ct_has_choices(p) ? '{' : '['))
        return ct_input_expected(input, "choices in braces, or a number's ends in square brackets",
                                 at);
    CT_TRY(ct_read_domain(space, input, &at, ct_has_choices(p) ? '}' : ']', p));
    return read_default(space, input, at, p);
}

/* An expression that is being rewritten. */
typedef struct clause {
    ct_space *space;
    ct_input *input;
    char *at;
    ct_bytes out;
} clause;

static void say(clause *c, const char *text) {
    ct_add_bytes(&c->out, text, strlen(text));
}

static void say_quoted(clause *c, const char *quote, const char *text) {
    say(c, quote);
    say(c, text);
    say(c, quote);
}

static bool take(clause *c, const char *word) {
    bool found = strncmp(c->at, word, strlen(word)) == 0;
    c->at = ct_skip_blanks(c->at + (found ? strlen(word) : 0));
    return found;
}

static ct_status find_parameter(clause *c, const char *name, ct_parameter **p) {
    int index = ct_space_find(c->space, name, strlen(name));
    *p = index < 0 ? nullptr : &c->space->parameters.items[index];
    return *p ? CT_OK
              : ct_input_fail(c->input, "there is no parameter '%.60s' above this line", name);
}

/* A choice must be one of the parameter's; a number may be any. */
static ct_status take_value(clause *c, const ct_parameter *p, const char **value) {
    const char *given = "";
    CT_TRY(ct_take_token(c->space, c->input, &c->at, "\"", ",}&|)", &given));
    if (ct_has_choices(p))
        *value = ct_parameter_spell(p, given, nullptr);
    else
        *value = ct_parse_number(given, &(double){}) ? given : nullptr;
    if (*value)
        return CT_OK;
    *value = "";
    return ct_input_fail(c->input, "'%.40s' is no value of '%s'", given, p->name);
}

static void say_value(clause *c, const ct_parameter *p, const char *value) {
    say_quoted(c, ct_has_choices(p) ? "\"" : "", value);
}

static ct_status rewrite_set(clause *c, const ct_parameter *p) {
    const char *value = "", *before = " %in% c(";
    do {
        CT_TRY(take_value(c, p, &value));
        say(c, before);
        say_value(c, p, value);
        before = ", ";
    } while (take(c, ","));
    say(c, ")");
    return take(c, "}") ? CT_OK : ct_input_expected(c->input, "a closing brace", c->at);
}

/* R would compare choices as texts, so those on the right side of the value are listed. */
static void say_ordered(clause *c, const ct_parameter *p, const char *sign, const char *value) {
    bool past = false;
    say(c, " %in% c(\"\"");
    for (size_t k = 0; k < p->choices.count; k++) {
        bool same = p->choices.items[k] == value;
        if (same ? sign[1] == '=' : past == (*sign == '>')) {
            say(c, ", ");
            say_value(c, p, p->choices.items[k]);
        }
        past |= same;
    }
    say(c, ")");
}

static ct_status rewrite_comparison(clause *c) {
    static const char *const signs[] = {"==", "!=", "<=", ">=", "<", ">", "="};
    const char *name = "", *value = "";
    ct_parameter *p;
    CT_TRY(ct_take_token(c->space, c->input, &c->at, "", " \t=!<>", &name));
    CT_TRY(find_parameter(c, name, &p));
    assert(p);
    say_quoted(c, "`", name);
    if (take(c, "in") && take(c, "{"))
        return rewrite_set(c, p);
    size_t k = 0;
    while (k < CT_COUNT_OF(signs) && !take(c, signs[k]))
        k++;
    if (k == CT_COUNT_OF(signs))
        return ct_input_expected(c->input, "in, ==, !=, < or >", c->at);
    CT_TRY(take_value(c, p, &value));
    if (ct_has_choices(p) && strchr("<>", *signs[k])) {
        say_ordered(c, p, signs[k], value);
        return CT_OK;
    }
    say(c, *signs[k] == '=' ? "==" : signs[k]);
    say_value(c, p, value);
    return CT_OK;
}

/* Comparisons, perhaps in brackets, between && or a comma, and ||. */
static ct_status rewrite(clause *c) {
    for (;;) {
        while (take(c, "("))
            say(c, "(");
        CT_TRY(rewrite_comparison(c));
        while (take(c, ")"))
            say(c, ")");
        if (take(c, "&&") || take(c, ","))
            say(c, " & ");
        else if (take(c, "||"))
            say(c, " | ");
        else
            return CT_OK;
    }
}

/* All of a parameter's conditions must hold. */
static ct_status read_condition(clause *c, const char *name) {
    ct_parameter *p;
    CT_TRY(find_parameter(c, name, &p));
    assert(p);
    if (p->condition) {
        say(c, p->condition);
        say(c, " & ");
    }
    say(c, "(");
    CT_TRY(rewrite(c));
    say(c, ")");
    CT_TRY(ct_line_finish(c->input, c->at));
    p->line = c->input->line_number;
    p->condition = c->out.broken
                       ? nullptr
                       : ct_arena_copy(&c->space->text, (char *)c->out.items, c->out.count);
    return p->condition ? CT_OK : CT_NO_MEMORY;
}

static ct_status read_forbidden(clause *c) {
    CT_TRY(rewrite(c));
    if (!take(c, "}"))
        return ct_input_expected(c->input, "a closing brace", c->at);
    CT_TRY(ct_line_finish(c->input, c->at));
    ct_add_bytes(&c->out, "", 1);
    return c->out.broken ? CT_NO_MEMORY
                         : ct_add_forbidden(c->space, c->input, (char *)c->out.items);
}

static ct_status read_clause(clause *c) {
    const char *name = "";
    if (take(c, "{"))
        return read_forbidden(c);
    CT_TRY(ct_take_token(c->space, c->input, &c->at, "", " \t|{[", &name));
    if (!*name)
        return ct_input_expected(c->input, "a parameter's name", c->at);
    return take(c, "|") ? read_condition(c, name) : read_parameter(c->space, c->input, name, c->at);
}

ct_status ct_read_pcs_line(ct_space *space, ct_input *input, char *line) {
    if (ct_choice_index("conditionals:|forbidden:", line, strlen(line)) >= 0)
        return CT_OK;
    clause c = {space, input, line};
    ct_status status = read_clause(&c);
    free(c.out.items);
    return status;
}
