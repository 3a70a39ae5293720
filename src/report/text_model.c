#include "report/text_model.h"

#include <math.h>
#include <string.h>

constexpr size_t SHOWN_COEFFICIENTS = 8;
constexpr size_t MOST_SHOWN_CLASSES = 12;
constexpr size_t MOST_SHOWN_COLUMNS = 12;
constexpr int NAME_WIDTH = 28;
constexpr int CELL_WIDTH = 10;

/* Cut to that many characters, and with nothing that a terminal would obey. `width` gets its
 * length. */
static ct_phrase shown(const json_t *value, int most, int *width) {
    ct_numeral number = ct_shortest(json_number_value(value));
    const char *text = json_is_string(value) ? json_string_value(value) : number.text;
    ct_phrase phrase = {};
    *width = 0;
    for (size_t at = 0; text[at] && at + 1 < sizeof phrase.text; at++) {
        bool starts = (text[at] & 0xc0) != 0x80;
        if (starts && *width == most)
            break;
        *width += starts;
        phrase.text[at] = (unsigned char)text[at] < ' ' ? ' ' : text[at];
    }
    return phrase;
}

static void write_name(FILE *file, const json_t *name, int room) {
    int width;
    ct_phrase phrase = shown(name, room, &width);
    fprintf(file, "  %s%*s", phrase.text, room - width, "");
}

static void write_class_row(FILE *file, const json_t *classes, int indent) {
    fprintf(file, "  %*s", indent, "");
    for (size_t k = 0; k < json_array_size(classes); k++) {
        int width;
        ct_phrase phrase = shown(json_array_get(classes, k), CELL_WIDTH - 1, &width);
        fprintf(file, "%*s%s", CELL_WIDTH - width, "", phrase.text);
    }
    fputc('\n', file);
}

static int widen(int room, const json_t *name) {
    int width;
    shown(name, NAME_WIDTH, &width);
    return CT_MAX(room, width);
}

static const char *proof_words(const json_t *root) {
    const char *key = ct_get(root, "classes") ? "error" : "loss";
    if (ct_get_flag(root, "certificate.beats_baseline"))
        return "proved better";
    return ct_get_number(ct_get(root, "test"), key) < ct_get_number(ct_get(root, "baseline"), key)
               ? "probably better, but that is not proved"
               : "no better on these rows";
}

ct_phrase ct_fit_headline(const json_t *root) {
    ct_phrase line, rows;
    const json_t *test = ct_get(root, "test"), *baseline = ct_get(root, "baseline");
    bool held_out = strcmp(ct_get_text(test, "source"), "test") != 0;
    if (!(ct_get_number(test, "rows") > 0))
        return (ct_phrase){"The model was tried on no new rows."};
    if (held_out && ct_get(root, "holdout.groups"))
        ct_format(rows.text, sizeof rows.text, "%.0f held-out groups",
                  ct_get_number(root, "holdout.groups"));
    else
        ct_format(rows.text, sizeof rows.text, "%.0f %s rows", ct_get_number(test, "rows"),
                  held_out ? "held-out" : "test");
    const char *weighted = isnan(ct_get_number(root, "certificate.weight_cap")) ? "" : "weighted ";
    if (ct_get(root, "classes"))
        ct_format(line.text, sizeof line.text,
                  "On %.40s the %serror rate is %.3g%%, against %.3g%% for always guessing "
                  "'%s'.\nThe model is %s.",
                  rows.text, ct_get_flag(root, "balanced") ? "balanced " : weighted,
                  100 * ct_get_number(test, "error"), 100 * ct_get_number(baseline, "error"),
                  shown(ct_get(baseline, "guess"), NAME_WIDTH, &(int){}).text, proof_words(root));
    else
        ct_format(line.text, sizeof line.text,
                  "On %.40s the %sroot mean square error is %s, against %s for always guessing the "
                  "mean.\nThe model is %s.",
                  rows.text, weighted, ct_digits(ct_get_number(test, "rmse"), 4).text,
                  ct_digits(ct_get_number(baseline, "rmse"), 4).text, proof_words(root));
    return line;
}

static size_t rank_coefficients(const json_t *root, const json_t **largest) {
    const json_t *coefficient;
    size_t count = 0, index;
    json_array_foreach(ct_get(root, "coefficients"), index, coefficient) {
        double effect = ct_get_number(coefficient, "effect");
        size_t at = count;
        for (; at > 0 && ct_get_number(largest[at - 1], "effect") < effect; at--)
            largest[at] = largest[at - 1];
        largest[at] = coefficient;
        count += effect > 0 && count < SHOWN_COEFFICIENTS;
    }
    return count;
}

static bool is_date(const json_t *root, const json_t *name) {
    const json_t *column;
    size_t index;
    json_array_foreach(ct_get(root, "columns"), index, column) {
        if (json_equal(ct_get(column, "name"), name))
            return ct_starts_with(ct_get_text(column, "as"), "date");
    }
    return false;
}

static void write_weights(FILE *file, const json_t *root, const json_t *coefficient) {
    const json_t *weights = ct_get(coefficient, "weights");
    bool date = is_date(root, ct_get(coefficient, "name"));
    size_t count = json_array_size(weights), first = 0;
    /* Of very many classes, only the one with the greatest weight. */
    for (size_t k = 0; count > MOST_SHOWN_CLASSES && k < count; k++)
        if (fabs(json_number_value(json_array_get(weights, k))) >
            fabs(json_number_value(json_array_get(weights, first))))
            first = k;
    for (size_t k = first; k < (count > MOST_SHOWN_CLASSES ? first + 1 : count); k++)
        ct_print(file, " %+*.3g", CELL_WIDTH - 1,
                 (date ? 86400 : 1) * json_number_value(json_array_get(weights, k)));
    fputs(date ? " a day" : "", file);
    if (count > MOST_SHOWN_CLASSES)
        fprintf(file, " for '%s'",
                shown(json_array_get(ct_get(root, "classes"), first), NAME_WIDTH, &(int){}).text);
    fputc('\n', file);
}

void ct_write_coefficients(FILE *file, const json_t *root) {
    const json_t *largest[SHOWN_COEFFICIENTS + 1], *classes = ct_get(root, "classes");
    size_t count = rank_coefficients(root, largest), class_count = json_array_size(classes);
    int room = 0;
    if (!count)
        return;
    fputs("\nLargest coefficients, for one unit of each column", file);
    if (class_count == 2)
        fprintf(file, "; + favours '%s'",
                shown(json_array_get(classes, 1), NAME_WIDTH, &(int){}).text);
    fputc('\n', file);
    for (size_t k = 0; k < count; k++)
        room = widen(room, ct_get(largest[k], "name"));
    if (class_count > 2 && class_count <= MOST_SHOWN_CLASSES)
        write_class_row(file, classes, room);
    for (size_t k = 0; k < count; k++) {
        write_name(file, ct_get(largest[k], "name"), room);
        write_weights(file, root, largest[k]);
    }
}

void ct_write_confusion(FILE *file, const json_t *root) {
    const json_t *classes = ct_get(root, "classes"), *table = ct_get(root, "confusion");
    size_t count = json_array_size(table);
    int room = 0;
    if (!count || count > MOST_SHOWN_CLASSES || !(ct_get_number(root, "test.rows") > 0))
        return;
    for (size_t k = 0; k < count; k++)
        room = widen(room, json_array_get(classes, k));
    fputs("\nConfusion: true classes down, answers across\n", file);
    write_class_row(file, classes, room);
    for (size_t truth = 0; truth < count; truth++) {
        write_name(file, json_array_get(classes, truth), room);
        for (size_t answer = 0; answer < count; answer++)
            ct_print(file, "%*.0f", CELL_WIDTH,
                     json_number_value(json_array_get(json_array_get(table, truth), answer)));
        fputc('\n', file);
    }
}

static void write_columns_taken_as(FILE *file, const json_t *columns, const char *kind) {
    char names[1600] = "";
    size_t count = 0, length = 0, index;
    const json_t *column;
    json_array_foreach(columns, index, column) {
        if (strcmp(ct_get_text(column, "as"), kind) == 0 && count++ < MOST_SHOWN_COLUMNS)
            length +=
                (size_t)ct_format(names + length, sizeof names - length, "%s%s", length ? ", " : "",
                                  shown(ct_get(column, "name"), NAME_WIDTH, &(int){}).text);
    }
    if (count > MOST_SHOWN_COLUMNS)
        ct_write_paragraph(file, "%s: %s, and %zu more", kind, names, count - MOST_SHOWN_COLUMNS);
    else
        ct_write_paragraph(file, "%s: %s", kind, names);
}

void ct_write_columns(FILE *file, const json_t *root) {
    const json_t *columns = ct_get(root, "columns"), *column;
    const char *kinds[32];
    size_t kind_count = 0, index;
    json_array_foreach(columns, index, column) {
        const char *kind = ct_get_text(column, "as");
        size_t k = 0;
        while (k < kind_count && strcmp(kinds[k], kind) != 0)
            k++;
        if (k == kind_count && kind_count < CT_COUNT_OF(kinds))
            kinds[kind_count++] = kind;
    }
    fputs(kind_count ? "\nColumns, as they were taken\n" : "", file);
    for (size_t k = 0; k < kind_count; k++)
        write_columns_taken_as(file, columns, kinds[k]);
}
