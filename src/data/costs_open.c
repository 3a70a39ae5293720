/* From a path or a matrix to a table of costs. */
#include "data/costs_read.h"
#include "io/arff.h"
#include "io/paths.h"
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

static ct_status read_description(ct_yaml *description, const char *runs_path, ct_error *error) {
    int folder_length = (int)(ct_base_name(runs_path) - runs_path);
    char *path = ct_format_new("%.*sdescription.txt", folder_length, runs_path);
    ct_input input = {};
    ct_status status = path ? CT_OK : CT_NO_MEMORY;
    if (path && access(path, F_OK) == 0) {
        status = ct_input_open(&input, path, nullptr, error);
        if (status == CT_OK)
            status = ct_yaml_read(description, &input);
    }
    ct_input_close(&input);
    free(path);
    return status;
}

static ct_status read_text(ct_costs *costs, ct_input *input, const ct_costs_options *options) {
    if (!ct_is_arff(input))
        return ct_read_cost_table(costs, input, options);
    ct_yaml description = {};
    ct_status status = read_description(&description, ct_input_path(input), input->error);
    if (status == CT_OK)
        status = ct_read_aslib_runs(costs, input, &description, options);
    ct_yaml_free(&description);
    return status;
}

static ct_status hand_over(ct_costs **costs, ct_status status, ct_error *error) {
    if (status == CT_OK && (*costs)->goal == CT_MAXIMISE && !isnan((*costs)->cutoff))
        status = ct_fail(error, CT_BAD_USAGE,
                         "here `cutoff` is the greatest cost; for values to maximise, give "
                         "`cost_range`");
    if (status != CT_OK) {
        ct_costs_free(*costs);
        *costs = nullptr;
    }
    return status;
}

ct_status ct_costs_read(const char *path, const ct_costs_options *options, ct_costs **costs,
                        ct_error *error) {
    struct stat about;
    bool is_folder = stat(path, &about) == 0 && S_ISDIR(about.st_mode);
    char *file = ct_format_new("%s%s", path, is_folder ? "/algorithm_runs.arff" : "");
    ct_input input = {};
    *costs = CT_ZEROED(ct_costs, 1);
    ct_status status = file && *costs ? ct_input_open(&input, file, nullptr, error) : CT_NO_MEMORY;
    if (status == CT_OK)
        status = read_text(*costs, &input, options);
    ct_input_close(&input);
    free(file);
    return hand_over(costs, status, error);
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
    return hand_over(costs, status, error);
}
