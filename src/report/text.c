#include "report/text.h"

#include <math.h>
#include <string.h>

ct_numeral ct_digits(double number, int digits) {
    ct_numeral numeral = {"∞"};
    bool long_whole = fabs(number) >= pow(10, digits) - 0.5 && fabs(number) < 1e15;
    if (isfinite(number))
        ct_format(numeral.text, sizeof numeral.text, long_whole ? "%.*f" : "%.*g",
                  long_whole ? 0 : digits, number + 0.0);
    return numeral;
}

ct_numeral ct_bound_digits(double bound, int digits, int direction) {
    ct_numeral numeral = ct_digits(bound, digits);
    double shown;
    if (ct_parse_number(numeral.text, &shown) && direction * (shown - bound) < 0) {
        double unit = pow(10, floor(log10(fabs(bound))) + 1 - digits);
        numeral =
            ct_digits(shown + direction * (fabs(bound) < 1e15 ? fmin(unit, 1) : unit), digits);
    }
    return numeral;
}

ct_phrase ct_choice_text(const json_t *choice) {
    ct_phrase phrase;
    ct_format(phrase.text, sizeof phrase.text, "θ = %s",
              ct_shortest(ct_get_number(choice, "theta")).text);
    const char *name;
    const json_t *value;
    json_object_foreach(ct_get(choice, "options"), name, value) {
        size_t length = strlen(phrase.text);
        ct_format(phrase.text + length, sizeof phrase.text - length, ", %s = %s", name,
                  ct_shortest(json_number_value(value)).text);
    }
    return phrase;
}

void ct_write_paragraph(FILE *file, const char *format, ...) {
    enum { WIDTH = 88 };
    char text[6144];
    va_list arguments;
    va_start(arguments, format);
    ct_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    size_t column = 0;
    for (const char *word = text; *word; word += *word == ' ') {
        size_t length = strcspn(word, " ");
        if (column && column + length >= WIDTH) {
            fputc('\n', file);
            column = 0;
        }
        fprintf(file, "%s%.*s", column ? " " : "  ", (int)length, word);
        column += length + (column ? 1 : 2);
        word += length;
    }
    fputc('\n', file);
}

void ct_write_gain_estimate(FILE *file, const json_t *root, const char *subject) {
    const json_t *estimate = ct_get(root, "estimate");
    double gain = ct_get_number(estimate, "gain"),
           relative = ct_get_number(estimate, "relative_gain");
    if (isnan(ct_get_number(estimate, "standard_error"))) {
        ct_write_paragraph(file, "There are too few instances to estimate the gain on new ones.");
        return;
    }
    char percent[40] = "";
    if (isfinite(relative))
        ct_format(percent, sizeof percent, " (%+.3g%%)", 100 * relative);
    ct_write_paragraph(file,
                       "On new instances, %s should improve the mean %s on the default by %s%s, "
                       "with a standard error of %s. On instances that played no part in choosing "
                       "it, it won %.0f, tied %.0f and lost %.0f.",
                       subject, ct_get_text(estimate, "score"), ct_digits(gain, 4).text, percent,
                       ct_digits(ct_get_number(estimate, "standard_error"), 2).text,
                       ct_get_number(estimate, "wins"), ct_get_number(estimate, "ties"),
                       ct_get_number(estimate, "losses"));
    double needed = ct_get_number(estimate, "instances_to_prove");
    if (isfinite(needed))
        ct_write_paragraph(file,
                           "The guarantee for every choice at once would need about %s instances "
                           "to show that gain.",
                           ct_digits(needed, 2).text);
}
