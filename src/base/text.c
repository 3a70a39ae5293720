#include "base/text.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static locale_t plain_locale;

static void make_plain_locale(void) {
    plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

static locale_t the_plain_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_plain_locale);
    return plain_locale;
}

locale_t ct_use_plain_locale(void) {
    return uselocale(the_plain_locale());
}

int ct_vformat(char *buffer, size_t size, const char *format, va_list arguments) {
    locale_t theirs = ct_use_plain_locale();
    int length = vsnprintf(buffer, size, format, arguments);
    uselocale(theirs);
    return length;
}

int ct_format(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = ct_vformat(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}

void ct_print(FILE *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    locale_t theirs = ct_use_plain_locale();
    vfprintf(file, format, arguments);
    uselocale(theirs);
    va_end(arguments);
}

char *ct_format_new(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    locale_t theirs = ct_use_plain_locale();
    char *text;
    int length = vasprintf(&text, format, arguments);
    uselocale(theirs);
    va_end(arguments);
    return length < 0 ? nullptr : text;
}

ct_status ct_fail(ct_error *error, ct_status status, const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        ct_vformat(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
        error->status = status;
    }
    return status;
}

ct_numeral ct_shortest(double number) {
    ct_numeral numeral;
    for (int digits = 15; digits <= 17; digits++) {
        double back;
        ct_format(numeral.text, sizeof numeral.text, "%.*g", digits, number);
        if (ct_scan_number(numeral.text, &back) && back == number)
            break;
    }
    return numeral;
}

double ct_twelve_digits(double number) {
    char text[40];
    ct_format(text, sizeof text, "%.12g", number);
    ct_scan_number(text, &number);
    return number;
}

static const char *scan_any_number(const char *text, double *number) {
    char *end;
    locale_t theirs = ct_use_plain_locale();
    *number = strtod(text, &end);
    uselocale(theirs);
    return end == text ? nullptr : end;
}

const char *ct_scan_number(const char *text, double *number) {
    static const double tens[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                  1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};
    const char *at = text + (*text == '-' || *text == '+'), *first = at;
    uint64_t digits = 0;
    while (ct_is_digit(*at))
        digits = digits * 10 + (uint64_t)(*at++ - '0');
    ptrdiff_t count = at - first, decimals = 0;
    if (*at == '.') {
        const char *point = ++at;
        while (ct_is_digit(*at))
            digits = digits * 10 + (uint64_t)(*at++ - '0');
        decimals = at - point;
    }
    count += decimals;
    if (count == 0)
        return (*at | 32) == 'i' || (*at | 32) == 'n' ? scan_any_number(text, number) : nullptr;
    if (count > 19 || digits >> 53 || (*at | 32) == 'e')
        return scan_any_number(text, number);
    /* Both operands are exact, so the quotient is correctly rounded. */
    double size = (double)(int64_t)digits / tens[decimals];
    *number = *text == '-' ? -size : size;
    return at;
}

bool ct_parse_number(const char *text, double *number) {
    const char *end = ct_scan_number(ct_skip_blanks(text), number);
    return end && !*ct_skip_blanks(end);
}

static bool same_letters(const char *a, const char *b, size_t length) {
    return strncasecmp_l(a, b, length, the_plain_locale()) == 0;
}

bool ct_same_word(const char *text, const char *word) {
    return same_letters(text, word, strlen(word) + 1);
}

bool ct_starts_with(const char *text, const char *word) {
    return same_letters(text, word, strlen(word));
}

bool ct_contains(const char *text, const char *word) {
    locale_t theirs = ct_use_plain_locale();
    bool found = strcasestr(text, word);
    uselocale(theirs);
    return found;
}

int ct_choice_index(const char *choices, const char *word, size_t length) {
    for (int index = 0; choices && *choices; index++) {
        size_t span = strcspn(choices, "|");
        if (span == length && same_letters(choices, word, length))
            return index;
        choices += span + (choices[span] == '|');
    }
    return -1;
}
