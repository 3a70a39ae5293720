#include "data/source.h"

#include "base/random.h"
#include "io/unpacker.h"
#include <math.h>

/* A file that is being read: its archives, and the text at hand. */
typedef struct ct_reading {
    struct ct_reading *next;
    ct_unpacker unpacker;
    bool unpacks; /* false once the file is used up, or for a text split off from its archive */
    ct_input input;
    ct_error error; /* the input's, as it passes from thread to thread */
    ct_place place;
    size_t turn;
    double file_used, text_share, text_used;
} reading;

static thread_local char at_hand[256];

const char *ct_instance_at_hand() {
    return *at_hand ? at_hand : nullptr;
}

void ct_set_instance_at_hand(const char *name) {
    size_t length = strlen(name),
           skipped = length < sizeof at_hand ? 0 : length + 1 - sizeof at_hand;
    memcpy(at_hand, name + skipped, length + 1 - skipped);
}

void ct_item_free(ct_item *item, const ct_family *family) {
    if (!item->borrowed)
        ct_destroy_instance(family, item->instance);
    free(item->name);
    item->instance = item->name = nullptr;
}

constexpr int LEAST_INPUTS_A_SHARER = 4;

static ct_status share_out(ct_source *source, ct_inputs inputs, ct_error *error) {
    ct_shard shard = inputs.shard;
    ct_shard sharer =
        inputs.team ? (ct_shard){(size_t)inputs.team->rank, (size_t)inputs.team->size} : shard;
    const ct_instances *instances = inputs.instances;
    for (size_t i = 0; inputs.team && !instances->loaded.count && i < instances->paths.count; i++)
        if (!strcmp(instances->paths.items[i], "-"))
            return ct_fail(error, CT_BAD_USAGE, "ranks cannot share standard input; name a file");
    source->by_instance =
        sharer.count > 1 && source->input_count < LEAST_INPUTS_A_SHARER * sharer.count;
    /* What all of them pass over is counted once. */
    if (sharer.index > 0)
        source->list.passed.count = 0;
    if (shard.count > 1 && !source->by_instance) {
        size_t kept = 0;
        for (size_t turn = shard.index; turn < source->input_count; turn += shard.count)
            source->order[kept++] = source->order[turn];
        source->input_count = source->turn_limit = kept;
    }
    return CT_OK;
}

static ct_status list_inputs(ct_source *source, ct_error *error) {
    const ct_instances *instances = source->instances;
    if (!ct_has_inputs(instances))
        return ct_fail(error, CT_BAD_USAGE, "name a file, folder or archive of instances");
    for (size_t i = 0; i < instances->paths.count; i++)
        CT_TRY(ct_file_list_add(&source->list, instances->paths.items[i], error));
    source->names_hash = instances->in_memory.count;
    for (size_t i = 0; i < source->list.files.count; i++) {
        const char *name = ct_base_name(source->list.files.items[i].path);
        source->streamed |= ct_has_extension(name, "tar|tgz|txz|tbz2|zip");
        source->names_hash = ct_hash(name, strlen(name), source->names_hash);
    }
    source->input_count = source->list.files.count + instances->in_memory.count;
    return CT_OK;
}

static void take_sample(ct_source *source, ct_inputs inputs) {
    size_t size = inputs.sample_size, count = source->input_count;
    if (!size || count <= 2 * size)
        return;
    source->is_sample = !inputs.skips_sample;
    if (inputs.skips_sample) {
        memmove(source->order, source->order + size, (count - size) * sizeof *source->order);
        source->list.passed.count = 0;
    }
    source->input_count = source->turn_limit = inputs.skips_sample ? count - size : size;
}

/* Each loaded instance is an input of its own. */
static void list_loaded(ct_source *source) {
    const ct_records *loaded = &source->instances->loaded;
    source->input_count = loaded->count;
    source->list.passed = loaded->passed;
    for (size_t i = 0; i < loaded->count; i++)
        source->names_hash = ct_mix(source->names_hash + loaded->items[i].fingerprint);
}

ct_status ct_source_open(ct_source *source, ct_inputs inputs, const ct_stop *stop,
                         ct_error *error) {
    *source = (ct_source){inputs.instances, &inputs.instances->heuristic.family, stop, inputs.team};
    pthread_mutex_init(&source->lock, nullptr);
    pthread_cond_init(&source->changed, nullptr);
    if (inputs.instances->loaded.count)
        list_loaded(source);
    else
        CT_TRY(list_inputs(source, error));
    source->turn_limit = source->input_count;
    if (!(source->order = CT_NEW(uint32_t, source->input_count)))
        return CT_NO_MEMORY;
    ct_random random = ct_random_start(inputs.seed, 0);
    ct_random_order(&random, source->order, source->input_count);
    take_sample(source, inputs);
    return share_out(source, inputs, error);
}

static void close_reading(reading *r) {
    ct_input_close(&r->input);
    ct_unpacker_close(&r->unpacker);
    free(r);
}

void ct_source_close(ct_source *source) {
    for (reading *r = source->paused, *next; r; r = next) {
        next = r->next;
        close_reading(r);
    }
    ct_file_list_free(&source->list);
    free(source->order);
    pthread_mutex_destroy(&source->lock);
    pthread_cond_destroy(&source->changed);
}

void ct_source_cut(ct_source *source, size_t turn) {
    pthread_mutex_lock(&source->lock);
    source->turn_limit = CT_MIN(source->turn_limit, turn);
    pthread_mutex_unlock(&source->lock);
}

size_t ct_source_deal(ct_source *source, size_t wanted, size_t *end) {
    pthread_mutex_lock(&source->lock);
    size_t first = source->next_turn, left = source->turn_limit - CT_MIN(first, source->turn_limit);
    /* Deals shrink toward the end, so that all ranks finish together. */
    size_t most = left / (4 * (size_t)source->team->size) + (left > 0);
    *end = source->next_turn += CT_MIN(wanted, most);
    pthread_mutex_unlock(&source->lock);
    return first;
}

/* Hands a reading to whichever thread comes next, or closes it if it is used up. */
static void put_aside(ct_source *source, reading *r, bool goes_on) {
    pthread_mutex_lock(&source->lock);
    ct_passed_over_merge(&source->list.passed, &r->unpacker.passed);
    r->unpacker.passed.count = 0;
    if (goes_on) {
        source->streamed = true;
        r->next = source->paused;
        source->paused = r;
        pthread_cond_signal(&source->changed);
    }
    pthread_mutex_unlock(&source->lock);
    if (!goes_on)
        close_reading(r);
}

/* Opens the next text. If the archive can go on without it, `*current` becomes a new reading for
 * that text alone. */
static ct_status open_text(ct_source *source, reading **current) {
    reading *r = *current;
    ct_stream *text;
    bool tied;
    r->place.entry++;
    r->place.part = 0;
    CT_TRY(ct_unpacker_next(&r->unpacker, &text, &tied, &r->error));
    bool packed = r->unpacks = r->unpacker.depth > 0;
    if (!text)
        return CT_OK;
    double used = packed ? ct_stream_fraction(r->unpacker.file) : 1, share = used - r->file_used;
    r->file_used = used;
    reading *alone = packed && !tied ? CT_NEW(reading, 1) : nullptr;
    if (alone) {
        *alone = (reading){.place = r->place, .turn = r->turn};
        put_aside(source, r, true);
        *current = r = alone;
    }
    r->text_share = share / (double)source->input_count;
    r->text_used = 0;
    ct_status status = ct_input_start(&r->input, text, &r->error);
    r->input.packed = packed;
    r->input.format = source->instances->format;
    r->input.hashing = !source->family->fingerprint;
    return status;
}

static char *name_instance(const ct_input *input, bool several) {
    const char *path = ct_input_path(input);
    if (input->instance_name)
        return ct_format_new("%s#%s", path, input->instance_name);
    return several ? ct_format_new("%s#%zu", path, input->instances_read) : strdup(path);
}

static ct_status read_instance(const ct_source *source, reading *r, ct_item *item) {
    ct_input *input = &r->input;
    size_t line_before = input->line_number;
    const char *rest_before = input->rest;
    bool more;
    input->hash = 0;
    input->optimum = NAN;
    r->error.status = CT_OK;
    ct_set_instance_at_hand(ct_input_path(input));
    ct_status status =
        source->family->read(input, source->instances->heuristic.values, &item->instance);
    if (status != CT_OK && r->error.status == CT_OK)
        (void)ct_input_refuse(input, status, "%s cannot read this", source->family->name);
    CT_TRY(status == CT_NOT_INSTANCE && input->instances_read ? CT_BAD_INPUT : status);
    if (!item->instance || (input->line_number == line_before && input->rest == rest_before))
        return ct_input_refuse(input, CT_BAD_USAGE, "the reader of %s read no instance",
                               source->family->name);
    CT_TRY(ct_input_more(input, &more));
    item->name = name_instance(input, ++input->instances_read > 1 || more);
    item->fingerprint = input->hash;
    item->optimum = input->optimum;
    memcpy(item->notes, input->notes, sizeof item->notes);
    memset(input->notes, 0, sizeof input->notes);
    double used = more ? ct_stream_fraction(input->stream) : 1;
    item->share = r->text_share * (used - r->text_used);
    r->text_used = used;
    r->place.part++;
    if (!more)
        ct_input_close(input);
    return item->name ? CT_OK : CT_NO_MEMORY;
}

/* One step of a reading, which may give no instance. */
static ct_status advance(ct_source *source, reading *r, ct_item *item, ct_error *error) {
    ct_status status = r->input.stream ? CT_OK : open_text(source, &r);
    item->place = r->place;
    item->turn = r->turn;
    if (status == CT_OK && r->input.stream)
        status = read_instance(source, r, item);
    if (status == CT_NOT_INSTANCE &&
        (r->input.packed || !source->list.files.items[r->place.input].named)) {
        ct_pass_over(&r->unpacker.passed, ct_input_path(&r->input));
        ct_input_close(&r->input);
        ct_item_free(item, source->family);
        status = CT_OK;
    }
    if (status != CT_OK)
        *error = r->error;
    put_aside(source, r, status == CT_OK && (r->input.stream || r->unpacks));
    return status;
}

static ct_status build_in_memory(ct_source *source, ct_item *item, ct_error *error) {

    ct_array_instance given =
        source->instances->in_memory.items[item->place.input - source->list.files.count];
    ct_error cause = {};
    ct_status status = source->family->from_arrays(
        given.arrays, given.count, source->instances->heuristic.values, &item->instance, &cause);
    if (status != CT_OK)
        return ct_fail(error, status, "%s: %s", given.name, cause.message);
    for (size_t i = 0; !source->family->fingerprint && i < given.count; i++) {
        const ct_array *array = &given.arrays[i];
        const void *bytes = array->reals ? (const void *)array->reals : array->integers;
        item->fingerprint = ct_hash(bytes, 8 * array->length, item->fingerprint);
    }
    item->share = 1 / (double)source->input_count;
    item->in_memory = true;
    return (item->name = strdup(given.name)) ? CT_OK : CT_NO_MEMORY;
}

static ct_status lend_loaded(const ct_source *source, ct_item *item) {
    const ct_records *loaded = &source->instances->loaded;
    const ct_record *record = &loaded->items[item->place.input];
    *item = (ct_item){.instance = record->instance,
                      .name = strdup(record->name),
                      .place = record->place,
                      .in_memory = record->in_memory,
                      .borrowed = true,
                      .turn = item->turn,
                      .fingerprint = record->fingerprint,
                      .optimum = record->optimum,
                      .share = 1 / (double)source->input_count};
    for (int k = 0, count = 0; k < CT_MOST_REMARKS && count < CT_MOST_NOTES; k++)
        if (record->notes >> k & 1)
            item->notes[count++] = loaded->notes[k];
    return item->name ? CT_OK : CT_NO_MEMORY;
}

static ct_status begin_input(ct_source *source, size_t turn, ct_item *item, ct_error *error) {
    item->turn = turn;
    item->place = (ct_place){.input = source->order[turn]};
    if (ct_should_stop(source->stop))
        return CT_STOPPED;
    if (source->instances->loaded.count)
        return lend_loaded(source, item);
    if (item->place.input >= source->list.files.count)
        return build_in_memory(source, item, error);
    if (source->family->from_path) {
        const char *path = source->list.files.items[item->place.input].path;
        item->share = 1 / (double)source->input_count;
        item->fingerprint = ct_mix(item->place.input);
        ct_set_instance_at_hand(path);
        return (item->name = strdup(path))
                   ? source->family->from_path(path, source->instances->heuristic.values,
                                               &item->instance, error)
                   : CT_NO_MEMORY;
    }
    reading *r = CT_ZEROED(reading, 1);
    if (!r)
        return CT_NO_MEMORY;
    r->unpacker.path = source->list.files.items[item->place.input].path;
    r->unpacker.stop = source->stop;
    r->place = item->place;
    r->turn = turn;
    return advance(source, r, item, error);
}

static bool has_turn(ct_source *source) {
    if (source->ask_turns && source->next_turn == source->dealt_end &&
        source->next_turn < source->turn_limit) {
        source->asked = source->ask_turns(source->asker, &source->next_turn, &source->dealt_end);
        if (source->asked != CT_OK || source->next_turn == source->dealt_end)
            source->next_turn = SIZE_MAX;
    }
    return source->next_turn < source->turn_limit;
}

/* Waits for a paused reading or a turn. Returns false at the end. */
static bool claim(ct_source *source, reading **r, size_t *turn) {
    pthread_mutex_lock(&source->lock);
    bool claimed;
    for (;;) {
        reading **link = &source->paused;
        while (*link && (*link)->turn >= source->turn_limit)
            link = &(*link)->next;
        claimed = (*r = *link) || has_turn(source);
        if (*r)
            *link = (*r)->next;
        else if (claimed)
            *turn = source->next_turn++;
        if (claimed || source->reading == 0)
            break;
        pthread_cond_wait(&source->changed, &source->lock);
    }
    source->reading += claimed;
    pthread_mutex_unlock(&source->lock);
    return claimed;
}

ct_status ct_source_next(ct_source *source, ct_item *item, ct_error *error) {
    const ct_family *family = source->family;
    ct_status status = CT_OK;
    reading *r;
    size_t turn = 0;
    *item = (ct_item){.optimum = NAN};
    while (status == CT_OK && !item->instance && claim(source, &r, &turn)) {
        status = r ? advance(source, r, item, error) : begin_input(source, turn, item, error);
        pthread_mutex_lock(&source->lock);
        if (--source->reading == 0)
            pthread_cond_broadcast(&source->changed);
        pthread_mutex_unlock(&source->lock);
    }
    if (status != CT_OK)
        ct_item_free(item, family);
    else if (item->instance && !item->borrowed && family->fingerprint)
        item->fingerprint = family->fingerprint(item->instance);
    return status;
}
