#include "race/expression.h"

#include "base/text.h"
#include <math.h>
#include <string.h>

constexpr int MOST_DEPTH = 100;

/* A number, a text that may also be a number, or, with neither, NA. */
typedef struct value {
    double number;
    const char *text;
    size_t length;
} value;

typedef struct parser {
    const char *at, *fault;
    ct_look_up look_up;
    void *user;
    int depth;
} parser;

static value parse_or(parser *p);

static value number(double x) {
    return (value){x};
}

static value fail(parser *p) {
    p->fault = p->fault ? p->fault : p->at;
    p->at = "";
    return number(NAN);
}

static bool take(parser *p, const char *token) {
    p->at = ct_skip_blanks(p->at);
    bool found = strncmp(p->at, token, strlen(token)) == 0;
    p->at += found ? strlen(token) : 0;
    return found;
}

static value text_value(const char *text, size_t length) {
    value v = {NAN, text, length};
    if (text && ct_scan_number(text, &v.number) != text + length)
        v.number = ct_choice_index("FALSE|TRUE", text, length) < 0 ? NAN : (double)(length == 4);
    return v;
}

static value parse_name(parser *p) {
    size_t length = 0;
    const char *name = p->at, *given = nullptr;
    while (ct_is_letter(name[length]) || ct_is_digit(name[length]) || name[length] == '_' ||
           name[length] == '.')
        length++;
    if (!length || *ct_skip_blanks(name + length) == '(')
        return fail(p);
    bool known = p->look_up(p->user, name, length, &given);
    if (!known && ct_choice_index("TRUE|FALSE|NA", name, length) < 0)
        return fail(p);
    p->at += length;
    return known ? text_value(given, given ? strlen(given) : 0)
                 : number(text_value(name, length).number);
}

static value parse_atom(parser *p) {
    value v = {NAN};
    if (++p->depth > MOST_DEPTH) {
        v = fail(p);
    } else if (take(p, "(")) {
        v = parse_or(p);
        v = take(p, ")") ? v : fail(p);
    } else if (take(p, "-")) {
        v = number(-parse_atom(p).number);
    } else if (*p->at == '"' || *p->at == '\'') {
        const char *end = strchr(p->at + 1, *p->at);
        v = end ? text_value(p->at + 1, (size_t)(end - p->at - 1)) : fail(p);
        p->at = end ? end + 1 : p->at;
    } else if (ct_is_digit(*p->at) || (*p->at == '.' && ct_is_digit(p->at[1]))) {
        p->at = ct_scan_number(p->at, &v.number);
        p->at += *p->at == 'L';
    } else {
        v = parse_name(p);
    }
    p->depth--;
    return v;
}

static double equal(value a, value b) {
    if (!isnan(a.number) && !isnan(b.number))
        return a.number == b.number;
    if ((!a.text && isnan(a.number)) || (!b.text && isnan(b.number)))
        return NAN;
    return a.text && b.text && a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

static value parse_membership(parser *p) {
    value item = parse_atom(p);
    if (!take(p, "%in%"))
        return item;
    bool found = false;
    if (!take(p, "c") || !take(p, "("))
        return fail(p);
    do
        found |= equal(item, parse_or(p)) == 1;
    while (take(p, ","));
    return take(p, ")") ? number(found) : fail(p);
}

static value parse_product(parser *p) {
    value v = parse_membership(p);
    for (bool times; (times = take(p, "*")) || take(p, "/");) {
        double other = parse_membership(p).number;
        v = number(times ? v.number * other : v.number / other);
    }
    return v;
}

static value parse_sum(parser *p) {
    value v = parse_product(p);
    for (bool plus; (plus = take(p, "+")) || take(p, "-");)
        v = number(v.number + (plus ? 1 : -1) * parse_product(p).number);
    return v;
}

static value parse_comparison(parser *p) {
    static const char *const signs[] = {"==", "!=", "<=", ">=", "<", ">"};
    bool negated = false;
    while (take(p, "!"))
        negated = !negated;
    value v = parse_sum(p);
    for (int k = 0; k < 6; k++) {
        if (!take(p, signs[k]))
            continue;
        value other = parse_sum(p);
        double lead = v.number - other.number, same = equal(v, other);
        double answers[] = {same, 1 - same, lead <= 0, lead >= 0, lead < 0, lead > 0};
        v = number(k >= 2 && isnan(lead) ? NAN : answers[k]);
        break;
    }
    return negated ? number(isnan(v.number) ? NAN : (double)(v.number == 0)) : v;
}

/* As in R, NA & FALSE is FALSE, and NA | TRUE is TRUE. */
static value parse_and(parser *p) {
    value v = parse_comparison(p);
    while (take(p, "&&") || take(p, "&")) {
        double other = parse_comparison(p).number;
        v = number(v.number == 0 || other == 0 ? 0 : isnan(v.number + other) ? NAN : 1);
    }
    return v;
}

static value parse_or(parser *p) {
    value v = ++p->depth > MOST_DEPTH ? fail(p) : parse_and(p);
    while (take(p, "||") || take(p, "|")) {
        double other = parse_and(p).number;
        v = number(fabs(v.number) > 0 || fabs(other) > 0 ? 1 : v.number + other);
    }
    p->depth--;
    return v;
}

const char *ct_evaluate_condition(const char *text, ct_look_up look_up, void *user, double *truth) {
    parser p = {text, nullptr, look_up, user};
    double answer = parse_or(&p).number;
    *truth = isnan(answer) ? NAN : (double)(answer != 0);
    return p.fault ? p.fault : *ct_skip_blanks(p.at) ? p.at : nullptr;
}
