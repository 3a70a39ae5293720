/* The moves of a binary heap. Its owner keeps the entries, and names them by their places. */
#ifndef CT_BASE_HEAP_H
#define CT_BASE_HEAP_H

#include <stddef.h>

/* Pass a constant, so that both calls are inlined. */
typedef struct ct_heap_rules {
    bool (*before)(const void *owner, size_t a, size_t b);
    void (*swap)(void *owner, size_t a, size_t b);
} ct_heap_rules;

/* Moves an entry towards the top while it comes before its parent. Returns its place. */
[[gnu::always_inline]] static inline size_t ct_heap_rise(ct_heap_rules rules, void *owner,
                                                         size_t at) {
    for (; at > 0 && rules.before(owner, at, (at - 1) / 2); at = (at - 1) / 2)
        rules.swap(owner, at, (at - 1) / 2);
    return at;
}

/* Moves an entry away from the top while a child comes before it. */
[[gnu::always_inline]] static inline void ct_heap_sink(ct_heap_rules rules, void *owner, size_t at,
                                                       size_t count) {
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && rules.before(owner, child + 1, child);
        if (!rules.before(owner, child, at))
            return;
        rules.swap(owner, at, child);
    }
}

/* Restores the order after the entry at that place has changed. */
[[gnu::always_inline]] static inline void ct_heap_settle(ct_heap_rules rules, void *owner,
                                                         size_t at, size_t count) {
    if (ct_heap_rise(rules, owner, at) == at)
        ct_heap_sink(rules, owner, at, count);
}

/* Moves an entry just past the end of a heap that then holds `count`, one fewer than before. */
[[gnu::always_inline]] static inline void ct_heap_remove(ct_heap_rules rules, void *owner,
                                                         size_t at, size_t count) {
    if (at == count)
        return;
    rules.swap(owner, at, count);
    ct_heap_settle(rules, owner, at, count);
}

#define CT_SWAP(a, b)                                                                              \
    do {                                                                                           \
        typeof(a) swapped = (a);                                                                   \
        (a) = (b);                                                                                 \
        (b) = swapped;                                                                             \
    } while (0)

#endif
