#include "report/text_model.h"
#include <math.h>
#include <string.h>

ct_phrase ct_describe_test(const json_t *test) {
    ct_phrase phrase;
    double error = ct_get_number(test, "error"), auc = ct_get_number(test, "auc"),
           r_squared = ct_get_number(test, "r_squared");
    size_t length = (size_t)ct_format(phrase.text, sizeof phrase.text,
                                      isnan(error) ? "mean loss %.5g, root mean square error %.5g"
                                                   : "mean loss %.5g, error rate %.4g%%",
                                      ct_get_number(test, "loss"),
                                      isnan(error) ? ct_get_number(test, "rmse") : 100 * error);
    if (!isnan(auc) || !isnan(r_squared))
        ct_format(phrase.text + length, sizeof phrase.text - length,
                  isnan(auc) ? ", R² %.3f" : ", AUC %.3f", isnan(auc) ? r_squared : auc);
    return phrase;
}

static void write_summary(FILE *file, const json_t *root) {
    size_t classes = json_array_size(ct_get(root, "classes"));
    const char *limit = ct_get_text(root, "limit");
    ct_print(file, classes ? "\nA classifier of %zu classes" : "\nA regression", classes);
    ct_print(file, " with the %s loss, on %.0f rows and %.0f features.\n",
             ct_get_text(root, "loss"), ct_get_number(root, "rows"),
             ct_get_number(root, "features"));
    if (strcmp(limit, "data") != 0)
        fputs(strcmp(limit, "time") != 0 ? "The run was interrupted.\n" : "Time was the limit.\n",
              file);
    else if (!isnan(ct_get_number(root, "budget")))
        fputs("Data was the limit: all rows were used, and the fit finished in time.\n", file);
    ct_print(file, "  λ = %.3g, by %s in %.3g passes", ct_get_number(root, "lambda"),
             ct_get_text(root, "solver"), ct_get_number(root, "passes"));
    ct_print(file, isnan(ct_get_number(root, "objective")) ? "\n" : "; objective %.10g\n",
             ct_get_number(root, "objective"));
    if (!ct_same_word(ct_get_text(root, "penalty"), "l2"))
        ct_print(file, "  the %s penalty keeps %.0f of the features\n",
                 ct_get_text(root, "penalty"), ct_get_number(root, "features_used"));
    if (ct_get_number(root, "holdout.rows") > 0)
        ct_print(file, "  on %.0f held-out rows: %s\n", ct_get_number(root, "holdout.rows"),
                 ct_describe_test(ct_get(root, "holdout")).text);
    if (strcmp(ct_get_text(root, "test.source"), "test") != 0)
        return;
    if (ct_get_number(root, "test.rows") > 0)
        ct_print(file, "  on %.0f test rows: %s\n", ct_get_number(root, "test.rows"),
                 ct_describe_test(ct_get(root, "test")).text);
    if (ct_get_number(root, "test.repeats") > 0)
        ct_print(file, "  left out, as repeats of training rows: %.0f (with them, %s)\n",
                 ct_get_number(root, "test.repeats"),
                 ct_describe_test(ct_get(root, "test.with_repeats")).text);
}

static void write_giveaways(FILE *file, const json_t *root) {
    const json_t *name;
    size_t index;
    json_array_foreach(ct_get(root, "predict_alone"), index, name) {
        fputs(index ? "" : "\nCaution\n", file);
        ct_write_paragraph(file,
                           "The column '%s' predicts the label alone. If it restates the label, or "
                           "will not be known for new rows, leave it out with --ignore.",
                           json_string_value(name));
    }
}

static void write_stability(FILE *file, const json_t *root) {
    double bound = ct_get_number(root, "certificate.stability");
    if (!ct_get(root, "steps"))
        return;
    if (isnan(bound))
        ct_write_paragraph(file, "Stability proves nothing here, as %s.",
                           ct_get_text(root, "no_stability"));
    else
        ct_write_paragraph(file,
                           "Stability: with %.0f steps of size %.4g, the loss on new rows exceeds "
                           "that on the training rows by at most %s in expectation, over training "
                           "sets and any random draws. That is no bound for this one model.",
                           ct_get_number(root, "steps"), ct_get_number(root, "step_size"),
                           ct_bound_digits(bound, 3, 1).text);
    if (!ct_get(root, "stability_check"))
        return;
    bound = ct_get_number(root, "stability_check.bound");
    ct_write_paragraph(
        file,
        isnan(bound) ? "Replacing one row changed no row's loss by more than %.3g (measured)."
                     : "Replacing one row changed no row's loss by more than %.3g (measured); the "
                       "bound for this run is %s.",
        ct_get_number(root, "stability_check.measured"), ct_bound_digits(bound, 3, 1).text);
}

static void write_bounds(FILE *file, const json_t *root) {
    const json_t *certificate = ct_get(root, "certificate");
    double error = ct_get_number(certificate, "error_at_most"),
           gain = ct_get_number(certificate, "gain_at_least");
    bool groups = ct_get(root, "holdout.groups");
    char errors[80] = "", gains[100] = "";
    if (!isnan(error))
        ct_format(errors, sizeof errors, "the error rate is at most %s%% and ",
                  ct_bound_digits(100 * error, 4, 1).text);
    if (gain > 0)
        ct_format(gains, sizeof gains,
                  isnan(error) ? " That loss is at least %s below the baseline's."
                               : " The error rate is at least %s points below the baseline's.",
                  ct_bound_digits(isnan(error) ? gain : 100 * gain, 3, -1).text);
    ct_write_paragraph(
        file,
        "With %.12g%% confidence, on new %s %sthe mean loss, capped at %.4g a row, is at "
        "most %s.%s This assumes that all %s are independent draws from one source, and holds "
        "for this model, not for one refitted on all rows.",
        100 * ct_get_number(certificate, "confidence"),
        groups ? "groups, each counted once," : "rows", errors,
        ct_get_number(certificate, "loss_cap"),
        ct_bound_digits(ct_get_number(certificate, "loss_at_most"), 4, 1).text, gains,
        groups ? "groups" : "rows");
    if (!isnan(ct_get_number(certificate, "weight_cap")))
        ct_write_paragraph(file,
                           "Each row counts by its weight, up to %.4g, the greatest in training.",
                           ct_get_number(certificate, "weight_cap"));
    if (ct_get_number(root, "holdout.repeats") > 0)
        ct_write_paragraph(file,
                           "Of the %.0f held-out rows, %.0f repeat a training row or each other. "
                           "Each bound is the wider of those with and without the repeats.",
                           ct_get_number(root, "holdout.rows"),
                           ct_get_number(root, "holdout.repeats"));
}

static void write_guarantees(FILE *file, const json_t *root) {
    double gap = ct_get_number(root, "gap");
    fputs("\nGuarantees (proved)\n", file);
    ct_write_paragraph(file,
                       isnan(gap) ? "Optimisation: there was no time to measure the gap."
                                  : "Optimisation: the objective is within %s of the least.",
                       ct_bound_digits(gap, 2, 1).text);
    if (*ct_get_text(root, "no_certificate"))
        ct_write_paragraph(file, "Nothing is proved about new rows, as %s.",
                           ct_get_text(root, "no_certificate"));
    else
        write_bounds(file, root);
    write_stability(file, root);
}

void ct_write_fit_text(const ct_result *result, FILE *file) {
    const json_t *root = result->root;
    const char *advice = ct_get_text(root, "advice");
    fprintf(file, "%s\n", ct_fit_headline(root).text);
    write_giveaways(file, root);
    ct_write_coefficients(file, root);
    ct_write_confusion(file, root);
    ct_write_columns(file, root);
    write_summary(file, root);
    write_guarantees(file, root);
    fputs("\nEstimates (not proved)\n", file);
    if (!isnan(ct_get_number(root, "estimate.estimation")))
        ct_write_paragraph(file, "Estimation: endless rows would lower the loss by about %.2g.",
                           ct_get_number(root, "estimate.estimation"));
    if (ct_get_number(root, "lambda") > 0)
        ct_write_paragraph(
            file, "Approximation: a larger model on these features has about %.2g to gain.",
            ct_get_number(root, "estimate.approximation"));
    fprintf(file, "\nAdvice: %s would help most%s.\n", advice,
            strstr(advice, "richer") ? " (more features, or a smaller λ)" : "");
}

void ct_write_plan_fit_text(const ct_result *result, FILE *file) {
    const json_t *root = result->root, *textbook = ct_get(root, "textbook"), *choice;
    ct_print(file,
             "About %.0f rows of %.0f features, with the %s loss. All figures are estimates from a "
             "pilot.\n\nBy the textbook\n",
             ct_get_number(root, "rows"), ct_get_number(root, "features"),
             ct_get_text(root, "loss"));
    ct_write_paragraph(file,
                       "At λ = %.3g the condition number κ is %.3g, so gradient descent to ρ = %g "
                       "costs n·d·κ·ln(1/ρ) = %.3g operations.",
                       ct_get_number(root, "lambda"), ct_get_number(root, "condition_number"),
                       ct_get_number(root, "tolerance"), ct_get_number(textbook, "operations"));
    if (isnan(ct_get_number(textbook, "excess_error")))
        ct_write_paragraph(
            file, "The squared loss has no bound on its slope, and so no Rademacher bound.");
    else
        ct_write_paragraph(file,
                           "For models of norm %.3g and rows of norm %.3g, the bound on the "
                           "expected excess error is 2rₙ + ρ = %.3g.",
                           ct_get_number(textbook, "norm"), ct_get_number(textbook, "row_norm"),
                           ct_get_number(textbook, "excess_error"));
    ct_print(file,
             "\nMeasured\n  %.3g rows read a second, and %.3g rows passed over a "
             "second.\n\nPredicted errors\n",
             ct_get_number(root, "rates.rows_read"), ct_get_number(root, "rates.rows_passed"));
    fputs("          λ      rows tolerance   seconds approximation estimation optimisation     "
          "total\n",
          file);
    size_t index;
    json_array_foreach(ct_get(root, "choices"), index, choice) {
        ct_print(file, "  %9.2g %9.0f %9.0e %9.2g %13.2g %10.2g %12.2g %9.2g%s\n",
                 ct_get_number(choice, "lambda"), ct_get_number(choice, "rows"),
                 ct_get_number(choice, "tolerance"), ct_get_number(choice, "seconds"),
                 ct_get_number(choice, "approximation"), ct_get_number(choice, "estimation"),
                 ct_get_number(choice, "optimisation"), ct_get_number(choice, "total"),
                 ct_get_flag(choice, "fits") ? "" : "  over budget");
    }
}
