/* A result as one web page that needs no network. */
#include "report/page_data.h"
#include "report/text.h"
#include "report/verdict.h"
#include <math.h>
#include <string.h>

static const unsigned char page_template[] = {
#embed "page/page.html" suffix(, 0)
};
static const unsigned char page_style[] = {
#embed "page/page.css" suffix(, 0)
};
static const unsigned char page_script[] = {
#embed "page/page.js" suffix(, )
#embed "page/chart.js" suffix(, )
#embed "page/tune.js" suffix(, )
#embed "page/learn.js" suffix(, )
#embed "page/solve.js" suffix(, )
#embed "page/race.js" suffix(, )
#embed "page/select.js" suffix(, )
#embed "page/fit.js" suffix(, )
#embed "page/account.js" suffix(, 0)
};

constexpr size_t MOST_REMARKS = 50;

static void write_escaped(FILE *file, const char *text, size_t length) {
    for (const char *end = text + length; text < end; text++)
        if (*text == '<' || *text == '&')
            fputs(*text == '<' ? "&lt;" : "&amp;", file);
        else
            fputc(*text, file);
}

static void write_element(FILE *file, const char *tag, const char *text, size_t length) {
    fprintf(file, "<%s>", tag);
    write_escaped(file, text, length);
    fprintf(file, "</%s>", tag);
}

static void write_lines(FILE *file, const char *tag, const char *lines) {
    for (const char *end; *lines; lines = end + (*end == '\n')) {
        end = strchrnul(lines, '\n');
        write_element(file, tag, lines, (size_t)(end - lines));
    }
}

/* The first line, with its first sentence in bold if it has more. Returns the other lines. */
static const char *write_headline(FILE *file, const char *lines) {
    const char *end = strchrnul(lines, '\n'), *stop = strstr(lines, ". ");
    const char *rest = stop && stop < end ? stop + 1 : lines;
    fputs("<h1>", file);
    if (rest > lines)
        write_element(file, "strong", lines, (size_t)(rest - lines));
    write_escaped(file, rest, (size_t)(end - rest));
    fputs("</h1>\n", file);
    return end + (*end == '\n');
}

static void write_figures(FILE *file, const json_t *verdict, bool proved) {
    double estimate = ct_get_number(verdict, "estimate"),
           error = ct_get_number(verdict, "standard_error");
    fputs("<dl>", file);
    if (proved)
        fprintf(file, "<div><dt>Proved gain</dt><dd>≥ %s</dd></div>",
                ct_bound_digits(ct_get_number(verdict, "gain_at_least"), 3, -1).text);
    if (!isnan(estimate))
        fprintf(file, "<div><dt>Estimated gain</dt><dd>%s%s%s</dd></div>",
                ct_digits(estimate, 3).text, isnan(error) ? "" : " ± ",
                isnan(error) ? "" : ct_digits(error, 2).text);
    if (proved)
        ct_print(file, "<div><dt>Confidence</dt><dd>%.12g%%</dd></div>",
                 100 * ct_get_number(verdict, "confidence"));
    ct_print(file, "<div><dt>Instances held out</dt><dd>%.0f of %.0f</dd></div></dl>\n",
             ct_get_number(verdict, "held_out"), ct_get_number(verdict, "instances"));
}

static void write_verdict(FILE *file, const json_t *root) {
    static const char *const labels[] = {
        [CT_KEEP_DEFAULT] = "No change", [CT_UNPROVED] = "Not proved", [CT_PROVED] = "Proved"};
    const json_t *verdict = ct_get(root, "verdict");
    const char *name = ct_get_text(verdict, "status"),
               *switches = ct_get_text(root, "recommended.switches");
    int status = CT_MAX(ct_choice_index("keep_default|unproved|proved", name, strlen(name)), 0);
    fprintf(file, "<header class=\"%s\"><p class=\"status\">%s</p>\n", name, labels[status]);
    ct_verdict_text words = ct_word_verdict(verdict);
    const char *rest = write_headline(file, words.text);
    if (*switches)
        write_element(file, "code", switches, strlen(switches));
    if (status != CT_KEEP_DEFAULT)
        write_figures(file, verdict, status == CT_PROVED);
    if (status != CT_PROVED) {
        write_lines(file, "p", rest);
        return;
    }
    fputs("<h2>The guarantee</h2><ul>", file);
    write_lines(file, "li", rest);
    fputs("<li>This assumes that the instances are independent draws from the same source as "
          "future ones.</li></ul>",
          file);
}

static void write_remarks(FILE *file, const json_t *remarks, const char *start) {
    for (size_t i = 0; i < CT_MIN(json_array_size(remarks), MOST_REMARKS); i++) {
        const char *remark = json_string_value(json_array_get(remarks, i));
        fputs(start, file);
        write_escaped(file, remark, strlen(remark));
        fputs(".</p>\n", file);
    }
}

/* With no verdict, the text opens with the answer, up to its first empty line. */
static void write_answer(FILE *file, const json_t *root, char *text) {
    const char *command = ct_get_text(root, "command");
    fprintf(file, "<header class=\"%s\"><p class=\"status\">certune %s</p>\n",
            ct_get_flag(root, "certificate.beats_baseline") ? "proved" : "", command);
    if (ct_starts_with(command, "plan")) {
        write_headline(file, strcmp(command, "plan") ? "What to expect of a fit"
                                                     : "How many instances it takes");
        return;
    }
    char *gap = strstr(text, "\n\n");
    if (gap)
        *gap = '\0';
    write_lines(file, "p", write_headline(file, text));
    if (gap)
        *gap = '\n';
}

static void write_opening(FILE *file, const json_t *root, char *text) {
    write_remarks(file, ct_get(root, "warnings"), "<p class=\"warning\"><b>Warning:</b> ");
    if (ct_get(root, "verdict"))
        write_verdict(file, root);
    else
        write_answer(file, root, text);
    fputs("</header>", file);
}

static void write_data(FILE *file, const char *data) {
    for (; *data; data++)
        if (*data == '<')
            fputs("\\u003c", file);
        else
            fputc(*data, file);
}

static void fill_template(FILE *file, const json_t *root, char *text, const char *data) {
    enum { STYLE, SCRIPT, OPENING, TEXT, NOTES };
    for (const char *at = (const char *)page_template, *mark; *at; at = mark) {
        mark = strchrnul(at, '@');
        fwrite(at, 1, (size_t)(mark - at), file);
        if (!*mark)
            return;
        size_t length = strcspn(++mark, "@");
        switch (ct_choice_index("style|script|opening|text|notes", mark, length)) {
        case STYLE:
            fputs((const char *)page_style, file);
            break;
        case SCRIPT:
            fputs((const char *)page_script, file);
            break;
        case OPENING:
            write_opening(file, root, text);
            break;
        case TEXT:
            write_escaped(file, text, strlen(text));
            break;
        case NOTES:
            write_remarks(file, ct_get(root, "notes"), "<p class=\"about\">Note: ");
            break;
        default:
            write_data(file, data);
        }
        mark += length + 1;
    }
}

/* The whole text, less what the page shows in its own way: the plot, and the solutions. */
static char *account_of(const ct_result *result) {
    ct_result without_plot = *result;
    without_plot.curve = nullptr;
    without_plot.verbose = true;
    ct_bytes text;
    FILE *file = ct_open_bytes(&text);
    if (!file)
        return nullptr;
    if (result->write_text == ct_write_solve_text)
        ct_write_solve_summary(file, result->root, "");
    else
        result->write_text(&without_plot, file);
    return ct_close_text(file, &text);
}

char *ct_result_html(const ct_result *result) {
    char *text = account_of(result), *data = ct_page_data(result);
    ct_bytes page;
    FILE *file = text && data ? ct_open_bytes(&page) : nullptr;
    if (file)
        fill_template(file, result->root, text, data);
    free(text);
    free(data);
    return file ? ct_close_text(file, &page) : nullptr;
}
