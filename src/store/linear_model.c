#include "store/linear_model.h"

#include "store/model_file.h"
#include <math.h>

/* Version 1 has no feature for rare categories, and there a row's norm leaves out the features that
 * the model does not name. */
constexpr int VERSION = 2;
static const char format_name[] = "certune-model";

json_t *ct_class_json(const ct_model *model, size_t place) {
    char digits[24];
    double label = model->classes.items[place];
    if (model->schema.text_labels)
        return ct_json_text(ct_names_text(&model->schema.labels, (uint32_t)label, digits));
    return label == rint(label) && fabs(label) < 0x1p53 ? json_integer((json_int_t)label)
                                                        : json_real(label);
}

static json_t *names_json(const ct_names *names) {
    char digits[24];
    json_t *array = json_array();
    for (uint32_t i = 0; i < names->keys.count; i++)
        array = ct_json_with(array, ct_json_text(ct_names_text(names, i, digits)));
    return array;
}

static json_t *model_json(const ct_model *model) {
    const ct_schema *schema = &model->schema;
    json_t *classes = json_array(), *weights = json_array(), *is_text = json_array();
    for (size_t k = 0; k < model->classes.count; k++)
        classes = ct_json_with(classes, ct_class_json(model, k));
    for (size_t k = 0; k < ct_model_outputs(model); k++)
        weights = ct_json_with(
            weights, ct_json_numbers(model->weights + k * (model->width + 1), model->width + 1));
    json_t *forms = json_array();
    for (size_t c = 0; c < schema->column_is_text.count; c++) {
        is_text = ct_json_with(is_text, json_boolean(schema->column_is_text.items[c]));
        forms = ct_json_with(forms, json_string(ct_form_names[schema->column_forms.items[c]]));
    }
    return json_pack("{s:s, s:i, s:s, s:f, s:b, s:o, s:f, s:f, s:f, s:o, s:o, s:o, s:o, s:o, s:o, "
                     "s:o, s:o, s:o, s:f, s:o, s:s, s:I}",
                     "format", format_name, "version", VERSION, "loss", model->loss->name, "lambda",
                     model->lambda, "intercept", model->constant != 0, "row_norm",
                     ct_json_number(model->row_norm), "loss_cap", model->loss_cap, "label_centre",
                     model->label_centre, "label_scale", model->label_scale, "classes", classes,
                     "target", schema->target ? ct_json_text(schema->target) : json_null(),
                     "columns", names_json(&schema->columns), "column_is_text", is_text, "features",
                     names_json(&schema->features), "centres",
                     ct_json_numbers(model->scaling.centres, model->width), "scales",
                     ct_json_numbers(model->scaling.scales, model->width), "fills",
                     ct_json_numbers(model->scaling.fills, model->width), "weights", weights,
                     "l1_ratio", model->l1_ratio, "column_forms", forms, "target_form",
                     ct_form_names[schema->target_form], "headless_width",
                     (json_int_t)schema->bare_width);
}

char *ct_model_text(const ct_model *model) {
    json_t *json = model_json(model);
    char *text = ct_json_dump(json, JSON_COMPACT);
    json_decref(json);
    return text;
}

static ct_status read_numbers(const json_t *array, size_t count, double *numbers) {
    if (!json_is_array(array) || json_array_size(array) != count)
        return CT_BAD_INPUT;
    for (size_t i = 0; i < count; i++) {
        if (!json_is_number(json_array_get(array, i)))
            return CT_BAD_INPUT;
        numbers[i] = json_number_value(json_array_get(array, i));
    }
    return CT_OK;
}

static ct_status read_names(const json_t *array, ct_names *names) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *name = json_string_value(json_array_get(array, i));
        uint32_t index = CT_NO_NAME;
        if (name)
            CT_TRY(ct_names_add(names, name, &index));
        if (index != i)
            return CT_BAD_INPUT;
    }
    return json_is_array(array) ? CT_OK : CT_BAD_INPUT;
}

/* Version 1 has no forms. */
static ct_status read_form(const json_t *name, ct_cell_form *form) {
    for (*form = 0; *form < CT_FORM_COUNT; ++*form)
        if (!name ||
            (json_is_string(name) && !strcmp(json_string_value(name), ct_form_names[*form])))
            return CT_OK;
    return CT_BAD_INPUT;
}

static ct_status read_columns(ct_schema *schema, const json_t *root) {
    const json_t *names = ct_get(root, "columns"), *name;
    size_t c;
    json_array_foreach(names, c, name) {
        ct_cell_form form;
        CT_TRY(read_form(json_array_get(ct_get(root, "column_forms"), c), &form));
        if (!json_is_string(name))
            return CT_BAD_INPUT;
        bool text = json_is_true(json_array_get(ct_get(root, "column_is_text"), c));
        CT_TRY(ct_schema_add_column(schema, json_string_value(name), text, false, form));
    }
    if (!json_is_array(names) || schema->columns.keys.count != json_array_size(names))
        return CT_BAD_INPUT;
    double width = ct_get_number(root, "headless_width"), target = 0;
    if (width > 0) {
        if (!(ct_parse_number(ct_get_text(root, "target"), &target) && target >= 1 &&
              target <= width && width < 1e9))
            return CT_BAD_INPUT;
        schema->bare_width = (size_t)width;
        schema->bare_target = (size_t)target - 1;
    }
    return read_form(ct_get(root, "target_form"), &schema->target_form);
}

static ct_status read_schema(ct_model *model, const json_t *root) {
    ct_schema *schema = &model->schema;
    const json_t *classes = ct_get(root, "classes");
    schema->frozen = true;
    if ((schema->is_table = json_is_string(ct_get(root, "target"))) &&
        !(schema->target = strdup(ct_get_text(root, "target"))))
        return CT_NO_MEMORY;
    CT_TRY(read_columns(schema, root));
    CT_TRY(read_names(ct_get(root, "features"), &schema->features));

    for (size_t k = 0; k < json_array_size(classes); k++)
        CT_TRY(CT_PUSH(model->classes, (double)k));
    schema->text_labels = json_is_string(json_array_get(classes, 0));
    return schema->text_labels ? read_names(classes, &schema->labels)
                               : read_numbers(classes, model->classes.count, model->classes.items);
}

static ct_status read_model(ct_model *model, const json_t *root) {
    const char *loss = ct_get_text(root, "loss");
    int which = ct_choice_index(CT_LOSS_NAMES, loss, strlen(loss));
    size_t width = json_array_size(ct_get(root, "centres"));
    *model = (ct_model){.loss = &ct_losses[CT_MAX(which, 0)],
                        .width = width,

                        .label_centre = ct_get_number(root, "label_centre"),
                        .label_scale = ct_get_number(root, "label_scale"),
                        .lambda = ct_get_number(root, "lambda"),
                        .l1_ratio = fmax(ct_get_number(root, "l1_ratio"), 0),
                        .constant = ct_get_flag(root, "intercept"),
                        .row_norm = fmin(ct_get_number(root, "row_norm"), INFINITY),
                        .shrinks_by_all = ct_get_number(root, "version") > 1,
                        .loss_cap = ct_get_number(root, "loss_cap")};
    CT_TRY(ct_column_scaling_new(width, &model->scaling));
    CT_TRY(read_schema(model, root));
    size_t outputs = ct_model_outputs(model), features = model->schema.features.keys.count;
    const json_t *weights = ct_get(root, "weights");
    if (which < 0 || (features && features != width) ||
        isnan(model->label_centre + model->label_scale + model->loss_cap) ||
        (model->loss->classifies ? model->classes.count < 2 : model->classes.count > 0) ||
        (model->loss->joint && outputs == 1) || json_array_size(weights) != outputs)
        return CT_BAD_INPUT;
    for (size_t k = 0; k < outputs; k++)
        if (json_array_size(json_array_get(weights, k)) != width + 1)
            return CT_BAD_INPUT;
    if (!(model->weights = CT_NEW(double, outputs *(width + 1))))
        return CT_NO_MEMORY;
    for (size_t k = 0; k < outputs; k++)
        CT_TRY(
            read_numbers(json_array_get(weights, k), width + 1, model->weights + k * (width + 1)));
    CT_TRY(read_numbers(ct_get(root, "centres"), width, model->scaling.centres));
    CT_TRY(read_numbers(ct_get(root, "scales"), width, model->scaling.scales));
    return read_numbers(ct_get(root, "fills"), width, model->scaling.fills);
}

ct_status ct_model_from_json(const json_t *root, const char *name, ct_model **model,
                             ct_error *error) {
    if (!(*model = CT_ZEROED(ct_model, 1)))
        return CT_NO_MEMORY;
    if (strcmp(ct_get_text(root, "format"), "certune-rule") == 0)
        return ct_fail(error, CT_BAD_INPUT,
                       "%s: a learnt rule predicts nothing; apply it with solve", name);
    if (strcmp(ct_get_text(root, "format"), format_name) != 0)
        return ct_fail(error, CT_BAD_INPUT, "%s: not a certune model", name);
    double version = ct_get_number(root, "version");
    if (version != 1 && version != VERSION)
        return ct_fail(
            error, CT_BAD_INPUT,
            "%s: a model of format version %g, and this certune reads up to %d; upgrade certune",
            name, version, VERSION);
    ct_status status = read_model(*model, root);
    return status == CT_OK
               ? CT_OK
               : ct_fail(error, status,
                         "%s: the model is damaged: a member is missing or has the wrong size",
                         name);
}

ct_status ct_model_read(const char *path, ct_model **model, ct_error *error) {
    json_t *root;
    *model = nullptr;
    ct_status status = ct_model_file_read(path, nullptr, &root, error);
    if (status == CT_OK)
        status = ct_model_from_json(root, path, model, error);
    json_decref(root);
    if (status != CT_OK) {
        ct_model_free(*model);
        *model = nullptr;
    }
    return status == CT_NO_MEMORY ? ct_fail(error, status, "out of memory") : status;
}
