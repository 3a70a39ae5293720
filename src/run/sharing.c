#include "run/sharing.h"

#include "base/random.h"
#include "data/record_bytes.h"

/* A helper asks for about this much work at a time, and sends its records as seldom, as each
 * message waits for the leader's next look. */
constexpr double seconds_a_deal = 0.1;

void ct_sharing_fail(ct_sharing *sharing, size_t turn, ct_place place, ct_status status,
                     const ct_error *error) {
    ct_source_cut(&sharing->source, status == CT_STOPPED ? 0 : turn);
    pthread_mutex_lock(&sharing->lock);
    if (status == CT_STOPPED) {
        sharing->batch->stopped = true;
        sharing->first_undone = CT_MIN(sharing->first_undone, turn);
    } else if (sharing->failure.status == CT_OK || turn < sharing->failed_turn ||
               (turn == sharing->failed_turn &&
                ct_place_compare(place, sharing->failed_place) < 0)) {
        sharing->failure = *error;
        sharing->failure.status = status;
        sharing->failed_turn = turn;
        sharing->failed_place = place;
    }
    pthread_mutex_unlock(&sharing->lock);
}

static ct_status send_records(ct_sharing *sharing) {
    CT_TRY(sharing->outbox.count || sharing->outbox.broken
               ? ct_message_send(sharing->runner, 0, &sharing->outbox)
               : CT_OK);
    sharing->outbox.count = 0;
    sharing->last_sent = ct_now();
    return CT_OK;
}

/* Sends the sharing's message to the leader, and leaves the answer in its place. */
static ct_status ask_leader(ct_sharing *sharing) {
    CT_TRY(send_records(sharing));
    CT_TRY(ct_message_send(sharing->runner, 0, &sharing->message));
    return ct_message_wait(sharing->runner, &sharing->message, &(int){}, &(ct_message_kind){},
                           nullptr);
}

ct_status ct_sharing_take_instance(ct_sharing *sharing, ct_place place, bool *ours) {
    ct_status status;
    pthread_mutex_lock(&sharing->lock);
    if (sharing->helps) {
        ct_message_start(&sharing->message, CT_ASKS);
        ct_add_place(&sharing->message, place);
        status = ask_leader(sharing);
        *ours = ct_take_word(&sharing->message);
    } else {
        size_t before = sharing->taken.keys.count;
        status = ct_names_add_number(&sharing->taken, ct_hash(&place, sizeof place, 0) >> 1,
                                     &(uint32_t){});
        *ours = sharing->taken.keys.count > before;
    }
    pthread_mutex_unlock(&sharing->lock);
    return status;
}

ct_status ct_sharing_ask_turns(void *context, size_t *first, size_t *end) {
    ct_sharing *sharing = context;
    pthread_mutex_lock(&sharing->lock);
    double now = ct_now(), wanted = (double)sharing->turns_wanted;
    wanted *= fmin(seconds_a_deal / (now - sharing->last_asked), 2);
    sharing->turns_wanted = (size_t)fmin(fmax(wanted, 1), 4096);
    sharing->last_asked = now;
    ct_message_start(&sharing->message, CT_ASKS);
    ct_add_word(&sharing->message, sharing->turns_wanted);
    ct_status status = ask_leader(sharing);
    *first = ct_take_word(&sharing->message);
    *end = ct_take_word(&sharing->message);
    pthread_mutex_unlock(&sharing->lock);
    return status;
}

ct_status ct_sharing_send_record(ct_sharing *sharing, const ct_record *record) {
    if (!sharing->outbox.count)
        ct_message_start(&sharing->outbox, CT_TELLS);
    ct_add_record(&sharing->outbox, &sharing->batch->records, record);
    /* A test's values follow the record, as saved files have no place for them. */
    ct_add_real(&sharing->outbox, record->at_best);
    ct_add_real(&sharing->outbox, record->at_tested);
    return ct_now() > sharing->last_sent + 2 * seconds_a_deal ? send_records(sharing) : CT_OK;
}

ct_status ct_sharing_sign_off(ct_sharing *sharing) {
    ct_bytes *message = &sharing->message;
    CT_TRY(send_records(sharing));
    ct_message_start(message, CT_SIGNS_OFF);
    ct_add_word(message, sharing->first_undone);
    ct_add_word(message, sharing->source.streamed);
    ct_add_passed(message, &sharing->batch->records.passed);
    ct_add_word(message, sharing->failed_turn);
    ct_add_place(message, sharing->failed_place);
    ct_add_error(message, sharing->failure.status, &sharing->failure);
    return ct_message_send(sharing->runner, 0, message);
}

static void take_sign_off(ct_sharing *sharing, ct_bytes *message) {
    size_t first_undone = ct_take_word(message);
    sharing->streamed_elsewhere |= ct_take_word(message) != 0;
    ct_take_passed(message, &sharing->passed_elsewhere);
    size_t turn = ct_take_word(message);
    ct_place place = ct_take_place(message);
    ct_error error;
    if (ct_take_error(message, &error) != CT_OK)
        ct_sharing_fail(sharing, turn, place, error.status, &error);
    if (first_undone != SIZE_MAX)
        ct_sharing_fail(sharing, first_undone, place, CT_STOPPED, &error);
}

static ct_status take_record(ct_sharing *sharing, ct_bytes *message, ct_error *error) {
    ct_batch *batch = sharing->batch;
    pthread_mutex_lock(&sharing->lock);
    ct_status status = ct_take_record(message, &batch->records);
    ct_record *record = status == CT_OK ? &batch->records.items[batch->records.count - 1] : nullptr;
    if (record) {
        record->at_best = ct_take_real(message);
        record->at_tested = ct_take_real(message);
    }
    if (record && batch->kept)
        status = batch->kept(sharing->context, record, true, error);
    if (!sharing->source.by_instance)
        batch->fraction = batch->fraction + 1 / (double)sharing->source.input_count;
    pthread_mutex_unlock(&sharing->lock);
    return status;
}

static ct_status take_records(ct_sharing *sharing, ct_bytes *message, ct_error *error) {
    while (message->taken < message->count)
        CT_TRY(take_record(sharing, message, error));
    return CT_OK;
}

static ct_status answer(ct_sharing *sharing, ct_bytes *message, int to) {
    size_t first, end = 0;
    if (!sharing->source.by_instance)
        first = ct_source_deal(&sharing->source, ct_take_word(message), &end);
    else {
        bool theirs;
        CT_TRY(ct_sharing_take_instance(sharing, ct_take_place(message), &theirs));
        first = theirs;
    }
    ct_message_start(message, CT_ANSWERS);
    ct_add_word(message, first);
    ct_add_word(message, end);
    return ct_message_send(sharing->runner, to, message);
}

void ct_sharing_lead(ct_sharing *sharing) {
    ct_bytes message = {};
    ct_error error = {};
    ct_status status = CT_OK;
    for (int working = sharing->runner->team->size - 1, from; status == CT_OK && working > 0;) {
        ct_message_kind kind;
        if ((status = ct_message_wait(sharing->runner, &message, &from, &kind, &error)) != CT_OK)
            break;
        working -= kind == CT_SIGNS_OFF;
        if (kind == CT_SIGNS_OFF)
            take_sign_off(sharing, &message);
        else
            status = kind == CT_TELLS ? take_records(sharing, &message, &error)
                                      : answer(sharing, &message, from);
    }
    if (status != CT_OK)
        ct_sharing_fail(sharing, 0, (ct_place){}, status, &error);
    free(message.items);
}
