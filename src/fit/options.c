/* The options' defaults and ranges. */
#include <certune/fit.h>
#include <math.h>

ct_fit_options ct_fit_defaults(void) {
    return (ct_fit_options){.loss = CT_LOSS_BY_LABELS,
                            .lambda = NAN,
                            .tolerance = NAN,
                            .confidence = 0.95,
                            .seed = 1,
                            .steps = NAN,
                            .step_size = NAN,
                            .norm = NAN,
                            .row_norm = 1};
}

static ct_status check_range(const char *name, double value, double least, double most,
                             ct_error *error) {
    if (isnan(value) || (value >= least && value <= most))
        return CT_OK;
    return ct_fail(error, CT_BAD_USAGE, "`%s` must be from %g to %g", name, least, most);
}

ct_status ct_fit_check_options(const ct_fit_options *o, ct_error *error) {
    if (o->loss < CT_LOSS_BY_LABELS || o->loss > CT_MULTINOMIAL || o->solver > CT_SOLVER_SGD)
        return ct_fail(error, CT_BAD_USAGE, "there is no such `loss` or `solver`");
    if (!(o->confidence >= 0.5 && o->confidence < 1))
        return ct_fail(error, CT_BAD_USAGE, "`confidence` must be at least 0.5, and below 1");
    CT_TRY(check_range("lambda", o->lambda, 0, 1e30, error));
    CT_TRY(check_range("tolerance", o->tolerance, 1e-300, 1e30, error));
    CT_TRY(check_range("steps", o->steps, 1, 1e15, error));
    CT_TRY(check_range("step_size", o->step_size, 1e-300, 1e30, error));
    CT_TRY(check_range("norm", o->norm, 1e-30, 1e30, error));
    CT_TRY(check_range("row_norm", fmax(o->row_norm, 0), 1e-15, 1e15, error));
    if (!(o->l1_ratio >= 0 && o->l1_ratio <= 1))
        return ct_fail(error, CT_BAD_USAGE, "`l1_ratio` must be from 0 to 1");
    if (o->solver != CT_SOLVER_AUTO && (o->l1_ratio > 0 || o->loss == CT_MULTINOMIAL))
        return ct_fail(error, CT_BAD_USAGE,
                       "gd and sgd take neither an L1 penalty nor the multinomial loss");
    if (o->solver != CT_SOLVER_AUTO && !isnan(o->tolerance))
        return ct_fail(error, CT_BAD_USAGE, "gd and sgd take fixed `steps`, not a `tolerance`");
    if (o->solver == CT_SOLVER_AUTO && o->lambda == 0)
        return ct_fail(error, CT_BAD_USAGE,
                       "`lambda` must be above 0, as the gap is proved from it");
    return CT_OK;
}
