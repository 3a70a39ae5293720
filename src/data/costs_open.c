/* From a path or a matrix to a table of costs. */
#include "data/costs_read.h"
#include "io/arff.h"

ct_status ct_costs_of_files(ct_aslib_files *files, const ct_costs_options *options,
                            ct_costs **costs, ct_error *error) {
    if (!(*costs = CT_ZEROED(ct_costs, 1)))
        return CT_NO_MEMORY;
    ct_input *runs = &files->parts[CT_ASLIB_RUNS];
    return ct_costs_hand_over(costs,
                              ct_is_arff(runs) ? ct_read_aslib_runs(*costs, files, options)
                                               : ct_read_cost_table(*costs, runs, options),
                              error);
}

ct_status ct_costs_read(const char *path, const ct_costs_options *options, ct_costs **costs,
                        ct_error *error) {
    ct_aslib_files files;
    *costs = nullptr;
    ct_status status = ct_aslib_open(&files, path, CT_ASLIB_RUNS, error);
    if (status == CT_OK)
        status = ct_costs_of_files(&files, options, costs, error);
    ct_aslib_close(&files);
    return status;
}

static ct_status copy_matrix(ct_costs *costs, const double *cells, size_t instances,
                             const char *const *candidates, size_t width, ct_error *error) {
    uint32_t index;
    for (size_t c = 0; c < width; c++)
        CT_TRY(ct_names_add(&costs->candidates, candidates[c], &index));
    if (!width || costs->candidates.keys.count != width)
        return ct_fail(error, CT_BAD_USAGE, "each candidate needs a name of its own");
    for (size_t i = 0; i < instances; i++)
        CT_TRY(ct_names_add_number(&costs->instances, i, &index));
    costs->cells = ct_allocate(instances, width * sizeof(double));
    costs->endings = ct_allocate(instances, width * sizeof(ct_run_ending));
    if (!costs->cells || !costs->endings)
        return CT_NO_MEMORY;
    for (size_t cell = 0; cell < instances * width; cell++) {
        costs->endings[cell] = ct_ending_of_cost(cells[cell], costs->cutoff);
        costs->cells[cell] = costs->endings[cell] == CT_RAN_WELL ? cells[cell] : costs->worst;
    }
    return CT_OK;
}

ct_status ct_costs_from_matrix(const double *cells, size_t instances, const char *const *candidates,
                               size_t candidate_count, const ct_costs_options *options,
                               ct_costs **costs, ct_error *error) {
    if (!(*costs = CT_ZEROED(ct_costs, 1)))
        return CT_NO_MEMORY;
    ct_status status = ct_costs_set_measure(*costs, nullptr, "", options, false);
    if (status == CT_OK)
        status = copy_matrix(*costs, cells, instances, candidates, candidate_count, error);
    return ct_costs_hand_over(costs, status, error);
}
