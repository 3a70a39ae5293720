#include "tune/crew.h"

#include "base/random.h"
#include "tune/record_bytes.h"

/* A helper asks for about this much work at a time, and sends its records as seldom, as each
 * message waits for the leader's next look. */
constexpr double seconds_a_deal = 0.1;

void ct_crew_fail(ct_crew *crew, size_t turn, ct_place place, ct_status status,
                  const ct_error *error) {
    ct_source_cut(&crew->source, status == CT_STOPPED ? 0 : turn);
    pthread_mutex_lock(&crew->lock);
    if (status == CT_STOPPED) {
        crew->batch->stopped = true;
        crew->first_undone = CT_MIN(crew->first_undone, turn);
    } else if (crew->failure.status == CT_OK || turn < crew->failed_turn ||
               (turn == crew->failed_turn && ct_place_compare(place, crew->failed_place) < 0)) {
        crew->failure = *error;
        crew->failure.status = status;
        crew->failed_turn = turn;
        crew->failed_place = place;
    }
    pthread_mutex_unlock(&crew->lock);
}

static ct_status send_records(ct_crew *crew) {
    CT_TRY(crew->outbox.count || crew->outbox.broken
               ? ct_message_send(&crew->job->runner, 0, &crew->outbox)
               : CT_OK);
    crew->outbox.count = 0;
    crew->last_sent = ct_now();
    return CT_OK;
}

/* Sends the crew's message to the leader, and leaves the answer in its place. */
static ct_status ask_leader(ct_crew *crew) {
    CT_TRY(send_records(crew));
    CT_TRY(ct_message_send(&crew->job->runner, 0, &crew->message));
    return ct_message_wait(&crew->job->runner, &crew->message, &(int){}, &(ct_message_kind){},
                           nullptr);
}

ct_status ct_crew_take_instance(ct_crew *crew, ct_place place, bool *ours) {
    ct_status status;
    pthread_mutex_lock(&crew->lock);
    if (crew->helps) {
        ct_message_start(&crew->message, CT_ASKS);
        ct_add_place(&crew->message, place);
        status = ask_leader(crew);
        *ours = ct_take_word(&crew->message);
    } else {
        size_t before = crew->taken.keys.count;
        status =
            ct_names_add_number(&crew->taken, ct_hash(&place, sizeof place, 0) >> 1, &(uint32_t){});
        *ours = crew->taken.keys.count > before;
    }
    pthread_mutex_unlock(&crew->lock);
    return status;
}

ct_status ct_crew_ask_turns(void *context, size_t *first, size_t *end) {
    ct_crew *crew = context;
    pthread_mutex_lock(&crew->lock);
    double now = ct_now(), wanted = (double)crew->turns_wanted;
    wanted *= fmin(seconds_a_deal / (now - crew->last_asked), 2);
    crew->turns_wanted = (size_t)fmin(fmax(wanted, 1), 4096);
    crew->last_asked = now;
    ct_message_start(&crew->message, CT_ASKS);
    ct_add_word(&crew->message, crew->turns_wanted);
    ct_status status = ask_leader(crew);
    *first = ct_take_word(&crew->message);
    *end = ct_take_word(&crew->message);
    pthread_mutex_unlock(&crew->lock);
    return status;
}

ct_status ct_crew_send_record(ct_crew *crew, const ct_record *record) {
    if (!crew->outbox.count)
        ct_message_start(&crew->outbox, CT_TELLS);
    ct_add_record(&crew->outbox, crew->batch, record);
    return ct_now() > crew->last_sent + 2 * seconds_a_deal ? send_records(crew) : CT_OK;
}

ct_status ct_crew_sign_off(ct_crew *crew) {
    ct_bytes *message = &crew->message;
    CT_TRY(send_records(crew));
    ct_message_start(message, CT_SIGNS_OFF);
    ct_add_word(message, crew->first_undone);
    ct_add_word(message, crew->source.streamed);
    ct_add_passed(message, &crew->batch->passed);
    ct_add_word(message, crew->failed_turn);
    ct_add_place(message, crew->failed_place);
    ct_add_error(message, crew->failure.status, &crew->failure);
    return ct_message_send(&crew->job->runner, 0, message);
}

static void take_sign_off(ct_crew *crew, ct_bytes *message) {
    size_t first_undone = ct_take_word(message);
    crew->streamed_elsewhere |= ct_take_word(message) != 0;
    ct_take_passed(message, &crew->passed_elsewhere);
    size_t turn = ct_take_word(message);
    ct_place place = ct_take_place(message);
    ct_error error;
    if (ct_take_error(message, &error) != CT_OK)
        ct_crew_fail(crew, turn, place, error.status, &error);
    if (first_undone != SIZE_MAX)
        ct_crew_fail(crew, first_undone, place, CT_STOPPED, &error);
}

static ct_status take_record(ct_crew *crew, ct_bytes *message, ct_error *error) {
    ct_batch *batch = crew->batch;
    pthread_mutex_lock(&crew->lock);
    ct_status status = ct_take_record(message, batch);
    if (status == CT_OK && batch->kept)
        status = batch->kept(crew->context, &batch->records.items[batch->records.count - 1], true,
                             error);
    if (!crew->source.by_instance)
        batch->fraction = batch->fraction + 1 / (double)crew->source.input_count;
    pthread_mutex_unlock(&crew->lock);
    return status;
}

static ct_status take_records(ct_crew *crew, ct_bytes *message, ct_error *error) {
    while (message->taken < message->count)
        CT_TRY(take_record(crew, message, error));
    return CT_OK;
}

static ct_status answer(ct_crew *crew, ct_bytes *message, int to) {
    size_t first, end = 0;
    if (!crew->source.by_instance)
        first = ct_source_deal(&crew->source, ct_take_word(message), &end);
    else {
        bool theirs;
        CT_TRY(ct_crew_take_instance(crew, ct_take_place(message), &theirs));
        first = theirs;
    }
    ct_message_start(message, CT_ANSWERS);
    ct_add_word(message, first);
    ct_add_word(message, end);
    return ct_message_send(&crew->job->runner, to, message);
}

void ct_crew_lead(ct_crew *crew) {
    ct_bytes message = {};
    ct_error error = {};
    ct_status status = CT_OK;
    for (int working = crew->job->runner.team->size - 1, from; status == CT_OK && working > 0;) {
        ct_message_kind kind;
        if ((status = ct_message_wait(&crew->job->runner, &message, &from, &kind, &error)) != CT_OK)
            break;
        working -= kind == CT_SIGNS_OFF;
        if (kind == CT_SIGNS_OFF)
            take_sign_off(crew, &message);
        else
            status = kind == CT_TELLS ? take_records(crew, &message, &error)
                                      : answer(crew, &message, from);
    }
    if (status != CT_OK)
        ct_crew_fail(crew, 0, (ct_place){}, status, &error);
    free(message.items);
}
