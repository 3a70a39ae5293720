/* Every parser, with what follows it in a real job. No target starts a program. */
#include "base/options.h"
#include "base/random.h"
#include "data/candidates.h"
#include "data/instance_files.h"
#include "data/scenario.h"
#include "fuzz.h"
#include "io/optima.h"
#include "io/process.h"
#include "run/worker.h"
#include <endian.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int MOST_SOLVED_SIZE = 200;

static void discard(ct_job *job) {
    ct_result_free(answer(job, &(ct_error){}));
}

static const ct_family *original;
static ct_job *solving;

/* Whatever is read must have a curve, which fresh runs confirm. */
static ct_status read_and_sweep(ct_input *input, const ct_value *options, void **instance) {
    CT_TRY(original->read(input, options, instance));
    if (original->size(*instance) > MOST_SOLVED_SIZE)
        return ct_input_fail(input, "too slow to fuzz");
    ct_worker worker;
    ct_error error = {};
    ct_axis range = {original->theta_low, original->theta_high};
    ct_heuristic heuristic = {solving->family, *solving->family, solving->family_values};
    require(ct_worker_start(&worker, &heuristic, nullptr) == CT_OK &&
                ct_evaluate_curve(&worker, *instance, options, range, &error) == CT_OK,
            "what is read can be swept", &error);
    ct_worker_free(&worker);
    return CT_OK;
}

/* As a copy, the family counts as a user's, whose curves are checked. */
static void solve(const char *name, const char *const *words) {
    ct_family family = *(original = ct_family_find(name));
    family.read = read_and_sweep;
    solving = new_job("solve", &family, words);
    require(ct_job_set(solving, "theta", "1", nullptr) == CT_OK, "--theta", nullptr);
    discard(solving);
}

#define TARGET(name)                                                                               \
    static void name(const char *path, [[maybe_unused]] const char *bytes,                         \
                     [[maybe_unused]] size_t size)

/* The input's length picks among the ways to read and solve it. */
static void solve_graph(const char *path, const char *format, size_t size) {
    solve(size % 2 ? "mwis" : "mwis-adaptive",
          WORDS(path, size % 3 ? "--complement=false" : "--complement=true",
                size % 5 < 3 ? format : nullptr));
}

TARGET(metis) {
    solve_graph(path, "--format=metis", size);
}

TARGET(dimacs) {
    solve_graph(path, "--format=dimacs", size);
}

TARGET(mtx) {
    solve_graph(path, "--format=mtx", size);
}

TARGET(edges) {
    solve_graph(path, "--format=edges", size);
}

TARGET(archive) {
    solve("mwis", WORDS(path));
}

TARGET(knapsack) {
    solve("knapsack", WORDS(path, size % 7 ? nullptr : "--capacity=9"));
}

TARGET(setcover) {
    solve("setcover", WORDS(path, size % 3 ? nullptr : "--format=rail"));
}

TARGET(tardiness) {
    solve("tardiness", WORDS(path, size % 3 ? "--jobs=3" : "--jobs=6"));
}

TARGET(jobshop) {
    solve("jobshop", WORDS(path));
}

TARGET(binpacking) {
    solve("binpacking", WORDS(path));
}

TARGET(savings) {
    solve("savings", WORDS(path, size % 2 ? "--mu=0.5" : "--unrounded=true"));
}

static void fit_and_predict(const char *path, const char *target, size_t size) {
    ct_error error;
    ct_result *fitted =
        answer(new_job("fit", nullptr,
                       WORDS(path, "--lambda=0.1", "--tolerance=0.01",
                             size % 4 ? "--no-scale=false" : "--no-scale=true", target)),
               &error);
    char *model = fitted ? ct_result_model(fitted) : nullptr;
    if (fitted) {
        ct_job *job = new_job("predict", nullptr, WORDS(path));
        ct_job_set_model(job, model);
        ct_result *predicted = answer(job, &error);
        /* Above a table's header, another row may pass for that of the model. */
        require(predicted || target, "a model reads the file that it was fitted on", &error);
        ct_result_free(predicted);
    }
    free(model);
    ct_result_free(fitted);
}

TARGET(libsvm) {
    fit_and_predict(path, nullptr, size);
}

TARGET(table) {
    fit_and_predict(path, "--target=y", size);
}

TARGET(model) {
    discard(new_job("predict", nullptr, WORDS(path, "samples/table/classes.csv")));
    discard(new_job("predict", nullptr, WORDS(path, "samples/libsvm/two-classes.txt")));
}

/* The checksums are put right, or no change would get past them. */
TARGET(curves) {
    char *copy = memcpy(malloc(size + 1), bytes, size);
    uint64_t length, checksum = 0;
    for (size_t at = sizeof "certune curves 1"; at + 16 <= size; at += length + 16) {
        memcpy(&length, copy + at, 8);
        if ((length = le64toh(length)) > size - at - 16)
            break;
        checksum = ct_hash(copy + at + 8, length, checksum);
        memcpy(copy + at + 8 + length, &(uint64_t){htole64(checksum)}, 8);
    }
    write_file(path, copy, size);
    free(copy);
    discard(new_job("merge", nullptr, WORDS(path)));
}

TARGET(costs) {
    discard(new_job("race", nullptr, WORDS("--table=input", size % 2 ? "--cutoff=100" : nullptr)));
    (void)path;
}

TARGET(features) {
    discard(new_job("select", nullptr, WORDS("--table=samples/scenario", "--features=input")));
    discard(new_job("predict", nullptr, WORDS("samples/selector/small.json", path)));
}

/* The input stands in for the file of the sample scenario that it names, or for the description. */
TARGET(scenario) {
    static const char *const parts[] = {"description.txt",        "algorithm_runs.arff",
                                        "feature_values.arff",    "feature_costs.arff",
                                        "feature_runstatus.arff", "cv.arff"};
    discard(new_job("select", nullptr, WORDS(path)));
    size_t replaced = 0;
    for (size_t k = 1; k < CT_COUNT_OF(parts); k++)
        if (memmem(bytes, size, parts[k], strcspn(parts[k], ".")))
            replaced = k;
    mkdir("mixed", 0700);
    for (size_t k = 0; k < CT_COUNT_OF(parts); k++) {
        char link[64], target[64];
        ct_format(link, sizeof link, "mixed/%s", parts[k]);
        ct_format(target, sizeof target, "../samples/scenario/%s", parts[k]);
        unlink(link);
        require(symlink(k == replaced ? "../input" : target, link) == 0, "a link can be made",
                nullptr);
    }
    discard(new_job("select", nullptr, WORDS("mixed")));
}

TARGET(rule) {
    discard(
        new_job("export", nullptr, WORDS(path, size % 2 ? "--language=c" : "--language=python")));
    ct_job *job =
        new_job("solve", ct_family_find("jobshop"), WORDS("samples/jobshop", "--tries=3"));
    require(ct_job_set(job, "model", path, nullptr) == CT_OK, "--model", nullptr);
    discard(job);
}

TARGET(selector) {
    discard(new_job("predict", nullptr, WORDS(path, "samples/features/numbers.csv")));
}

static void read_candidates(const char *parameters, const char *listed) {
    ct_candidates *candidates = ct_candidates_new();
    ct_error error;
    ct_status status =
        parameters ? ct_candidates_read_space(candidates, parameters, &error) : CT_OK;
    if (status == CT_OK)
        status = listed ? ct_candidates_read(candidates, listed, &error)
                        : ct_candidates_draw(candidates, 1, 1, &error);
    for (size_t i = 0; status == CT_OK && i < candidates->list.count; i++) {
        char *line;
        status = ct_candidate_line(&candidates->space, &candidates->list.items[i], &line, &error);
        free(line);
    }
    ct_candidates_free(candidates);
}

/* The small tables: vertex weights, optima and candidates. */
TARGET(columns) {
    solve("mwis", WORDS(size % 2 ? "samples/metis/plain.graph" : "samples/edges/numbers.txt",
                        "--weights=input"));
    ct_optima optima = {};
    (void)ct_optima_read(&optima, path, &(ct_error){});
    ct_optima_free(&optima);
    read_candidates(nullptr, path);
    read_candidates("samples/settings/parameters.txt", path);
}

static void read_scenario(const char *path) {
    ct_scenario scenario = {};
    (void)ct_scenario_read(&scenario, path, &(ct_error){});
    ct_scenario_free(&scenario);
    ct_instance_files instances = {};
    (void)ct_instance_files_read(&instances, path, "folder", &(ct_error){});
    ct_instance_files_free(&instances);
}

static void split_command(const char *text) {
    ct_words words = {}, again = {}, filled = {};
    if (ct_parse_command(&words, text, nullptr) == CT_OK) {
        char *joined = ct_words_join(&words);
        bool same = ct_words_split(&again, joined) == CT_OK && again.count == words.count;
        for (size_t i = 0; same && i < words.count; i++)
            same = !strcmp(words.items[i], again.items[i]);
        require(same, "joined words split as they were", nullptr);
        free(joined);
        (void)ct_words_fill(
            &filled, &words,
            (ct_placeholder[]){{"instance", "a b"}, {"switches", nullptr, &again}, {"rule"}}, 3,
            nullptr);
    }
    ct_words_free(&words);
    ct_words_free(&again);
    ct_words_free(&filled);
}

/* irace's files, a command, a program's output and an option's value. */
TARGET(settings) {
    read_candidates(path, nullptr);
    read_scenario(path);
    char *text = strndup(bytes, size);
    split_command(text);
    ct_parse_numbers(text, (double[2]){}, 2);
    ct_grid_axis axis;
    if (ct_parse_grid_axis(text + strcspn(text, "0123456789-"), &axis))
        require(isfinite(ct_grid_axis_point(axis, 0)), "a grid has a first point", nullptr);
    ct_job *job = new_job("race", nullptr, WORDS(nullptr));
    for (const char *const *name = WORDS("budget", "runs", "cap", "measure", "maximise"); *name;
         name++)
        (void)ct_job_set(job, *name, text, nullptr);
    ct_job_free(job);
    free(text);
}

const fuzz_target fuzz_targets[] = {{"metis", metis},
                                    {"dimacs", dimacs},
                                    {"mtx", mtx},
                                    {"edges", edges},
                                    {"archive", archive},
                                    {"knapsack", knapsack},
                                    {"setcover", setcover},
                                    {"tardiness", tardiness},
                                    {"savings", savings},
                                    {"binpacking", binpacking},
                                    {"jobshop", jobshop},
                                    {"libsvm", libsvm},
                                    {"table", table},
                                    {"model", model},
                                    {"curves", curves},
                                    {"costs", costs},
                                    {"features", features},
                                    {"scenario", scenario},
                                    {"selector", selector},
                                    {"rule", rule},
                                    {"columns", columns},
                                    {"settings", settings},
                                    {0}};
