#include "io/optima.h"

#include "io/paths.h"
#include "io/system_error.h"
#include "io/table.h"
#include <dirent.h>
#include <math.h>
#include <sys/stat.h>

static ct_status add(ct_optima *optima, ct_input *input, const char *path, double optimum) {
    uint32_t index;
    CT_TRY(ct_names_add(&optima->names, path, &index));
    if (index == optima->values.count)
        return CT_PUSH(optima->values, optimum);
    return optima->values.items[index] == optimum
               ? CT_OK
               : ct_input_fail(input, "a second, different optimum for '%s'", path);
}

static ct_status read_table(void *user, ct_table *table) {
    ct_optima *optima = user;
    static const char *const header[] = {"name|instance|file|filename|path|instancename",
                                         "optimum|optimal|opt|optimalvalue|bestknownsolutionvalue|"
                                         "bestknown|bks|best|value|cost|objective"};
    int columns[2];
    bool found;
    CT_TRY(ct_table_seek_header(table, header, 2, columns, &found));
    /* Rows with options are optima of a variant of the problem. */
    int options = ct_table_column(table, "options");
    for (bool first = !found;; first = false) {
        double optimum = -1;
        CT_TRY(ct_table_next(table));
        if (!table->cells.count)
            return optima->values.count
                       ? CT_OK
                       : ct_input_refuse(table->input, CT_BAD_INPUT, "holds no optima");
        if (first) {
            optima->in_order = table->cells.count == 1;
            columns[0] = 0;
            columns[1] = !optima->in_order;
        }
        const char *cell = ct_table_cell(table, (size_t)columns[1]);
        if ((first && ct_table_parse(table, cell, &optimum) == CT_CELL_TEXT) ||
            (options >= 0 && *ct_table_cell(table, (size_t)options)))
            continue;
        if (*cell && ct_choice_index("-|?|NA|N/A", cell, strlen(cell)) < 0)
            CT_TRY(ct_table_number(table, (size_t)columns[1], "the optimum", -INFINITY, INFINITY,
                                   &optimum));
        CT_TRY(optima->in_order
                   ? CT_PUSH(optima->values, optimum)
                   : add(optima, table->input, ct_table_cell(table, (size_t)columns[0]), optimum));
    }
}

/* Takes a file that has a line "Cost N", or that is one number; leaves any other. */
static ct_status read_solution(ct_optima *optima, ct_input *input) {
    size_t lines = 0;
    double optimum = NAN;
    for (char *line;; lines++) {
        CT_TRY(ct_input_content_line(input, "", &line));
        if (!line)
            return lines == 1 && !isnan(optimum) ? add(optima, input, ct_input_path(input), optimum)
                                                 : CT_OK;
        bool cost = ct_starts_with(line, "cost");
        if (!ct_parse_number(cost ? line + 4 + strspn(line + 4, " \t:") : line, &optimum))
            optimum = NAN;
        else if (cost)
            return add(optima, input, ct_input_path(input), optimum);
    }
}

static ct_status read_folder(ct_optima *optima, const char *folder, ct_error *error) {
    DIR *entries = opendir(folder);
    if (!entries)
        return ct_fail_on_path(error, folder);
    ct_status status = CT_OK;
    for (struct dirent *entry; status == CT_OK && (entry = readdir(entries));) {
        if (entry->d_type == DT_DIR ||
            (ct_is_clutter(entry->d_name) && !ct_has_extension(entry->d_name, "sol")))
            continue;
        ct_input input = {};
        char *path = ct_format_new("%s/%s", folder, entry->d_name);
        status = path ? ct_input_open(&input, path, nullptr, error) : CT_NO_MEMORY;
        if (status == CT_OK)
            status = read_solution(optima, &input);
        ct_input_close(&input);
        free(path);
    }
    closedir(entries);
    return status;
}

ct_status ct_optima_read(ct_optima *optima, const char *path, ct_error *error) {
    struct stat about;
    if (stat(path, &about) == 0 && S_ISDIR(about.st_mode))
        return read_folder(optima, path, error);
    return ct_read_table_file(path, read_table, optima, error);
}

void ct_optima_free(ct_optima *optima) {
    ct_names_free(&optima->names);
    free(optima->values.items);
}
