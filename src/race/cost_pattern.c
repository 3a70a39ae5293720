#include "race/cost_pattern.h"

#include "base/memory.h"
#include "base/text.h"
#include <math.h>
#include <string.h>

/* Writes Perl's \d and \s as POSIX has them. Returns false for Perl's lazy repeats, which would be
 * taken for greedy ones. */
static bool translate(const char *text, char *out) {
    bool in_set = false;
    for (const char *at = text; *at; at++) {
        if (at[0] == '\\' && at[1] == 'd') {
            out = stpcpy(out, in_set ? "0-9" : "[0-9]");
            at++;
        } else if (at[0] == '\\' && at[1] == 's' && in_set) {
            out = stpcpy(out, " \t");
            at++;
        } else if (at[0] == '\\' && at[1]) {
            out = mempcpy(out, at++, 2);
        } else if (!in_set && strchr("*+", at[0]) && at[1] == '?') {
            return false;
        } else {
            in_set = *at == '[' || (in_set && *at != ']');
            *out++ = *at;
        }
    }
    *out = '\0';
    return true;
}

ct_status ct_compile_cost_pattern(regex_t *pattern, const char *text, ct_error *error) {
    char *posix = CT_NEW(char, 3 * strlen(text) + 1), why[120] = "*? and +? are not supported";
    if (!posix)
        return CT_NO_MEMORY;
    int code = translate(text, posix) ? regcomp(pattern, posix, REG_EXTENDED) : -1;
    free(posix);
    if (code > 0)
        regerror(code, pattern, why, sizeof why);
    if (code)
        return ct_fail(error, code == REG_ESPACE ? CT_NO_MEMORY : CT_BAD_USAGE,
                       "`cost_pattern` is no extended regular expression: %s", why);
    return CT_OK;
}

static void read_line(ct_cost_reader *r) {
    regmatch_t found[2];
    r->line[r->length] = '\0';
    r->length = 0;
    if (regexec(r->pattern, r->line, 2, found, 0) != 0)
        return;
    bool is_number;
    if (found[1].rm_so >= 0) {
        r->line[found[1].rm_eo] = '\0';
        is_number = ct_parse_number(r->line + found[1].rm_so, &r->cost);
    } else {
        const char *rest = r->line + found[0].rm_eo;
        rest = ct_scan_number(rest + strspn(rest, " \t:="), &r->cost);
        /* Not the 1 of 1,234. */
        is_number = rest && !(*rest == ',' && ct_is_digit(rest[1])) && isfinite(r->cost);
    }
    if (!is_number)
        r->cost = NAN;
}

void ct_read_output(void *reader, const char *bytes, size_t count) {
    ct_cost_reader *r = reader;
    for (const char *at = bytes; at < bytes + count; at++)
        if (*at == '\n' || *at == '\r')
            read_line(r);
        else if (r->length + 1 < sizeof r->line)
            r->line[r->length++] = (char)(*at ? *at : ' ');
}
