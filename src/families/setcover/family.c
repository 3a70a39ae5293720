#include "base/random.h"
#include "families/setcover/setcover.h"
#include <assert.h>
#include <math.h>

static void destroy(void *instance) {
    ct_cover *cover = instance;
    free(cover->costs.items);
    free(cover->elements_of.starts);
    free(cover->elements_of.items);
    free(cover->sets_of.starts);
    free(cover->sets_of.items);
    free(cover->duals);
    free(cover);
}

static size_t set_count(const void *instance) {
    return ((const ct_cover *)instance)->costs.count;
}

static uint64_t fingerprint(const void *instance) {
    const ct_cover *cover = instance;
    const ct_lists *lists = &cover->elements_of;
    uint64_t hash = ct_hash(lists->starts, (cover->costs.count + 1) * sizeof(size_t), 0);
    return ct_hash_numbers(
        &cover->costs,
        ct_hash(lists->items, lists->starts[cover->costs.count] * sizeof(uint32_t), hash));
}

enum { KIND, ELEMENTS, DENSITY };
enum { EVEN, ORLIB };

static const ct_option generator_options[] = {
    [KIND] = {"kind", CT_CHOICE, "even|orlib", "even",
              .help = "each element in the same number of sets, or at random as in OR-Library"},
    [ELEMENTS] = {"elements", CT_INTEGER, "N", nullptr, 1, CT_MOST_ITEMS,
                  "the elements to cover; by default a fifth of the sets"},
    [DENSITY] = {"density", CT_NUMBER, "D", nullptr, 0, 1,
                 "the share of the sets that hold an element; by default, that of 20 sets"},
    {0},
};

/* One set from each of `parts` stretches. */
static void write_even_list(FILE *file, size_t sets, size_t parts, ct_random *random) {
    fprintf(file, "%zu", parts);
    for (size_t part = 0; part < parts; part++) {
        size_t first = sets * part / parts, next = sets * (part + 1) / parts;
        fprintf(file, " %zu", 1 + first + (size_t)ct_random_below(random, next - first));
    }
    fputc('\n', file);
}

/* Balas and Ho's recipe: each set holds some element, which is its `home`, each element is in at
 * least two sets, and the other memberships are at random. */
static ct_status write_random_lists(FILE *file, size_t sets, size_t elements, double density,
                                    ct_random *random) {
    assert(sets > 0);
    uint32_t *homes = CT_NEW(uint32_t, 2 * sets);
    if (!homes)
        return CT_NO_MEMORY;
    uint32_t *list = homes + sets;
    for (size_t set = 0; set < sets; set++)
        homes[set] = (uint32_t)ct_random_below(random, elements);
    double chance = density - 1 / (double)elements - 2 / (double)sets;
    for (size_t element = 0; element < elements; element++) {
        size_t first = ct_random_below(random, sets), length = 0;
        size_t second = (first + 1 + ct_random_below(random, CT_MAX(sets - 1, 1))) % sets;
        for (size_t set = 0; set < sets; set++)
            if (ct_random_unit(random) < chance || homes[set] == element || set == first ||
                set == second)
                list[length++] = (uint32_t)set + 1;
        fprintf(file, "%zu", length);
        for (size_t i = 0; i < length; i++)
            fprintf(file, " %u", list[i]);
        fputc('\n', file);
    }
    free(homes);
    return CT_OK;
}

/* `size` sets, with costs up to 100. */
static ct_status generate(FILE *file, size_t size, const ct_value *options, ct_random *random) {
    size_t elements = options[ELEMENTS].given ? (size_t)options[ELEMENTS].number : size / 5 + 1;
    double sets_each = fmin(floor((double)size / 2) + 1, 20);
    if (options[DENSITY].given)
        sets_each = fmax(1, rint(options[DENSITY].number * (double)size));
    fprintf(file, "%zu %zu\n", elements, size);
    for (size_t set = 0; set < size; set++)
        fprintf(file, "%d%c", 1 + (int)ct_random_below(random, 100),
                set % 20 == 19 || set + 1 == size ? '\n' : ' ');
    if (options[KIND].number == ORLIB)
        return write_random_lists(file, size, elements, sets_each / (double)size, random);
    for (size_t element = 0; element < elements; element++)
        write_even_list(file, size, (size_t)sets_each, random);
    return CT_OK;
}

const ct_family ct_setcover_family = {
    .abi = CT_FAMILY_ABI,
    .name = "setcover",
    .summary = "take the set of least cost / (newly covered)^θ; drop redundant ones",
    .goal = CT_MINIMISE,
    .theta_high = INFINITY,
    .theta_default = 1,
    .formats = "orlib|rail",
    .read = ct_cover_read,
    .from_arrays = ct_cover_from_arrays,
    .destroy = destroy,
    .run = ct_cover_run,
    .size = set_count,
    .fingerprint = fingerprint,
    .generate = generate,
    .generator_options = generator_options,
    .extension = "scp",
    .features = ct_cover_features,
    .run_rule = ct_cover_run_rule,
};
