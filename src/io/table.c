#include "io/table.h"

#include "io/row_shape.h"

constexpr int SAMPLE_LINES = 64;
constexpr int MOST_TITLE_ROWS = 20;
constexpr int MOST_ROW_BYTES = 256 << 20;

static const char delimiters[] = "\t;,";

/* What the first lines show. */
typedef struct evidence {
    size_t lines, counts[3][SAMPLE_LINES];
    bool decimal_point, decimal_comma, quoted_decimal_comma;
} evidence;

/* Whether the mark at `at`, between digits, could be grouping thousands. */
static bool may_group(const char *start, const char *at) {
    const char *first = at;
    while (first > start && ct_is_digit(first[-1]))
        first--;
    return at - first >= 1 && at - first <= 3 && *first != '0' && strspn(at + 1, "0123456789") == 3;
}

static void study_line(evidence *seen, const char *line) {
    bool quoted = false;
    size_t row = seen->lines++;
    for (const char *at = line; *at; at++) {
        if (*at == '"' && (quoted || at == line || strchr("\t;, \"", at[-1])))
            quoted = !quoted;
        /* NetworkX ends a blank-separated edge with a dictionary, which has commas. */
        if (!quoted && *at == '{' && at > line && at[-1] == ' ')
            break;
        const char *delimiter = quoted ? nullptr : strchr(delimiters, *at);
        if (delimiter && row < SAMPLE_LINES)
            seen->counts[delimiter - delimiters][row]++;
        if ((*at != '.' && *at != ',') || at == line || !ct_is_digit(at[-1]) ||
            !ct_is_digit(at[1]) || may_group(line, at))
            continue;
        /* A second mark makes it a date. */
        if (at[1 + strspn(at + 1, "0123456789")] == *at || (at - line > 2 && at[-3] == *at))
            continue;
        seen->decimal_point |= *at == '.';
        seen->decimal_comma |= *at == ',';
        seen->quoted_decimal_comma |= *at == ',' && quoted;
    }
}

/* The delimiter that the most lines have equally often, if at least half have it at all. */
static char likeliest_delimiter(const evidence *seen) {
    size_t lines = CT_MIN(seen->lines, SAMPLE_LINES), most_alike = 0;
    char best = ' ';
    for (int d = 0; d < 3; d++) {
        size_t having = 0, alike = 0;
        for (size_t i = 0; i < lines; i++) {
            size_t same = 0;
            for (size_t j = 0; j < lines && seen->counts[d][i]; j++)
                same += seen->counts[d][j] == seen->counts[d][i];
            having += same > 0;
            alike = CT_MAX(alike, same);
        }
        if (2 * having >= lines && alike > most_alike) {
            most_alike = alike;
            best = delimiters[d];
        }
    }
    return best;
}

static void start(ct_table *table, ct_input *input, const char *comments, char delimiter) {
    *table = (ct_table){.input = input, .comments = comments, .delimiter = delimiter};
    csv_init(&table->parser, CSV_REPALL_NL);
    csv_set_delim(&table->parser, (unsigned char)delimiter);
}

static ct_status study(ct_input *input, const char *comments, evidence *seen) {
    ct_input preview;
    char *line = nullptr;
    ct_status status = ct_input_preview(input, &preview);
    while (status == CT_OK && seen->lines < (size_t)8 * SAMPLE_LINES &&
           (status = ct_input_content_line(&preview, comments, &line)) == CT_OK && line)
        study_line(seen, line);
    ct_input_close(&preview);
    return status;
}

ct_status ct_table_open(ct_table *table, ct_input *input, const char *comments) {
    evidence seen = {};
    bool marked = strchr(comments, '#');
    ct_status status = study(input, comments, &seen);
    if (status == CT_OK && marked && !seen.lines)
        status = study(input, "", &seen);
    start(table, input, comments, likeliest_delimiter(&seen));
    bool comma = table->delimiter == ',' ? seen.quoted_decimal_comma : seen.decimal_comma;
    if (comma != seen.decimal_point)
        table->decimal_mark = comma ? ',' : '.';
    return status == CT_OK && marked ? ct_learn_row_shape(table) : status;
}

void ct_table_close(ct_table *table) {
    csv_free(&table->parser);
    free(table->cells.items);
    free(table->text.items);
    *table = (ct_table){};
}

ct_status ct_read_table_file(const char *path, ct_status (*read)(void *user, ct_table *table),
                             void *user, ct_error *error) {
    ct_input input;
    ct_table table = {};
    ct_status status = ct_input_open(&input, path, nullptr, error);
    if (status == CT_OK)
        status = ct_table_open(&table, &input, "#");
    if (status == CT_OK)
        status = read(user, &table);
    ct_table_close(&table);
    ct_input_close(&input);
    return status;
}

ct_status ct_table_preview(const ct_table *table, ct_input *preview, ct_table *ahead) {
    start(ahead, preview, table->comments, table->delimiter);
    ahead->decimal_mark = table->decimal_mark;
    ahead->shape = table->shape;
    return ct_input_preview(table->input, preview);
}

static void keep_cell(void *cell, size_t length, void *user) {
    ct_table *table = user;
    if (CT_RESERVE(table->text, table->text.count + length + 1) != CT_OK) {
        table->exhausted_memory = true;
        return;
    }
    if (length)
        memcpy(table->text.items + table->text.count, cell, length);
    table->text.count += length;
    table->text.items[table->text.count++] = '\0';
    table->parsed_cells++;
}

static void end_row(int terminator, void *user) {
    (void)terminator;
    ((ct_table *)user)->row_ended = true;
}

static ct_status split_quoted(ct_table *table, char *line) {
    size_t first_line = table->input->line_number, bytes = 0;
    size_t opening = 0,
           inside = 0; /* the delimiters of the first line, and the most of a later one */
    table->text.count = table->parsed_cells = 0;
    for (;;) {
        size_t length = strlen(line);
        bool parsed = csv_parse(&table->parser, line, length, keep_cell, end_row, table) == length;
        table->row_ended = false;
        parsed = parsed && csv_parse(&table->parser, "\n", 1, keep_cell, end_row, table) == 1;
        if (!parsed || table->exhausted_memory)
            return CT_NO_MEMORY;
        if (table->row_ended)
            break;
        if (!bytes)
            opening = ct_count_row_delimiters(line, table->delimiter);
        CT_TRY(ct_input_line(table->input, &line));
        if (!line && table->input->partial)
            return CT_OK;
        if (!line || (bytes += length) > MOST_ROW_BYTES) {
            table->input->line_number = first_line;
            return ct_input_fail(table->input, "a quote opens here and is never closed");
        }
        inside = CT_MAX(inside, ct_count_row_delimiters(line, table->delimiter));
    }
    if (inside && opening && CT_MIN(opening, inside) + 1 >= table->parsed_cells) {
        size_t last_line = table->input->line_number;
        table->input->line_number = first_line;
        return ct_input_fail(table->input,
                             "a quote opens here and swallows the rows up to line %zu; remove it, "
                             "or double it within a quoted cell",
                             last_line);
    }
    char *cell = table->text.items;
    for (size_t i = 0; i < table->parsed_cells; i++, cell += strlen(cell) + 1)
        CT_TRY(CT_PUSH(table->cells, cell));
    return CT_OK;
}

static ct_status split_on_blanks(ct_table *table, char *at) {
    for (at = ct_skip_blanks(at); *at; at = ct_skip_blanks(at)) {
        char *closing = *at == '"' ? strchr(at + 1, '"') : nullptr;
        CT_TRY(CT_PUSH(table->cells, at + (closing != nullptr)));
        at = closing ? closing : at + strcspn(at, " \t\r");
        if (*at)
            *at++ = '\0';
    }
    return CT_OK;
}

/* With no quote in the line, cells can stay where they are. */
static ct_status split_in_place(ct_table *table, char *at) {
    for (bool last = false; !last; at++) {
        while (*at == ' ')
            at++;
        char *cell = at;
        while (*at && *at != table->delimiter)
            at++;
        last = !*at;
        char *end = at;
        while (end > cell && ct_is_blank(end[-1]))
            end--;
        *end = '\0';
        CT_TRY(CT_PUSH(table->cells, cell));
    }
    return CT_OK;
}

ct_status ct_table_split(ct_table *table, char *line) {
    table->cells.count = 0;
    if (table->delimiter == ' ')
        return split_on_blanks(table, line);
    CT_TRY(strchr(line, '"') ? split_quoted(table, line) : split_in_place(table, line));
    for (size_t i = 0; i < table->cells.count; i++)
        if (*table->cells.items[i])
            return CT_OK;
    table->cells.count = 0;
    return CT_OK;
}

ct_status ct_table_take(ct_table *table, char *line) {
    char *first = ct_skip_blanks(line);
    table->cells.count = 0;
    if (!*first || *first == '\x1a')
        return CT_OK;
    if (!strchr(table->comments, *first))
        return ct_table_split(table, line);
    return *first == '#' ? ct_split_marked_line(table, first) : CT_OK;
}

ct_status ct_table_next(ct_table *table) {
    for (table->cells.count = 0; !table->cells.count;) {
        char *line;
        CT_TRY(ct_input_line(table->input, &line));
        if (!line)
            break;
        CT_TRY(ct_table_take(table, line));
    }
    return CT_OK;
}

const char *ct_table_cell(const ct_table *table, size_t column) {
    return column < table->cells.count ? table->cells.items[column] : "";
}

int ct_cell_rank(const char *cell, const char *names) {
    char plain[64];
    size_t length = 0;
    bool letters = false;
    for (const char *at = cell; *at && *at != '(' && *at != '[' && length < sizeof plain; at++) {
        letters |= ct_is_letter(*at);
        if (ct_is_letter(*at) || ct_is_digit(*at))
            plain[length++] = *at;
    }
    /* Most cells are numbers, which are no names. */
    return length && !letters ? -1 : ct_choice_index(names, plain, length);
}

int ct_table_column(const ct_table *table, const char *names) {
    int best = -1, best_rank = 0;
    for (size_t column = 0; column < table->cells.count; column++) {
        int rank = ct_cell_rank(table->cells.items[column], names);
        if (rank >= 0 && (best < 0 || rank < best_rank)) {
            best = (int)column;
            best_rank = rank;
        }
    }
    return best;
}

static bool is_header(const ct_table *table, const char *const *names, size_t count, int *columns) {
    for (size_t i = 0; i < count; i++)
        if ((columns[i] = ct_table_column(table, names[i])) < 0)
            return false;
    return true;
}

ct_status ct_table_seek_header(ct_table *table, const char *const *names, size_t count,
                               int *columns, bool *found) {
    ct_input preview;
    ct_table ahead;
    size_t rows = 0;
    *found = false;
    ct_status status = ct_table_preview(table, &preview, &ahead);
    while (status == CT_OK && !*found && rows++ < MOST_TITLE_ROWS) {
        status = ct_table_next(&ahead);
        *found = status == CT_OK && is_header(&ahead, names, count, columns);
    }
    ct_table_close(&ahead);
    ct_input_close(&preview);
    while (*found && status == CT_OK && rows--)
        status = ct_table_next(table);
    return status;
}

/* Copies a number in the C form, given its decimal mark. The other mark may group thousands. */
static bool normalise(const char *cell, char mark, char *plain, size_t size) {
    size_t length = 0;
    bool past_mark = false;
    for (const char *at = cell; *at; at++) {
        if (length + 1 == size)
            return false;
        bool groups = *at == (mark == '.' ? ',' : '.');
        if (groups && (past_mark || !(may_group(cell, at) || (at - cell > 3 && at[-4] == *at &&
                                                              strspn(at + 1, "0123456789") == 3))))
            return false;
        past_mark |= *at == mark;
        if (!groups)
            plain[length++] = (char)(*at == mark ? '.' : *at);
    }
    plain[length] = '\0';
    return true;
}

ct_cell_kind ct_table_parse(const ct_table *table, const char *cell, double *number) {
    bool points_are_usual =
        table->decimal_mark ? table->decimal_mark == '.' : table->delimiter != ';';
    if (points_are_usual && ct_parse_number(cell, number))
        return CT_CELL_NUMBER;
    char plain[80];
    double with_point = 0, with_comma = 0;
    bool point = normalise(cell, '.', plain, sizeof plain) && ct_parse_number(plain, &with_point);
    bool comma = normalise(cell, ',', plain, sizeof plain) && ct_parse_number(plain, &with_comma);
    *number = point && (points_are_usual || !comma) ? with_point : with_comma;
    if (point && comma && !table->decimal_mark && strchr(cell, points_are_usual ? ',' : '.'))
        return CT_CELL_AMBIGUOUS;
    return point || comma ? CT_CELL_NUMBER : CT_CELL_TEXT;
}

ct_status ct_table_number(ct_table *table, size_t column, const char *what, double least,
                          double most, double *number) {
    const char *cell = ct_table_cell(table, column);
    ct_cell_kind kind = ct_table_parse(table, cell, number);
    if (kind == CT_CELL_NUMBER)
        return ct_input_check_range(table->input, what, least, most, *number);
    if (kind == CT_CELL_AMBIGUOUS)
        return ct_input_fail(table->input,
                             "'%s' could have a decimal mark or a thousands separator; save the "
                             "file without thousands separators, or with decimal points",
                             cell);
    if (!*cell)
        return ct_input_fail(table->input, "%s is missing", what);
    return ct_input_fail(table->input, "expected %s, found '%.40s'", what, cell);
}
