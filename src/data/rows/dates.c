/* Dates, with or without a time of day. */
#include "data/rows/forms.h"
#include <time.h>

/* Takes one of the characters `before`, if any are given, and then that many digits. */
static bool take_field(const char **at, const char *before, size_t digits, int *field) {
    const char *start = *at + (*before != '\0');
    if ((*before && (!**at || !strchr(before, **at))) || strspn(start, "0123456789") < digits)
        return false;
    *field = 0;
    for (*at = start; *at < start + digits; ++*at)
        *field = 10 * *field + (**at - '0');
    return true;
}

static bool parse_iso(const char *cell, double *seconds) {
    struct tm date = {};
    if (!take_field(&cell, "", 4, &date.tm_year) || !take_field(&cell, "-", 2, &date.tm_mon) ||
        !take_field(&cell, "-", 2, &date.tm_mday) || date.tm_mon < 1 || date.tm_mon > 12 ||
        date.tm_mday < 1 || date.tm_mday > 31)
        return false;
    double fraction = 0;
    int zone_hours = 0, zone_minutes = 0, zone_sign = 0;
    if (take_field(&cell, "T ", 2, &date.tm_hour)) {
        if (!take_field(&cell, ":", 2, &date.tm_min))
            return false;
        if (take_field(&cell, ":", 2, &date.tm_sec) && *cell == '.' && ct_is_digit(cell[1]))
            cell = ct_scan_number(cell, &fraction);
        zone_sign = *cell == '-' ? -1 : 1;
        if (*cell == 'Z')
            cell++;
        else if (take_field(&cell, "+-", 2, &zone_hours))
            take_field(&cell, *cell == ':' ? ":" : "", 2, &zone_minutes);
    }
    date.tm_year -= 1900;
    date.tm_mon--;
    date.tm_min -= zone_sign * (60 * zone_hours + zone_minutes);
    *seconds = (double)timegm(&date) + fraction;
    return !*cell && fraction < 1;
}

typedef struct date_part {
    int value;
    size_t digits; /* 0 for a month's name */
} date_part;

static bool take_part(const char **at, date_part *part) {
    static const char months[] =
        "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|january|february|march|"
        "april|may|june|july|august|september|october|november|december";
    *part = (date_part){0, strspn(*at, "0123456789")};
    if (part->digits)
        return part->digits <= 4 && take_field(at, "", part->digits, &part->value);
    const char *start = *at;
    while (ct_is_letter(**at))
        ++*at;
    part->value = ct_choice_index(months, start, (size_t)(*at - start)) % 12 + 1;
    return part->value > 0;
}

/* Writes a time such as " 2:30 PM" in the ISO way. */
static bool respell_time(const char *at, char *text, size_t room) {
    date_part hour;
    at += strspn(at, " ,T");
    *text = '\0';
    if (!*at)
        return true;
    if (!take_part(&at, &hour) || *at != ':' || strlen(at) + 6 > room)
        return false;
    size_t length = strspn(at, "0123456789:.");
    const char *rest = ct_skip_blanks(at + length);
    int half = ct_choice_index("am|pm", rest, strlen(rest));
    ct_format(text, room, "T%02d%.*s%s", half < 0 ? hour.value : hour.value % 12 + 12 * half,
              (int)length, at, half < 0 ? rest : "");
    return true;
}

bool ct_parse_date(const char *cell, ct_cell_form form, double *seconds) {
    if (form == CT_FORM_DATE && parse_iso(cell, seconds))
        return true;
    date_part parts[3];
    const char *at = cell;
    bool slashes = strchr(cell, '/');
    for (int k = 0; k < 3; k++) {
        size_t between = strspn(at, "-/., ");
        if (k ? between < 1 || between > 2 : between > 0)
            return false;
        at += between;
        if (!take_part(&at, &parts[k]))
            return false;
    }
    bool year_first = parts[0].digits == 4, named = !parts[0].digits || !parts[1].digits;
    bool month_first = !parts[0].digits || form == CT_FORM_MONTH_FIRST;
    date_part year = parts[year_first ? 0 : 2], month = parts[!month_first],
              day = parts[year_first ? 2 : month_first];
    if (year.digits == 2 && (slashes || named))
        year = (date_part){year.value + (year.value < 69 ? 2000 : 1900), 4};
    if ((year_first || named) != (form == CT_FORM_DATE) || year.digits != 4 || !day.digits)
        return false;
    char iso[64];
    int length = ct_format(iso, sizeof iso, "%04d-%02d-%02d", year.value, month.value, day.value);
    return respell_time(at, iso + length, sizeof iso - (size_t)length) && parse_iso(iso, seconds);
}
