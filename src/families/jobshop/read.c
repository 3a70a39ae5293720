/* The layouts of benchmark files. Both start with the numbers of jobs and of machines. OR-Library's
 * then has a line of machine and length pairs for each job; Taillard's has a line of lengths for
 * each job, and then a line of machines for each. */
#include "families/jobshop/jobshop.h"
#include <math.h>

#define COMMENTS "#%+/\x1a"

typedef struct reader {
    ct_input *input;
    ct_shop_rows *rows;
    size_t jobs, machines;
} reader;

/* The name in a line "instance NAME", as OR-Library's collection has them; or NULL. */
static const char *name_in(char *line) {
    bool numeric;
    if (!ct_starts_with(line, "instance") || !ct_is_blank(line[strlen("instance")]) ||
        ct_count_words(line, &numeric) != 2)
        return nullptr;
    char *name = ct_skip_blanks(line + strlen("instance"));
    name[strcspn(name, " \t")] = '\0';
    return name;
}

/* What comes next: titles, and then perhaps a line of numbers. */
typedef struct upcoming {
    size_t titles, words;
    bool named; /* one of the titles names the instance */
} upcoming;

static ct_status look_ahead(ct_input *input, upcoming *next) {
    ct_input preview;
    char *line;
    *next = (upcoming){};
    ct_status status = ct_input_preview(input, &preview);
    while (status == CT_OK && !next->words &&
           (status = ct_input_content_line(&preview, COMMENTS, &line)) == CT_OK && line) {
        bool numeric;
        size_t words = ct_count_words(line, &numeric);
        next->words = numeric ? words : 0;
        next->titles += !numeric;
        next->named |= name_in(line) != nullptr;
    }
    ct_input_close(&preview);
    return status;
}

static ct_status next_line(reader *r, const char *what, char **line) {
    CT_TRY(ct_input_content_line(r->input, COMMENTS, line));
    return *line ? CT_OK
                 : ct_input_fail(r->input, "expected %s, but the file ends; is it cut off?", what);
}

/* Taillard's header goes on with two seeds, the best known makespan and a lower bound. */
static ct_status read_header(reader *r, upcoming next) {
    char *at;
    for (size_t title = 0; title <= next.titles; title++) {
        CT_TRY(next_line(r, "the numbers of jobs and machines", &at));
        const char *name = name_in(at);
        if (name)
            CT_TRY(ct_input_name_instance(r->input, name));
        else if (!next.named && ct_is_digit(*at))
            break;
    }
    CT_TRY(ct_line_count(r->input, &at, "the number of jobs", 1, CT_MOST_ITEMS, &r->jobs));
    CT_TRY(ct_line_count(r->input, &at, "the number of machines", 1, CT_MOST_ITEMS / r->jobs,
                         &r->machines));
    if (next.words == 3)
        return ct_input_fail(r->input, "a third number in the header, as in a flexible job shop; "
                                       "here each operation has one machine");
    for (int place = 0; next.words == 6 && place < 4; place++) {
        double number;
        CT_TRY(ct_line_number(r->input, &at, "a seed or a bound", 0, CT_MOST_QUANTITY, &number));
        if (place == 2 && number > 0)
            ct_input_state_optimum(r->input, number);
    }
    return ct_line_finish(r->input, at);
}

typedef enum contents { LENGTHS = 1, MACHINES = 2, PAIRS = 3 } contents;

/* A line for each job; `at` is the first. */
static ct_status read_lines(reader *r, char *at, contents held) {
    for (size_t job = 0; job < r->jobs; job++) {
        if (job)
            CT_TRY(next_line(r, "the line of another job", &at));
        for (size_t step = 0; step < r->machines; step++) {
            size_t machine;
            double length;
            if (held & MACHINES) {
                CT_TRY(ct_line_count(r->input, &at, "a machine", 0, r->machines, &machine));
                CT_TRY(CT_PUSH(r->rows->machines, (double)machine));
                CT_TRY(CT_PUSH(r->rows->jobs, (double)job));
            }
            if (held & LENGTHS) {
                CT_TRY(ct_line_number(r->input, &at, "an operation's length", 0, CT_MOST_QUANTITY,
                                      &length));
                CT_TRY(CT_PUSH(r->rows->lengths, length));
            }
        }
        CT_TRY(ct_line_finish(r->input, at));
    }
    return CT_OK;
}

static ct_status read_matrix(reader *r, char *at, const char *heading, contents held) {
    if (ct_starts_with(at, heading))
        CT_TRY(next_line(r, "the line of a job", &at));
    return read_lines(r, at, held);
}

static ct_status count_machines_from_zero(reader *r) {
    ct_numbers *machines = &r->rows->machines;
    bool has_zero = false, has_last = false;
    for (size_t i = 0; i < machines->count; i++) {
        has_zero |= machines->items[i] == 0;
        has_last |= machines->items[i] == (double)r->machines;
    }
    if (has_zero && has_last)
        return ct_input_refuse(r->input, CT_BAD_INPUT,
                               "it has %zu machines, but names both machine 0 and machine %zu",
                               r->machines, r->machines);
    for (size_t i = 0; has_last && i < machines->count; i++)
        machines->items[i]--;
    return CT_OK;
}

static ct_status read_jobs(reader *r) {
    char *at;
    bool numeric;
    CT_TRY(next_line(r, "the line of a job", &at));
    if (ct_starts_with(at, "times") || ct_count_words(at, &numeric) == r->machines) {
        CT_TRY(read_matrix(r, at, "times", LENGTHS));
        CT_TRY(next_line(r, "the machines of each job", &at));
        CT_TRY(read_matrix(r, at, "machines", MACHINES));
    } else {
        CT_TRY(read_lines(r, at, PAIRS));
    }
    return count_machines_from_zero(r);
}

/* The best known makespan may follow, and then a line of operations for each machine. */
static ct_status read_known_answer(reader *r) {
    upcoming next;
    char *at;
    CT_TRY(look_ahead(r->input, &next));
    if (next.titles || next.words != 1)
        return CT_OK;
    CT_TRY(next_line(r, "a makespan", &at));
    CT_TRY(ct_line_number(r->input, &at, "a makespan", 0, CT_MOST_QUANTITY, &r->input->optimum));
    CT_TRY(look_ahead(r->input, &next));
    for (size_t machine = 0; !next.titles && next.words == r->jobs && machine < r->machines;
         machine++)
        CT_TRY(next_line(r, "the order of another machine", &at));
    return CT_OK;
}

static ct_status read_shop(reader *r, upcoming next) {
    CT_TRY(read_header(r, next));
    CT_TRY(read_jobs(r));
    CT_TRY(read_known_answer(r));
    CT_TRY(look_ahead(r->input, &next));
    if (next.words == 2 || next.words == 6)
        return CT_OK;
    char *at;
    CT_TRY(ct_input_content_line(r->input, COMMENTS, &at));
    return at ? ct_input_fail(r->input, "more lines than the header's %zu jobs", r->jobs) : CT_OK;
}

static ct_status read_rows(ct_input *input, ct_shop *shop, ct_shop_rows *rows) {
    upcoming next;
    bool found = false;
    CT_TRY(look_ahead(input, &next));
    if (!input->instances_read && next.titles)
        CT_TRY(ct_shop_read_table(input, shop, rows, &found));
    if (found)
        return CT_OK;
    if (next.words >= 2 && (next.named || next.titles <= 3))
        return read_shop(&(reader){input, rows}, next);
    return ct_refuse_layout(input, "a job shop in OR-Library's or Taillard's form, or a table with "
                                   "the columns 'job', 'machine' and 'duration'");
}

ct_status ct_shop_read(ct_input *input, const ct_value *options, void **instance) {
    (void)options;
    ct_shop *shop = *instance = CT_ZEROED(ct_shop, 1);
    if (!shop)
        return CT_NO_MEMORY;
    ct_shop_rows rows = {};
    ct_status status = read_rows(input, shop, &rows);
    if (status == CT_OK)
        status = ct_shop_build(shop, &rows);
    ct_shop_rows_free(&rows);
    return status;
}
