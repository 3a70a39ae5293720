#include "store/tree_text.h"

#include "base/bytes.h"
#include "base/text.h"
#include <float.h>
#include <math.h>

char *ct_tree_text(const ct_forest *forest, size_t tree) {
    ct_bytes text;
    FILE *file = ct_open_bytes(&text);
    if (!file)
        return nullptr;
    size_t root = forest->roots.items[tree];
    size_t end =
        tree + 1 < forest->roots.count ? forest->roots.items[tree + 1] : forest->nodes.count;
    for (size_t at = root; at < end; at++) {
        ct_tree_node node = forest->nodes.items[at];
        fputs(at > root ? " " : "", file);
        if (node.feature != CT_LEAF)
            ct_print(file, "%d>%.9g", node.feature, node.threshold);
        for (size_t k = 0; k < node.count; k++)
            fprintf(file, k ? ",%u" : "%u", forest->leaf_rows.items[node.first + k]);
    }
    return ct_close_text(file, &text);
}

static bool take_index(const char **at, uint32_t *index) {
    char *end;
    if (!ct_is_digit(**at))
        return false;
    unsigned long long number = strtoull(*at, &end, 10);
    *index = (uint32_t)CT_MIN(number, UINT32_MAX);
    *at = end;
    return true;
}

static ct_status take_leaf(ct_forest *forest, const char **at, uint32_t row) {
    ct_tree_node leaf = {0, CT_LEAF, (uint32_t)forest->leaf_rows.count};
    for (;;) {
        if (row >= forest->answers.count / forest->outputs)
            return CT_BAD_INPUT;
        CT_TRY(CT_PUSH(forest->leaf_rows, row));
        leaf.count++;
        if (**at != ',')
            return CT_PUSH(forest->nodes, leaf);
        ++*at;
        if (!take_index(at, &row))
            return CT_BAD_INPUT;
    }
}

/* `*end` is one past the last node that some parent has promised. */
static ct_status take_node(ct_forest *forest, const char **at, size_t *end) {
    uint32_t index;
    double threshold;
    if (!take_index(at, &index))
        return CT_BAD_INPUT;
    if (**at != '>')
        return take_leaf(forest, at, index);
    *at = ct_scan_number(*at + 1, &threshold);
    if (!*at || !isfinite(threshold) || index >= forest->width || *end > INT32_MAX)
        return CT_BAD_INPUT;
    ct_tree_node split = {(float)fmax(fmin(threshold, FLT_MAX), -FLT_MAX), (int32_t)index,
                          (uint32_t)*end};
    *end += 2;
    return CT_PUSH(forest->nodes, split);
}

ct_status ct_add_tree_of_text(ct_forest *forest, const char *text) {
    CT_TRY(CT_PUSH(forest->roots, (uint32_t)forest->nodes.count));
    for (size_t end = forest->nodes.count + 1; forest->nodes.count < end;) {
        text = ct_skip_blanks(text);
        CT_TRY(take_node(forest, &text, &end));
    }
    return *text ? CT_BAD_INPUT : CT_OK;
}
