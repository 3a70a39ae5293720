#include "report/result.h"

#include "base/memory.h"
#include "base/text.h"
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
    free(result->model_text);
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

static void add_remark(ct_result *result, const char *list, const char *format, va_list arguments) {
    char remark[1024];
    ct_vformat(remark, sizeof remark, format, arguments);
    ct_append(result, list, ct_json_text(remark));
}

void ct_add_note(ct_result *result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_remark(result, "notes", format, arguments);
    va_end(arguments);
}

void ct_add_warning(ct_result *result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_remark(result, "warnings", format, arguments);
    va_end(arguments);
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
