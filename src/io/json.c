#include "io/json.h"

#include "base/bytes.h"
#include "base/text.h"
#include <errno.h>
#include <math.h>
#include <string.h>

json_t *ct_json_number(double number) {
    return isfinite(number) ? json_real(number + 0.0) : json_null();
}

json_t *ct_json_with(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return nullptr;
}

json_t *ct_json_numbers(const double *numbers, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        array = ct_json_with(array, ct_json_number(numbers[i]));
    return array;
}

/* jansson fails alike on bad text and on a lack of memory, so errno, cleared before, must tell. */
static ct_status status_of(const json_t *made) {
    if (errno == ENOMEM)
        return CT_NO_MEMORY;
    return made ? CT_OK : CT_BAD_INPUT;
}

ct_status ct_check_utf8(const char *text) {
    errno = 0;
    json_t *string = json_string(text);
    ct_status status = status_of(string);
    json_decref(string);
    return status;
}

typedef struct parsing {
    const char *rest;
    bool lacked_memory;
} parsing;

/* The parser drops a character that it has no memory for, and its next number clears errno. So it
 * gets one at a time, and none after that. */
static size_t next_character(void *into, size_t room, void *user) {
    parsing *p = user;
    if ((p->lacked_memory |= errno == ENOMEM) || !room || !*p->rest)
        return 0;
    *(char *)into = *p->rest++;
    return 1;
}

static ct_status parse(const char *text, json_t **json, json_error_t *fault) {
    parsing p = {text};
    locale_t theirs = ct_use_plain_locale();
    errno = 0;
    *json = json_load_callback(next_character, &p, 0, fault);
    uselocale(theirs);
    return p.lacked_memory ? CT_NO_MEMORY : status_of(*json);
}

/* At least the length of the longest string, with its quotes. */
static size_t longest_string(const char *text) {
    size_t longest = 0;
    for (const char *start = text; (start = strchr(start, '"'));) {
        const char *at = start + 1;
        while (*at && *at != '"')
            at += 1 + (*at == '\\' && at[1]);
        longest = CT_MAX(longest, (size_t)(at - start) + 1);
        start = at + (*at != '\0');
    }
    return longest;
}

/* If the character dropped is a closing quote, the parser overruns its buffer. That doubles as it
 * fills, so a first string, whose end is far from a power of two, makes it large enough for all. */
ct_status ct_json_parse(const char *text, json_t **json, json_error_t *fault) {
    size_t padding = 24, length = strlen(text);
    for (size_t longest = longest_string(text); padding < longest;)
        padding *= 2;
    char *padded = CT_NEW(char, padding + length + sizeof "[\"\",]");
    *json = nullptr;
    if (!padded)
        return CT_NO_MEMORY;
    char *end = (char *)memset(stpcpy(padded, "[\""), ' ', padding) + padding;
    stpcpy(stpcpy(stpcpy(end, "\","), text), "]");
    json_t *pair;
    ct_status status = parse(padded, &pair, fault);
    free(padded);
    json_t *value = json_array_size(pair) == 2 ? json_array_get(pair, 1) : nullptr;
    if (status == CT_OK && (json_is_object(value) || json_is_array(value)))
        *json = json_incref(value);
    json_decref(pair);
    /* The fault in a bad text is worded for the text itself. */
    return *json || status == CT_NO_MEMORY ? status : parse(text, json, fault);
}

json_t *ct_json_text(const char *text) {
    errno = 0;
    json_t *string = json_string(text);
    char *escaped =
             status_of(string) == CT_BAD_INPUT ? CT_NEW(char, 4 * strlen(text) + 1) : nullptr,
         *out = escaped;
    if (!escaped)
        return string;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        out += ct_format(out, 5, *at < 128 ? "%c" : "\\x%02x", *at);
    *out = '\0';
    string = json_string(escaped);
    free(escaped);
    return string;
}

json_t *ct_get(const json_t *root, const char *path) {
    while (root && *path) {
        size_t length = strcspn(path, ".");
        root = json_is_array(root) ? json_array_get(root, strtoul(path, nullptr, 10))
                                   : json_object_getn(root, path, length);
        path += length + (path[length] == '.');
    }
    return (json_t *)root;
}

double ct_get_number(const json_t *root, const char *path) {
    const json_t *member = ct_get(root, path);
    if (json_is_boolean(member))
        return json_is_true(member);
    return json_is_number(member) ? json_number_value(member) : NAN;
}

const char *ct_get_text(const json_t *root, const char *path) {
    const char *text = json_string_value(ct_get(root, path));
    return text ? text : "";
}

bool ct_get_flag(const json_t *root, const char *path) {
    return json_is_true(ct_get(root, path));
}

static int dump_to_bytes(const char *more, size_t size, void *bytes) {
    ct_add_bytes(bytes, more, size);
    return 0;
}

char *ct_json_dump(const json_t *json, size_t flags) {
    ct_bytes bytes = {};
    locale_t theirs = ct_use_plain_locale();
    bool failed = json_dump_callback(json, dump_to_bytes, &bytes, flags) != 0;
    uselocale(theirs);
    bytes.broken |= failed;
    return ct_bytes_to_text(&bytes);
}
