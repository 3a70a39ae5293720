#include "data/summaries.h"

#include "io/table.h"
#include <math.h>

#define SUMMARY_NAMES "average|avg|mean|total|totals|sum|min|minimum|max|maximum|best|worst"

static bool is_named(const char *name, const char *names) {
    return ct_table_column(&(ct_table){.cells = {(char **)&name, 1}}, names) == 0;
}

ct_status ct_refuse_summary_row(ct_input *input, const char *name) {
    if (!is_named(name, SUMMARY_NAMES "|median|geomean|geometricmean|subtotal|grandtotal|stdev|"
                                      "std|par2|par10|solved|wins"))
        return CT_OK;
    return ct_input_fail(input,
                         "'%s' looks like a row of totals or means; remove it, or "
                         "rename it if it is an instance",
                         name);
}

static bool agrees(double shown, double exact) {
    return fabs(shown - exact) <= 0.005 + 0.005 * fabs(exact);
}

static bool summarises(const ct_costs *costs, size_t column, const bool *suspect) {
    size_t width = costs->candidates.keys.count, compared = 0;
    bool fits[4] = {true, true, true, true};
    for (size_t row = 0; row < costs->instances.keys.count * width; row += width) {
        double least = INFINITY, most = -INFINITY, sum = 0, count = 0;
        for (size_t c = 0; c < width; c++) {
            if (suspect[c])
                continue;
            least = fmin(least, costs->cells[row + c]);
            most = fmax(most, costs->cells[row + c]);
            sum += costs->cells[row + c];
            count++;
        }
        double summaries[] = {least, most, sum, sum / count};
        if (count < 2 || !isfinite(sum) || costs->endings[row + column] != CT_RAN_WELL)
            continue;
        compared++;
        for (size_t k = 0; k < CT_COUNT_OF(fits); k++)
            fits[k] &= agrees(costs->cells[row + column], summaries[k]);
    }
    return compared && memchr(fits, true, sizeof fits);
}

static ct_status drop_columns(ct_costs *costs, const bool *dropped) {
    size_t width = costs->candidates.keys.count, kept = 0;
    for (size_t cell = 0; cell < costs->instances.keys.count * width; cell++) {
        costs->cells[kept] = costs->cells[cell];
        costs->endings[kept] = costs->endings[cell];
        kept += !dropped[cell % width];
    }
    ct_names all = costs->candidates;
    ct_status status = CT_OK;
    costs->candidates = (ct_names){};
    for (uint32_t c = 0; status == CT_OK && c < width; c++) {
        char digits[24];
        const char *name = ct_names_text(&all, c, digits);
        status = dropped[c] ? ct_words_add(&costs->unused_columns, name)
                            : ct_names_add(&costs->candidates, name, &(uint32_t){});
    }
    ct_names_free(&all);
    return status;
}

ct_status ct_drop_summary_columns(ct_costs *costs) {
    size_t width = costs->candidates.keys.count;
    bool *suspect = CT_ZEROED(bool, 2 * width);
    if (!suspect)
        return CT_NO_MEMORY;
    bool *dropped = suspect + width;
    char digits[24];
    for (uint32_t c = 0; c < width; c++)
        suspect[c] = is_named(ct_names_text(&costs->candidates, c, digits),
                              SUMMARY_NAMES "|vbs|oracle|virtualbest|virtualbestsolver");
    for (size_t c = 0; c < width; c++)
        dropped[c] = suspect[c] && summarises(costs, c, suspect);
    ct_status status = memchr(dropped, true, width) ? drop_columns(costs, dropped) : CT_OK;
    free(suspect);
    return status;
}
