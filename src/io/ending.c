#include "io/ending.h"

#include <string.h>

/* A zip's last record, its longest comment, and the records of Zip64 before it. */
constexpr size_t TAIL_BYTES = 66000;
constexpr size_t LAST_RECORD_BYTES = 22;
constexpr size_t ENTRY_COUNT_AT = 10;
constexpr size_t ZIP64_RECORD_BYTES = 56;
constexpr size_t ZIP64_ENTRY_COUNT_AT = 32;

ct_status ct_ending_add(ct_ending *ending, const char *bytes, size_t size) {
    size_t end = size;
    while (end > 0 && !bytes[end - 1])
        end--;
    ending->zeros = size - end + (end ? 0 : ending->zeros);
    if (!ending->is_zip)
        return CT_OK;
    CT_TRY(CT_RESERVE(ending->tail, TAIL_BYTES));
    size_t fresh = CT_MIN(size, TAIL_BYTES), kept = CT_MIN(ending->tail.count, TAIL_BYTES - fresh);
    memmove(ending->tail.items, ending->tail.items + ending->tail.count - kept, kept);
    memcpy(ending->tail.items + kept, bytes + size - fresh, fresh);
    ending->tail.count = kept + fresh;
    return CT_OK;
}

/* The count in the record whose mark comes last, if it has that many bytes; else UINT64_MAX. */
static uint64_t last_count(const ct_ending *ending, const char *mark, size_t size, size_t count_at,
                           size_t count_bytes) {
    for (size_t end = ending->tail.count; end >= size; end--) {
        const char *record = ending->tail.items + end - size;
        if (memcmp(record, mark, 4) != 0)
            continue;
        uint64_t count = 0;
        while (count_bytes--)
            count = count << 8 | (unsigned char)record[count_at + count_bytes];
        return count;
    }
    return UINT64_MAX;
}

bool ct_ending_lists(const ct_ending *ending, uint64_t entries) {
    uint64_t listed = last_count(ending, "PK\5\6", LAST_RECORD_BYTES, ENTRY_COUNT_AT, 2);
    /* Past 16 bits, old programs let the count wrap, and new ones write it in another record. */
    if (listed == entries % 65536)
        return true;
    return listed == UINT16_MAX &&
           last_count(ending, "PK\6\6", ZIP64_RECORD_BYTES, ZIP64_ENTRY_COUNT_AT, 8) == entries;
}
