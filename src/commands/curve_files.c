/* Curves as CSV, in the chosen score. */
#include "base/text.h"
#include "commands/on_family.h"
#include "curve/curve.h"
#include "io/output.h"

static void write_piece(FILE *file, const ct_curve *curve, size_t piece, double value) {
    fprintf(file, "%s,%s,%s\n", ct_shortest(curve->pieces.items[piece].from).text,
            ct_shortest(ct_curve_piece_end(curve, piece)).text, ct_shortest(value).text);
}

static void write_mean(const ct_tune_outcome *out, FILE *file) {
    fputs("from,to,mean\n", file);
    for (size_t piece = 0; piece < out->curve->pieces.count; piece++)
        write_piece(file, out->curve, piece, out->curve->pieces.items[piece].value);
}

static void write_each(const ct_tune_outcome *out, FILE *file) {
    fputs("instance,from,to,value\n", file);
    for (size_t i = 0; i < out->with_curves; i++) {
        ct_tuned_instance one = ct_tune_instance(out, i);
        for (size_t piece = 0; piece < one.curve->pieces.count; piece++) {
            ct_write_text_cell(file, one.name);
            fputc(',', file);
            write_piece(file, one.curve, piece,
                        ct_tune_score(out, i, one.curve->pieces.items[piece].value));
        }
    }
}

ct_status ct_write_curve_files(const ct_job *job, const ct_tune_outcome *out, ct_error *error) {
    const char *paths[] = {ct_job_text(job, CT_OPT_CURVE),
                           ct_job_text(job, CT_OPT_INSTANCE_CURVES)};
    for (int k = 0; k < 2; k++) {
        ct_output output;
        if (!paths[k])
            continue;
        CT_TRY(ct_output_open(&output, paths[k], error));
        (k ? write_each : write_mean)(out, output.file);
        CT_TRY(ct_output_finish(&output, CT_OK, error));
    }
    return CT_OK;
}
