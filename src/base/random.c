#include "base/random.h"

#include <math.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15u;

ct_random ct_random_start(uint64_t seed, uint64_t key) {
    return (ct_random){ct_mix(ct_mix(seed + golden_ratio) ^ key)};
}

uint64_t ct_random_bits(ct_random *random) {
    return ct_mix(random->state += golden_ratio);
}

double ct_random_unit(ct_random *random) {
    return (double)(ct_random_bits(random) >> 11) * 0x1p-53;
}

uint64_t ct_random_below(ct_random *random, uint64_t count) {
    return (uint64_t)((__uint128_t)ct_random_bits(random) * count >> 64);
}

void ct_random_order(ct_random *random, uint32_t *order, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t place = ct_random_below(random, i + 1);
        order[i] = place < i ? order[place] : 0;
        order[place] = (uint32_t)i;
    }
}

uint64_t ct_hash(const void *bytes, size_t size, uint64_t seed) {
    return size ? XXH3_64bits_withSeed(bytes, size, seed) : ct_mix(seed + 1);
}

double ct_random_normal(ct_random *random) {
    double radius = sqrt(-2 * log(1 - ct_random_unit(random)));
    return radius * cos(2 * M_PI * ct_random_unit(random));
}
