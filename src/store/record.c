#include "store/record.h"

#include "base/memory.h"
#include "base/text.h"
#include <sqlite3.h>
#include <string.h>

#define STATUS_NAMES "pending|done|timed out|crashed|rejected|cut|stalled"
static const char *const status_names[] = {"pending",  "done", "timed out", "crashed",
                                           "rejected", "cut",  "stalled"};

struct ct_run_record {
    sqlite3 *database;
    sqlite3_stmt *find, *add;
    char *path;
    bool unfinished;
};

static ct_status check(const ct_run_record *r, int code, ct_error *error) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return CT_OK;
    return ct_fail(error, code == SQLITE_NOMEM ? CT_NO_MEMORY : CT_SYSTEM,
                   "cannot use the record %s: %s; `record` names another", r->path,
                   code == SQLITE_BUSY ? "another race is using it" : sqlite3_errmsg(r->database));
}

static ct_status execute(const ct_run_record *r, const char *sql, ct_error *error) {
    return check(r, sqlite3_exec(r->database, sql, nullptr, nullptr, nullptr), error);
}

/* Runs a statement on up to two texts, and gives the first column of its first row. */
static ct_status ask(const ct_run_record *r, const char *sql, const char *const *texts, int count,
                     int *answer, ct_error *error) {
    sqlite3_stmt *statement;
    int code = sqlite3_prepare_v2(r->database, sql, -1, &statement, nullptr);
    for (int i = 0; code == SQLITE_OK && i < count; i++)
        code = sqlite3_bind_text(statement, i + 1, texts[i], -1, SQLITE_STATIC);
    code = code == SQLITE_OK ? sqlite3_step(statement) : code;
    *answer = code == SQLITE_ROW ? sqlite3_column_int(statement, 0) : 0;
    ct_status status = check(r, code, error);
    sqlite3_finalize(statement);
    return status;
}

static ct_status set_up(const ct_run_record *r, ct_error *error) {
    int tables, application, version;
    CT_TRY(execute(r, "PRAGMA locking_mode = EXCLUSIVE", error));
    CT_TRY(ask(r, "SELECT count(*) FROM sqlite_master", nullptr, 0, &tables, error));
    CT_TRY(ask(r, "PRAGMA application_id", nullptr, 0, &application, error));
    CT_TRY(ask(r, "PRAGMA user_version", nullptr, 0, &version, error));
    if (tables && (application != CT_RECORD_APPLICATION || version != CT_RECORD_VERSION))
        return ct_fail(error, CT_BAD_INPUT,
                       application != CT_RECORD_APPLICATION
                           ? "%s: a database, but no record of a race"
                           : "%s: a record from a later certune; upgrade to read it",
                       r->path);
    char schema[700];
    ct_format(schema, sizeof schema,
              "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE; PRAGMA "
              "application_id = %d; PRAGMA user_version = %d;"
              "CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);"
              "CREATE TABLE IF NOT EXISTS runs (candidate TEXT, switches TEXT, instance TEXT, seed "
              "INTEGER, fingerprint INTEGER, status TEXT, cost REAL, seconds REAL,"
              " PRIMARY KEY (candidate, switches, instance, seed, fingerprint));"
              "DELETE FROM settings WHERE NOT EXISTS (SELECT 1 FROM runs)",
              CT_RECORD_APPLICATION, CT_RECORD_VERSION);
    return execute(r, schema, error);
}

ct_status ct_record_open(ct_run_record **record, const char *path, const char *const *settings,
                         size_t count, ct_error *error) {
    ct_run_record *r = *record = CT_ZEROED(ct_run_record, 1);
    if (!r || !(r->path = strdup(path)))
        return CT_NO_MEMORY;
    CT_TRY(check(r, sqlite3_open(path, &r->database), error));
    CT_TRY(set_up(r, error));
    for (const char *const *setting = settings; setting < settings + count; setting += 2) {
        int same;
        CT_TRY(ask(r, "INSERT OR IGNORE INTO settings VALUES (?, ?)", setting, 2, &same, error));
        CT_TRY(ask(r, "SELECT 1 FROM settings WHERE name = ? AND value = ?", setting, 2, &same,
                   error));
        if (!same)
            return ct_fail(
                error, CT_BAD_INPUT,
                "the %s has changed since the runs in %s; name another `record` to start afresh",
                *setting, path);
    }
    int unfinished;
    CT_TRY(
        ask(r, "SELECT 1 FROM settings WHERE name = 'unfinished'", nullptr, 0, &unfinished, error));
    r->unfinished = unfinished;
    CT_TRY(execute(r, "COMMIT", error));
    CT_TRY(check(r,
                 sqlite3_prepare_v2(
                     r->database,
                     "SELECT fingerprint = ?5, status, cost, seconds FROM runs WHERE candidate = "
                     "?1 AND switches = ?2 AND instance = ?3 AND seed = ?4 ORDER BY 1 DESC",
                     -1, &r->find, nullptr),
                 error));
    return check(r,
                 sqlite3_prepare_v2(r->database,
                                    "INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                                    -1, &r->add, nullptr),
                 error);
}

void ct_record_close(ct_run_record *r) {
    if (!r)
        return;
    sqlite3_finalize(r->find);
    sqlite3_finalize(r->add);
    sqlite3_close(r->database);
    free(r->path);
    free(r);
}

static void bind_key(sqlite3_stmt *statement, const ct_run_key *key) {
    sqlite3_bind_text(statement, 1, key->candidate, -1, SQLITE_STATIC);
    sqlite3_bind_text(statement, 2, key->switches, -1, SQLITE_STATIC);
    sqlite3_bind_text(statement, 3, key->instance, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 4, key->seed);
    sqlite3_bind_int64(statement, 5, (int64_t)key->fingerprint);
}

ct_status ct_record_find(ct_run_record *r, const ct_run_key *key, ct_run *run, bool *outdated,
                         ct_error *error) {
    bind_key(r->find, key);
    int code = sqlite3_step(r->find);
    *outdated = code == SQLITE_ROW && !sqlite3_column_int(r->find, 0);
    const char *name =
        code == SQLITE_ROW && !*outdated ? (const char *)sqlite3_column_text(r->find, 1) : nullptr;
    int status = name ? ct_choice_index(STATUS_NAMES, name, strlen(name)) : -1;
    if (status > 0) {
        run->status = (ct_run_status)status;
        run->cost = sqlite3_column_double(r->find, 2);
        run->effort = sqlite3_column_double(r->find, 3);
        run->replayed = true;
    }
    ct_status outcome = check(r, code, error);
    sqlite3_reset(r->find);
    return outcome;
}

ct_status ct_record_add(ct_run_record *r, const ct_run_key *key, const ct_run *run,
                        ct_error *error) {
    bind_key(r->add, key);
    sqlite3_bind_text(r->add, 6, status_names[run->status], -1, SQLITE_STATIC);
    sqlite3_bind_double(r->add, 7, run->cost);
    sqlite3_bind_double(r->add, 8, run->effort);
    ct_status status = check(r, sqlite3_step(r->add), error);
    sqlite3_reset(r->add);
    return status;
}

bool ct_record_is_unfinished(const ct_run_record *r) {
    return r->unfinished;
}

ct_status ct_record_begin(ct_run_record *r, bool afresh, ct_error *error) {
    if (afresh)
        CT_TRY(execute(r, "DELETE FROM runs", error));
    return execute(r, "INSERT OR IGNORE INTO settings VALUES ('unfinished', '')", error);
}

ct_status ct_record_finish(ct_run_record *r, ct_error *error) {
    return execute(r,
                   "DELETE FROM settings WHERE name = 'unfinished';"
                   "DELETE FROM runs WHERE NOT EXISTS (SELECT 1 FROM runs WHERE status = 'done')",
                   error);
}
