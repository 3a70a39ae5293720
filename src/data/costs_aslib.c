/* The runs of an ASlib scenario. A run time counts as PAR10: a failure costs ten cutoffs. */
#include "base/random.h"
#include "data/costs_read.h"
#include "io/arff.h"
#include <math.h>

typedef struct columns {
    int instance, algorithm, repetition, status, measure;
} columns;

static bool is_measure(columns at, int place) {
    return place != at.instance && place != at.algorithm && place != at.repetition &&
           place != at.status;
}

/* The measure is the one that is named; else the first, which the format calls the primary one. */
static ct_status find_columns(ct_arff *arff, const char *measure, bool required, columns *at) {
    *at = (columns){ct_arff_find(arff, "instance_id"), ct_arff_find(arff, "algorithm"),
                    ct_arff_find(arff, "repetition"), ct_arff_find(arff, "runstatus"),
                    measure ? ct_arff_find(arff, measure) : -1};
    if (required && at->measure < 0)
        return ct_input_refuse(arff->input, CT_BAD_INPUT, "there is no attribute '%s'", measure);
    for (int place = 0; at->measure < 0 && place < (int)arff->attributes.count; place++)
        if (is_measure(*at, place))
            at->measure = place;
    if (at->instance < 0 || at->algorithm < 0 || at->measure < 0)
        return ct_input_fail(arff->input,
                             "expected the attributes instance_id and algorithm, and a measure");
    return CT_OK;
}

/* The description fills in what the options leave open. */
static ct_status set_measure(ct_costs *costs, ct_input *input, const char *name,
                             ct_aslib_files *files, ct_costs_options options) {
    size_t place = 0;
    const char *listed;
    for (size_t k = 0; (listed = ct_aslib_described(files, "performance_measures", k)); k++)
        place = ct_same_word(listed, name) ? k : place;
    const char *maximise = ct_aslib_described(files, "maximize", place);
    if (maximise && !options.has_goal) {
        int word = ct_choice_index("false|true|no|yes|off|on|n|y|0|1", maximise, strlen(maximise));
        if (word < 0)
            return ct_input_refuse(input, CT_BAD_INPUT,
                                   "description.txt has 'maximize: %.20s'; say `maximise`, or "
                                   "`maximise`=false",
                                   maximise);
        options.has_goal = true;
        options.maximise = word % 2;
    }
    const char *type = ct_aslib_described(files, "performance_type", place);
    const char *cutoff = ct_aslib_described(files, "algorithm_cutoff_time", 0);
    bool is_time = type ? ct_same_word(type, "runtime") : cutoff && ct_contains(name, "time");
    costs->is_quality = type && !is_time;
    double seconds;
    if (is_time && isnan(options.cutoff) && cutoff && ct_parse_number(cutoff, &seconds) &&
        seconds > 0 && seconds < 1e100)
        options.cutoff = seconds;
    return ct_costs_set_measure(costs, input, name, &options, is_time);
}

static ct_status read_run(ct_costs *costs, const ct_arff *arff, columns at) {
    char *const *cells = arff->cells.items;
    ct_run_ending ending = CT_RAN_WELL;
    double cost = NAN;
    if (at.status >= 0)
        CT_TRY(ct_read_status(arff->input, cells[at.status], &ending));
    /* The format has the scenario's author impute a quality for a run that did not end well. */
    if (costs->is_quality && costs->allow_gaps && ct_parse_number(cells[at.measure], &cost))
        ending = CT_RAN_WELL;
    if (ending == CT_RAN_WELL && ct_is_gap(costs, cells[at.measure]))
        return CT_OK;
    if (ending == CT_RAN_WELL && !ct_names_a_failure(cells[at.measure], &ending))
        CT_TRY(ct_line_number(arff->input, &(char *){cells[at.measure]}, "the cost", -1e100, 1e100,
                              &cost));
    const char *repetition = at.repetition < 0 ? "" : cells[at.repetition];
    return ct_costs_add(costs, arff->input, cells[at.instance], cells[at.algorithm],
                        ct_hash(repetition, strlen(repetition), 0), cost, ending);
}

static ct_status read_runs(ct_costs *costs, ct_arff *arff, ct_aslib_files *files,
                           const ct_costs_options *options) {
    columns at;
    const char *primary = ct_aslib_described(files, "performance_measures", 0);
    CT_TRY(find_columns(arff, options->cost_column ? options->cost_column : primary,
                        options->cost_column, &at));
    for (int place = 0; place < (int)arff->attributes.count; place++)
        if (place != at.measure && is_measure(at, place))
            CT_TRY(ct_words_add(&costs->unused_columns, arff->attributes.items[place]));
    CT_TRY(set_measure(costs, arff->input, arff->attributes.items[at.measure], files, *options));
    for (;;) {
        CT_TRY(ct_arff_next(arff));
        if (!arff->cells.count)
            return ct_costs_lay_out(costs, arff->input);
        CT_TRY(read_run(costs, arff, at));
    }
}

ct_status ct_read_aslib_runs(ct_costs *costs, ct_aslib_files *files,
                             const ct_costs_options *options) {
    ct_arff arff;
    ct_status status = ct_arff_open(&arff, &files->parts[CT_ASLIB_RUNS]);
    if (status == CT_OK)
        status = read_runs(costs, &arff, files, options);
    ct_arff_close(&arff);
    return status;
}
