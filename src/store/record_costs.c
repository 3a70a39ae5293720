#include "store/record_costs.h"

#include "store/record.h"
#include <math.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

static const char header_query[] =
    "SELECT application_id, user_version FROM pragma_application_id, pragma_user_version";
static const char cutoff_query[] =
    "SELECT value FROM settings WHERE name = 'cutoff' AND "
    "EXISTS (SELECT 1 FROM settings WHERE name = 'measure' AND value = 'time')";
/* Only runs on an instance as it last was. A candidate goes by its switches where its name is a
 * mere number, or has stood for other switches too. */
static const char runs_query[] =
    "WITH latest AS (SELECT instance, fingerprint, max(rowid) FROM runs GROUP BY instance),"
    " names AS (SELECT candidate, count(DISTINCT switches) AS uses FROM runs GROUP BY candidate)"
    " SELECT instance, iif(switches = '' OR (uses = 1 AND candidate GLOB '*[^0-9]*'), candidate,"
    " switches), status, cost, runs.rowid"
    " FROM runs JOIN latest USING (instance, fingerprint) JOIN names USING (candidate)"
    " WHERE status IN ('done', 'timed out', 'crashed', 'rejected') ORDER BY 1, 2, seed";

typedef struct reading {
    sqlite3 *database;
    sqlite3_stmt *query;
    ct_input input; /* only for messages */
    ct_costs *costs;
} reading;

bool ct_is_database(const char *path) {
    static const char mark[] = "SQLite format 3";
    char start[sizeof mark] = "";
    struct stat about;
    FILE *file = stat(path, &about) == 0 && S_ISREG(about.st_mode) ? fopen(path, "rbe") : nullptr;
    if (!file)
        return false;
    bool whole = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    return whole && memcmp(start, mark, sizeof mark) == 0;
}

static ct_status check(reading *r, int code) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return CT_OK;
    return ct_input_refuse(
        &r->input, code == SQLITE_NOMEM ? CT_NO_MEMORY : CT_BAD_INPUT, "cannot read the record: %s",
        code == SQLITE_BUSY ? "a race is using it" : sqlite3_errmsg(r->database));
}

/* With no journal beside it, the record is whole, and is read without leaving files behind. */
static ct_status open_database(reading *r, const char *path) {
    char *journal = ct_format_new("%s-wal", path), *name = CT_NEW(char, 3 * strlen(path) + 32);
    int code = SQLITE_NOMEM;
    if (journal && name) {
        char *end = stpcpy(name, "file:");
        for (const char *at = path; *at; at++)
            end += ct_format(end, 4, "%%%02x", (unsigned char)*at);
        stpcpy(end, access(journal, F_OK) == 0 ? "" : "?immutable=1");
        code = sqlite3_open_v2(name, &r->database, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nullptr);
    }
    free(journal);
    free(name);
    return check(r, code);
}

static ct_status step(reading *r, bool *has_row) {
    int code = sqlite3_step(r->query);
    *has_row = code == SQLITE_ROW;
    return check(r, code);
}

static ct_status ask(reading *r, const char *sql, bool *has_row) {
    sqlite3_finalize(r->query);
    CT_TRY(check(r, sqlite3_prepare_v2(r->database, sql, -1, &r->query, nullptr)));
    return step(r, has_row);
}

static const char *text_at(const reading *r, int column) {
    const unsigned char *text = sqlite3_column_text(r->query, column);
    return text ? (const char *)text : "";
}

/* An instance is recorded as words for a shell; one word, its path, is the usual case. */
static ct_status add_run(reading *r) {
    ct_run_ending ending = CT_RAN_BADLY;
    ct_parse_status(text_at(r, 2), &ending);
    ct_words words = {};
    ct_status status = ct_words_split(&words, text_at(r, 0));
    if (status != CT_NO_MEMORY)
        status = ct_costs_add(r->costs, &r->input,
                              status == CT_OK && words.count == 1 ? words.items[0] : text_at(r, 0),
                              text_at(r, 1), (uint64_t)sqlite3_column_int64(r->query, 4),
                              sqlite3_column_double(r->query, 3), ending);
    ct_words_free(&words);
    return status;
}

static ct_status read_record(reading *r, const char *path, ct_costs_options options) {
    bool has_row;
    CT_TRY(open_database(r, path));
    CT_TRY(ask(r, header_query, &has_row));
    if (sqlite3_column_int(r->query, 0) != CT_RECORD_APPLICATION ||
        sqlite3_column_int(r->query, 1) != CT_RECORD_VERSION)
        return ct_input_refuse(&r->input, CT_BAD_INPUT,
                               "a database, but no record of a race that this certune can read");
    CT_TRY(ask(r, cutoff_query, &has_row));
    double cutoff;
    if (has_row && isnan(options.cutoff) && ct_parse_number(text_at(r, 0), &cutoff) && cutoff > 0 &&
        cutoff < 1e100)
        options.cutoff = cutoff;
    r->costs->is_quality = !has_row;
    CT_TRY(ct_costs_set_measure(r->costs, &r->input, "", &options, false));
    CT_TRY(ask(r, runs_query, &has_row));
    while (has_row) {
        CT_TRY(add_run(r));
        CT_TRY(step(r, &has_row));
    }
    return ct_costs_lay_out(r->costs, &r->input);
}

ct_status ct_costs_read_record(const char *path, const ct_costs_options *options, ct_costs **costs,
                               ct_error *error) {
    reading r = {.input = {&(ct_stream){(char *)path}, error, .out_of_order = true},
                 .costs = *costs = CT_ZEROED(ct_costs, 1)};
    ct_status status = r.costs ? read_record(&r, path, *options) : CT_NO_MEMORY;
    sqlite3_finalize(r.query);
    sqlite3_close(r.database);
    return ct_costs_hand_over(costs, status, error);
}
