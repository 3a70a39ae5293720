/* A long sort that can be stopped. Items are dealt into buckets between sampled splitters, and each
 * bucket, which fits in the cache, is sorted alone. */
#include "base/random.h"
#include "trace/tracer.h"
#include <math.h>
#include <string.h>

constexpr size_t MOST_AT_ONCE = 1 << 17;
constexpr size_t BUCKET_ITEMS = 1 << 14;
constexpr size_t MOST_BUCKETS = 1024;
constexpr size_t SAMPLES_A_BUCKET = 8;

typedef struct buckets {
    const ct_sorting *sorting;
    size_t count; /* a power of two */
    /* Each bucket but the first starts at its splitter. */
    uint32_t splitters[MOST_BUCKETS], ends[MOST_BUCKETS];
    double keys[MOST_BUCKETS + 1];
} buckets;

/* The final order, in which no two items are equal. */
static bool precedes(void *context, uint32_t p, uint32_t q) {
    const ct_sorting *s = ((buckets *)context)->sorting;
    if (fabs(s->keys[p] - s->keys[q]) > s->slack)
        return s->keys[p] < s->keys[q];
    return p < q ? !s->before(s->context, q, p) : s->before(s->context, p, q);
}

static void choose_splitters(buckets *b, size_t count, uint32_t *room) {
    size_t samples = b->count * SAMPLES_A_BUCKET;
    for (size_t i = 0; i < samples; i++)
        room[i] = (uint32_t)(ct_mix(i + 1) % count);
    ct_merge_sort(room, samples, room + samples, precedes, b);
    for (size_t i = 0; i < b->count; i++) {
        b->splitters[i] = room[i * SAMPLES_A_BUCKET];
        b->keys[i] = b->sorting->keys[b->splitters[i]];
    }
    b->keys[0] = -INFINITY;
    b->keys[b->count] = INFINITY;
}

static size_t bucket_of(buckets *b, uint32_t item) {
    double key = b->sorting->keys[item], slack = b->sorting->slack;
    size_t at = 0;
    for (size_t step = b->count / 2; step; step /= 2)
        at += step * (b->keys[at + step] <= key);
    if (key - b->keys[at] > slack && b->keys[at + 1] - key > slack)
        return at;
    at = 0;
    for (size_t step = b->count / 2; step; step /= 2)
        at += step * !precedes(b, item, b->splitters[at + step]);
    return at;
}

static void deal(ct_tracer *tracer, buckets *b, uint32_t *order, size_t count, uint32_t *homes) {
    for (size_t i = 0; i < count; i++) {
        if (ct_tracer_halts_at(tracer, i))
            return;
        homes[i] = (uint32_t)bucket_of(b, (uint32_t)i);
        b->ends[homes[i]]++;
    }
    for (uint32_t i = 0, start = 0; i < b->count; i++) {
        uint32_t size = b->ends[i];
        b->ends[i] = start;
        start += size;
    }
    for (size_t i = 0; i < count && !ct_tracer_halts_at(tracer, i); i++)
        order[b->ends[homes[i]]++] = (uint32_t)i;
}

typedef struct part {
    const ct_sorting *whole;
    const uint32_t *items;
} part;

static bool before_in_part(void *context, uint32_t p, uint32_t q) {
    const part *own = context;
    return own->whole->before(own->whole->context, own->items[p], own->items[q]);
}

/* `work` has room for 4 * count words. */
static void sort_part(const ct_sorting *whole, uint32_t *items, size_t count, uint64_t *work) {
    double *keys = (double *)work + 2 * count;
    uint32_t *places = (uint32_t *)(work + 3 * count);
    for (size_t i = 0; i < count; i++)
        keys[i] = whole->keys[items[i]];
    ct_sort_by_key(&(ct_sorting){keys, whole->slack, before_in_part, &(part){whole, items}}, places,
                   count, work);
    for (size_t i = 0; i < count; i++)
        places[i] = items[places[i]];
    memcpy(items, places, count * sizeof *items);
}

void ct_tracer_sort(ct_tracer *tracer, const ct_sorting *sorting, uint32_t *order, size_t count,
                    uint64_t *work) {
    if (count <= MOST_AT_ONCE) {
        ct_sort_by_key(sorting, order, count, work);
        return;
    }
    buckets b = {sorting, .count = 1};
    while (b.count < MOST_BUCKETS && b.count * BUCKET_ITEMS < count)
        b.count *= 2;
    choose_splitters(&b, count, (uint32_t *)work);
    deal(tracer, &b, order, count, (uint32_t *)work);
    for (size_t i = 0, start = 0; i < b.count; start = b.ends[i++]) {
        size_t size = b.ends[i] - start;
        if (ct_tracer_halts(tracer, 8 * size))
            return;
        if (2 * size <= count)
            sort_part(sorting, order + start, size, work);
        else
            ct_merge_sort(order + start, size, (uint32_t *)work, precedes, &b);
    }
}

uint32_t *ct_rank(ct_tracer *tracer, const double *keys, size_t count, bool descending) {
    uint32_t *order = CT_SCRATCH(tracer, uint32_t, count);
    uint64_t *work = ct_scratch_unset(tracer, count, 3 * sizeof(uint64_t));
    if (!order || !work)
        return nullptr;
    double *signed_keys = (double *)work + 2 * count;
    for (size_t i = 0; i < count; i++)
        signed_keys[i] = descending ? -keys[i] : keys[i];
    ct_tracer_sort(tracer, &(ct_sorting){signed_keys, 0, ct_smaller_number, signed_keys}, order,
                   count, work);
    return ct_tracer_failed(tracer) ? nullptr : order;
}
