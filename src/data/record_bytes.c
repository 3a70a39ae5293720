#include "data/record_bytes.h"

#include "base/text.h"
#include "curve/curve.h"
#include "data/solution.h"
#include <string.h>

void ct_add_place(ct_bytes *bytes, ct_place place) {
    ct_add_word(bytes, place.input);
    ct_add_word(bytes, place.entry);
    ct_add_word(bytes, place.part);
}

ct_place ct_take_place(ct_bytes *bytes) {
    ct_place place;
    place.input = (uint32_t)ct_take_word(bytes);
    place.entry = (uint32_t)ct_take_word(bytes);
    place.part = (uint32_t)ct_take_word(bytes);
    return place;
}

void ct_add_passed(ct_bytes *bytes, const ct_passed_over *passed) {
    ct_add_word(bytes, passed->count);
    ct_add_text(bytes, passed->count ? passed->example : "");
}

void ct_take_passed(ct_bytes *bytes, ct_passed_over *passed) {
    ct_passed_over more = {ct_take_word(bytes)};
    ct_format(more.example, sizeof more.example, "%s", ct_take_text(bytes));
    ct_passed_over_merge(passed, &more);
}

static void add_curve(ct_bytes *bytes, const ct_curve *curve) {
    ct_add_real(bytes, curve->end);
    ct_add_word(bytes, curve->pieces.count);
    for (size_t i = 0; i < curve->pieces.count; i++) {
        ct_add_real(bytes, curve->pieces.items[i].from);
        ct_add_real(bytes, curve->pieces.items[i].value);
    }
    ct_add_word(bytes, curve->rests.count);
    for (size_t i = 0; i < curve->rests.count; i++)
        ct_add_real(bytes, curve->rests.items[i]);
}

static ct_status take_curve(ct_bytes *bytes, ct_curve **made) {
    ct_curve *curve = *made = ct_curve_new(ct_take_real(bytes));
    size_t count = ct_take_count(bytes, 16);
    if (!curve || !(curve->pieces.items = CT_NEW(ct_piece, count)))
        return CT_NO_MEMORY;
    curve->pieces.count = curve->pieces.capacity = count;
    bool sound = count > 0;
    for (ct_piece *first = curve->pieces.items, *piece = first; piece < first + count; piece++) {
        piece->from = ct_take_real(bytes);
        piece->value = ct_take_real(bytes);
        sound &= isfinite(piece->value) && piece->from < curve->end &&
                 (piece == first || piece[-1].from < piece->from);
    }
    size_t rests = ct_take_count(bytes, 8);
    for (size_t i = 0; i < rests; i++) {
        CT_TRY(CT_PUSH(curve->rests, ct_take_real(bytes)));
        sound &= isfinite(curve->rests.items[i]) != 0;
    }
    return sound && (!rests || rests == count) ? CT_OK : CT_BAD_INPUT;
}

void ct_add_record(ct_bytes *bytes, const ct_records *records, const ct_record *record) {
    ct_add_text(bytes, record->name);
    ct_add_place(bytes, record->place);
    ct_add_word(bytes, record->turn);
    ct_add_word(bytes, record->fingerprint);
    ct_add_real(bytes, record->scale);
    ct_add_real(bytes, record->default_value);
    ct_add_real(bytes, record->optimum);
    for (int i = 0; i < CT_MOST_REMARKS; i++)
        if (record->notes >> i & 1)
            ct_add_text(bytes, records->notes[i]);
    ct_add_text(bytes, "");
    size_t count = 0;
    while (record->curves && record->curves[count])
        count++;
    ct_add_word(bytes, count);
    for (size_t i = 0; i < count; i++)
        add_curve(bytes, record->curves[i]);
    /* A saved file has no solutions, and an empty text here. */
    ct_add_text(bytes, record->solution ? "solution" : "");
    if (record->solution)
        ct_add_solution(bytes, record->solution);
}

static ct_status take_members(ct_bytes *bytes, ct_records *records, ct_record *record) {
    if (!(record->name = strdup(ct_take_text(bytes))))
        return CT_NO_MEMORY;
    record->place = ct_take_place(bytes);
    record->turn = ct_take_word(bytes);
    record->fingerprint = ct_take_word(bytes);
    record->scale = ct_take_real(bytes);
    record->default_value = ct_take_real(bytes);
    record->optimum = ct_take_real(bytes);
    for (const char *note; *(note = ct_take_text(bytes));)
        CT_TRY(ct_records_note(records, record, note));
    size_t count = ct_take_count(bytes, 40);
    if (!(record->curves = CT_ZEROED(ct_curve *, count + 1)))
        return CT_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        CT_TRY(take_curve(bytes, &record->curves[i]));
    if (*ct_take_text(bytes))
        CT_TRY(ct_take_solution(bytes, &record->solution));
    return !bytes->broken && isfinite(record->scale + record->default_value) ? CT_OK : CT_BAD_INPUT;
}

ct_status ct_take_record(ct_bytes *bytes, ct_records *records) {
    ct_record record = {};
    ct_status status = take_members(bytes, records, &record);
    if (status == CT_OK)
        status = CT_PUSH(*records, record);
    if (status != CT_OK)
        ct_record_free(&record);
    return status;
}
