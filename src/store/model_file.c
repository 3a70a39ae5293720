#include "store/model_file.h"

#include "base/memory.h"
#include "io/input.h"

/* Other programs write 1e20 in full, which jansson refuses as an integer. Returns a copy in which
 * such numbers have a decimal point, or NULL. */
static char *with_long_integers_as_reals(const char *text) {
    constexpr size_t LONG = 19;
    char *copy = CT_NEW(char, strlen(text) + strlen(text) / LONG * 2 + 1), *out = copy;
    for (bool quoted = false; copy && *text;) {
        size_t length = quoted ? 0 : strspn(text, "0123456789+-.eE");
        bool too_long = length >= LONG && strspn(text, "0123456789-") == length;
        quoted ^= *text == '"';
        if (!length)
            length = *text == '\\' && text[1] ? 2 : 1;
        out = mempcpy(out, text, length);
        text += length;
        if (too_long)
            out = stpcpy(out, ".0");
    }
    if (copy)
        *out = '\0';
    return copy;
}

ct_status ct_model_file_parse(const char *text, const char *name, json_t **root, ct_error *error) {
    json_error_t fault;
    ct_status status = ct_json_parse(text, root, &fault);
    if (status == CT_BAD_INPUT && json_error_code(&fault) == json_error_numeric_overflow) {
        char *mended = with_long_integers_as_reals(text);
        status = mended ? ct_json_parse(mended, root, &fault) : CT_NO_MEMORY;
        free(mended);
    }
    if (status != CT_BAD_INPUT)
        return status;
    return ct_fail(error, status, "%s:%d: not a certune model, or a damaged one: %s", name,
                   fault.line, fault.text);
}

ct_status ct_model_file_read(const char *path, const ct_stop *stop, json_t **root,
                             ct_error *error) {
    ct_input input;
    *root = nullptr;
    ct_status status = ct_input_open(&input, path, stop, error);
    /* Data that is named first by mistake may be large, and its start is enough to refuse it. */
    const char *start = status == CT_OK ? input.stream->buffer + input.stream->begin : "";
    if (start[strspn(start, " \t\r\n")] == '{')
        status = ct_input_fill(&input, SIZE_MAX);
    if (status == CT_OK)
        status = ct_model_file_parse(input.stream->buffer + input.stream->begin,
                                     ct_input_path(&input), root, error);
    ct_input_close(&input);
    return status;
}
