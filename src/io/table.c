#include "io/table.h"

#include "io/row_shape.h"

constexpr int SAMPLE_LINES = 64;
constexpr int SAMPLE_ROWS = 24;
constexpr int MOST_TITLE_ROWS = 20;
static const char delimiters[] = "\t;,";

/* What the first lines show. */
typedef struct evidence {
    size_t lines, counts[3][SAMPLE_LINES];
    bool decimal_point, decimal_comma, quoted_decimal_comma;
} evidence;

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
            !ct_is_digit(at[1]) || ct_may_group(line, at))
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

/* The last row of the sample stands for all, as titles and the header come first. */
static ct_status sample_rows(const ct_table *table, const char *comments, ct_row_shape *shape) {
    ct_input preview;
    ct_table ahead;
    ct_error ignored = {};
    ct_status status = ct_table_preview(table, &preview, &ahead);
    preview.error = &ignored;
    ahead.comments = comments;
    for (int row = 0; status == CT_OK && row < SAMPLE_ROWS; row++) {
        status = ct_table_next(&ahead);
        if (status != CT_OK || !ahead.cells.count)
            break;
        ct_note_row_shape(&ahead, shape);
    }
    ct_table_close(&ahead);
    ct_input_close(&preview);
    /* A fault in the text is reported when its row is read. */
    return ignored.status == CT_BAD_INPUT ? CT_OK : status;
}

/* Notes what the first rows look like, so that ct_table_take can judge lines with a #. */
static ct_status learn_row_shape(ct_table *table) {
    ct_row_shape shape = {};
    CT_TRY(sample_rows(table, table->comments, &shape));
    if (!shape.width)
        CT_TRY(sample_rows(table, "", &shape));
    table->shape = shape;
    return CT_OK;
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
    return status == CT_OK && marked ? learn_row_shape(table) : status;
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
