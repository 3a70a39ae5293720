/* One function for each of R's levels of precedence, from the tightest. */
#include "data/expression.h"

#include <math.h>
#include <string.h>

constexpr int MOST_DEPTH = 100;
constexpr int MOST_ARGUMENTS = 16;

typedef struct parser {
    const char *at, *fault;
    ct_look_up look_up;
    void *user;
    int depth;
} parser;

static ct_r_value parse_or(parser *p);

static ct_r_value fail_at(parser *p, const char *place) {
    if (!p->fault)
        p->fault = place;
    p->at = "";
    return ct_r_real(NAN);
}

static ct_r_value fail(parser *p) {
    return fail_at(p, p->at);
}

static bool take(parser *p, const char *token) {
    p->at = ct_skip_blanks(p->at);
    if (strncmp(p->at, token, strlen(token)) != 0)
        return false;
    p->at += strlen(token);
    return true;
}

static ct_r_value parse_call(parser *p, const char *name, size_t length) {
    ct_r_value arguments[MOST_ARGUMENTS], answer;
    size_t count = 0;
    do
        arguments[count++] = parse_or(p);
    while (count < MOST_ARGUMENTS && take(p, ","));
    if (!take(p, ")"))
        return fail(p);
    return ct_r_call(name, length, arguments, count, &answer) ? answer : fail_at(p, name);
}

static ct_r_value parse_name(parser *p) {
    const char *name = p->at;
    while (ct_is_letter(*p->at) || ct_is_digit(*p->at) || *p->at == '_' || *p->at == '.')
        p->at++;
    size_t length = (size_t)(p->at - name);
    ct_r_value v;
    if (length && take(p, "("))
        return parse_call(p, name, length);
    if (p->look_up && p->look_up(p->user, name, length, &v))
        return v;
    int constant = ct_choice_index("FALSE|TRUE|F|T|NA", name, length);
    if (constant < 0 || *name >= 'a')
        return fail_at(p, name);
    return ct_r_logical(constant == 4 ? NAN : (double)(constant % 2));
}

/* In backticks, a name may hold any character. */
static ct_r_value parse_quoted_name(parser *p) {
    const char *name = p->at + 1, *end = strchr(name, '`');
    ct_r_value v;
    if (!end || !p->look_up || !p->look_up(p->user, name, (size_t)(end - name), &v))
        return fail(p);
    p->at = end + 1;
    return v;
}

static ct_r_value parse_atom(parser *p) {
    if (take(p, "(")) {
        ct_r_value v = parse_or(p);
        return take(p, ")") ? v : fail(p);
    }
    if (*p->at == '"' || *p->at == '\'') {
        const char *start = p->at + 1, *end = strchr(start, *p->at);
        if (!end)
            return fail(p);
        p->at = end + 1;
        return ct_r_text(start, (size_t)(end - start));
    }
    if (*p->at == '`')
        return parse_quoted_name(p);
    if (!ct_is_digit(p->at[*p->at == '.']))
        return parse_name(p);
    ct_r_value v = {};
    p->at = ct_scan_number(p->at, &v.number);
    if (take(p, "L"))
        v.type = CT_R_INTEGER;
    return v;
}

static ct_r_value parse_signed(parser *p) {
    ct_r_value v;
    if (++p->depth > MOST_DEPTH) {
        v = fail(p);
    } else if (take(p, "-")) {
        v = ct_r_real(-parse_signed(p).number);
    } else {
        v = parse_atom(p);
        if (take(p, "^"))
            v = ct_r_real(pow(v.number, parse_signed(p).number));
    }
    p->depth--;
    return v;
}

/* Whether the item is in what follows: c(...), a sequence, or one value. */
static bool parse_set(parser *p, ct_r_value item) {
    const char *start = p->at;
    if (p->depth < MOST_DEPTH && (take(p, "(") || (take(p, "c") && take(p, "(")))) {
        bool found = false;
        p->depth++;
        do
            found |= parse_set(p, item);
        while (take(p, ","));
        p->depth--;
        if (!take(p, ")"))
            fail(p);
        return found;
    }

    p->at = start;
    ct_r_value first = parse_signed(p);
    if (take(p, ":"))
        return ct_r_in_sequence(item, first.number, parse_signed(p).number);

    return ct_r_compare(item, first) == 0 || (ct_r_is_na(item) && ct_r_is_na(first));
}

static ct_r_value parse_special(parser *p) {
    for (ct_r_value v = parse_signed(p);;) {
        if (take(p, "%in%")) {
            v = ct_r_logical(parse_set(p, v));
        } else if (take(p, "%%")) {
            double divisor = parse_signed(p).number;
            v = ct_r_real(v.number - floor(v.number / divisor) * divisor);
        } else if (take(p, "%/%")) {
            v = ct_r_real(floor(v.number / parse_signed(p).number));
        } else {
            return v;
        }
    }
}

static ct_r_value parse_product(parser *p) {
    ct_r_value v = parse_special(p);
    for (bool times; (times = take(p, "*")) || take(p, "/");) {
        double other = parse_special(p).number;
        v = ct_r_real(times ? v.number * other : v.number / other);
    }
    return v;
}

static ct_r_value parse_sum(parser *p) {
    ct_r_value v = parse_product(p);
    for (bool plus; (plus = take(p, "+")) || take(p, "-");)
        v = ct_r_real(v.number + (plus ? 1 : -1) * parse_product(p).number);
    return v;
}

static ct_r_value parse_comparison(parser *p) {
    static const char *const signs[] = {"==", "!=", "<=", ">=", "<", ">"};
    ct_r_value v = parse_sum(p);
    for (int k = 0; k < 6; k++) {
        if (!take(p, signs[k]))
            continue;
        double order = ct_r_compare(v, parse_sum(p));
        double answers[] = {order == 0, order != 0, order <= 0, order >= 0, order < 0, order > 0};
        return ct_r_logical(isnan(order) ? NAN : answers[k]);
    }
    return v;
}

/* The texts "TRUE" and "FALSE" of a categorical parameter are taken at their word. */
static double truth_of(ct_r_value v) {
    int word = v.type == CT_R_TEXT ? ct_choice_index("FALSE|TRUE", v.text, v.length) : -1;
    return word >= 0 ? word : ct_r_logical(v.number).number;
}

static ct_r_value parse_not(parser *p) {
    size_t count = 0;
    while (take(p, "!"))
        count++;
    ct_r_value v = parse_comparison(p);
    return count ? ct_r_logical(truth_of(v) - (double)(count % 2)) : v;
}

/* As in R, NA & FALSE is FALSE, and NA | TRUE is TRUE. */
static ct_r_value parse_and(parser *p) {
    ct_r_value v = parse_not(p);
    while (take(p, "&&") || take(p, "&")) {
        double first = truth_of(v), second = truth_of(parse_not(p));
        v = ct_r_logical(first == 0 || second == 0 ? 0 : first * second);
    }
    return v;
}

static ct_r_value parse_or(parser *p) {
    ct_r_value v = ++p->depth > MOST_DEPTH ? fail(p) : parse_and(p);
    while (take(p, "||") || take(p, "|")) {
        double first = truth_of(v), second = truth_of(parse_and(p));
        v = ct_r_logical(first == 1 || second == 1 ? 1 : first + second);
    }
    p->depth--;
    return v;
}

const char *ct_evaluate_expression(const char *text, ct_look_up look_up, void *user,
                                   double *number) {
    parser p = {text, nullptr, look_up, user};
    ct_r_value answer = parse_or(&p);
    *number = isnan(answer.number) ? truth_of(answer) : answer.number;
    if (*ct_skip_blanks(p.at))
        fail(&p);
    return p.fault;
}
