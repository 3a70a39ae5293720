/* VRPLIB: "KEY : value" lines, then sections of numbers. */
#include "families/savings/savings.h"
#include <math.h>

#define WEIGHT_TYPES "EUC_2D|CEIL_2D|FLOOR_2D|EXACT_2D|EXPLICIT"
#define MATRIX_FORMS "LOWER_ROW|UPPER_ROW|LOWER_DIAG_ROW|UPPER_DIAG_ROW|FULL_MATRIX|FUNCTION"
enum { EXPLICIT = 4, FULL_MATRIX = 4 };

#define KEYS                                                                                       \
    "DIMENSION|CAPACITY|DISTANCE|SERVICE_TIME|TYPE|EDGE_WEIGHT_TYPE|EDGE_WEIGHT_FORMAT|"           \
    "NODE_COORD_SECTION|DISPLAY_DATA_SECTION|DEMAND_SECTION|EDGE_WEIGHT_SECTION|DEPOT_SECTION|"    \
    "VEHICLES|COMMENT|NAME|EOF|NODE_COORD_TYPE|DISPLAY_DATA_TYPE|BEST_KNOWN"
enum {
    DIMENSION,
    CAPACITY,
    DISTANCE,
    SERVICE_TIME,
    TYPE,
    WEIGHT_TYPE,
    MATRIX_FORM,
    COORDINATES,
    DISPLAY,
    DEMANDS,
    MATRIX,
    DEPOTS,
    VEHICLES
};

typedef struct vrplib {
    ct_input *input;
    ct_routing *routing;
    int weight_type, matrix_form;
    double *points; /* all x, then all y */
    ct_numbers matrix;
} vrplib;

/* Rows of a node and `width` numbers, in any order, into `width` columns. */
static ct_status read_node_rows(vrplib *v, const char *what, double least, size_t width,
                                double **columns) {
    size_t count = v->routing->count, node;
    free(*columns);
    if (!(*columns = CT_NEW(double, width *count)))
        return CT_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        (*columns)[i] = NAN;
    for (size_t row = 0; row < count; row++) {
        CT_TRY(ct_input_count(v->input, "a node", 1, count, &node));
        if (!isnan((*columns)[node - 1]))
            return ct_input_fail(v->input, "a second row for node %zu", node);
        for (size_t c = 0; c < width; c++)
            CT_TRY(ct_input_number(v->input, what, least, CT_MOST_QUANTITY,
                                   &(*columns)[c * count + node - 1]));
    }
    return CT_OK;
}

static ct_status read_matrix(vrplib *v) {
    size_t n = v->routing->count;
    if (v->matrix_form < 0 || v->matrix_form > FULL_MATRIX || v->matrix.count)
        return ct_input_fail(v->input,
                             "one EDGE_WEIGHT_FORMAT must come before one EDGE_WEIGHT_SECTION");
    size_t entries = v->matrix_form == FULL_MATRIX ? n * n
                     : v->matrix_form < 2          ? n * (n - 1) / 2
                                                   : n * (n + 1) / 2;
    while (v->matrix.count < entries) {
        double distance;
        CT_TRY(ct_input_number(v->input, "a distance", 0, CT_MOST_QUANTITY, &distance));
        CT_TRY(CT_PUSH(v->matrix, distance));
    }
    if (!(v->routing->distances = CT_ZEROED(double, n *(n + 1) / 2)))
        return CT_NO_MEMORY;
    bool full = v->matrix_form == FULL_MATRIX, upper = v->matrix_form % 2,
         diagonal = v->matrix_form >= 2;
    const double *next = v->matrix.items;
    for (size_t i = 0; next && i < n; i++) {
        for (size_t j = upper ? i + !diagonal : 0; j < (upper || full ? n : i + diagonal);
             j++, next++) {
            double *distance = ct_distance(v->routing, i, j);
            if (full && j < i && *distance != *next)
                return ct_input_refuse(v->input, CT_BAD_INPUT,
                                       "the distances from %zu to %zu and back differ; the savings "
                                       "method needs them equal",
                                       i + 1, j + 1);
            *distance = i == j ? 0 : *next;
        }
    }
    return CT_OK;
}

static ct_status read_depot(vrplib *v) {
    char *line;
    CT_TRY(ct_input_count(v->input, "the depot", 1, v->routing->count, &v->routing->depot));
    v->routing->depot--;
    CT_TRY(ct_input_content_line(v->input, "", &line));
    if (line && ct_is_digit(*line))
        return ct_input_fail(v->input, "a second depot; the savings method has one");
    v->input->rest = line && strncmp(line, "-1", 2) == 0 ? line + 2 : line;
    return CT_OK;
}

static ct_status read_choice(vrplib *v, const char *choices, char *value, int *choice) {
    *choice = ct_choice_index(choices, value, strcspn(value, " \t"));
    return *choice < 0 ? ct_input_expected(v->input, choices, value) : CT_OK;
}

static ct_status read_entry(vrplib *v, int key, char *value) {
    ct_routing *r = v->routing;
    if (key >= COORDINATES && key <= DEPOTS && !r->count)
        return ct_input_fail(v->input, "DIMENSION must come before the sections");
    switch (key) {
    case DIMENSION:
        if (r->count)
            return ct_input_fail(v->input, "a second DIMENSION");
        return ct_line_count(v->input, &value, "DIMENSION", 1, CT_MOST_NODES, &r->count);
    case CAPACITY:
        return ct_line_number(v->input, &value, "CAPACITY", 0, CT_MOST_QUANTITY, &r->capacity);
    case DISTANCE:
        return ct_line_number(v->input, &value, "DISTANCE", 0, CT_MOST_QUANTITY, &r->most_length);
    case SERVICE_TIME:
        return ct_line_number(v->input, &value, "SERVICE_TIME", 0, CT_MOST_QUANTITY,
                              &r->service_time);
    case TYPE:
        return read_choice(v, "CVRP|DCVRP|VRP", value, &(int){});
    case WEIGHT_TYPE:
        return read_choice(v, WEIGHT_TYPES, value, &v->weight_type);
    case MATRIX_FORM:
        return read_choice(v, MATRIX_FORMS, value, &v->matrix_form);
    case COORDINATES:
    case DISPLAY:
        return read_node_rows(v, "a coordinate", -CT_MOST_QUANTITY, 2, &v->points);
    case DEMANDS:
        r->demands.count = r->count;
        return read_node_rows(v, "a demand", 0, 1, &r->demands.items);
    case MATRIX:
        return r->distances ? ct_input_fail(v->input, "a second EDGE_WEIGHT_SECTION")
                            : read_matrix(v);
    case DEPOTS:
        return read_depot(v);
    case VEHICLES:
        ct_input_note(v->input,
                      "VEHICLES was ignored: the savings method uses as many as it needs");
        return CT_OK;
    default:
        return CT_OK;
    }
}

static ct_status read_all(vrplib *v, bool unrounded) {
    static double (*const roundings[])(double) = {round, ceil, floor, nullptr};
    ct_routing *r = v->routing;
    for (char *line;;) {
        CT_TRY(ct_input_content_line(v->input, "#\x1a", &line));
        if (!line)
            break;
        size_t length = strcspn(line, ": \t");
        int key = ct_choice_index(KEYS, line, length);
        if (key < 0)
            return ct_input_expected(v->input, "a key of a capacitated VRPLIB instance", line);
        CT_TRY(read_entry(v, key, line + length + strspn(line + length, ": \t")));
    }
    bool listed = v->weight_type == EXPLICIT;
    const char *missing = v->weight_type < 0        ? "EDGE_WEIGHT_TYPE"
                          : listed && !r->distances ? "EDGE_WEIGHT_SECTION"
                          : !listed && !v->points   ? "NODE_COORD_SECTION"
                          : !r->demands.items       ? "DEMAND_SECTION"
                          : !listed && r->distances ? "EDGE_WEIGHT_TYPE : EXPLICIT"
                                                    : nullptr;
    if (missing)
        return ct_input_fail(v->input, "there is no %s; is the file cut off?", missing);
    return listed ? CT_OK
                  : ct_routing_measure(r, v->points, v->points + r->count,
                                       unrounded ? nullptr : roundings[v->weight_type]);
}

ct_status ct_read_vrplib(ct_input *input, bool unrounded, ct_routing *routing) {
    vrplib v = {input, routing, .weight_type = -1, .matrix_form = -1};
    ct_status status = read_all(&v, unrounded);
    free(v.points);
    free(v.matrix.items);
    return status;
}
