#include "curve/curve.h"
#include "report/text.h"
#include <string.h>

constexpr int COLUMNS = 60;
constexpr int ROWS = 8;
constexpr int EIGHTHS = 8;

/* An unbounded range is drawn on θ / (1 + θ). */
typedef struct axis {
    bool squashed;
    double left, right;
} axis;

static double theta_at(axis x, double column) {
    double place = x.left + (x.right - x.left) * column / COLUMNS;
    return x.squashed ? ct_unsquash(place) : place;
}

static int column_of(axis x, double theta) {
    double column =
        COLUMNS * ((x.squashed ? ct_squash(theta) : theta) - x.left) / (x.right - x.left);
    return column >= 0 && column <= COLUMNS ? CT_MIN((int)column, COLUMNS - 1) : -1;
}

/* Each column shows the best value that it covers. */
static void fill_columns(const ct_curve *curve, ct_goal goal, axis x, double *heights) {
    for (int column = 0; column < COLUMNS; column++)
        heights[column] = NAN;
    for (size_t i = 0; i < curve->pieces.count; i++) {
        ct_piece piece = curve->pieces.items[i];
        int last = column_of(x, ct_curve_piece_end(curve, i));
        for (int column = CT_MAX(column_of(x, piece.from), 0); column <= last; column++)
            heights[column] = (goal == CT_MAXIMISE ? fmax : fmin)(heights[column], piece.value);
    }
}

static void write_axis(FILE *file, axis x, int margin, double end, double best, double usual) {
    fprintf(file, "%*s └", margin, "");
    for (int column = 0; column < COLUMNS; column++)
        fputs(column == column_of(x, best) ? "▲" : column == column_of(x, usual) ? "△" : "─", file);
    fprintf(file, "\n%*sθ ", margin, "");
    for (int column = 0; column < COLUMNS; column += COLUMNS / 4)
        fprintf(file, "%-*s", COLUMNS / 4 - (column > COLUMNS / 2),
                ct_digits(theta_at(x, column), 3).text);
    fprintf(file, "%s\n%*s  ▲ recommended  △ default\n", ct_digits(end, 3).text, margin, "");
}

void ct_write_plot(FILE *file, const ct_curve *curve, ct_goal goal, double best, double usual) {
    static const char *const blocks[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    double from = curve->pieces.items[0].from, heights[COLUMNS], least = NAN, most = NAN;
    axis x = isinf(curve->end) ? (axis){true, ct_squash(from), 1} : (axis){false, from, curve->end};
    fill_columns(curve, goal, x, heights);
    for (int column = 0; column < COLUMNS; column++) {
        least = fmin(least, heights[column]);
        most = fmax(most, heights[column]);
    }
    if (!(most > least))
        return;
    ct_numeral top = ct_digits(most, 6), bottom = ct_digits(least, 6);
    int margin = (int)CT_MAX(strlen(top.text), strlen(bottom.text)) + 2;
    fputc('\n', file);
    for (int row = ROWS - 1; row >= 0; row--) {
        fprintf(file, "%*s │", margin, row == ROWS - 1 ? top.text : row ? "" : bottom.text);
        for (int column = 0, blanks = 0; column < COLUMNS; column++) {
            double level = 1 + (heights[column] - least) / (most - least) * (ROWS * EIGHTHS - 1);
            int eighths = (int)fmin(fmax(level - row * EIGHTHS, 0), EIGHTHS);
            if (eighths)
                fprintf(file, "%*s%s", blanks, "", blocks[eighths]);
            blanks = eighths ? 0 : blanks + 1;
        }
        fputc('\n', file);
    }
    write_axis(file, x, margin, curve->end, best, usual);
}
