#include "data/scenario.h"

#include "data/expression.h"
#include "data/space.h"
#include "io/input.h"
#include "io/system_error.h"
#include <math.h>

static const char ignored_keys[] =
    "scenarioFile|logFile|recoveryFile|sampleInstances|testNbElites|testIterationElites|testType|"
    "firstTest|blockSize|eachTest|targetRunnerData|minExperiments|budgetEstimation|"
    "minMeasurableTime|loadBalancing|mpi|quiet|debugLevel|softRestart|softRestartThreshold|"
    "elitistNewInstances|elitistLimit|cappingAfterFirstTest|cappingType|boundType|boundAsTimeout|"
    "postselection|nbIterations|nbExperimentsPerIteration|minNbSurvival|nbConfigurations|mu|"
    "confidence";
static const char refused_keys[] =
    "parameters|initConfigurations|instances|testInstances|targetRunnerParallel|batchmode|aclib|"
    "repairConfiguration|forbiddenExps|targetRunnerLauncherArgs";

typedef struct reader {
    ct_scenario *scenario;
    ct_input *input;
    const char *folder;
    double capping, elitist, deterministic; /* NaN if not set */
} reader;

/* Where a key's value goes: to one of the three. */
typedef struct key {
    const char *name, **path, **text;
    double *number;
} key;

static key find_key(reader *r, const char *name) {
    ct_scenario *s = r->scenario;
    const key keys[] = {{"parameterFile", &s->parameters},
                        {"configurationsFile", &s->configurations},
                        {"forbiddenFile", &s->forbidden},
                        {"targetRunner", &s->runner},
                        {"execDir", &s->folder},
                        {"trainInstancesDir", &s->training.folder},
                        {"trainInstancesFile", &s->training.list},
                        {"testInstancesDir", &s->test.folder},
                        {"testInstancesFile", &s->test.list},
                        {"targetEvaluator", &s->call.evaluator},
                        {"targetRunnerLauncher", .text = &s->call.launcher},
                        {"targetCmdline", .text = &s->call.arguments},
                        {"targetRunnerTimeout", .number = &s->call.timeout},
                        {"targetRunnerRetries", .number = &s->call.retries},
                        {"boundMax", .number = &s->call.bound},
                        {"boundDigits", .number = &s->call.bound_digits},
                        {"boundPar", .number = &s->call.penalty},
                        {"maxExperiments", .number = &s->runs},
                        {"maxTime", .number = &s->seconds},
                        {"seed", .number = &s->seed},
                        {"parallel", .number = &s->parallel},
                        {"digits", .number = &s->digits},
                        {"capping", .number = &r->capping},
                        {"elitist", .number = &r->elitist},
                        {"deterministic", .number = &r->deterministic}};
    for (size_t i = 0; i < CT_COUNT_OF(keys); i++)
        if (!strcmp(keys[i].name, name))
            return keys[i];
    return (key){};
}

/* An empty text gives NULL. */
static ct_status keep(reader *r, const char *text, const char **kept) {
    *kept = *text ? ct_arena_copy(&r->scenario->text, text, strlen(text)) : nullptr;
    return *kept || !*text ? CT_OK : CT_NO_MEMORY;
}

static ct_status keep_path(reader *r, const char *path, const char **kept) {
    if (*path == '/' || !*path)
        return keep(r, path, kept);
    const char *home = strncmp(path, "~/", 2) == 0 ? getenv("HOME") : nullptr;
    if (home || strncmp(path, "./", 2) == 0)
        path += 2;
    char *whole = ct_format_new("%s/%s", home ? home : r->folder, path);
    ct_status status = whole ? keep(r, whole, kept) : CT_NO_MEMORY;
    free(whole);
    return status;
}

/* Takes the quotes and escapes off, in place. Returns false unless the value is one R string. */
static bool unquote(char *value) {
    char quote = *value, *out = value;
    const char *at = value + 1;
    for (; *at && *at != quote; at++) {
        if (*at == '\\' && (!*++at || !strchr("\\\"' ", *at)))
            return false;
        *out++ = *at;
    }
    *out = '\0';
    return *at && !at[1];
}

static ct_status read_number(reader *r, key k, const char *value) {
    double number = NAN;
    if (*value && (ct_evaluate_expression(value, nullptr, nullptr, &number) || number < 0))
        return ct_input_fail(
            r->input, "expected a number that is not negative, found '%.40s'; R code is not run",
            value);
    bool is_switch = k.number == &r->capping || k.number == &r->elitist;
    *k.number = isnan(number) && !is_switch ? 0 : number;
    return CT_OK;
}

static ct_status read_value(reader *r, key k, char *value) {
    bool quoted = *value == '"' || *value == '\'';
    if (quoted ? !unquote(value) : !k.number && (*value == '.' && ct_is_letter(value[1])))
        return ct_input_fail(r->input, "%s must be one plain value; R code is not run", k.name);
    if (!quoted && ct_choice_index("NULL|NA", value, strlen(value)) >= 0)
        *value = '\0';
    if (k.number)
        return read_number(r, k, value);
    if (!quoted && strpbrk(value, "(\"'"))
        return ct_input_fail(r->input, "expected a path in quotes; R code is not run");
    /* A launcher with no folder in its name is looked for as any program is. */
    if (k.text == &r->scenario->call.launcher && strchr(value, '/'))
        return keep_path(r, value, k.text);
    return k.path ? keep_path(r, value, k.path) : keep(r, value, k.text);
}

static ct_status pass_over(reader *r, const char *name, const char *value) {
    char *ignored = r->scenario->ignored;
    size_t used = strlen(ignored);
    if (ct_choice_index(ignored_keys, name, strlen(name)) >= 0) {
        ct_format(ignored + used, sizeof r->scenario->ignored - used, "%s%s", used ? ", " : "",
                  name);
        return CT_OK;
    }
    /* irace leaves names that start with a dot to the user. */
    if (*name == '.')
        return CT_OK;
    if (ct_choice_index(refused_keys, name, strlen(name)) < 0)
        return ct_input_fail(r->input, "'%.40s' is no key of a scenario", name);
    if (ct_choice_index("NULL|NA|0|0L|FALSE|F|\"\"|''|\"0\"", value, strlen(value)) >= 0)
        return CT_OK;
    return ct_input_fail(r->input, "%s would change the costs, and certune cannot honour it", name);
}

static ct_status read_entry(reader *r, char *line) {
    ct_strip_comment(line);
    size_t length = strcspn(line, " \t=<(");
    char *value = ct_skip_blanks(line + length), *end = line + strlen(line);
    if (!length || (*value != '=' && strncmp(value, "<-", 2) != 0))
        return ct_input_expected(r->input, "KEY = VALUE", line);
    value = ct_skip_blanks(value + (*value == '=' ? 1 : 2));
    while (end > value && (end[-1] == ';' || ct_is_blank(end[-1])))
        *--end = '\0';
    line[length] = '\0';
    key k = find_key(r, line);
    return k.name ? read_value(r, k, value) : pass_over(r, line, value);
}

static ct_status conclude(reader *r) {
    ct_scenario *s = r->scenario;
    bool usual = r->elitist != 0 && s->seconds > 0 && s->call.bound > 0;
    s->call.capping = isnan(r->capping) ? usual : r->capping > 0;
    s->deterministic = r->deterministic > 0;
    if (s->call.capping && s->call.evaluator)
        return ct_input_refuse(r->input, CT_BAD_INPUT,
                               "targetEvaluator cannot be honoured with capping; set capping = 0");
    return s->folder ? CT_OK : keep_path(r, ".", &s->folder);
}

static ct_status read_all(reader *r) {
    CT_TRY(keep_path(r, "parameters.txt", &r->scenario->parameters));
    CT_TRY(keep_path(r, "target-runner", &r->scenario->runner));
    for (char *line;;) {
        CT_TRY(ct_input_content_line(r->input, "#", &line));
        if (!line)
            return conclude(r);
        CT_TRY(read_entry(r, line));
    }
}

ct_status ct_scenario_read(ct_scenario *scenario, const char *path, ct_error *error) {
    ct_input input;
    char *folder = nullptr;
    ct_status status = ct_input_open(&input, path, nullptr, error);
    if (status == CT_OK && (folder = realpath(path, nullptr))) {
        *strrchr(folder, '/') = '\0';
        status = read_all(&(reader){scenario, &input, folder, NAN, NAN, NAN});
    } else if (status == CT_OK) {
        status = ct_fail_on_path(error, path);
    }
    ct_input_close(&input);
    free(folder);
    return status;
}

void ct_scenario_free(ct_scenario *scenario) {
    ct_arena_free(&scenario->text);
}
