#include "io/names.h"

#include "base/random.h"
#include "base/text.h"
#include <inttypes.h>
#include <string.h>

/* `tag` is the upper half of the name's hash, and `place` its index plus one. */
struct ct_name_slot {
    uint32_t tag, place;
};

/* Either a number or a text. */
typedef struct query {
    uint64_t number;
    const char *text;
} query;

static query parse_name(const char *name) {
    uint64_t number = 0;
    size_t digits = 0;
    while (ct_is_digit(name[digits]))
        number = number * 10 + (uint64_t)(name[digits++] - '0');
    bool plain = digits && digits <= 18 && !name[digits] && (name[0] != '0' || digits == 1);
    return plain ? (query){.number = number} : (query){.text = name};
}

static uint32_t tag_of(query name) {
    uint64_t hash = name.text ? ct_hash(name.text, strlen(name.text), 0) : ct_mix(name.number);
    return (uint32_t)(hash >> 32);
}

static bool matches(const ct_names *names, uint32_t index, query name) {
    uint64_t key = names->keys.items[index];
    if (!name.text)
        return key == name.number;
    return key & CT_NAME_IS_TEXT && !strcmp(names->text.items + (key ^ CT_NAME_IS_TEXT), name.text);
}

/* The slot that holds the name, or the empty one where it belongs. */
static struct ct_name_slot *probe(const ct_names *names, query name, uint32_t tag) {
    for (size_t at = tag;; at++) {
        struct ct_name_slot *slot = &names->slots[at & (names->slot_count - 1)];
        if (!slot->place || (slot->tag == tag && matches(names, slot->place - 1, name)))
            return slot;
    }
}

static ct_status widen(ct_names *names) {
    size_t count = names->slot_count ? 2 * names->slot_count : 64;
    struct ct_name_slot *slots = count >> 32 ? nullptr : CT_ZEROED(struct ct_name_slot, count);
    if (!slots)
        return CT_NO_MEMORY;
    for (size_t i = 0; i < names->slot_count; i++) {
        size_t at = names->slots[i].tag;
        while (names->slots[i].place && slots[at & (count - 1)].place)
            at++;
        if (names->slots[i].place)
            slots[at & (count - 1)] = names->slots[i];
    }
    free(names->slots);
    names->slots = slots;
    names->slot_count = count;
    return CT_OK;
}

static ct_status append(ct_names *names, query name) {
    uint64_t key = name.text ? CT_NAME_IS_TEXT | names->text.count : name.number;
    if (name.text) {
        size_t size = strlen(name.text) + 1;
        CT_TRY(CT_RESERVE(names->text, names->text.count + size));
        memcpy(names->text.items + names->text.count, name.text, size);
        names->text.count += size;
    }
    return CT_PUSH(names->keys, key);
}

ct_status ct_names_append(ct_names *names, const char *name) {
    return append(names, parse_name(name));
}

static ct_status add(ct_names *names, query name, uint32_t *index) {
    if (2 * names->keys.count >= names->slot_count)
        CT_TRY(widen(names));
    uint32_t tag = tag_of(name);
    struct ct_name_slot *slot = probe(names, name, tag);
    if (!slot->place) {
        CT_TRY(append(names, name));
        *slot = (struct ct_name_slot){tag, (uint32_t)names->keys.count};
    }
    *index = slot->place - 1;
    return CT_OK;
}

ct_status ct_names_add(ct_names *names, const char *name, uint32_t *index) {
    return add(names, parse_name(name), index);
}

ct_status ct_names_add_number(ct_names *names, uint64_t number, uint32_t *index) {
    return add(names, (query){.number = number}, index);
}

uint32_t ct_names_find(const ct_names *names, const char *name) {
    query parsed = parse_name(name);
    return names->slots ? probe(names, parsed, tag_of(parsed))->place - 1 : CT_NO_NAME;
}

const char *ct_names_text(const ct_names *names, uint32_t index, char digits[static 24]) {
    uint64_t key = names->keys.items[index];
    if (key & CT_NAME_IS_TEXT)
        return names->text.items + (key ^ CT_NAME_IS_TEXT);
    ct_format(digits, 24, "%" PRIu64, key);
    return digits;
}

void ct_names_seal(ct_names *names) {
    free(names->slots);
    names->slots = nullptr;
    names->slot_count = 0;
}

void ct_names_free(ct_names *names) {
    free(names->keys.items);
    free(names->text.items);
    free(names->slots);
    *names = (ct_names){};
}
