#include "io/input.h"

#include "base/memory.h"
#include "base/random.h"
#include "io/unpacker.h"
#include <certune/family.h>
#include <math.h>

constexpr int MOST_LINE_BYTES = 256 << 20;
constexpr int MOST_QUOTED_BYTES = 40;

static ct_status refuse_binary(ct_input *input) {
    ct_stream *stream = input->stream;
    size_t fresh = (size_t)(stream->total - input->checked);
    input->checked = stream->total;
    if (!memchr(stream->buffer + stream->end - fresh, '\0', fresh))
        return CT_OK;
    bool utf16 = !memcmp(stream->buffer, "\xff\xfe", 2) || !memcmp(stream->buffer, "\xfe\xff", 2);
    if (utf16)
        return ct_input_refuse(input, CT_BAD_INPUT, "this is UTF-16 text; save it as UTF-8");
    /* Zeros after a good start are what a crash or a failed download leaves. */
    bool starts_as_text = input->line_number > 0 || strlen(stream->buffer) > 16;
    return ct_input_refuse(input, starts_as_text ? CT_BAD_INPUT : CT_NOT_INSTANCE,
                           "holds zero bytes, so it is damaged or not text");
}

ct_status ct_input_fill(ct_input *input, size_t wanted) {
    CT_TRY(ct_stream_fill(input->stream, wanted, input->error));
    return refuse_binary(input);
}

ct_status ct_input_start(ct_input *input, ct_stream *stream, ct_error *error) {
    *input = (ct_input){.stream = stream, .error = error, .line_end = '\n', .format = -1};
    if (!stream)
        return CT_NO_MEMORY;
    CT_TRY(ct_input_fill(input, CT_STREAM_CHUNK));
    if (memcmp(stream->buffer, "\xef\xbb\xbf", 3) == 0)
        stream->begin = 3;
    size_t break_at = strcspn(stream->buffer, "\r\n");
    if (stream->buffer[break_at] == '\r' && !memchr(stream->buffer, '\n', stream->end - 1))
        input->line_end = break_at + 2 == stream->end && stream->buffer[break_at + 1] ? '\n' : '\r';
    return CT_OK;
}

ct_status ct_input_open(ct_input *input, const char *path, const ct_stop *stop, ct_error *error) {
    ct_stream *stream;
    *input = (ct_input){};
    CT_TRY(ct_open_text(path, stop, &stream, error));
    ct_status status = ct_input_start(input, stream, error);
    return status == CT_NOT_INSTANCE ? CT_BAD_INPUT : status;
}

void ct_input_close(ct_input *input) {
    ct_stream_close(input->stream);
    free(input->instance_name);
    *input = (ct_input){};
}

ct_status ct_input_preview(ct_input *input, ct_input *preview) {
    ct_stream *stream = input->stream;
    *preview = (ct_input){};
    if (!input->rest)
        CT_TRY(ct_input_fill(input, CT_STREAM_CHUNK));
    const char *start = stream->buffer + stream->begin;
    size_t size = CT_MIN(ct_stream_buffered(stream), CT_STREAM_CHUNK);
    bool partial = !stream->finished || size < ct_stream_buffered(stream);
    const char *last_break = partial ? memrchr(start, input->line_end, size) : nullptr;
    size = last_break ? (size_t)(last_break + 1 - start) : size;
    *preview = (ct_input){.stream = ct_stream_of_memory(stream->path, start, size),
                          .error = input->error,
                          .line_number = input->line_number,
                          .line_end = input->line_end,
                          .checked = size,
                          .partial = partial};
    return preview->stream ? CT_OK : CT_NO_MEMORY;
}

const char *ct_input_path(const ct_input *input) {
    return input->stream->path;
}

int ct_input_format(const ct_input *input) {
    return input->format;
}

/* Buffers a whole line. Gives its end: a line break, or the end of the text. */
static ct_status find_line_end(ct_input *input, char **end) {
    ct_stream *stream = input->stream;
    for (size_t searched = 0;;) {
        size_t buffered = ct_stream_buffered(stream);
        *end =
            memchr(stream->buffer + stream->begin + searched, input->line_end, buffered - searched);
        if (*end)
            return CT_OK;
        *end = stream->buffer + stream->end;
        if (stream->finished)
            return CT_OK;
        if (buffered >= MOST_LINE_BYTES) {
            input->line_number++;
            return ct_input_fail(input, "a line longer than the limit of 256 MiB");
        }
        searched = buffered;
        CT_TRY(ct_input_fill(input, buffered + 1));
    }
}

ct_status ct_input_line(ct_input *input, char **line) {
    *line = input->rest;
    input->rest = nullptr;
    if (*line && *ct_skip_blanks(*line))
        return CT_OK;
    ct_stream *stream = input->stream;
    char *end;
    *line = nullptr;
    CT_TRY(find_line_end(input, &end));
    if (!ct_stream_buffered(stream))
        return CT_OK;
    *line = stream->buffer + stream->begin;
    stream->begin = CT_MIN((size_t)(end - stream->buffer) + 1, stream->end);
    while (end > *line && (end[-1] == '\r' || end[-1] == '\n'))
        end--;
    *end = '\0';
    input->line_number++;
    input->line_length = (size_t)(end - *line);
    if (input->hashing && input->line_length)
        input->hash = ct_hash(*line, input->line_length, input->hash);
    return CT_OK;
}

ct_status ct_input_content_line(ct_input *input, const char *comments, char **line) {
    for (;;) {
        CT_TRY(ct_input_line(input, line));
        if (!*line)
            return CT_OK;
        *line = ct_skip_blanks(*line);
        const char *mark = comments;
        while (*mark && *mark != **line)
            mark++;
        if (**line && !*mark)
            return CT_OK;
    }
}

ct_status ct_input_more(ct_input *input, bool *more) {
    *more = input->rest && *ct_skip_blanks(input->rest);
    if (*more)
        return CT_OK;
    /* Blank lines are dropped, but the first full one stays whole, for a preview. */
    ct_stream *stream = input->stream;
    input->rest = nullptr;
    for (char *end;;) {
        CT_TRY(find_line_end(input, &end));
        const char *at = stream->buffer + stream->begin;
        while (at < end && (ct_is_blank(*at) || *at == '\n' || *at == '\x1a'))
            at++;
        *more = at < end;
        if (*more || !ct_stream_buffered(stream))
            return CT_OK;
        stream->begin = CT_MIN((size_t)(end - stream->buffer) + 1, stream->end);
        input->line_number++;
    }
}

static ct_status record(ct_input *input, ct_status status, size_t line, const char *format,
                        va_list arguments) {
    char cause[600];
    ct_vformat(cause, sizeof cause, format, arguments);
    if (line)
        return ct_fail(input->error, status, "%s:%zu: %s", input->stream->path, line, cause);
    return ct_fail(input->error, status, "%s: %s%s", input->stream->path, cause,
                   input->out_of_order ? " (run without `budget` to get the line)" : "");
}

ct_status ct_input_fail(ct_input *input, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)record(input, CT_BAD_INPUT, input->out_of_order ? 0 : input->line_number, format,
                 arguments);
    va_end(arguments);
    return CT_BAD_INPUT;
}

void ct_input_state_optimum(ct_input *input, double optimum) {
    input->optimum = optimum;
}

ct_status ct_input_refuse(ct_input *input, ct_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)record(input, status, 0, format, arguments);
    va_end(arguments);
    return status;
}

ct_status ct_input_expected(ct_input *input, const char *what, const char *at) {
    at = ct_skip_blanks(at);
    if (!*at)
        return ct_input_fail(input, "expected %s, but the line ends", what);
    size_t length = strcspn(at, " \t");
    return ct_input_fail(input, "expected %s, found '%.*s'", what,
                         (int)CT_MIN(length, MOST_QUOTED_BYTES), at);
}

ct_status ct_input_check_range(ct_input *input, const char *what, double least, double most,
                               double number) {
    if (isfinite(number) && number >= least && number <= most)
        return CT_OK;
    if (!isfinite(number) || (least == 0 && number < 0))
        return ct_input_fail(input, "%s must be %s, not %s", what,
                             least == 0 ? "finite and not negative" : "finite",
                             ct_shortest(number).text);
    return ct_input_fail(input, "%s must be from %s to %s, not %s", what, ct_shortest(least).text,
                         ct_shortest(most).text, ct_shortest(number).text);
}

ct_status ct_line_number(ct_input *input, char **at, const char *what, double least, double most,
                         double *number) {
    const char *end = ct_scan_number(ct_skip_blanks(*at), number);
    if (!end || (*end && !ct_is_blank(*end)))
        return ct_input_expected(input, what, *at);
    *at = (char *)end;
    return ct_input_check_range(input, what, least, most, *number);
}

static ct_status whole_number(ct_input *input, const char *what, double number, size_t *count) {
    *count = (size_t)number;
    if (number == floor(number))
        return CT_OK;
    return ct_input_fail(input, "%s must be a whole number, not %s", what,
                         ct_shortest(number).text);
}

ct_status ct_line_count(ct_input *input, char **at, const char *what, size_t least, size_t most,
                        size_t *count) {
    double number = 0;
    CT_TRY(ct_line_number(input, at, what, (double)least, fmin((double)most, 0x1p53), &number));
    return whole_number(input, what, number, count);
}

ct_status ct_line_finish(ct_input *input, const char *at) {
    return *ct_skip_blanks(at) ? ct_input_expected(input, "the end of the line", at) : CT_OK;
}

ct_status ct_input_number(ct_input *input, const char *what, double least, double most,
                          double *number) {
    char *at;
    CT_TRY(ct_input_content_line(input, "", &at));
    if (!at)
        return ct_input_fail(input, "expected %s, but the file ends; is it cut off?", what);
    CT_TRY(ct_line_number(input, &at, what, least, most, number));
    input->rest = at;
    return CT_OK;
}

ct_status ct_input_count(ct_input *input, const char *what, size_t least, size_t most,
                         size_t *count) {
    double number = 0;
    CT_TRY(ct_input_number(input, what, (double)least, fmin((double)most, 0x1p53), &number));
    return whole_number(input, what, number, count);
}

size_t ct_count_words(const char *line, bool *numeric) {
    size_t count = 0;
    *numeric = true;
    for (line = ct_skip_blanks(line); *line; line = ct_skip_blanks(line), count++) {
        double number;
        const char *number_end = *numeric ? ct_scan_number(line, &number) : nullptr;
        while (*line && !ct_is_blank(*line))
            line++;
        *numeric = number_end == line;
    }
    return count;
}

void ct_input_note(ct_input *input, const char *note) {
    for (int i = 0; i < CT_MOST_NOTES; i++) {
        if (!input->notes[i] || input->notes[i] == note) {
            input->notes[i] = note;
            return;
        }
    }
}

ct_status ct_input_name_instance(ct_input *input, const char *name) {
    free(input->instance_name);
    input->instance_name = strdup(name);
    return input->instance_name ? CT_OK : CT_NO_MEMORY;
}
