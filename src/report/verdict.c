#include "report/verdict.h"

#include "report/text.h"
#include <math.h>
#include <string.h>

static const char *const statuses[] = {
    [CT_KEEP_DEFAULT] = "keep_default", [CT_UNPROVED] = "unproved", [CT_PROVED] = "proved"};

void ct_put_verdict(ct_result *result, const ct_verdict *verdict, ct_verdict_words words) {
    ct_put_text(result, "verdict.status", statuses[verdict->status]);
    ct_put_text(result, "verdict.choice", words.choice);
    ct_put_text(result, "verdict.baseline", words.baseline);
    ct_put_text(result, "verdict.unit", words.unit);
    ct_put_count(result, "verdict.instances", verdict->instances);
    ct_put_count(result, "verdict.held_out", verdict->held_out);
    ct_put_number(result, "verdict.confidence", verdict->confidence);
    ct_put_number(result, "verdict.gain_at_least", verdict->gain_at_least);
    ct_put_number(result, "verdict.loss_cap", verdict->loss_cap);
    ct_put_number(result, "verdict.beyond_cap", verdict->beyond_cap);
    ct_put_text(result, "verdict.obstacle", verdict->obstacle);
    ct_put_number(result, "verdict.estimate", verdict->estimate);
    ct_put_number(result, "verdict.standard_error", verdict->standard_error);
    ct_put_number(result, "verdict.default_mean", verdict->default_mean);
    ct_put_number(result, "verdict.instances_needed", verdict->instances_needed);
}

CT_PRINTF(2) static void say(ct_verdict_text *words, const char *format, ...) {
    size_t length = strlen(words->text);
    va_list arguments;
    va_start(arguments, format);
    ct_vformat(words->text + length, sizeof words->text - length, format, arguments);
    va_end(arguments);
}

static void say_proved(ct_verdict_text *words, const json_t *verdict) {
    const char *unit = ct_get_text(verdict, "unit");
    double gain = ct_get_number(verdict, "gain_at_least"), cap = ct_get_number(verdict, "loss_cap");
    double share = gain / fabs(ct_get_number(verdict, "default_mean"));
    double beyond = ct_get_number(verdict, "beyond_cap");
    /* Each rounded so that its statement stays true. */
    ct_numeral below = ct_bound_digits(cap, 3, -1), above = ct_bound_digits(cap, 3, 1);
    say(words, "Use %.300s. It gains at least %s%s%s an instance", ct_get_text(verdict, "choice"),
        ct_bound_digits(gain, 3, -1).text, *unit ? " " : "", unit);
    if (isfinite(share))
        say(words, " (%s%% of %.100s's mean)", ct_bound_digits(100 * share, 2, -1).text,
            ct_get_text(verdict, "baseline"));
    say(words, "; the estimate is %s.\n", ct_digits(ct_get_number(verdict, "estimate"), 3).text);

    say(words,
        "Proved with %.12g%% confidence on %.0f held-out instances, counting losses up to %s.\n",
        100 * ct_get_number(verdict, "confidence"), ct_get_number(verdict, "held_out"), below.text);
    if (strcmp(below.text, above.text) == 0)
        say(words, "Larger losses");
    else
        say(words, "Losses above %s", above.text);
    say(words,
        " come in under %s%% of instances; to cancel the gain they would have to average %s.\n",
        ct_bound_digits(100 * beyond, 2, 1).text, ct_bound_digits(cap + gain / beyond, 3, -1).text);
}

static void say_estimate(ct_verdict_text *words, const json_t *verdict) {
    double mean = fabs(ct_get_number(verdict, "default_mean"));
    double scale = mean > 0 ? 100 / mean : 1, error = ct_get_number(verdict, "standard_error");
    const char *percent = mean > 0 ? "%" : "";
    say(words, "estimate +%s%s", ct_digits(scale * ct_get_number(verdict, "estimate"), 2).text,
        percent);
    if (!isnan(error))
        say(words, " ± %s%s", ct_digits(scale * error, 2).text, percent);
}

static void say_unproved(ct_verdict_text *words, const json_t *verdict) {
    const char *choice = ct_get_text(verdict, "choice"),
               *obstacle = ct_get_text(verdict, "obstacle");
    double needed = ct_get_number(verdict, "instances_needed");
    double count = ct_get_number(verdict, "instances");
    if (ct_starts_with(choice, "the "))
        say(words, "T%.300s", choice + 1);
    else
        say(words, "%.300s", choice);
    if (isnan(ct_get_number(verdict, "estimate"))) {
        say(words, " did best here, but there is no estimate for new instances");
    } else {
        say(words, " is probably better (");
        say_estimate(words, verdict);
        say(words, ")");
    }
    if (*obstacle) {
        say(words, ".\nNothing is proved, as %s.\n", obstacle);
        return;
    }
    say(words, ", but %.0f instance%s cannot prove it.", count, ct_plural(count));
    if (isfinite(needed)) {
        double unit = pow(10, fmax(floor(log10(needed)) - 1, 0));
        say(words, " About %s would.", ct_digits(unit * ceil(needed / unit), 2).text);
    }
    say(words, "\n");
}

ct_verdict_text ct_word_verdict(const json_t *verdict) {
    ct_verdict_text words = {};
    const char *status = ct_get_text(verdict, "status");
    if (strcmp(status, statuses[CT_PROVED]) == 0)
        say_proved(&words, verdict);
    else if (strcmp(status, statuses[CT_UNPROVED]) == 0)
        say_unproved(&words, verdict);
    else
        say(&words, "Keep %.300s. Nothing here beats it.\n", ct_get_text(verdict, "baseline"));
    return words;
}
