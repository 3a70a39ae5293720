#include "tune/knobs.h"

#include "base/options.h"
#include "base/text.h"
#include <math.h>
#include <string.h>

constexpr int MOST_SETTINGS = 100000;

static ct_status parse_knob(ct_knobs *knobs, char *text, ct_grid_axis *along, ct_error *error) {
    const char *name = strsep(&text, "=");
    int row = ct_option_find(knobs->table, name);
    ct_grid_axis axis;
    if (row < 0 || knobs->table[row].kind != CT_NUMBER || !knobs->table[row].fallback)
        return ct_fail(error, CT_BAD_USAGE,
                       "--over: '%s' is not a knob of this family (a number with a default)", name);
    const ct_option *option = &knobs->table[row];
    if (!text || !ct_parse_grid_axis(text, &axis) || axis.low < option->least ||
        axis.high > option->most)
        return ct_fail(error, CT_BAD_USAGE,
                       "--over takes %s=LO:HI:STEP, with %g <= LO <= HI <= %g and STEP > 0", name,
                       option->least, option->most);
    for (size_t k = 0; k < knobs->knob_count; k++)
        if (knobs->rows[k] == row)
            return ct_fail(error, CT_BAD_USAGE, "--over names %s twice", name);
    if (!(axis.count * (double)knobs->setting_count <= MOST_SETTINGS) ||
        knobs->knob_count == CT_MOST_KNOBS)
        return ct_fail(error, CT_BAD_USAGE, "--over is past the limit of %d knobs and %d points",
                       CT_MOST_KNOBS, MOST_SETTINGS);
    along[knobs->knob_count] = axis;
    knobs->rows[knobs->knob_count++] = row;
    knobs->setting_count *= (size_t)axis.count;
    return CT_OK;
}

ct_status ct_knobs_start(ct_knobs *knobs, const ct_job *job, ct_error *error) {
    *knobs =
        (ct_knobs){job->family_options, ct_option_count(job->family_options), .setting_count = 1};
    ct_grid_axis axes[CT_MOST_KNOBS] = {};
    size_t count;
    char **texts = ct_value_items(&job->values[CT_OPT_OVER], &count);
    ct_status status = texts ? CT_OK : CT_NO_MEMORY;
    for (size_t k = 0; status == CT_OK && k < count; k++)
        status = parse_knob(knobs, texts[k], axes, error);
    free(texts);
    CT_TRY(status);
    if (!(knobs->values = CT_NEW(ct_value, knobs->setting_count * knobs->option_count)))
        return CT_NO_MEMORY;
    for (size_t setting = 0; setting < knobs->setting_count; setting++) {
        ct_value *values = memcpy(knobs->values + setting * knobs->option_count, job->family_values,
                                  knobs->option_count * sizeof(ct_value));
        for (size_t k = 0, rest = setting; k < knobs->knob_count && axes[k].count >= 1;
             rest /= (size_t)axes[k++].count)
            values[knobs->rows[k]] =
                (ct_value){true, ct_grid_axis_point(axes[k], rest % (size_t)axes[k].count), ""};
    }
    return CT_OK;
}

json_t *ct_knobs_json(const ct_knobs *knobs, const ct_value *setting) {
    json_t *object = json_object();
    for (size_t k = 0; k < knobs->knob_count; k++) {
        int row = knobs->rows[k];
        if (json_object_set_new(object, knobs->table[row].name, json_real(setting[row].number)) !=
            0) {
            json_decref(object);
            return nullptr;
        }
    }
    return object;
}
