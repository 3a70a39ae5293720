#include "base/arena.h"

#include "base/memory.h"
#include <stdckdint.h>
#include <string.h>

constexpr int ALIGNMENT = 16;
constexpr int LEAST_BLOCK = 1 << 16;

struct ct_block {
    struct ct_block *older;
    size_t size, used;
    alignas(ALIGNMENT) char bytes[];
};

static struct ct_block *add_block(ct_arena *arena, size_t size) {
    size_t bytes;
    if (ckd_add(&bytes, sizeof(struct ct_block), size))
        return nullptr;
    struct ct_block *block = ct_allocate(bytes, 1);
    if (block) {
        *block = (struct ct_block){.older = arena->newest, .size = size};
        arena->newest = block;
    }
    return block;
}

void *ct_arena_take(ct_arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (ckd_mul(&bytes, count, size) || bytes > SIZE_MAX / 2)
        return nullptr;
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    struct ct_block *block = arena->newest;
    if (!block || block->size - block->used < bytes)
        block = add_block(arena, CT_MAX(bytes, LEAST_BLOCK));
    if (!block)
        return nullptr;
    block->used += bytes;
    return block->bytes + block->used - bytes;
}

char *ct_arena_copy(ct_arena *arena, const char *text, size_t length) {
    char *copy = ct_arena_take(arena, length + 1, 1);
    if (copy) {
        memcpy(copy, text, length);
        copy[length] = '\0';
    }
    return copy;
}

void ct_arena_reset(ct_arena *arena) {
    if (!arena->newest)
        return;
    arena->newest->used = 0;
    if (!arena->newest->older)
        return;
    size_t total = 0;
    for (const struct ct_block *block = arena->newest; block; block = block->older)
        total += block->size;
    ct_arena_free(arena);
    add_block(arena, total);
}

void ct_arena_free(ct_arena *arena) {
    while (arena->newest) {
        struct ct_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
