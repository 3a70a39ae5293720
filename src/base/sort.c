#include "base/sort.h"

#include "base/memory.h"
#include <math.h>
#include <string.h>

constexpr int MOST_DIGIT_BITS = 11;
constexpr int SHORT_RUN = 8;

bool ct_smaller_number(void *numbers, uint32_t a, uint32_t b) {
    return ((const double *)numbers)[a] < ((const double *)numbers)[b];
}

int ct_compare_uint32(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

int ct_compare_uint64(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

void ct_merge_sort(uint32_t *items, size_t count, uint32_t *spare, ct_before before,
                   void *context) {
    if (count <= SHORT_RUN) {
        for (size_t i = 1; i < count; i++) {
            uint32_t item = items[i];
            size_t at = i;
            for (; at > 0 && before(context, item, items[at - 1]); at--)
                items[at] = items[at - 1];
            items[at] = item;
        }
        return;
    }
    size_t half = count / 2;
    ct_merge_sort(items, half, spare, before, context);
    ct_merge_sort(items + half, count - half, spare, before, context);
    if (!before(context, items[half], items[half - 1]))
        return;
    memcpy(spare, items, half * sizeof *items);
    for (size_t left = 0, right = half, out = 0; left < half;)
        items[out++] = right < count && before(context, items[right], spare[left]) ? items[right++]
                                                                                   : spare[left++];
}

/* One stable counting pass on `bits` bits from `shift` up. */
static void sort_digit(const uint64_t *from, uint64_t *to, size_t count, int shift, int bits) {
    uint32_t starts[1 << MOST_DIGIT_BITS], mask = (1u << bits) - 1, total = 0;
    memset(starts, 0, sizeof *starts << bits);
    for (size_t i = 0; i < count; i++)
        starts[from[i] >> shift & mask]++;
    for (uint32_t digit = 0; digit <= mask; digit++) {
        uint32_t here = starts[digit];
        starts[digit] = total;
        total += here;
    }
    for (size_t i = 0; i < count; i++)
        to[starts[from[i] >> shift & mask]++] = from[i];
}

/* Each word gets its key, scaled to `bits` bits, above its index. */
static void pack_keys(const ct_sorting *sorting, size_t count, int bits, uint64_t *words) {
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        least = CT_MIN(least, sorting->keys[i]);
        most = CT_MAX(most, sorting->keys[i]);
    }
    double step = fmax((most - least) / (ldexp(1, bits) - 1), 2 * sorting->slack);
    bool usable = step > 1e-300 && isfinite(step);
    double scale = usable ? 1 / step : 0;
    for (size_t i = 0; i < count; i++)
        words[i] = (usable ? (uint64_t)(int64_t)((sorting->keys[i] - least) * scale) << 32 : 0) | i;
}

void ct_sort_by_key(const ct_sorting *sorting, uint32_t *order, size_t count, uint64_t *work) {
    if (count == 0)
        return;
    int size_bits = 64 - __builtin_clzll(count);
    int bits = CT_MIN(size_bits, MOST_DIGIT_BITS), passes = size_bits > 17 ? 3 : 2;
    bits = CT_MIN(bits, 32 / passes);
    uint64_t *words = work, *spare = work + count;
    pack_keys(sorting, count, bits * passes, words);
    for (int pass = 0; pass < passes; pass++) {
        sort_digit(words, spare, count, 32 + pass * bits, bits);
        uint64_t *sorted = spare;
        spare = words;
        words = sorted;
    }
    for (size_t i = 0; i < count; i++)
        order[i] = (uint32_t)words[i];
    if (!sorting->before)
        return;
    for (size_t start = 0, end = 1; end <= count; end++) {
        if (end < count && (words[end] >> 32) - (words[end - 1] >> 32) <= 1)
            continue;
        if (end - start > 1)
            ct_merge_sort(order + start, end - start, (uint32_t *)spare, sorting->before,
                          sorting->context);
        start = end;
    }
}
