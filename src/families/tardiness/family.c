#include "families/tardiness/tardiness.h"
#include "io/paths.h"
#include <math.h>

enum { JOBS };

static const ct_option options[] = {
    [JOBS] = {"jobs", CT_INTEGER, "N", nullptr, 1, CT_MOST_ITEMS,
              "the jobs in each instance of an OR-Library file, which does not say"},
    {0},
};

static const ct_quantity quantities[] = {
    [CT_LENGTHS] = {"processingtime|processing|duration|length|proctime|time|p", "durations",
                    "a job's length"},
    [CT_WEIGHTS] = {"weight|priority|penalty|w", "weights", "a job's weight"},
    [CT_DUES] = {"duedate|due|deadline|duetime|d", "dues", "a job's due date", -CT_MOST_QUANTITY}};

/* All the lengths, then the weights, then the due dates. */
static ct_status read_stream(ct_input *input, ct_items *jobs, const ct_value *stated) {
    const char *name = ct_base_name(ct_input_path(input));
    double in_name = ct_starts_with(name, "wt") && ct_is_digit(name[2])
                         ? (double)strtoul(name + 2, nullptr, 10)
                         : NAN;
    if (!stated->given)
        return ct_input_refuse(
            input, CT_BAD_INPUT,
            "this has no header, so give the number of jobs in an instance with `jobs`");
    if (!isnan(in_name) && in_name != stated->number)
        return ct_input_refuse(input, CT_BAD_INPUT, "its name says %.0f jobs, but `jobs` says %s",
                               in_name, stated->text);
    for (int c = 0; c < CT_TARDINESS_COLUMNS; c++) {
        for (size_t job = 0; job < (size_t)stated->number; job++) {
            double number;
            CT_TRY(ct_input_number(input, quantities[c].what, quantities[c].least, CT_MOST_QUANTITY,
                                   &number));
            CT_TRY(CT_PUSH(jobs->columns[c], number));
        }
    }
    return CT_OK;
}

static ct_status read_jobs(ct_input *input, const ct_value *given, void **instance) {
    ct_items *jobs = *instance = ct_items_new(CT_TARDINESS_COLUMNS);
    if (!jobs)
        return CT_NO_MEMORY;
    size_t words[2] = {1, 1};
    bool found;
    if (!input->instances_read)
        CT_TRY(ct_peek_numeric_lines(input, words, 2));
    if (words[0] && words[0] + words[1] > 1)
        return read_stream(input, jobs, &given[JOBS]);
    CT_TRY(ct_items_read_table(input, quantities, jobs, &found));
    return found ? CT_OK
                 : ct_refuse_layout(input, "OR-Library's numbers, or a table with the columns "
                                           "'duration', 'weight' and 'due'");
}

static ct_status from_arrays(const ct_array *arrays, size_t count, const ct_value *given,
                             void **instance, ct_error *error) {
    (void)given;
    return ct_items_from_arrays(arrays, count, quantities, CT_TARDINESS_COLUMNS, nullptr, instance,
                                error);
}

enum { KIND };
enum { SMOOTH, ORLIB };

static const ct_option generator_options[] = {
    [KIND] = {"kind", CT_CHOICE, "smooth|orlib", "smooth",
              .help = "due dates of any tightness and spread, or of OR-Library's 25 classes"},
    {0},
};

typedef struct drawn_job {
    int length, weight;
    double offset; /* of its due date from the centre, as a share of the spread */
} drawn_job;

static drawn_job draw_job(ct_random *random) {
    drawn_job job;
    job.length = 1 + (int)ct_random_below(random, 100);
    job.weight = 1 + (int)ct_random_below(random, 10);
    job.offset = ct_random_unit(random) - 0.5;
    return job;
}

/* Each instance draws the centre and the spread of its due dates, as shares of its total length. */
static ct_status generate(FILE *file, size_t size, const ct_value *given, ct_random *random) {
    double centre = 0.2 + 0.6 * ct_random_unit(random), spread = 0.2 + 0.8 * ct_random_unit(random);
    double total = 50.5 * (double)size;
    if (given[KIND].number == ORLIB) {
        centre = 0.2 * (double)ct_random_below(random, 5);
        spread = 0.2 * (double)(1 + ct_random_below(random, 5));
        ct_random again = *random;
        total = 0;
        for (size_t job = 0; job < size; job++)
            total += draw_job(&again).length;
    }
    fputs("job,duration,weight,due\n", file);
    for (size_t number = 1; number <= size; number++) {
        drawn_job job = draw_job(random);
        double due = fmax(total * (centre + spread * job.offset), 0);
        fprintf(file, "%zu,%d,%d,%lld\n", number, job.length, job.weight, (long long)due);
    }
    return CT_OK;
}

const ct_family ct_tardiness_family = {
    .abi = CT_FAMILY_ABI,
    .name = "tardiness",
    .summary = "one machine, apparent tardiness cost with look-ahead θ",
    .goal = CT_MINIMISE,
    .theta_low = 0.1,
    .theta_high = 10,
    .theta_default = 2,
    .options = options,
    .read = read_jobs,
    .from_arrays = from_arrays,
    .destroy = ct_items_free,
    .run = ct_tardiness_run,
    .size = ct_items_count,
    .fingerprint = ct_items_fingerprint,
    .generate = generate,
    .generator_options = generator_options,
    .extension = "csv",
    .features = ct_tardiness_features,
    .run_rule = ct_tardiness_run_rule,
};
