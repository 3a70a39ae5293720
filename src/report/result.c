#include "report/result.h"

#include "base/memory.h"
#include "base/text.h"
#include <errno.h>
#include <math.h>
#include <string.h>

ct_result *ct_result_new(const char *command, void (*write_text)(const ct_result *, FILE *)) {
    ct_result *result = CT_NEW(ct_result, 1);
    if (result) {
        *result = (ct_result){.root = json_object(), .write_text = write_text};
        ct_put_text(result, "command", command);
    }
    return result;
}

void ct_result_free(ct_result *result) {
    if (!result)
        return;
    json_decref(result->root);
    json_decref(result->figures);
    ct_curve_free(result->curve);
    if (result->model)
        result->free_model(result->model);
    free(result->numbers.items);
    free(result);
}

ct_json_path ct_path(const char *parent, const char *key) {
    ct_json_path path;
    ct_format(path.text, sizeof path.text, "%s.%s", parent, key);
    return path;
}

void ct_put(ct_result *result, const char *path, json_t *value) {
    json_t *parent = result->root;
    for (const char *dot; (dot = strchr(path, '.')); path = dot + 1) {
        size_t length = (size_t)(dot - path);
        if (!json_is_object(json_object_getn(parent, path, length)))
            json_object_setn_new(parent, path, length, json_object());
        parent = json_object_getn(parent, path, length);
    }
    result->incomplete |= json_object_set_new(parent, path, value) != 0;
}

void ct_put_number(ct_result *result, const char *path, double number) {
    ct_put(result, path, ct_json_number(number));
}

void ct_put_count(ct_result *result, const char *path, size_t count) {
    ct_put(result, path, json_integer((json_int_t)count));
}

void ct_put_text(ct_result *result, const char *path, const char *text) {
    ct_put(result, path, text ? ct_json_text(text) : json_null());
}

void ct_put_flag(ct_result *result, const char *path, bool flag) {
    ct_put(result, path, json_boolean(flag));
}

void ct_append(ct_result *result, const char *path, json_t *value) {
    if (!ct_get(result->root, path))
        ct_put(result, path, json_array());
    result->incomplete |= json_array_append_new(ct_get(result->root, path), value) != 0;
}

void ct_append_figure(ct_result *result, const char *name, json_t *value) {
    ct_result figures = {.root = result->figures ? result->figures : json_object()};
    ct_append(&figures, name, value);
    result->figures = figures.root;
    result->incomplete |= figures.incomplete;
}

static int dump_to_bytes(const char *more, size_t size, void *bytes) {
    ct_add_bytes(bytes, more, size);
    return 0;
}

char *ct_json_dump(const json_t *json, size_t flags) {
    ct_bytes bytes = {0};
    locale_t theirs = ct_use_plain_locale();
    bool failed = json_dump_callback(json, dump_to_bytes, &bytes, flags) != 0;
    uselocale(theirs);
    bytes.broken |= failed;
    return ct_bytes_to_text(&bytes);
}

void ct_add_note(ct_result *result, const char *format, ...) {
    char note[1024];
    va_list arguments;
    va_start(arguments, format);
    ct_vformat(note, sizeof note, format, arguments);
    va_end(arguments);
    ct_append(result, "notes", ct_json_text(note));
}

json_t *ct_json_number(double number) {
    return isfinite(number) ? json_real(number + 0.0) : json_null();
}

json_t *ct_json_with(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *ct_json_numbers(const double *numbers, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        array = ct_json_with(array, ct_json_number(numbers[i]));
    return array;
}

/* jansson fails alike on bad text and on a lack of memory, so errno, cleared before, must tell. */
static ct_status status_of(const json_t *made) {
    return errno == ENOMEM ? CT_NO_MEMORY : made ? CT_OK : CT_BAD_INPUT;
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

ct_status ct_json_parse(const char *text, json_t **json, json_error_t *fault) {
    parsing p = {text};
    locale_t theirs = ct_use_plain_locale();
    errno = 0;
    *json = json_load_callback(next_character, &p, 0, fault);
    uselocale(theirs);
    return p.lacked_memory ? CT_NO_MEMORY : status_of(*json);
}

json_t *ct_json_text(const char *text) {
    errno = 0;
    json_t *string = json_string(text);
    char *escaped = status_of(string) == CT_BAD_INPUT ? CT_NEW(char, 4 * strlen(text) + 1) : NULL,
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
        root = json_is_array(root) ? json_array_get(root, strtoul(path, NULL, 10))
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

double ct_result_number(const ct_result *result, const char *path) {
    return ct_get_number(result->root, path);
}

const double *ct_result_numbers(const ct_result *result, size_t *count) {
    *count = result->numbers.count;
    return result->numbers.items;
}

const ct_curve *ct_result_curve(const ct_result *result) {
    return result->curve;
}

char *ct_result_json(const ct_result *result) {
    /* Indented, a solution would take a line for each item. */
    bool lists_solutions =
        json_is_array(ct_get(result->root, "instances")) || ct_get(result->root, "predictions");
    return ct_json_dump(result->root, lists_solutions ? 0 : JSON_INDENT(2));
}

char *ct_result_text(const ct_result *result) {
    ct_bytes text;
    size_t index;
    FILE *file = ct_open_bytes(&text);
    if (!file)
        return NULL;
    result->write_text(result, file);
    const json_t *notes = ct_get(result->root, "notes"), *note;
    json_array_foreach(notes, index, note) {
        fprintf(file, "%sNote: %s.\n", index ? "" : "\n", json_string_value(note));
    }
    return ct_close_text(file, &text);
}
