/* Costs in a table: long, with a row a run; or wide, with a column a candidate. */
#include "base/random.h"
#include "data/costs_read.h"
#include "data/rows/cells.h"
#include "data/summaries.h"
#include "io/table.h"
#include <math.h>

typedef enum role : uint8_t {
    INSTANCE,
    CANDIDATE,
    REPETITION,
    STATUS,
    SOLVED,    /* true or false */
    TIMED_OUT, /* true or false */
    BOOKKEEPING,
    COST
} role;

static const char *const names_by_role[] = {
    [INSTANCE] = CT_INSTANCE_COLUMNS,
    [CANDIDATE] = "configuration|config|configurationid|candidate|algorithm|solver",
    [REPETITION] = "seed|randomseed|rngseed|repetition|rep|repeat|replicate|replication|run|runid|"
                   "runno|trial|fold",
    [STATUS] = "status|runstatus|solverstatus|state|outcome",
    [SOLVED] = "solved|success",
    [TIMED_OUT] = "timeout|timedout",
    [BOOKKEEPING] = "id|index|row|no|unnamed0|date|timestamp|host|note|notes|comment|comments|"
                    "cutoff|timelimit"};

typedef struct reading {
    ct_costs *costs;
    ct_table table;
    ct_words header;
    role *roles;             /* by column */
    int instance, candidate; /* the second is -1 in a wide table */
} reading;

/* Where several columns could name the instance or the candidate, only the likeliest does. */
static role role_by_name(const reading *r, size_t column) {
    ct_table one = {.cells = {r->header.items + column, 1}};
    if ((int)column == r->instance)
        return INSTANCE;
    if ((int)column == r->candidate)
        return CANDIDATE;
    for (role kind = INSTANCE; kind < COST; kind++)
        if (ct_table_column(&one, names_by_role[kind]) == 0)
            return kind < REPETITION ? BOOKKEEPING : kind;
    return column == 0 && !*r->header.items[0] ? BOOKKEEPING : COST;
}

static ct_status take_header(reading *r) {
    ct_table_trim(&r->table, 1);
    if (!(r->roles = CT_NEW(role, r->table.cells.count)))
        return CT_NO_MEMORY;
    for (size_t column = 0; column < r->table.cells.count; column++) {
        CT_TRY(ct_words_add(&r->header, r->table.cells.items[column]));
        r->roles[column] = role_by_name(r, column);
    }
    return CT_OK;
}

/* In a long table, what holds words near its start is no cost: it is a status, or a remark. */
static ct_status pass_over_words(reading *r) {
    ct_input preview;
    ct_table ahead;
    ct_status status = ct_table_preview(&r->table, &preview, &ahead);
    if (status == CT_OK)
        status = ct_table_next(&ahead);
    for (size_t column = 0; status == CT_OK && column < r->header.count; column++) {
        const char *cell = ct_table_cell(&ahead, column);
        ct_run_ending ending;
        bool is_word = ct_is_letter(*cell) && !ct_is_missing_label(cell) &&
                       ct_table_parse(&ahead, cell, &(double){}) == CT_CELL_TEXT;
        if (r->roles[column] != COST || !is_word)
            continue;
        if (!ct_parse_status(cell, &ending))
            r->roles[column] = BOOKKEEPING;
        else if (ending == CT_RAN_WELL || ct_same_word(r->header.items[column], "result"))
            r->roles[column] = STATUS;
    }
    ct_table_close(&ahead);
    ct_input_close(&preview);
    return status;
}

static ct_status choose_cost_column(reading *r, const ct_costs_options *options) {
    ct_input *input = r->table.input;
    int chosen = options->cost_column ? -1 : ct_table_column(&r->table, "cost");
    for (size_t column = 0; options->cost_column && column < r->header.count; column++)
        if (chosen < 0 && ct_same_word(r->header.items[column], options->cost_column))
            chosen = (int)column;
    if (options->cost_column && chosen < 0)
        return ct_input_fail(input, "there is no column '%s'", options->cost_column);
    bool named = chosen >= 0;
    CT_TRY(pass_over_words(r));
    for (size_t column = 0; column < r->header.count; column++) {
        if (r->roles[column] != COST || (int)column == chosen)
            continue;
        if (!named && chosen >= 0)
            return ct_input_fail(input,
                                 "'%.40s' or '%.40s' could be the cost; name one with "
                                 "`cost_column`",
                                 r->header.items[chosen], r->header.items[column]);
        if (named)
            r->roles[column] = BOOKKEEPING;
        else
            chosen = (int)column;
    }
    if (chosen < 0)
        return ct_input_fail(input, "no column holds a cost; name one with `cost_column`");
    r->roles[chosen] = COST;
    return ct_costs_set_measure(r->costs, input, r->header.items[chosen], options, false);
}

static ct_status name_candidates(reading *r, const ct_costs_options *options) {
    if (options->cost_column)
        return ct_input_refuse(r->table.input, CT_BAD_USAGE,
                               "`cost_column` needs a table with a column 'configuration'");
    for (size_t column = 0, count = 0; column < r->header.count; column++) {
        uint32_t index;
        if (r->roles[column] >= STATUS && r->roles[column] < COST)
            r->roles[column] = BOOKKEEPING;
        if (r->roles[column] != COST)
            continue;
        CT_TRY(ct_names_add(&r->costs->candidates, r->header.items[column], &index));
        if (index != count++ || !*r->header.items[column])
            return ct_input_fail(r->table.input,
                                 "each configuration needs a name of its own in the header");
    }
    return ct_costs_set_measure(r->costs, r->table.input, "", options, false);
}

static ct_status read_ending_and_repetition(reading *r, ct_run_ending *ending,
                                            uint64_t *repetition) {
    for (size_t column = 0; column < r->header.count; column++) {
        const char *cell = ct_table_cell(&r->table, column);
        role kind = r->roles[column];
        ct_run_ending said = CT_RAN_WELL;
        if (kind == REPETITION)
            *repetition = ct_hash(cell, strlen(cell), *repetition);
        if (kind == STATUS)
            CT_TRY(ct_read_status(r->table.input, cell, &said));
        if (kind == SOLVED && ct_choice_index("false|no|0", cell, strlen(cell)) >= 0)
            said = CT_RAN_BADLY;
        if (kind == TIMED_OUT && ct_choice_index("true|yes|1", cell, strlen(cell)) >= 0)
            said = CT_RAN_OUT_OF_TIME;
        if (said != CT_RAN_WELL)
            *ending = said;
    }
    return CT_OK;
}

static ct_status read_cost(ct_table *t, size_t column, const char *name, double *cost) {
    if (ct_table_parse(t, ct_table_cell(t, column), cost) == CT_CELL_NUMBER && fabs(*cost) <= 1e100)
        return CT_OK;
    char what[120];
    ct_format(what, sizeof what, "the cost in the column '%.80s'", name);
    return ct_table_number(t, column, what, -1e100, 1e100, cost);
}

static ct_status read_row(reading *r) {
    ct_table *t = &r->table;
    ct_table_trim(t, r->header.count);
    if (t->cells.count > r->header.count)
        return ct_input_fail(t->input, "%zu cells, where the header has %zu", t->cells.count,
                             r->header.count);
    ct_run_ending of_row = CT_RAN_WELL;
    uint64_t repetition = 0;
    CT_TRY(read_ending_and_repetition(r, &of_row, &repetition));
    const char *instance = ct_table_cell(t, (size_t)r->instance);
    CT_TRY(ct_refuse_summary_row(t->input, instance));
    for (size_t column = 0; column < r->header.count; column++) {
        if (r->roles[column] != COST)
            continue;
        ct_run_ending ending = of_row;
        double cost = NAN;
        if (ending == CT_RAN_WELL && ct_is_gap(r->costs, ct_table_cell(t, column)))
            continue;
        if (ending == CT_RAN_WELL && !ct_names_a_failure(ct_table_cell(t, column), &ending))
            CT_TRY(read_cost(t, column, r->header.items[column], &cost));
        const char *candidate =
            r->candidate < 0 ? r->header.items[column] : ct_table_cell(t, (size_t)r->candidate);
        CT_TRY(ct_costs_add(r->costs, t->input, instance, candidate, repetition, cost, ending));
    }
    return CT_OK;
}

/* R and pandas leave the name of the instances' column empty. */
static ct_status find_header(reading *r) {
    bool found;
    CT_TRY(ct_table_seek_header(&r->table, names_by_role, 1, &r->instance, &found));
    if (!found) {
        r->instance = 0;
        CT_TRY(ct_table_next(&r->table));
    }
    if (!found && (!r->table.cells.count || *r->table.cells.items[0]))
        return ct_input_refuse(r->table.input, CT_BAD_INPUT,
                               "expected the columns instance, configuration and cost; or "
                               "instance, and one for each configuration");
    r->candidate = ct_table_column(&r->table, names_by_role[CANDIDATE]);
    return take_header(r);
}

static ct_status read_all(reading *r, const ct_costs_options *options) {
    CT_TRY(find_header(r));
    CT_TRY(r->candidate < 0 ? name_candidates(r, options) : choose_cost_column(r, options));
    for (size_t column = 0; column < r->header.count; column++)
        if (r->roles[column] == BOOKKEEPING && *r->header.items[column])
            CT_TRY(ct_words_add(&r->costs->unused_columns, r->header.items[column]));
    for (;;) {
        CT_TRY(ct_table_next(&r->table));
        if (!r->table.cells.count)
            break;
        CT_TRY(read_row(r));
    }
    CT_TRY(ct_costs_lay_out(r->costs, r->table.input));
    return ct_drop_summary_columns(r->costs);
}

ct_status ct_read_cost_table(ct_costs *costs, ct_input *input, const ct_costs_options *options) {
    reading r = {costs};
    ct_status status = ct_table_open(&r.table, input, "#");
    if (status == CT_OK)
        status = read_all(&r, options);
    ct_table_close(&r.table);
    ct_words_free(&r.header);
    free(r.roles);
    return status;
}
