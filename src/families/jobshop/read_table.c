/* A table with a row for each operation: its job, machine and duration, and perhaps its step. */
#include "base/random.h"
#include "base/sort.h"
#include "families/jobshop/jobshop.h"

typedef struct row {
    double job, step, machine, length;
} row;

static int compare_rows(const void *left, const void *right) {
    const row *a = left, *b = right;
    if (a->job != b->job)
        return a->job < b->job ? -1 : 1;
    return (a->step > b->step) - (a->step < b->step);
}

static ct_status order_by_step(ct_input *input, const ct_shop *shop, ct_shop_rows *rows,
                               const ct_numbers *steps) {
    row *sorted = CT_NEW(row, steps->count);
    if (!sorted)
        return CT_NO_MEMORY;
    for (size_t i = 0; i < steps->count; i++)
        sorted[i] = (row){rows->jobs.items[i], steps->items[i], rows->machines.items[i],
                          rows->lengths.items[i]};
    qsort(sorted, steps->count, sizeof *sorted, compare_rows);
    ct_status status = CT_OK;
    for (size_t i = 0; status == CT_OK && i < steps->count; i++) {
        rows->jobs.items[i] = sorted[i].job;
        rows->machines.items[i] = sorted[i].machine;
        rows->lengths.items[i] = sorted[i].length;
        char digits[24];
        if (i && compare_rows(&sorted[i - 1], &sorted[i]) == 0)
            status = ct_input_refuse(
                input, CT_BAD_INPUT,
                "job '%.40s' has step %s twice; each operation needs one row, and one machine",
                ct_names_text(&shop->job_names, (uint32_t)sorted[i].job, digits),
                ct_shortest(sorted[i].step).text);
    }
    free(sorted);
    return status;
}

/* Of the name in lower case, without a full stop at its end. */
static uint64_t loose_hash(const char *name) {
    uint64_t hash = 0;
    for (const char *at = name; *at && strcmp(at, ".") != 0; at++)
        hash = ct_mix(hash + (unsigned char)(ct_is_letter(*at) ? *at | 32 : *at));
    return hash;
}

/* A slip of the keyboard would split a job, or add a machine. */
static ct_status note_near_names(ct_input *input, const ct_names *names, const char *note) {
    size_t count = names->keys.count;
    uint64_t *hashes = CT_NEW(uint64_t, count);
    if (!hashes)
        return CT_NO_MEMORY;
    char digits[24];
    for (uint32_t i = 0; i < count; i++)
        hashes[i] = loose_hash(ct_names_text(names, i, digits));
    qsort(hashes, count, sizeof *hashes, ct_compare_uint64);
    size_t place = 1;
    while (place < count && hashes[place - 1] != hashes[place])
        place++;
    if (place < count)
        ct_input_note(input, note);
    free(hashes);
    return CT_OK;
}

/* A solution numbers the machines from 1: first those named by numbers, in rising order, and then
 * the others as they first appear. */
static ct_status number_machines(ct_input *input, ct_names *names, ct_numbers *machines,
                                 ct_note *note) {
    size_t count = names->keys.count;
    uint64_t *keys = names->keys.items, *as_read = CT_NEW(uint64_t, count);
    if (!as_read)
        return CT_NO_MEMORY;
    memcpy(as_read, keys, count * sizeof *keys);
    qsort(keys, count, sizeof *keys, ct_compare_uint64);
    for (size_t i = 0; i < machines->count; i++) {
        const uint64_t *key = bsearch(&as_read[(size_t)machines->items[i]], keys, count,
                                      sizeof *keys, ct_compare_uint64);
        machines->items[i] = (double)(key - keys);
    }
    free(as_read);
    if (keys[0] == 1 && keys[count - 1] == count)
        return CT_OK;
    for (uint32_t machine = 0; machine < count; machine++) {
        char digits[24];
        ct_note_list(note, "a solution has the machines in this order: ",
                     ct_names_text(names, machine, digits));
    }
    ct_input_note(input, note->text);
    return CT_OK;
}

ct_status ct_shop_read_table(ct_input *input, ct_shop *shop, ct_shop_rows *rows, bool *found) {
    ct_names machines = {};
    ct_numbers steps = {};
    const ct_item_column columns[] = {
        {"job|jobid|jobname|jobno|jobnumber|orderid|order", "a job", .numbers = &rows->jobs,
         .labels = &shop->job_names},
        {"machine|machineid|machinename|machineno|resource|workcenter|workcentre|station",
         "a machine", .numbers = &rows->machines, .labels = &machines},
        {"duration|processingtime|processing|proctime|length|time|p", "an operation's length", 0,
         &rows->lengths},
        {"step|sequence|seq|position|operationnumber|operationno|operationid|operation|op|task|"
         "taskid|stage|order",
         "an operation's place in its job", 0, &steps, .optional = true}};
    ct_status status = ct_read_item_table(input, columns, CT_COUNT_OF(columns), nullptr, nullptr,
                                          &shop->unused, found);
    if (status == CT_OK)
        status = note_near_names(
            input, &shop->job_names,
            "jobs whose names differ only in case or a full stop count as different jobs");
    if (status == CT_OK)
        status = note_near_names(
            input, &machines,
            "machines whose names differ only in case or a full stop count as different machines");
    if (status == CT_OK && steps.count)
        status = order_by_step(input, shop, rows, &steps);
    if (status == CT_OK && *found)
        status = number_machines(input, &machines, &rows->machines, &shop->machine_order);
    ct_names_seal(&shop->job_names);
    ct_names_free(&machines);
    free(steps.items);
    return status;
}
