/* A van leaves the first stop, visits the others and returns. The usual rule drives to the nearest
 * stop; `certune learn` weighs three more things. A file holds a count, then each stop's x and y.
 */
#include <certune/certune.h>
#include <math.h>
#include <stdlib.h>

typedef struct point {
    double x, y;
} point;

typedef struct round_trip {
    size_t count;
    point stops[];
} round_trip;

enum { FEATURES = 4 };
static const ct_feature features[] = {
    {"distance", -1, "from the van to the stop"},
    {"from_depot", 0, "from the first stop to the stop"},
    {"from_centre", 0, "from the mean of the stops that are left to the stop"},
    {"isolation", 0, "from the stop to the nearest other that is left, or to the first"},
    {0}};

static double apart(point a, point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static void describe(point van, point depot, const point *left, size_t count, double *rows) {
    point centre = {0, 0};
    for (size_t i = 0; i < count; i++)
        centre =
            (point){centre.x + left[i].x / (double)count, centre.y + left[i].y / (double)count};
    for (size_t i = 0; i < count; i++, rows += FEATURES) {
        rows[0] = apart(van, left[i]);
        rows[1] = rows[3] = apart(depot, left[i]);
        rows[2] = apart(centre, left[i]);
        for (size_t other = 0; other < count; other++)
            if (other != i)
                rows[3] = fmin(rows[3], apart(left[other], left[i]));
    }
}

static double drive(const void *instance, ct_chooser *chooser, ct_solution *solution) {
    const round_trip *trip = instance;
    point *left = ct_chooser_scratch(chooser, trip->count, sizeof(point)), van = trip->stops[0];
    int64_t *numbers = ct_chooser_scratch(chooser, trip->count, sizeof(int64_t));
    double *rows = ct_chooser_scratch(chooser, trip->count * FEATURES, sizeof(double)), length = 0;
    if (!left || !numbers || !rows)
        return 0;
    for (size_t i = 1; i < trip->count; i++) {
        left[i - 1] = trip->stops[i];
        numbers[i - 1] = (int64_t)i + 1;
    }
    for (size_t count = trip->count - 1; count > 0; count--) {
        describe(van, trip->stops[0], left, count, rows);
        size_t next = ct_chooser_best(chooser, rows, count);
        ct_solution_add(solution, numbers[next]);
        length += apart(van, left[next]);
        van = left[next];
        left[next] = left[count - 1];
        numbers[next] = numbers[count - 1];
    }
    return length + apart(van, trip->stops[0]);
}

static ct_status read_trip(ct_input *input, const ct_value *options, void **instance) {
    (void)options;
    size_t count;
    CT_TRY(ct_input_count(input, "the number of stops", 1, 10000, &count));
    round_trip *trip = *instance = malloc(sizeof *trip + count * sizeof(point));
    if (!trip)
        return CT_NO_MEMORY;
    trip->count = count;
    for (size_t i = 0; i < count; i++) {
        CT_TRY(ct_input_number(input, "an x", -1e9, 1e9, &trip->stops[i].x));
        CT_TRY(ct_input_number(input, "a y", -1e9, 1e9, &trip->stops[i].y));
    }
    return CT_OK;
}

static ct_status make_trip(FILE *file, size_t size, const ct_value *options, ct_random *random) {
    (void)options;
    fprintf(file, "%zu\n", size);
    for (size_t i = 0; i < 2 * size; i++)
        fprintf(file, "%d%c", (int)ct_random_below(random, 1000), i % 2 ? '\n' : ' ');
    return CT_OK;
}

const ct_family certune_family = {
    .abi = CT_FAMILY_ABI,
    .name = "deliveries",
    .goal = CT_MINIMISE,
    .read = read_trip,
    .generate = make_trip,
    .features = features,
    .run_rule = drive,
};
