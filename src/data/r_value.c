#include "data/r_value.h"

#include "base/memory.h"
#include <math.h>
#include <string.h>

ct_r_value ct_r_real(double number) {
    return (ct_r_value){CT_R_REAL, number};
}

ct_r_value ct_r_logical(double number) {
    return (ct_r_value){CT_R_LOGICAL, isnan(number) ? NAN : (double)(number != 0)};
}

ct_r_value ct_r_text(const char *text, size_t length) {
    ct_r_value v = {CT_R_TEXT, NAN, text, length};
    if (ct_scan_number(text, &v.number) != text + length)
        v.number = NAN;
    return v;
}

bool ct_r_is_na(ct_r_value v) {
    return v.type != CT_R_TEXT && isnan(v.number);
}

/* R writes a real with the fewest digits, up to 15, and with an exponent only if that is shorter.
 */
static ct_numeral write_real(double number) {
    ct_numeral rounded, scientific, plain;
    double read = 0;
    ct_format(rounded.text, sizeof rounded.text, "%.14e", number + 0.0);
    if (!isfinite(number) || !ct_parse_number(rounded.text, &number))
        return rounded;
    int places = 0, width;
    for (;; places++) {
        width = ct_format(scientific.text, sizeof scientific.text, "%.*e", places, number);
        if (places == 14 || (ct_parse_number(scientific.text, &read) && read == number))
            break;
    }
    places -= (int)strtol(strchr(scientific.text, 'e') + 1, nullptr, 10);
    int plain_width = ct_format(plain.text, sizeof plain.text, "%.*f", CT_MAX(places, 0), number);
    return plain_width <= width ? plain : scientific;
}

static ct_r_value as_text(ct_r_value v, ct_numeral *room) {
    if (v.type == CT_R_TEXT)
        return v;
    if (v.type == CT_R_REAL)
        *room = write_real(v.number);
    else if (v.type == CT_R_INTEGER)
        ct_format(room->text, sizeof room->text, "%.0f", v.number + 0.0);
    else
        ct_format(room->text, sizeof room->text, "%s", v.number != 0 ? "TRUE" : "FALSE");
    return ct_r_text(room->text, strlen(room->text));
}

static int folded(char c) {
    return ct_is_letter(c) ? c | 32 : (unsigned char)c;
}

/* As in an English locale: case only breaks ties, and the small letter is first. */
static double collate(ct_r_value a, ct_r_value b) {
    for (size_t i = 0; i < a.length && i < b.length; i++)
        if (folded(a.text[i]) != folded(b.text[i]))
            return folded(a.text[i]) - folded(b.text[i]);
    if (a.length != b.length)
        return (double)a.length - (double)b.length;
    return (double)memcmp(b.text, a.text, a.length);
}

double ct_r_compare(ct_r_value a, ct_r_value b) {
    if (ct_r_is_na(a) || ct_r_is_na(b))
        return NAN;
    if (a.type != CT_R_TEXT && b.type != CT_R_TEXT)
        return (a.number > b.number) - (a.number < b.number);
    ct_numeral rooms[2];
    return collate(as_text(a, &rooms[0]), as_text(b, &rooms[1]));
}

bool ct_r_in_sequence(ct_r_value item, double first, double last) {
    ct_r_value member = {first == rint(first) ? CT_R_INTEGER : CT_R_REAL,
                         first + rint(item.number - first)};
    return member.number >= fmin(first, last) && member.number <= fmax(first, last) &&
           ct_r_compare(item, member) == 0;
}

static bool is_named(const char *name, size_t length, const char *word) {
    return strlen(word) == length && strncmp(name, word, length) == 0;
}

static double same(double x) {
    return x;
}

static bool call_on_one(const char *name, size_t length, ct_r_value v, ct_r_value *answer) {
    static const struct {
        const char *name;
        double (*apply)(double);
    } functions[] = {{"as.numeric", same}, {"as.double", same}, {"abs", fabs},   {"floor", floor},
                     {"ceiling", ceil},    {"trunc", trunc},    {"round", rint}, {"sqrt", sqrt},
                     {"exp", exp},         {"log", log},        {"log2", log2},  {"log10", log10}};
    for (size_t i = 0; i < CT_COUNT_OF(functions); i++) {
        if (is_named(name, length, functions[i].name)) {
            *answer = ct_r_real(functions[i].apply(v.number));
            return true;
        }
    }
    if (is_named(name, length, "is.na"))
        *answer = ct_r_logical(ct_r_is_na(v));
    else if (is_named(name, length, "as.integer"))
        *answer = (ct_r_value){CT_R_INTEGER, trunc(v.number)};
    else
        return false;
    return true;
}

bool ct_r_call(const char *name, size_t length, const ct_r_value *arguments, size_t count,
               ct_r_value *answer) {
    bool least = is_named(name, length, "min");
    if (least || is_named(name, length, "max")) {
        *answer = arguments[0];
        for (size_t i = 1; i < count; i++) {
            double order = ct_r_compare(arguments[i], *answer);
            if (isnan(order))
                *answer = ct_r_real(NAN);
            else if (least == (order < 0))
                *answer = arguments[i];
        }
        return true;
    }
    if (count == 2 && is_named(name, length, "round")) {
        double scale = pow(10, arguments[1].number);
        *answer = ct_r_real(rint(arguments[0].number * scale) / scale);
        return true;
    }
    return count == 1 && call_on_one(name, length, arguments[0], answer);
}
