/* The answer of a tuning, from saved curves. */
#include "base/random.h"
#include "io/names.h"
#include "io/system_error.h"
#include "run/messages.h"
#include "store/curves_header.h"
#include "tune/steps.h"

typedef struct part {
    const char *path;
    json_t *header;
    size_t first, end; /* its records */
    uint64_t checksum, content;
    size_t leader; /* the first part of the run that this is a shard of */
    /* In a leader. */
    size_t shards_seen;
    uint32_t input_count, first_input;
} part;

typedef struct merging {
    ct_tuning *tuning;
    part *parts;
    size_t count;
    json_t *first_header;
    ct_heuristic heuristic;
    ct_names seen; /* name and content of each record so far */
} merging;

static ct_status open_part(ct_part_file *file, const char *path, json_t **header, ct_error *error) {
    *file = (ct_part_file){fopen(path, "rbe"), path};
    return file->file ? ct_part_read_header(file, header, error) : ct_fail_on_path(error, path);
}

static bool agree(const part *a, const part *b, const char *key) {
    return ct_headers_agree(a->header, b->header, key);
}

static bool holds(const part *p, const ct_record *records, const ct_record *wanted) {
    for (size_t i = p->first; i < p->end; i++)
        if (records[i].fingerprint == wanted->fingerprint && !strcmp(records[i].name, wanted->name))
            return true;
    return false;
}

static ct_status check_records(merging *m, part *p, ct_error *error) {
    ct_record *records = m->tuning->batch.records.items;
    for (size_t i = p->first; i < p->end; i++) {
        CT_TRY(ct_tuning_check_saved(m->tuning, &records[i], p->path, error));
        uint64_t hash = ct_hash(records[i].name, strlen(records[i].name), records[i].fingerprint);
        size_t known = m->seen.keys.count;
        CT_TRY(ct_names_add_number(&m->seen, hash >> 1, &(uint32_t){}));
        /* A path that one run was given twice is a repeat, and no overlap of parts. */
        bool seen = m->seen.keys.count == known;
        for (const part *other = m->parts; seen && other < p; other++)
            if (other->leader != p->leader && holds(other, records, &records[i]))
                return ct_fail(error, CT_BAD_INPUT, "%s and %s both hold %s", other->path, p->path,
                               records[i].name);
        p->content += ct_mix(records[i].fingerprint);
        uint32_t *inputs = &m->parts[p->leader].input_count;
        *inputs = CT_MAX(*inputs, records[i].place.input + 1);
    }
    for (const part *other = m->parts; other < p; other++)
        if (other->checksum == p->checksum ||
            (other->leader != p->leader && other->content == p->content && p->end > p->first))
            return ct_fail(error, CT_BAD_INPUT, "%s and %s are the same part", other->path,
                           p->path);
    return CT_OK;
}

/* The first run with the same inputs that still lacks this shard. */
static size_t find_leader(const merging *m, const part *p) {
    for (const part *leader = m->parts; leader < p; leader++) {
        size_t index = (size_t)(leader - m->parts);
        bool fits =
            leader->leader == index && agree(leader, p, "inputs") && agree(leader, p, "shards");
        for (const part *other = leader; fits && other < p; other++)
            fits = other->leader != index || !agree(other, p, "shard");
        if (fits)
            return index;
    }
    return (size_t)(p - m->parts);
}

static ct_status read_part(merging *m, part *p, ct_error *error) {
    ct_batch *batch = &m->tuning->batch;
    ct_part_file file;
    p->first = batch->records.count;
    ct_status status = open_part(&file, p->path, &p->header, error);
    if (status == CT_OK)
        status =
            ct_check_same_settings(p->header, p->path, m->parts->header, m->parts->path, error);
    if (status == CT_OK)
        status = ct_part_read_records(&file, &batch->records, error);
    p->end = batch->records.count;
    p->checksum = file.checksum;
    ct_part_close(&file);
    CT_TRY(status);
    m->parts[p->leader = find_leader(m, p)].shards_seen++;
    return check_records(m, p, error);
}

static ct_status gather(merging *m, ct_error *error) {
    ct_tuning *t = m->tuning;
    for (size_t i = 0; i < m->count; i++)
        CT_TRY(read_part(m, &m->parts[i], error));
    if (!t->batch.records.count)
        return ct_fail(error, CT_BAD_INPUT, "these parts hold no instance");
    /* Each run's inputs follow those of the run before, as if all were given to one. */
    uint32_t before = 0;
    uint64_t inputs = 0;
    for (part *p = m->parts; p < m->parts + m->count; p++) {
        if (p->shards_seen) {
            t->shards_missing |= (double)p->shards_seen != ct_get_number(p->header, "shards");
            p->first_input = before;
            before += p->input_count;
        }
        for (size_t i = p->first; i < p->end; i++)
            t->batch.records.items[i].place.input += m->parts[p->leader].first_input;
        inputs += p->content;
    }
    ct_records_sort(&t->batch.records);
    t->batch.fair = !t->shards_missing;
    t->batch.available = t->batch.fair ? t->batch.records.count : 0;
    if (!t->options.save)
        return CT_OK;
    if (t->shards_missing)
        return ct_fail(error, CT_BAD_INPUT,
                       "some shards are missing, so the whole cannot be saved");
    json_t *header = ct_header_new(t->heuristic, &t->options, inputs);
    if (header && json_object_set(header, "code", ct_get(m->parts->header, "code")) != 0) {
        json_decref(header);
        header = nullptr;
    }
    CT_TRY(ct_save_open(&t->save, t->options.save, header, &t->heuristic->family, false, error));
    return ct_save_finish(&t->save, &t->batch.records, error);
}

/* A saved file never chooses code to load, so a user's own family must be given again. */
static ct_status start_heuristic(merging *m, const ct_family *family, ct_error *error) {
    const char *name = ct_get_text(m->first_header, "family");
    family = family ? family : ct_family_find(name);
    if (!family || strcmp(family->name, name) != 0)
        return ct_fail(error, CT_BAD_USAGE, "%s is for the family %s; give it with `family`",
                       m->parts->path, name);
    return ct_heuristic_start(&m->heuristic, family, error);
}

/* The tuning that made the parts, with the outputs of this one. */
static ct_status start_tuning(merging *m, const ct_merge_options *given, ct_runner *runner,
                              ct_error *error) {
    ct_part_file first;
    ct_status status = open_part(&first, m->parts->path, &m->first_header, error);
    ct_part_close(&first);
    CT_TRY(status);
    CT_TRY(start_heuristic(m, given->family, error));
    ct_tune_options options = ct_tune_defaults();
    CT_TRY(ct_apply_header(m->first_header, &m->heuristic, &options, error));
    CT_TRY(ct_heuristic_configure(&m->heuristic, error));
    options.confidence = isnan(given->confidence) ? options.confidence : given->confidence;
    options.holdout = isnan(given->holdout) ? options.holdout : given->holdout;
    options.portfolio = given->portfolio;
    options.optima = given->optima;
    options.save = given->save;
    return ct_tuning_start(m->tuning, &m->heuristic, &options, runner, error);
}

static ct_status merge(merging *m, const char *const *paths, const ct_merge_options *options,
                       ct_runner *runner, ct_error *error) {
    if (!m->count)
        return ct_fail(error, CT_BAD_USAGE, "name the files that `save` wrote in `tune`");
    for (size_t i = 0; i < m->count; i++)
        m->parts[i].path = paths[i];
    CT_TRY(start_tuning(m, options, runner, error));
    CT_TRY(gather(m, error));
    return ct_conclude_tuning(m->tuning, error);
}

ct_merge_options ct_merge_defaults(void) {
    return (ct_merge_options){.confidence = NAN, .holdout = NAN};
}

ct_status ct_merge(const char *const *paths, size_t count, const ct_merge_options *options,
                   ct_runner *runner, ct_tune_outcome **outcome, ct_error *error) {
    ct_error cause = {};
    ct_runner spare = {};
    runner = ct_runner_begin(runner, &spare);
    *outcome = nullptr;
    if (ct_is_helper(runner))
        return CT_OK;
    merging m = {CT_ZEROED(ct_tuning, 1), CT_ZEROED(part, count), count};
    ct_status status =
        m.tuning && m.parts ? merge(&m, paths, options, runner, &cause) : CT_NO_MEMORY;
    for (size_t i = 0; m.parts && i < count; i++)
        json_decref(m.parts[i].header);
    free(m.parts);
    ct_names_free(&m.seen);
    json_decref(m.first_header);
    ct_heuristic_free(&m.heuristic);
    if (status == CT_OK)
        *outcome = &m.tuning->outcome;
    else
        ct_tune_outcome_free((ct_tune_outcome *)m.tuning);
    return ct_runner_end(runner, status, &cause, error);
}
