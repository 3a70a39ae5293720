/* VRPLIB: "KEY : value" lines, and sections of numbers, in any order. */
#include "families/savings/savings.h"
#include "families/unused.h"
#include <math.h>

#define WEIGHT_TYPES "EUC_2D|CEIL_2D|FLOOR_2D|EXACT_2D|EXPLICIT"
#define MATRIX_FORMS "LOWER_ROW|UPPER_ROW|LOWER_DIAG_ROW|UPPER_DIAG_ROW|FULL_MATRIX|FUNCTION"
enum { EXPLICIT = 4 };
enum { LOWER_ROW, UPPER_ROW, LOWER_DIAG_ROW, UPPER_DIAG_ROW, FULL_MATRIX };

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
    size_t lines[VEHICLES]; /* where each key stands; 0 if it does not */
    /* By node, and NaN where there is no row. Display data only places nodes in a drawing. */
    ct_numbers points[2], display[2];
    ct_numbers matrix;
} vrplib;

/* Whether the section goes on. The next word is left to be read. */
static ct_status has_number(vrplib *v, bool *more) {
    char *line;
    CT_TRY(ct_input_content_line(v->input, "#\x1a", &line));
    v->input->rest = line;
    *more = line &&
            (!ct_is_letter(*line) || ct_starts_with(line, "inf") || ct_starts_with(line, "nan"));
    return CT_OK;
}

static size_t most_nodes(const vrplib *v) {
    return v->routing->count ? v->routing->count : CT_MOST_NODES;
}

/* Rows of a node and `width` numbers, in any order, into `width` columns. */
static ct_status read_node_rows(vrplib *v, const char *what, double least, size_t width,
                                ct_numbers *columns) {
    for (bool more;;) {
        size_t node;
        CT_TRY(has_number(v, &more));
        if (!more)
            return CT_OK;
        CT_TRY(ct_input_count(v->input, "a node", 1, most_nodes(v), &node));
        for (size_t c = 0; c < width; c++) {
            while (columns[c].count < node)
                CT_TRY(CT_PUSH(columns[c], NAN));
            if (!isnan(columns[c].items[node - 1]))
                return ct_input_fail(v->input, "a second row for node %zu", node);
            CT_TRY(ct_line_number(v->input, &v->input->rest, what, least, CT_MOST_QUANTITY,
                                  &columns[c].items[node - 1]));
        }
        CT_TRY(ct_line_finish(v->input, v->input->rest));
    }
}

static ct_status check_node_rows(vrplib *v, int key, const ct_numbers *column) {
    size_t count = v->routing->count;
    v->input->line_number = v->lines[key];
    if (column->count > count)
        return ct_input_fail(v->input, "this section has a node %zu, but DIMENSION is %zu",
                             column->count, count);
    for (size_t node = 0; node < count; node++)
        if (node == column->count || isnan(column->items[node]))
            return ct_input_fail(
                v->input, "this section has no row for node %zu; is the file cut off?", node + 1);
    return CT_OK;
}

static ct_status read_matrix(vrplib *v) {
    for (bool more;;) {
        double distance;
        CT_TRY(has_number(v, &more));
        if (!more)
            return CT_OK;
        if (v->matrix.count == most_nodes(v) * most_nodes(v))
            return ct_input_fail(v->input, "more distances than %zu nodes have", most_nodes(v));
        CT_TRY(ct_line_number(v->input, &v->input->rest, "a distance", 0, CT_MOST_QUANTITY,
                              &distance));
        CT_TRY(CT_PUSH(v->matrix, distance));
    }
}

static ct_status lay_out_matrix(vrplib *v) {
    size_t n = v->routing->count;
    v->input->line_number = v->lines[MATRIX];
    if (v->matrix_form < 0 || v->matrix_form > FULL_MATRIX)
        return ct_input_fail(v->input,
                             "this section needs an EDGE_WEIGHT_FORMAT that gives its layout");
    bool full = v->matrix_form == FULL_MATRIX, diagonal = v->matrix_form >= LOWER_DIAG_ROW;
    bool upper = v->matrix_form == UPPER_ROW || v->matrix_form == UPPER_DIAG_ROW;
    size_t entries = full ? n * n : n * (n - 1) / 2 + diagonal * n;
    if (v->matrix.count != entries)
        return ct_input_fail(v->input, "this section has %zu distances, where %zu are needed%s",
                             v->matrix.count, entries,
                             v->matrix.count < entries ? "; is the file cut off?" : "");
    if (!(v->routing->distances = CT_ZEROED(double, n *(n + 1) / 2)))
        return CT_NO_MEMORY;
    const double *next = v->matrix.items;
    for (size_t i = 0; next && i < n; i++) {
        if (i % 64 == 63 && ct_should_stop(v->input->stream->stop))
            return CT_STOPPED;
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
    CT_TRY(ct_input_count(v->input, "the depot", 1, most_nodes(v), &v->routing->depot));
    v->routing->depot--;
    CT_TRY(ct_input_content_line(v->input, "", &line));
    if (line && ct_is_digit(*line))
        return ct_input_fail(v->input, "a second depot; the savings method has one");
    v->input->rest = line && strncmp(line, "-1", 2) == 0 ? line + 2 : line;
    return CT_OK;
}

/* A remark may follow the number, but no second number. */
static ct_status read_limit(vrplib *v, const char *what, char *value, double *limit) {
    CT_TRY(ct_line_number(v->input, &value, what, 0, CT_MOST_QUANTITY, limit));
    return ct_is_digit(*ct_skip_blanks(value)) ? ct_line_finish(v->input, value) : CT_OK;
}

static ct_status read_choice(vrplib *v, const char *choices, char *value, int *choice) {
    *choice = ct_choice_index(choices, value, strcspn(value, " \t"));
    return *choice < 0 ? ct_input_expected(v->input, choices, value) : CT_OK;
}

static ct_status read_entry(vrplib *v, int key, char *value) {
    ct_routing *r = v->routing;
    if (key >= COORDINATES && key <= DEPOTS)
        v->input->rest = value;
    switch (key) {
    case DIMENSION:
        return ct_line_count(v->input, &value, "DIMENSION", 1, CT_MOST_NODES, &r->count);
    case CAPACITY:
        return read_limit(v, "CAPACITY", value, &r->capacity);
    case DISTANCE:
        return read_limit(v, "DISTANCE", value, &r->most_length);
    case SERVICE_TIME:
        return read_limit(v, "SERVICE_TIME", value, &r->service_time);
    case TYPE:
        if (ct_contains(value, "TW"))
            return ct_refuse_constraint(v->input, "TYPE", value);
        return read_choice(v, "CVRP|DCVRP|VRP", value, &(int){});
    case WEIGHT_TYPE:
        return read_choice(v, WEIGHT_TYPES, value, &v->weight_type);
    case MATRIX_FORM:
        return read_choice(v, MATRIX_FORMS, value, &v->matrix_form);
    case COORDINATES:
        return read_node_rows(v, "a coordinate", -CT_MOST_QUANTITY, 2, v->points);
    case DISPLAY:
        return read_node_rows(v, "a coordinate", -CT_MOST_QUANTITY, 2, v->display);
    case DEMANDS:
        return read_node_rows(v, "a demand", 0, 1, &r->demands);
    case MATRIX:
        return read_matrix(v);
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

static ct_status read_entries(vrplib *v) {
    for (char *line;;) {
        CT_TRY(ct_input_content_line(v->input, "#\x1a", &line));
        if (!line)
            return CT_OK;
        size_t length = strcspn(line, ": \t");
        int key = ct_choice_index(KEYS, line, length);
        char *value = line + length + strspn(line + length, ": \t");
        line[length] = '\0';
        if (key < 0 && ct_is_constraint(line, "1"))
            return ct_refuse_constraint(v->input, "key", line);
        if (key < 0)
            return ct_input_expected(v->input, "a key of a capacitated VRPLIB instance", line);
        if (key < VEHICLES && v->lines[key])
            return ct_input_fail(v->input, "a second %s", line);
        if (key < VEHICLES)
            v->lines[key] = v->input->line_number;
        CT_TRY(read_entry(v, key, value));
    }
}

static const char *missing_key(const vrplib *v) {
    if (!v->lines[DIMENSION])
        return "DIMENSION";
    if (!v->lines[WEIGHT_TYPE])
        return "EDGE_WEIGHT_TYPE";
    if (v->weight_type == EXPLICIT && !v->lines[MATRIX])
        return "EDGE_WEIGHT_SECTION";
    if (v->weight_type != EXPLICIT && v->lines[MATRIX])
        return "EDGE_WEIGHT_TYPE : EXPLICIT";
    if (v->weight_type != EXPLICIT && !v->lines[COORDINATES])
        return "NODE_COORD_SECTION";
    return v->lines[DEMANDS] ? nullptr : "DEMAND_SECTION";
}

static ct_status read_all(vrplib *v, bool unrounded) {
    static double (*const roundings[])(double) = {round, ceil, floor, nullptr};
    ct_routing *r = v->routing;
    CT_TRY(read_entries(v));
    if (missing_key(v))
        return ct_input_fail(v->input, "there is no %s; is the file cut off?", missing_key(v));
    if (r->depot >= r->count)
        return ct_input_refuse(v->input, CT_BAD_INPUT,
                               "the depot is node %zu, but DIMENSION is %zu", r->depot + 1,
                               r->count);
    CT_TRY(check_node_rows(v, DEMANDS, &r->demands));
    if (v->weight_type == EXPLICIT)
        return lay_out_matrix(v);
    CT_TRY(check_node_rows(v, COORDINATES, v->points));
    return ct_routing_measure(r, v->points[0].items, v->points[1].items,
                              unrounded ? nullptr : roundings[v->weight_type],
                              v->input->stream->stop);
}

ct_status ct_read_vrplib(ct_input *input, bool unrounded, ct_routing *routing) {
    vrplib v = {input, routing, .weight_type = -1, .matrix_form = -1};
    ct_status status = read_all(&v, unrounded);
    for (int c = 0; c < 2; c++) {
        free(v.points[c].items);
        free(v.display[c].items);
    }
    free(v.matrix.items);
    return status;
}
