/* Numbers to and from text, whatever the locale of the process. */
#ifndef CT_BASE_TEXT_H
#define CT_BASE_TEXT_H

#include <certune/base.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>

/* Puts this thread in the C locale. Returns the one to give back to uselocale. */
locale_t ct_use_plain_locale(void);

/* snprintf and fprintf in the C locale. */
int ct_vformat(char *buffer, size_t size, const char *format, va_list arguments);
int ct_format(char *buffer, size_t size, const char *format, ...) CT_PRINTF(3);
void ct_print(FILE *file, const char *format, ...) CT_PRINTF(2);
/* A new string, or NULL. */
char *ct_format_new(const char *format, ...) CT_PRINTF(1);

/* Returned by value, so that it can stand in an argument list: ct_shortest(x).text */
typedef struct ct_numeral {
    char text[32];
} ct_numeral;

/* The shortest decimal that reads back as `number`. */
ct_numeral ct_shortest(double number);

double ct_twelve_digits(double number);

/* Reads a decimal number, "inf" or "nan" at `text`. Returns its end, or NULL if there is none. */
const char *ct_scan_number(const char *text, double *number);

/* Whether all of `text`, but for blanks around it, is one number. */
bool ct_parse_number(const char *text, double *number);

/* These ignore the case of ASCII letters. The C library's would follow the locale, and in Turkish
 * I is not i. */
bool ct_same_word(const char *text, const char *word);
bool ct_starts_with(const char *text, const char *word);
bool ct_contains(const char *text, const char *word);

/* The place of the word in "a|b|c", ignoring case; or -1. */
int ct_choice_index(const char *choices, const char *word, size_t length);

static inline const char *ct_plural(double count) {
    return count == 1 ? "" : "s";
}

static inline bool ct_is_digit(char c) {
    return (unsigned char)(c - '0') < 10;
}

static inline bool ct_is_letter(char c) {
    return (unsigned char)((c | 32) - 'a') < 26;
}

static inline bool ct_is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r';
}

static inline char *ct_skip_blanks(const char *text) {
    while (ct_is_blank(*text))
        text++;
    return (char *)text;
}

#endif
