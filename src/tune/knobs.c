#include "tune/knobs.h"

#include "base/options.h"
#include "base/text.h"
#include <math.h>
#include <string.h>

constexpr int MOST_SETTINGS = 100000;

double ct_least_theta(const ct_heuristic *heuristic) {
    /* The tracer follows a run at any θ. A user's own sweep may know only its family's range. */
    const ct_family *family = &heuristic->family;
    bool is_built_in = ct_family_find(family->name) == heuristic->given;
    bool is_bounded = family->needs_theta_from_0 || (family->sweep && !is_built_in);
    return is_bounded && !heuristic->varies_weight ? fmin(family->theta_low, 0) : -1e15;
}

static ct_status take_range(ct_knobs *knobs, const ct_heuristic *heuristic, const double *range,
                            ct_error *error) {
    const ct_family *family = &heuristic->family;
    if (!family->run && !heuristic->varies_weight)
        return ct_fail(error, CT_BAD_USAGE, "%s has no θ; learn a rule for it", family->name);
    knobs->range = (ct_axis){family->theta_low, family->theta_high};
    if (isnan(range[0]) && isnan(range[1]))
        return CT_OK;
    if (!(range[0] < range[1]))
        return ct_fail(error, CT_BAD_USAGE, "`range` takes LO:HI with LO < HI, not '%s:%s'",
                       ct_shortest(range[0]).text, ct_shortest(range[1]).text);
    double least = ct_least_theta(heuristic);
    if (!(range[0] >= least && range[0] <= 1e15))
        return ct_fail(error, CT_BAD_USAGE, "for %s, `range` must begin between %g and 1e+15",
                       family->name, least);
    knobs->range = (ct_axis){range[0] + 0.0, range[1]};
    return CT_OK;
}

static ct_status refuse_size(ct_error *error) {
    return ct_fail(error, CT_BAD_USAGE, "`over` is past the limit of %d knobs and %d points",
                   CT_MOST_KNOBS, MOST_SETTINGS);
}

static ct_status add_knob(ct_knobs *knobs, const ct_option *table, ct_knob knob, ct_grid_axis *axis,
                          ct_error *error) {
    int row = ct_option_find(table, knob.name);
    if (row < 0 || table[row].kind != CT_NUMBER || !table[row].fallback)
        return ct_fail(error, CT_BAD_USAGE,
                       "`over`: '%s' is not a knob of this family (a number with a default)",
                       knob.name);
    const ct_option *option = &table[row];
    if (!ct_make_grid_axis(knob.low, knob.high, knob.step, axis) || axis->low < option->least ||
        axis->high > option->most)
        return ct_fail(error, CT_BAD_USAGE,
                       "`over` takes %s=LO:HI:STEP, with %g <= LO <= HI <= %g and STEP > 0",
                       knob.name, option->least, option->most);
    for (size_t k = 0; k < knobs->knob_count; k++)
        if (knobs->rows[k] == row)
            return ct_fail(error, CT_BAD_USAGE, "`over` names %s twice", knob.name);
    if (!(axis->count * (double)knobs->setting_count <= MOST_SETTINGS))
        return refuse_size(error);
    knobs->names[knobs->knob_count] = option->name;
    knobs->rows[knobs->knob_count++] = row;
    knobs->setting_count *= (size_t)axis->count;
    return CT_OK;
}

ct_status ct_knobs_start(ct_knobs *knobs, const ct_heuristic *heuristic,
                         const ct_sweep_options *sweep, ct_error *error) {
    const ct_option *table = heuristic->family.options;
    *knobs = (ct_knobs){.option_count = ct_option_count(table), .setting_count = 1};
    CT_TRY(take_range(knobs, heuristic, sweep->range, error));
    if (sweep->knob_count > CT_MOST_KNOBS)
        return refuse_size(error);
    ct_grid_axis axes[CT_MOST_KNOBS] = {};
    for (size_t k = 0; k < sweep->knob_count; k++)
        CT_TRY(add_knob(knobs, table, sweep->over[k], &axes[k], error));
    if (!(knobs->values = CT_NEW(ct_value, knobs->setting_count * knobs->option_count)))
        return CT_NO_MEMORY;
    for (size_t setting = 0; setting < knobs->setting_count; setting++) {
        ct_value *values = knobs->values + setting * knobs->option_count;
        memcpy(values, heuristic->values, knobs->option_count * sizeof(ct_value));
        for (size_t k = 0, rest = setting; k < knobs->knob_count; k++) {
            size_t points = CT_MAX((size_t)axes[k].count, 1);
            values[knobs->rows[k]] =
                (ct_value){true, ct_grid_axis_point(axes[k], rest % points), ""};
            rest /= points;
        }
    }
    return CT_OK;
}

void ct_get_knobs(const ct_knobs *knobs, const ct_value *setting, double *numbers) {
    for (size_t k = 0; k < knobs->knob_count; k++)
        numbers[k] = setting[knobs->rows[k]].number;
}
