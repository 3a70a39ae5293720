/* The inside of an input, and what the built-in readers use beyond the public calls. */
#ifndef CT_IO_INPUT_H
#define CT_IO_INPUT_H

#include "base/text.h"
#include "io/stream.h"
#include <certune/input.h>
#include <string.h>

constexpr int CT_MOST_NOTES = 4;

struct ct_input {
    ct_stream *stream;
    ct_error *error;
    size_t line_number; /* of the last line taken */
    size_t line_length;
    char *rest;     /* the unread part of that line, or NULL */
    char line_end;  /* '\r' in a file that has no '\n' */
    size_t checked; /* bytes of the stream known not to be binary */
    int format;
    bool packed;       /* it came out of an archive */
    bool partial;      /* a preview that stops short of the file's end */
    bool out_of_order; /* its lines are a sample, so their numbers are unknown */
    bool hashing;      /* whether to keep `hash` */
    uint64_t hash;     /* of the lines taken */
    size_t instances_read;
    size_t instances_stated; /* in the file's header, for the reader to keep */
    char *instance_name;
    double optimum; /* of that instance, if the file states it */
    const char *notes[CT_MOST_NOTES];
};

/* Takes the stream over. Close the input in any case. CT_NOT_INSTANCE for binary data. */
ct_status ct_input_start(ct_input *input, ct_stream *stream, ct_error *error);
ct_status ct_input_open(ct_input *input, const char *path, const ct_stop *stop, ct_error *error);
void ct_input_close(ct_input *input);

/* Buffers that many bytes, if there are, and checks that they are text. */
ct_status ct_input_fill(ct_input *input, size_t wanted);

/* An input over a copy of the next 64 kB or so, in whole lines, to look ahead in. */
ct_status ct_input_preview(ct_input *input, ct_input *preview);

/* Fails with "expected WHAT, found 'the word at `at`'". */
ct_status ct_input_expected(ct_input *input, const char *what, const char *at);

ct_status ct_input_check_range(ct_input *input, const char *what, double least, double most,
                               double number);

/* The number of blank-separated words; `*numeric` says whether all are numbers. */
size_t ct_count_words(const char *line, bool *numeric);

/* Reads up to 7 digits without a branch for each; returns their count, or 0 for none or more.
 * Needs 8 readable bytes, as every line of an input has. */
static inline int ct_scan_short_digits(const char *at, uint32_t *number) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    word ^= 0x3030303030303030u;
    uint64_t others = ((word + 0x7676767676767676u) | word) & 0x8080808080808080u;
    int count = others ? __builtin_ctzll(others) / 8 : 0;
    word <<= (64 - 8 * count) & 63;
    word = (word * 2561 >> 8) & 0x00ff00ff00ff00ffu;
    word = (word * 6553601 >> 16) & 0x0000ffff0000ffffu;
    *number = (uint32_t)(word * 42949672960001u >> 32);
    return count;
}

/* ct_line_count for 1 .. most, inlined for the common case. Gives the number less one. */
static inline ct_status ct_line_index(ct_input *input, char **at, const char *what, uint32_t most,
                                      uint32_t *index) {
    char *start = *at + (**at == ' ');
    int digits = ct_scan_short_digits(start, index);
    if (__builtin_expect(digits && --*index < most && (unsigned char)start[digits] <= ' ', 1)) {
        *at = start + digits;
        return CT_OK;
    }
    size_t count = 1;
    char *slow = *at;
    ct_status status = ct_line_count(input, &slow, what, 1, most, &count);
    *at = slow;
    *index = (uint32_t)(count - 1);
    return status;
}

#endif
