/* Hashing and shuffling, beside the public random numbers. */
#ifndef CT_BASE_RANDOM_H
#define CT_BASE_RANDOM_H

#include <certune/base.h>

/* A bijection that spreads every bit over all the others (the finaliser of SplitMix64). */
static inline uint64_t ct_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

/* Chain calls through `seed` to hash several arrays. */
uint64_t ct_hash(const void *bytes, size_t size, uint64_t seed);

/* With mean 0 and variance 1. */
double ct_random_normal(ct_random *random);

/* Fills `order` with 0 .. count - 1, in a uniformly random order. */
void ct_random_order(ct_random *random, uint32_t *order, size_t count);

#endif
