#include "io/arff.h"

bool ct_is_arff(const ct_input *input) {
    return ct_contains(input->stream->buffer, "@attribute");
}

/* Unquotes the token at `*at` in place. `*at` moves past the mark that ends it, or becomes NULL at
 * the end of the line. */
static ct_status take_token(ct_input *input, char **at, const char *ends, char **token) {
    char *in = ct_skip_blanks(*at), *out = *token = in;
    if (*in == '\'' || *in == '"') {
        for (char quote = *in++; *in != quote; *out++ = *in++) {
            in += *in == '\\' && in[1];
            if (!*in)
                return ct_input_fail(input, "a quote is never closed");
        }
        in += 1 + strcspn(in + 1, ends);
    } else {
        out = in += strcspn(in, ends);
        while (out > *token && ct_is_blank(out[-1]))
            out--;
    }
    *at = *in ? in + 1 : nullptr;
    *out = '\0';
    return CT_OK;
}

ct_status ct_arff_open(ct_arff *arff, ct_input *input) {
    *arff = (ct_arff){input};
    for (;;) {
        char *line, *name;
        CT_TRY(ct_input_content_line(input, "%", &line));
        if (!line)
            return ct_input_fail(input, "there is no @DATA line; is the file cut off?");
        if (ct_starts_with(line, "@data"))
            return CT_OK;
        if (!ct_starts_with(line, "@attribute"))
            continue;
        line += strlen("@attribute");
        CT_TRY(take_token(input, &line, " \t{", &name));
        CT_TRY(ct_words_add(&arff->attributes, name));
    }
}

void ct_arff_close(ct_arff *arff) {
    ct_words_free(&arff->attributes);
    free(arff->cells.items);
    *arff = (ct_arff){};
}

ct_status ct_arff_next(ct_arff *arff) {
    char *line, *cell;
    arff->cells.count = 0;
    CT_TRY(ct_input_content_line(arff->input, "%\x1a", &line));
    if (!line)
        return CT_OK;
    for (const char *ends = strchr(line, ',') ? "," : "\t"; line;) {
        CT_TRY(take_token(arff->input, &line, ends, &cell));
        CT_TRY(CT_PUSH(arff->cells, cell));
    }
    if (arff->cells.count == arff->attributes.count)
        return CT_OK;
    return ct_input_fail(arff->input, "%zu cells, where there are %zu attributes",
                         arff->cells.count, arff->attributes.count);
}

int ct_arff_find(const ct_arff *arff, const char *name) {
    for (size_t place = 0; place < arff->attributes.count; place++)
        if (ct_same_word(arff->attributes.items[place], name))
            return (int)place;
    return -1;
}
