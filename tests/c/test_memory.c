/* Fails each allocation of a command in turn. It must then say so, or give the usual answer. Leaks
 * show under the sanitizers. The linker sends the library's calls to the wrappers here. */
#include "../../cli/cli.h"
#include "base/random.h"
#include "check.h"
#include "io/fingerprint.h"
#include "io/words.h"
#include "report/result.h"
#include <certune/search.h>
#include <errno.h>
#include <ftw.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_long allocations_left = -1;

static bool fails(void) {
    bool is_the_one = atomic_fetch_sub(&allocations_left, 1) == 0;
    errno = is_the_one ? ENOMEM : errno;
    return is_the_one;
}

#define WRAP(type, name, failure, parameters, ...)                                                 \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        return fails() ? (failure) : __real_##name(__VA_ARGS__);                                   \
    }

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
WRAP(void *, malloc, nullptr, (size_t size), size)
WRAP(void *, calloc, nullptr, (size_t count, size_t size), count, size)
WRAP(void *, realloc, nullptr, (void *old, size_t size), old, size)
WRAP(char *, strdup, nullptr, (const char *text), text)
WRAP(char *, realpath, nullptr, (const char *path, char *into), path, into)
WRAP(int, vasprintf, -1, (char **text, const char *format, va_list list), text, format, list)
WRAP(FILE *, fopencookie, nullptr, (void *user, const char *mode, cookie_io_functions_t calls),
     user, mode, calls)
// NOLINTEND(bugprone-reserved-identifier)

/* Thousands of runs cannot each wait for the disk. SQLite finds these too. */
CT_API int fsync(int file) {
    return file < 0;
}

CT_API int fdatasync(int file) {
    return file < 0;
}

static ct_status run_words(ct_words *words, ct_result **result, ct_error *error) {
    request asked = {};
    *result = nullptr;
    ct_status status = parse_arguments((int)words->count, words->items, &asked, error);
    if (status == CT_OK)
        status = ct_job_run(asked.job, result, error);
    ct_job_free(asked.job);
    return status;
}

static uint64_t files_hash;

static int hash_and_remove(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about;
    if (kind == FTW_F && !strstr(path, ".html") && !strstr(path, ".db"))
        files_hash += ct_fingerprint_file(path);
    return walk->level ? remove(path) : 0;
}

/* Runs the command with that allocation failing. Gives a hash of all that it printed and wrote. */
static ct_status attempt(const char *command, long doomed, bool *reached, uint64_t *hash,
                         ct_error *error) {
    ct_words words = {};
    ct_result *result;
    assert_ok(ct_words_add(&words, "certune"));
    assert_ok(ct_words_split(&words, command));
    allocations_left = doomed;
    ct_status status = run_words(&words, &result, error);
    char *text = result ? ct_result_text(result) : nullptr;
    if (result)
        json_object_del(result->root, "timings");
    char *json = result ? ct_result_json(result) : nullptr;
    *reached = atomic_exchange(&allocations_left, -1) < 0;
    if (status == CT_OK && (!text || !json))
        status = CT_NO_MEMORY;
    files_hash = 0;
    assert_int_equal(nftw("out", hash_and_remove, 8, FTW_DEPTH | FTW_PHYS), 0);
    *hash = json ? ct_hash(json, strlen(json), files_hash) : 0;
    free(text);
    free(json);
    ct_result_free(result);
    ct_words_free(&words);
    return status;
}

/* With `varies`, the answer holds times, and is not compared. */
static void fail_each_allocation(const char *command, bool varies) {
    ct_error error = {};
    uint64_t usual, hash;
    bool reached;
    if (attempt(command, -1, &reached, &usual, &error) != CT_OK)
        fail_msg("%s: %s", command, error.message);
    long doomed = 0;
    for (; reached; doomed++) {
        error = (ct_error){};
        ct_status status = attempt(command, doomed, &reached, &hash, &error);
        if (status == CT_OK ? hash != usual && !varies : status != CT_NO_MEMORY)
            fail_msg("%s: allocation %ld: %s", command, doomed,
                     status == CT_OK ? "another answer" : error.message);
    }
    assert_true(doomed > 10);
}

static void check(const char *command) {
    fail_each_allocation(command, false);
}

static void prepare(const char *command) {
    assert_ok(attempt(command, -1, &(bool){}, &(uint64_t){}, nullptr));
}

#define ALONE " --threads 1"

TEST(graphs) {
    check("tune mwis in/metis in/dimacs in/mtx in/edges --score share --max-size 9 --test in/mtx "
          "--curve out/mean --instance-curves out/each --save out/saved" ALONE);
    check("tune mwis in/metis/weighted.graph in/metis/weighted.graph --report out/page.html" ALONE);
    check("solve mwis-adaptive in/metis in/edges --complement --solutions out/solved" ALONE);
    check("solve mwis in/metis/plain.graph --weights in/columns/weights.csv" ALONE);
    check("plan mwis in/dimacs --size 9" ALONE);
    assert_int_equal(
        system("tar czf packed.tgz -C in metis dimacs && xz -c in/mtx/dense.mtx > packed.xz"), 0);
    check("tune mwis packed.tgz packed.xz" ALONE);
}

TEST(other_families) {
    check("tune knapsack in/knapsack --optima in/columns/optima.csv" ALONE);
    check("solve knapsack in/knapsack" ALONE);
    check("solve setcover in/setcover" ALONE);
    check("solve binpacking in/binpacking" ALONE);
    check("solve jobshop in/jobshop --report out/page.html" ALONE);
    check("solve tardiness in/tardiness --jobs 3" ALONE);
    check("solve savings in/savings --over mu=0:1:1" ALONE);
    check("tune savings in/savings --over mu=0:1:1" ALONE);
    check("tune exec in/setcover --command \"sh -c 'echo 1 inf' {theta} {instance}\" --save "
          "out/saved" ALONE);
    prepare("generate savings routes --count 1 --size 40");
    check("tune savings routes --range 1:1.2" ALONE);
    check("learn setcover in/setcover --runs 8" ALONE);
    check("generate mwis out/labels --count 2 --size 20" ALONE);
    check("generate mwis out/bids --kind auction --count 1 --size 20" ALONE);
}

TEST(saved_curves) {
    prepare("tune mwis in/metis --shard 1/2 --save one");
    prepare("tune mwis in/metis --shard 2/2 --save two");
    check("merge one two --save out/whole" ALONE);
    check("tune mwis in/metis --shard 1/2 --save one" ALONE);
}

TEST(learning) {
    check("learn jobshop in/jobshop --runs 16 --portfolio 2 --only length,idle --model out/rule "
          "--report out/page.html" ALONE);
    check("learn exec in/setcover --features a=1,b --runs 8 --command \"sh -c 'echo 1' {weights} "
          "{instance}\"" ALONE);
    check("solve jobshop in/jobshop --model in/rule/small.json --tries 3" ALONE);
    check("tune jobshop in/jobshop --model in/rule/small.json --along idle --portfolio 2" ALONE);
    check("export in/rule/small.json");
}

TEST(fitting) {
    check(
        "fit in/table/classes.csv --target y --model out/model --test in/table/classes.csv" ALONE);
    check("fit in/table/numbers.csv --target y --report out/page.html" ALONE);
    check("fit in/libsvm/numbers.txt --lambda 0.001" ALONE);
    check("fit in/table/visits.csv --target 6 --weight-column w --group who --balance --holdout "
          "0.3 --penalty elastic --lambda 0.1" ALONE);
    check("fit in/libsvm/longer.txt --loss hinge" ALONE);
    check("fit in/libsvm/two-classes.txt --solver sgd --steps 20 --check-stability" ALONE);
    fail_each_allocation("plan fit in/libsvm/longer.txt" ALONE, true);
    prepare("fit in/table/classes.csv --target y --model model");
    check("predict model in/table/classes.csv");
}

TEST(racing) {
    check("race --table in/costs/long.csv --cutoff 10 --report out/page.html");
    check("race --table in/costs/wide.csv");
    check("race --table in/costs/runs.arff");
    check("race in/setcover --command 'expr {n} + length {instance}' --over n=1,2 --measure output "
          "--record out/runs.db --test in/setcover" ALONE);
    check("race in/setcover --scenario in/settings/scenario.txt --candidates "
          "in/columns/candidates.csv "
          "--command \"sh -c 'echo 1' {instance} {switches}\" --measure output --count 3 --runs 3 "
          "--record out/runs.db");
    check("race in/setcover --parameters in/settings/space.pcs --command 'echo {instance} "
          "{switches}' "
          "--cost-pattern rate --runs 2 --record :memory:" ALONE);
}

/* Far enough for the model to choose some runs. */
static ct_status search_a_little(size_t *best) {
    ct_candidates *candidates = ct_candidates_new();
    ct_search *search = nullptr;
    ct_search_options options = ct_search_defaults();
    ct_status status = candidates
                           ? ct_candidates_read_space(candidates, "in/settings/space.pcs", nullptr)
                           : CT_NO_MEMORY;
    if (status == CT_OK)
        status = ct_search_new(candidates, &options, &search, nullptr);
    for (size_t number = 0; status == CT_OK && number < 28;) {
        ct_race_call call;
        if ((status = ct_search_ask(search, &call, &number, nullptr)) == CT_OK)
            status = ct_search_tell(search, number, (double)(call.candidate % 7), nullptr);
    }
    if (status == CT_OK)
        status = ct_search_best(search, best, nullptr);
    ct_search_free(search);
    ct_candidates_free(candidates);
    return status;
}

TEST(asking_and_telling) {
    size_t usual = 0, best = 0;
    assert_ok(search_a_little(&usual));
    bool reached = true;
    for (long doomed = 0; reached; doomed++) {
        allocations_left = doomed;
        ct_status status = search_a_little(&best);
        reached = atomic_exchange(&allocations_left, -1) < 0;
        assert_true(status == CT_OK ? best == usual : status == CT_NO_MEMORY);
    }
}

TEST(selecting) {
    check("select in/scenario --model out/selector.json --report out/page.html" ALONE);
    check("select --table in/scenario --features in/features/numbers.csv --ignore size" ALONE);
    check("select --table in/../stored/race-1.db --features in/features/recorded.csv" ALONE);
    check("predict in/selector/small.json in/features/numbers.csv");
}

static char folder[] = "/tmp/certune-test-XXXXXX";

static int enter_folder(void **state) {
    (void)state;
    json_set_alloc_funcs(__wrap_malloc, free);
    return !mkdtemp(folder) || chdir(folder) || mkdir("out", 0700) || symlink(SAMPLES, "in");
}

static int remove_folder(void **state) {
    (void)state;
    return nftw(folder, hash_and_remove, 8, FTW_DEPTH | FTW_PHYS) || rmdir(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(graphs),
                                       cmocka_unit_test(other_families),
                                       cmocka_unit_test(saved_curves),
                                       cmocka_unit_test(learning),
                                       cmocka_unit_test(fitting),
                                       cmocka_unit_test(racing),
                                       cmocka_unit_test(asking_and_telling),
                                       cmocka_unit_test(selecting)};
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
