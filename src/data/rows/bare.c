/* Telling a header from a first row of data. */
#include "data/rows/cells.h"
#include "data/rows/reader.h"

typedef struct first_cell {
    uint64_t hash;
    bool word, above_numbers;
} first_cell;

static uint64_t hash_of(const char *cell) {
    return ct_hash(cell, strlen(cell), 0);
}

/* As pandas names the columns that have no names: 0, 1, 2. */
static bool counts_up(const ct_table *table) {
    double first = 0, number;
    for (size_t place = 0; place < table->cells.count; place++) {
        if (!ct_parse_number(table->cells.items[place], &number))
            return false;
        first = place ? first : number;
        if (number != first + (double)place)
            return false;
    }
    return table->cells.count > 2 && (first == 0 || first == 1);
}

/* A header has a word above a number; or has only words, none of which comes again below. */
static ct_status compare_with_rest(ct_table *ahead, first_cell *cells, size_t width, bool *header) {
    bool only_new_words = true;
    for (size_t place = 0; place < width; place++) {
        const char *cell = ahead->cells.items[place];
        cells[place] = (first_cell){hash_of(cell), !ct_is_missing_number(cell) &&
                                                       !ct_looks_like_number(ahead, cell)};
        only_new_words &= cells[place].word;
    }
    *header = counts_up(ahead);
    for (size_t row = 0;; row++) {
        CT_TRY(ct_table_next(ahead));
        if (!ahead->cells.count)
            break;
        for (size_t place = 0; place < CT_MIN(width, ahead->cells.count); place++) {
            const char *cell = ahead->cells.items[place];
            /* A word that comes again is a category. */
            cells[place].word &= hash_of(cell) != cells[place].hash;
            only_new_words &= cells[place].word;
            cells[place].above_numbers =
                (row == 0 || cells[place].above_numbers) &&
                (ct_is_missing_number(cell) || ct_looks_like_number(ahead, cell));
        }
    }
    for (size_t place = 0; place < width; place++)
        *header |= cells[place].word && cells[place].above_numbers;
    *header |= only_new_words;
    return CT_OK;
}

ct_status ct_starts_with_header(ct_table *table, bool *header, size_t *width) {
    ct_input preview;
    ct_table ahead;
    first_cell *cells = nullptr;
    ct_status status = ct_table_preview(table, &preview, &ahead);
    if (status == CT_OK && (status = ct_table_next(&ahead)) == CT_OK) {
        cells = CT_NEW(first_cell, *width = ahead.cells.count);
        status = cells ? compare_with_rest(&ahead, cells, *width, header) : CT_NO_MEMORY;
    }
    free(cells);
    ct_table_close(&ahead);
    ct_input_close(&preview);
    return status;
}
