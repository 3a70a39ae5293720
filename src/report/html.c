/* A result as one web page that needs no network. */
#include "curve/curve.h"
#include "report/text_model.h"
#include "report/verdict.h"
#include <string.h>

static const unsigned char page_template[] = {
#embed "page/page.html" suffix(, 0)
};
static const unsigned char page_style[] = {
#embed "page/page.css" suffix(, 0)
};
static const unsigned char page_script[] = {
#embed "page/page.js" suffix(, )
#embed "page/fit.js" suffix(, )
#embed "page/select.js" suffix(, 0)
};

/* These keep a page under 1 MB. */
constexpr int EXACT_AROUND_PEAK = 1000;
constexpr int BUNDLES = 5000;
constexpr int MOST_CANDIDATES = 300;

static json_t *with_piece(json_t *points, const ct_curve *curve, size_t piece) {
    ct_piece own = curve->pieces.items[piece];
    return ct_json_with(points, ct_json_numbers((double[]){own.from, own.value}, 2));
}

/* All the pieces around the best; elsewhere the lowest and highest of each bundle of neighbours. */
static json_t *thinned_curve(const ct_curve *curve, size_t best) {
    const ct_piece *pieces = curve->pieces.items;
    size_t count = curve->pieces.count, bundle = (count + BUNDLES - 1) / BUNDLES;
    json_t *points = with_piece(json_array(), curve, 0);
    for (size_t first = 1, end; first < count; first = end) {
        end = first + bundle + EXACT_AROUND_PEAK > best && first < best + EXACT_AROUND_PEAK
                  ? first + 1
                  : CT_MIN(first + bundle, count);
        size_t low = first, high = first;
        for (size_t i = first; i < end; i++) {
            low = pieces[i].value < pieces[low].value ? i : low;
            high = pieces[i].value > pieces[high].value ? i : high;
        }
        points = with_piece(points, curve, CT_MIN(low, high));
        points = low == high ? points : with_piece(points, curve, CT_MAX(low, high));
    }
    return points;
}

static char *page_data(const ct_result *result) {
    json_t *data = json_object();
    bool whole = json_object_update(data, result->root) == 0 &&
                 (!result->figures || json_object_update(data, result->figures) == 0);
    if (whole && result->curve)
        whole = json_object_set_new(
                    data, "curve",
                    thinned_curve(
                        result->curve,
                        ct_curve_find(result->curve, ct_result_number(result, "best.theta")))) == 0;
    if (whole && ct_get(data, "candidates")) {
        const json_t *listed[MOST_CANDIDATES + 1];
        json_t *candidates = json_array();
        for (size_t i = 0, count = ct_rank_candidates(result->root, listed, MOST_CANDIDATES);
             i < count; i++)
            candidates = ct_json_with(candidates, json_incref((json_t *)listed[i]));
        whole = json_object_set_new(data, "candidates", candidates) == 0;
    }
    char *text = whole ? ct_json_dump(data, JSON_COMPACT | JSON_REAL_PRECISION(14)) : nullptr;
    json_decref(data);
    return text;
}

static void write_escaped(FILE *file, const char *text, bool in_script) {
    for (; *text; text++)
        if (*text == '<' || (*text == '&' && !in_script))
            fputs(in_script ? "\\u003c" : *text == '<' ? "&lt;" : "&amp;", file);
        else
            fputc(*text, file);
}

static ct_phrase headline(const json_t *root) {
    ct_phrase line;
    double gain = ct_get_number(root, "estimate.gain"),
           relative = ct_get_number(root, "estimate.relative_gain");
    char estimate[120] = "";
    if (!isnan(gain))
        ct_format(estimate, sizeof estimate,
                  " On new instances its estimated gain on the default is %+.3g%s.",
                  isnan(relative) ? gain : 100 * relative, isnan(relative) ? "" : "%");
    if (ct_get(root, "selector") || ct_get(root, "winner")) {
        ct_verdict_text words = ct_word_verdict(ct_get(root, "verdict"));
        ct_format(line.text, sizeof line.text, "%.*s", (int)strcspn(words.text, "\n"), words.text);
    } else if (ct_get(root, "recommended.theta"))
        ct_format(line.text, sizeof line.text, "For %.60s, use %.150s.%s",
                  ct_get_text(root, "family"), ct_choice_text(ct_get(root, "recommended")).text,
                  estimate);
    else if (ct_get(root, "advice"))
        line = ct_fit_headline(root);
    else
        ct_format(line.text, sizeof line.text, "certune %s", ct_get_text(root, "command"));
    return line;
}

static void fill_template(FILE *file, const ct_result *result, const char *text, const char *data) {
    for (const char *at = (const char *)page_template, *mark; *at; at = mark) {
        mark = strchrnul(at, '@');
        fwrite(at, 1, (size_t)(mark - at), file);
        if (!*mark)
            return;
        size_t length = strcspn(++mark, "@");
        int slot = ct_choice_index("style|script|headline|text|data", mark, length);
        if (slot < 2)
            fputs((const char *)(slot ? page_script : page_style), file);
        else
            write_escaped(file,
                          slot == 2   ? headline(result->root).text
                          : slot == 3 ? text
                                      : data,
                          slot == 4);
        mark += length + 1;
    }
}

char *ct_result_html(const ct_result *result) {
    ct_result without_plot = *result;
    without_plot.curve = nullptr;
    without_plot.verbose = true;
    char *text = ct_result_text(&without_plot), *data = page_data(result);
    ct_bytes page;
    FILE *file = text && data ? ct_open_bytes(&page) : nullptr;
    if (file)
        fill_template(file, result, text, data);
    free(text);
    free(data);
    return file ? ct_close_text(file, &page) : nullptr;
}
