/* Instances from files, archives and memory, one at a time, to any number of threads. */
#ifndef CT_DATA_SOURCE_H
#define CT_DATA_SOURCE_H

#include "base/stop.h"
#include "data/instances.h"
#include "io/input.h"
#include "io/paths.h"
#include <certune/tune.h>
#include <pthread.h>

typedef struct ct_item {
    void *instance;
    char *name;
    ct_place place;
    bool in_memory;
    bool borrowed; /* from loaded instances */
    size_t turn;   /* of its input, in the order of reading */
    uint64_t fingerprint;
    double optimum; /* if the file states one; else NaN */
    double share;   /* of the whole input, roughly */
    const char *notes[CT_MOST_NOTES];
} ct_item;

/* Which of some instances are read, and how. */
typedef struct ct_inputs {
    const ct_instances *instances; /* configured */
    uint64_t seed;
    const ct_team *team; /* that shares them; may be NULL */
    ct_shard shard;      /* zeroed, it is the whole */
    /* If there are more than twice `sample_size` inputs, reads only that many, drawn by the seed;
     * or, with `skips_sample`, only the others. 0 reads all. */
    size_t sample_size;
    bool skips_sample;
} ct_inputs;

typedef struct ct_source {
    const ct_instances *instances;
    const ct_family *family;
    const ct_stop *stop;
    const ct_team *team;
    ct_file_list list;
    size_t input_count; /* of this shard */
    /* There are too few inputs to share out whole, so each shard or rank reads them all, and works
     * on some of their instances. */
    bool by_instance;
    bool is_sample;
    uint64_t names_hash;
    uint32_t *order; /* the inputs, shuffled by the seed */

    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t next_turn, turn_limit; /* no input from the limit on is begun */
    /* On a helper, turns come from the leader, and those dealt so far end at `dealt_end`. */
    ct_status (*ask_turns)(void *asker, size_t *first, size_t *end);
    void *asker;
    size_t dealt_end;
    ct_status asked;
    struct ct_reading *paused; /* files that hold more, which any thread may go on with */
    int reading;               /* threads that may yet add to `paused` */
    bool streamed;             /* some input holds several instances, which cannot be shuffled */
} ct_source;

/* Lists the inputs. Close the source in any case. */
ct_status ct_source_open(ct_source *source, ct_inputs inputs, const ct_stop *stop, ct_error *error);
void ct_source_close(ct_source *source);

/* The next instance; `item->instance` is NULL at the end. After a failure, `item->place` and
 * `item->turn` say where it was. */
ct_status ct_source_next(ct_source *source, ct_item *item, ct_error *error);

/* Gives up to `wanted` turns to another rank: from the one returned, up to `end`. */
size_t ct_source_deal(ct_source *source, size_t wanted, size_t *end);

/* Reads nothing more from that turn on. */
void ct_source_cut(ct_source *source, size_t turn);

void ct_set_instance_at_hand(const char *name);
void ct_item_free(ct_item *item, const ct_family *family);

#endif
