#include "commands/flag_names.h"

#include "base/options.h"
#include "base/text.h"
#include "report/result.h"
#include <string.h>

typedef struct flag {
    char name[64];
} flag;

/* Whether `text` starts with a quoted member that is an option. The quoted member and the flag
 * have the same length. */
static bool find_flag(const ct_job *job, const char *text, flag *found) {
    size_t length = strspn(text + 1, "abcdefghijklmnopqrstuvwxyz0123456789_-");
    if (text[length + 1] != '`' || length >= sizeof found->name)
        return false;
    ct_format(found->name, sizeof found->name, "%.*s", (int)length, text + 1);
    for (char *at = found->name; (at = strchr(at, '_'));)
        *at = '-';
    /* `merge` learns its family from a file. */
    for (size_t i = 0; !job->family && ct_family_at(i); i++)
        if (ct_option_find(ct_family_at(i)->options, found->name) >= 0)
            return true;
    return ct_option_find(ct_options, found->name) >= 0 ||
           ct_option_find(job->family_options, found->name) >= 0;
}

static void name_flags(const ct_job *job, char *text) {
    flag found;
    for (char *at = text; (at = strchr(at, '`')); at++)
        if (find_flag(job, at, &found)) {
            at[0] = at[1] = '-';
            for (size_t i = 0; found.name[i]; i++)
                at[2 + i] = found.name[i];
        }
}

ct_error ct_with_flag_names(const ct_job *job, const ct_error *error) {
    ct_error named = *error;
    name_flags(job, named.message);
    return named;
}

static void name_flags_in_string(const ct_job *job, ct_result *result, json_t *string) {
    if (!json_is_string(string))
        return;
    char *text = strdup(json_string_value(string));
    if (text)
        name_flags(job, text);
    result->incomplete |= json_string_set(string, text) != 0;
    free(text);
}

void ct_name_flags_in_result(const ct_job *job, ct_result *result) {
    static const char *const paths[] = {"notes", "warnings", "no_certificate", "no_stability",
                                        "verdict.obstacle"};
    for (size_t k = 0; k < CT_COUNT_OF(paths); k++) {
        json_t *found = ct_get(result->root, paths[k]);
        name_flags_in_string(job, result, found);
        for (size_t i = 0; i < json_array_size(found); i++)
            name_flags_in_string(job, result, json_array_get(found, i));
    }
}
