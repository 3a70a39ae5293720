/* irace's scenario.txt. */
#include "io/input.h"
#include "io/paths.h"
#include "io/system_error.h"
#include "race/contest.h"
#include <errno.h>
#include <unistd.h>

#define KEYS                                                                                       \
    "parameterFile|targetRunner|configurationsFile|forbiddenFile|execDir|trainInstancesDir|"       \
    "trainInstancesFile|"                                                                          \
    "testInstancesDir|testInstancesFile|maxExperiments|maxTime|boundMax|seed|parallel|digits|"     \
    "capping|deterministic"
enum {
    PARAMETERS,
    RUNNER,
    CONFIGURATIONS,
    FORBIDDEN,
    EXEC_DIR,
    TRAIN_DIR,
    TRAIN_FILE,
    TEST_DIR,
    TEST_FILE,
    EXPERIMENTS,
    TIME,
    BOUND,
    SEED,
    PARALLEL,
    DIGITS,
    CAPPING,
    DETERMINISTIC,
    KEY_COUNT
};

typedef struct scenario {
    ct_contest *contest;
    char *folder;
    char *values[KEY_COUNT]; /* NULL if absent; paths are absolute, or empty */
    double numbers[KEY_COUNT];
    char ignored[600];
} scenario;

static ct_status set_path(scenario *s, int key, const char *path) {
    const char *home = strncmp(path, "~/", 2) == 0 ? getenv("HOME") : nullptr;
    free(s->values[key]);
    s->values[key] =
        home ? ct_format_new("%s%s", home, path + 1)
        : *path == '/' || !*path
            ? strdup(path)
            : ct_format_new("%s/%s", s->folder, path + (strncmp(path, "./", 2) ? 0 : 2));
    return s->values[key] ? CT_OK : CT_NO_MEMORY;
}

static ct_status read_entry(scenario *s, ct_input *input, char *line) {
    ct_strip_comment(line);
    size_t length = strcspn(line, " \t=<");
    char *value = ct_skip_blanks(line + length);
    if (!length || (*value != '=' && strncmp(value, "<-", 2) != 0))
        return ct_input_expected(input, "KEY = VALUE", line);
    value = ct_skip_blanks(value + (*value == '=' ? 1 : 2));
    int key = ct_choice_index(KEYS, line, length);
    size_t end = strlen(value), used = strlen(s->ignored);
    if (key < 0) {
        ct_format(s->ignored + used, sizeof s->ignored - used, "%s%.*s", used ? ", " : "",
                  (int)length, line);
        return CT_OK;
    }
    bool quoted = end >= 2 && strchr("\"'", *value) && strchr(value + 1, *value) == value + end - 1;
    if (quoted)
        value++ [end - 1] = '\0';
    if (key < EXPERIMENTS)
        return quoted || !strpbrk(value, "(\"'")
                   ? set_path(s, key, value)
                   : ct_input_fail(input, "expected a path in quotes; R code is not run");
    int word = ct_choice_index("FALSE|TRUE|F|T|NA|", value, strlen(value));
    if (*value && value[strlen(value) - 1] == 'L')
        value[strlen(value) - 1] = '\0';
    s->numbers[key] = word >= 0 ? word % 2 : 0;
    if (word < 0 && *value &&
        (!ct_parse_number(value, &s->numbers[key]) || !(s->numbers[key] >= 0)))
        return ct_input_fail(
            input, "expected a number that is not negative, found '%.40s'; R code is not run",
            value);
    return word == 4 ? CT_OK : set_path(s, key, "");
}

/* Each line is an instance, under the folder if there is one, and perhaps further words. */
static ct_status read_instance_list(ct_race_instances *instances, const char *folder,
                                    const char *path, ct_error *error) {
    ct_input input;
    char *line = nullptr;
    ct_status status = ct_input_open(&input, path, nullptr, error);
    while (status == CT_OK && (status = ct_input_content_line(&input, "#", &line)) == CT_OK &&
           line) {
        if ((status = CT_PUSH(*instances, (ct_race_instance){})) != CT_OK)
            break;
        ct_words *words = &instances->items[instances->count - 1].words;
        const char *prefix = folder && *line != '/' ? folder : "";
        char *whole = ct_format_new("%s%s%s", prefix, *prefix ? "/" : "", line);
        /* A name with a space in it is one word if there is such a file. */
        if (!whole || access(whole, F_OK) == 0) {
            status = ct_words_take(words, whole);
            continue;
        }
        free(whole);
        if ((status = ct_words_split(words, line)) == CT_BAD_USAGE)
            status = ct_input_fail(&input, "a quote is never closed");
        char *first = status == CT_OK && words->count
                          ? ct_format_new("%s%s%s", prefix, *prefix ? "/" : "", words->items[0])
                          : nullptr;
        if (first) {
            free(words->items[0]);
            words->items[0] = first;
        }
        status = status == CT_OK && !first ? CT_NO_MEMORY : status;
    }
    ct_input_close(&input);
    return status;
}

static bool has(const scenario *s, int key) {
    return s->values[key] && *s->values[key];
}

static ct_status add_instances(scenario *s, ct_race_instances *instances, int folder,
                               ct_error *error) {
    if (has(s, folder + 1))
        return read_instance_list(instances, s->values[folder], s->values[folder + 1], error);
    return has(s, folder) ? ct_add_race_instances(s->contest, instances, s->values[folder], error)
                          : CT_OK;
}

static ct_status fill_option(ct_job *job, ct_option_id option, const char *value, ct_error *error) {
    return ct_job_given(job, option) ? CT_OK
                                     : ct_job_set(job, ct_options[option].name, value, error);
}

static ct_status apply(scenario *s, ct_error *error) {
    static const int options[][2] = {{PARAMETERS, CT_OPT_PARAMETERS},
                                     {RUNNER, CT_OPT_TARGET_RUNNER},
                                     {CONFIGURATIONS, CT_OPT_CANDIDATES},
                                     {EXPERIMENTS, CT_OPT_RUNS},
                                     {BOUND, CT_OPT_CUTOFF},
                                     {SEED, CT_OPT_SEED},
                                     {PARALLEL, CT_OPT_THREADS}};
    ct_contest *c = s->contest;
    c->passes_bound = s->values[CAPPING] ? s->numbers[CAPPING] > 0 : s->numbers[BOUND] > 0;
    c->passes_bound &= !ct_job_given(c->job, CT_OPT_COMMAND) &&
                       (s->numbers[BOUND] > 0 || ct_job_given(c->job, CT_OPT_CUTOFF));
    s->numbers[BOUND] *= c->passes_bound;
    /* A runner may not be safe to run beside itself unless the scenario says so. */
    s->numbers[PARALLEL] = CT_MAX(s->numbers[PARALLEL], 1);
    for (size_t i = 0; i < CT_COUNT_OF(options); i++) {
        int key = options[i][0];
        if (key < EXPERIMENTS
                ? has(s, key) && !(key == RUNNER && ct_job_given(c->job, CT_OPT_COMMAND))
                : s->numbers[key] > 0)
            CT_TRY(fill_option(
                c->job, (ct_option_id)options[i][1],
                key < EXPERIMENTS ? s->values[key] : ct_shortest(s->numbers[key]).text, error));
    }
    c->deterministic = s->numbers[DETERMINISTIC] > 0;
    c->rules.effort = s->numbers[TIME] > 0 ? s->numbers[TIME] : c->rules.effort;
    c->candidates.space.digits = (int)CT_MIN(s->numbers[DIGITS], 15);
    c->folder = strdup(has(s, EXEC_DIR) ? s->values[EXEC_DIR] : s->folder);
    c->forbidden_path = has(s, FORBIDDEN) ? strdup(s->values[FORBIDDEN]) : nullptr;
    if (!c->folder || (has(s, FORBIDDEN) && !c->forbidden_path))
        return CT_NO_MEMORY;
    if (access(c->folder, X_OK) != 0)
        return ct_fail(error, CT_SYSTEM, "execDir %s: %s", c->folder, strerror(errno));
    if (*s->ignored)
        ct_add_note(c->result, "these keys of the scenario are not honoured: %s", s->ignored);
    if (!c->job->paths.count)
        CT_TRY(add_instances(s, &c->training, TRAIN_DIR, error));
    return ct_job_given(c->job, CT_OPT_TEST) ? CT_OK : add_instances(s, &c->test, TEST_DIR, error);
}

static ct_status read_all(scenario *s, ct_input *input, const char *path) {
    if (!(s->folder = realpath(path, nullptr)))
        return ct_fail_on_path(input->error, path);
    *strrchr(s->folder, '/') = '\0';
    CT_TRY(set_path(s, PARAMETERS, "parameters.txt"));
    CT_TRY(set_path(s, RUNNER, "target-runner"));
    CT_TRY(set_path(s, TRAIN_DIR, "Instances"));
    for (char *line;;) {
        CT_TRY(ct_input_content_line(input, "#", &line));
        if (!line)
            return apply(s, input->error);
        CT_TRY(read_entry(s, input, line));
    }
}

ct_status ct_read_scenario(ct_contest *contest, const char *path, ct_error *error) {
    scenario s = {contest};
    ct_input input;
    ct_status status = ct_input_open(&input, path, nullptr, error);
    if (status == CT_OK)
        status = read_all(&s, &input, path);
    ct_input_close(&input);
    for (int key = 0; key < KEY_COUNT; key++)
        free(s.values[key]);
    free(s.folder);
    return status;
}
