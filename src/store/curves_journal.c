#include "store/curves_journal.h"

#include "base/text.h"
#include "curve/curve.h"
#include "io/system_error.h"
#include "store/curves_header.h"

#include <errno.h>
#include <sys/file.h>
#include <unistd.h>

constexpr int CHECKED_RECORDS = 2;

static bool is_same_part(const json_t *first, const json_t *second) {
    return ct_headers_agree(first, second, "inputs") && ct_headers_agree(first, second, "shard") &&
           ct_headers_agree(first, second, "shards");
}

/* A journal may end anywhere; what comes before the damage is kept. */
static ct_status load(ct_save *save, ct_part_file *part, bool is_journal, ct_error *error) {
    json_t *header = nullptr;
    ct_status status = ct_part_read_header(part, &header, error);
    if (status == CT_BAD_INPUT && is_journal) {
        part->sound_bytes = 0;
        return CT_OK;
    }
    if (status == CT_OK)
        status = ct_check_same_settings(header, part->path, save->header, "this run", error);
    if (status == CT_OK && !is_same_part(header, save->header))
        status = ct_fail(error, CT_BAD_INPUT,
                         "%s holds the curves of other inputs or another shard", part->path);
    json_decref(header);
    if (status == CT_OK) {
        status = ct_part_read_records(part, &save->earlier, error);
        status = status == CT_BAD_INPUT && is_journal ? CT_OK : status;
    }
    if (status != CT_BAD_INPUT && status != CT_NOT_INSTANCE)
        return status;
    ct_error cause = *error;
    return ct_fail(error, CT_BAD_INPUT, "%s; remove it, or `save` under another name",
                   cause.message);
}

static ct_status load_if_there(ct_save *save, const char *path, bool is_journal, ct_error *error) {
    ct_part_file part = {fopen(path, "rbe"), path};
    if (!part.file)
        return errno == ENOENT ? CT_OK : ct_fail_on_path(error, path);
    ct_status status = load(save, &part, is_journal, error);
    ct_part_close(&part);
    return status;
}

static ct_status open_journal(ct_save *save, ct_error *error) {
    ct_part_file *journal = &save->journal;
    *journal = (ct_part_file){fopen(save->journal_path, "a+be"), save->journal_path};
    if (!journal->file)
        return ct_fail_on_path(error, journal->path);
    if (flock(fileno(journal->file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        ct_part_close(journal);
        return ct_fail(error, CT_SYSTEM, "another run is saving to %s", save->path);
    }
    CT_TRY(load(save, journal, true, error));
    if (ftruncate(fileno(journal->file), (off_t)journal->sound_bytes) != 0 ||
        fseek(journal->file, 0, SEEK_END) != 0)
        return ct_fail_on_path(error, journal->path);
    return CT_OK;
}

static int by_place_and_content(const void *first, const void *second) {
    const ct_record *a = first, *b = second;
    int order = ct_place_compare(a->place, b->place);
    return order ? order : (a->fingerprint > b->fingerprint) - (a->fingerprint < b->fingerprint);
}

ct_status ct_save_open(ct_save *save, const char *path, json_t *header, const ct_family *family,
                       bool only_reads, ct_error *error) {
    save->path = path;
    save->header = header;
    if (!header || !(save->journal_path = ct_format_new("%s.partial", save->path)))
        return CT_NO_MEMORY;
    CT_TRY(load_if_there(save, save->path, false, error));
    if (ct_heuristic_may_change(family)) {
        ct_records_free(&save->earlier);
        save->unchecked = CHECKED_RECORDS;
    }
    CT_TRY(only_reads ? load_if_there(save, save->journal_path, true, error)
                      : open_journal(save, error));
    if (save->earlier.count)
        qsort(save->earlier.items, save->earlier.count, sizeof(ct_record), by_place_and_content);
    return CT_OK;
}

void ct_save_free(ct_save *save) {
    if (save->journal.file && fseek(save->journal.file, 0, SEEK_END) == 0 &&
        ftell(save->journal.file) == 0)
        unlink(save->journal_path);
    ct_part_close(&save->journal);
    ct_records_free(&save->earlier);
    json_decref(save->header);
    free(save->journal_path);
}

static ct_record *find_earlier(const ct_save *save, const ct_record *record) {
    const ct_records *earlier = &save->earlier;
    if (!earlier->count)
        return nullptr;
    return bsearch(record, earlier->items, earlier->count, sizeof *record, by_place_and_content);
}

bool ct_save_reuse(ct_save *save, ct_record *record) {
    ct_record *old = save->unchecked ? nullptr : find_earlier(save, record);
    if (!old || !old->curves)
        return false;
    record->default_value = old->default_value;
    record->curves = old->curves;
    old->curves = nullptr;
    return record->reused = true;
}

static bool have_same_curves(const ct_record *a, const ct_record *b) {
    size_t k = 0;
    for (; a->curves[k] && b->curves[k]; k++) {
        const ct_curve *first = a->curves[k], *second = b->curves[k];
        if (first->pieces.count != second->pieces.count)
            return false;
        for (size_t i = 0; i < first->pieces.count; i++)
            if (first->pieces.items[i].from != second->pieces.items[i].from ||
                first->pieces.items[i].value != second->pieces.items[i].value)
                return false;
    }
    return !a->curves[k] && !b->curves[k] && a->default_value == b->default_value;
}

/* The heuristic has changed, so nothing that the journal holds may be used. */
static ct_status start_afresh(ct_save *save, ct_error *error) {
    FILE *file = save->journal.file;
    save->unchecked = -1;
    if (file && (ftruncate(fileno(file), 0) != 0 || fseek(file, 0, SEEK_END) != 0))
        return ct_fail_on_path(error, save->journal_path);
    return CT_OK;
}

ct_status ct_save_add(ct_save *save, const ct_records *records, const ct_record *record,
                      ct_error *error) {
    const ct_record *old = save->unchecked > 0 ? find_earlier(save, record) : nullptr;
    if (old && have_same_curves(old, record)) {
        save->unchecked--;
        return CT_OK;
    }
    if (old)
        CT_TRY(start_afresh(save, error));
    ct_part_file *journal = &save->journal;
    if (!journal->file || record->reused)
        return CT_OK;
    if (ftell(journal->file) == 0)
        CT_TRY(ct_part_write_header(journal, save->header, error));
    CT_TRY(ct_part_write_record(journal, records, record, error));
    return fflush(journal->file) == 0 ? CT_OK : ct_fail_on_path(error, journal->path);
}

ct_status ct_save_finish(ct_save *save, const ct_records *records, ct_error *error) {
    CT_TRY(ct_part_write(save->path, save->header, records, error));
    unlink(save->journal_path);
    ct_part_close(&save->journal);
    return CT_OK;
}
