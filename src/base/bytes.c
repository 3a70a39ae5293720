#include "base/bytes.h"

#include <endian.h>
#include <stdckdint.h>
#include <string.h>

ct_status ct_bytes_restart(ct_bytes *bytes, size_t count) {
    bytes->broken = CT_RESERVE(*bytes, count) != CT_OK;
    bytes->count = bytes->broken ? 0 : count;
    bytes->taken = 0;
    return bytes->broken ? CT_NO_MEMORY : CT_OK;
}

void ct_add_bytes(ct_bytes *bytes, const void *more, size_t size) {
    size_t needed;
    bytes->broken |= ckd_add(&needed, bytes->count, size) || CT_RESERVE(*bytes, needed) != CT_OK;
    if (bytes->broken)
        return;
    memcpy(bytes->items + bytes->count, more, size);
    bytes->count += size;
}

void ct_add_word(ct_bytes *bytes, uint64_t word) {
    word = htole64(word);
    ct_add_bytes(bytes, &word, sizeof word);
}

typedef union pun {
    double real;
    uint64_t word;
} pun;
static_assert(sizeof(double) == sizeof(uint64_t), "a real is stored as one word");

void ct_add_real(ct_bytes *bytes, double real) {
    ct_add_word(bytes, (pun){.real = real}.word);
}

void ct_add_text(ct_bytes *bytes, const char *text) {
    ct_add_bytes(bytes, text, strlen(text) + 1);
}

char *ct_bytes_to_text(ct_bytes *bytes) {
    ct_add_text(bytes, "");
    if (!bytes->broken)
        return (char *)bytes->items;
    free(bytes->items);
    return nullptr;
}

static ssize_t write_to_bytes(void *bytes, const char *more, size_t size) {
    ct_add_bytes(bytes, more, size);
    return (ssize_t)size;
}

FILE *ct_open_bytes(ct_bytes *bytes) {
    *bytes = (ct_bytes){};
    return fopencookie(bytes, "w", (cookie_io_functions_t){.write = write_to_bytes});
}

char *ct_close_text(FILE *file, ct_bytes *bytes) {
    bool failed = ferror(file);
    failed |= fclose(file) != 0;
    bytes->broken |= failed;
    return ct_bytes_to_text(bytes);
}

uint64_t ct_take_word(ct_bytes *bytes) {
    uint64_t word;
    if ((bytes->broken |= bytes->count - bytes->taken < sizeof word))
        return 0;
    memcpy(&word, bytes->items + bytes->taken, sizeof word);
    bytes->taken += sizeof word;
    return le64toh(word);
}

double ct_take_real(ct_bytes *bytes) {
    return (pun){.word = ct_take_word(bytes)}.real;
}

const char *ct_take_text(ct_bytes *bytes) {
    size_t left = bytes->count - bytes->taken;
    if ((bytes->broken |= !left || !memchr(bytes->items + bytes->taken, 0, left)))
        return "";
    const char *text = (const char *)bytes->items + bytes->taken;
    bytes->taken += strlen(text) + 1;
    return text;
}

size_t ct_take_count(ct_bytes *bytes, size_t size) {
    uint64_t count = ct_take_word(bytes);
    return (bytes->broken |= count > (bytes->count - bytes->taken) / size) ? 0 : count;
}
