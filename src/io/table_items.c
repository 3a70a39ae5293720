/* Rows of totals and statistics, which would pass for items. */
#include "io/table.h"

static bool is_summary(const ct_table *table) {
    size_t first = 0;
    while (first + 1 < table->cells.count && !*table->cells.items[first])
        first++;
    return ct_cell_rank(ct_table_cell(table, first),
                        "average|averages|avg|mean|means|median|geomean|geometricmean|"
                        "arithmeticmean|overall|stdev|stddev|std|standarddeviation|variance|"
                        "minimum|maximum") >= 0;
}

static ct_status refuse_summary(ct_table *table) {
    table->input->line_number = table->summary_line;
    return ct_input_fail(table->input, "this looks like a row of averages or other statistics; "
                                       "remove it, or rename it if it is an item");
}

/* Statistics stand above or below the items. Among them, "Median" is a name like any other. */
ct_status ct_table_next_item(ct_table *table) {
    CT_TRY(ct_table_next(table));
    if (!table->cells.count)
        return table->summary_line ? refuse_summary(table) : CT_OK;
    if (ct_table_column(table, "total|totals|sum|subtotal|grandtotal") >= 0)
        return ct_input_fail(
            table->input,
            "this looks like a row of totals; remove it, or rename it if it is an item");
    bool first = table->items++ == 0;
    if (is_summary(table)) {
        if (!table->summary_line)
            table->summary_line = table->input->line_number;
        return first ? refuse_summary(table) : CT_OK;
    }
    if (table->summary_line &&
        ct_cell_rank(table->cells.items[0], "min|max|count|sd|best|worst") < 0)
        table->summary_line = 0;
    return CT_OK;
}
