/* `merge`: the answer of `tune`, from saved curves. */
#include "base/options.h"
#include "base/random.h"
#include "io/names.h"
#include "io/system_error.h"
#include "tune/assess.h"
#include "tune/commands.h"
#include "tune/settings.h"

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
    ct_names seen; /* name and content of each record so far */
} merging;

static ct_status open_part(ct_part_file *file, const char *path, json_t **header, ct_error *error) {
    *file = (ct_part_file){fopen(path, "rbe"), path};
    return file->file ? ct_part_read_header(file, header, error) : ct_fail_on_path(error, path);
}

static bool agree(const part *a, const part *b, const char *key) {
    return json_equal(ct_get(a->header, key), ct_get(b->header, key));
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
        status = ct_part_read_records(&file, batch, error);
    p->end = batch->records.count;
    p->checksum = file.checksum;
    ct_part_close(&file);
    CT_TRY(status);
    m->parts[p->leader = find_leader(m, p)].shards_seen++;
    return check_records(m, p, error);
}

static ct_status gather(merging *m, ct_error *error) {
    ct_tuning *t = m->tuning;
    const ct_job *job = t->job;
    for (size_t i = 0; i < job->paths.count; i++) {
        m->parts[i].path = job->paths.items[i];
        CT_TRY(read_part(m, &m->parts[i], error));
    }
    if (!t->batch.records.count)
        return ct_fail(error, CT_BAD_INPUT, "these parts hold no instance");
    /* Each run's inputs follow those of the run before, as if all were given to one. */
    uint32_t before = 0;
    uint64_t inputs = 0;
    for (part *p = m->parts; p < m->parts + job->paths.count; p++) {
        if (p->shards_seen) {
            t->shards_missing |= (double)p->shards_seen != ct_get_number(p->header, "shards");
            p->first_input = before;
            before += p->input_count;
        }
        for (size_t i = p->first; i < p->end; i++)
            t->batch.records.items[i].place.input += m->parts[p->leader].first_input;
        inputs += p->content;
    }
    ct_batch_sort(&t->batch);
    t->batch.fair = !t->shards_missing;
    t->batch.available = t->batch.fair ? t->batch.records.count : 0;
    if (!ct_job_given(job, CT_OPT_SAVE))
        return CT_OK;
    if (t->shards_missing)
        return ct_fail(error, CT_BAD_INPUT,
                       "some shards are missing, so the whole cannot be saved");
    json_t *header = ct_header_new(job, inputs, (ct_shard){0, 1});
    if (header && json_object_set(header, "code", ct_get(m->parts->header, "code")) != 0) {
        json_decref(header);
        header = nullptr;
    }
    CT_TRY(ct_save_open(&t->save, job, header, error));
    return ct_save_finish(&t->save, &t->batch, error);
}

static ct_status gather_parts(ct_tuning *tuning, ct_error *error) {
    size_t count = tuning->job->paths.count;
    merging m = {tuning, CT_ZEROED(part, count)};
    ct_status status = m.parts ? gather(&m, error) : CT_NO_MEMORY;
    for (size_t i = 0; m.parts && i < count; i++)
        json_decref(m.parts[i].header);
    free(m.parts);
    ct_names_free(&m.seen);
    return status;
}

/* A saved file never chooses code to load, so a user's own family must be named again. */
static ct_status find_family(const ct_job *job, const json_t *header, const ct_family **family,
                             ct_error *error) {
    const char *name = ct_get_text(header, "family");
    *family = ct_family_find(name);
    if (ct_job_given(job, CT_OPT_FAMILY))
        CT_TRY(ct_family_load(ct_job_text(job, CT_OPT_FAMILY), family, error));
    if (!*family || strcmp((*family)->name, name) != 0)
        return ct_fail(error, CT_BAD_USAGE, "%s is for the family %s; give it with --family",
                       job->paths.items[0], name);
    return ct_check_family(*family, error);
}

/* The job that made the parts, with the outputs of this one. */
static ct_status rebuild_job(const ct_job *job, const json_t *header, ct_job **whole,
                             ct_error *error) {
    const ct_family *family;
    CT_TRY(find_family(job, header, &family, error));
    CT_TRY(ct_job_start(job->command, family, family->options, whole));
    (*whole)->runner.started = job->runner.started;
    CT_TRY(ct_apply_header(*whole, header, error));
    for (const ct_option_id *id = job->command->options; *id != CT_OPT_END; id++)
        if (ct_job_given(job, *id))
            CT_TRY(ct_value_set(&(*whole)->values[*id], &ct_options[*id], ct_job_text(job, *id),
                                error));
    for (size_t i = 0; i < job->paths.count; i++)
        CT_TRY(ct_job_add_path(*whole, job->paths.items[i], error));
    return ct_job_configure(*whole, error);
}

ct_status ct_merge(ct_job *job, ct_result *result, ct_error *error) {
    if (!job->paths.count)
        return ct_fail(error, CT_BAD_USAGE, "name the files that `tune --save` wrote");
    ct_part_file first;
    json_t *header = nullptr;
    ct_job *whole = nullptr;
    ct_status status = open_part(&first, job->paths.items[0], &header, error);
    ct_part_close(&first);
    if (status == CT_OK)
        status = rebuild_job(job, header, &whole, error);
    ct_put_text(result, "command", "tune");
    if (status == CT_OK)
        status = ct_tune_on(whole, gather_parts, result, error);
    ct_job_free(whole);
    json_decref(header);
    return status;
}
