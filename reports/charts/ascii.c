/* The changes as text. No row has a run of spaces inside its plot, which archives would collapse.
 */
#include "reports/charts/charts.h"

#include "base/text.h"
#include "reports/charts/titles.h"

#include <math.h>
#include <string.h>

enum { LEAST_WIDTH = 40, LEAST_WIDTH_FOR_VERDICTS = 60, MOST_CELLS = 70 };

typedef struct {
    ChangeAxis axis;
    double margin;
    int label, cells, change, verdict; /* the widths of the columns */
    guint single;                      /* the comparisons with one run a side */
} Layout;

static NumberText change_text(const Comparison *comparison)
{
    return display_change_in(comparison->subject.metric, change_to_draw(comparison));
}

/* The key tells of single runs, once for all rows. */
static const char *verdict_text(const Comparison *comparison)
{
    return comparison->verdict == VERDICT_TOO_FEW_RUNS ? "" : verdict_name(comparison->verdict);
}

static Layout lay_out(const Study *study, int width)
{
    Layout layout = {.axis = change_axis(study), .margin = study->options.criteria.margin};
    ARRAY_FOREACH(const Panel, panel, study->panels)
        ARRAY_FOREACH(const Comparison, comparison, panel->comparisons) {
            int label =
                text_width(charts_shorten(change_label(study, panel, comparison), width * 3 / 10));
            layout.label = MAX(layout.label, label);
            layout.change = MAX(layout.change, (int)strlen(change_text(comparison).text));
            layout.single += comparison->verdict == VERDICT_TOO_FEW_RUNS;
            if (width >= LEAST_WIDTH_FOR_VERDICTS && *verdict_text(comparison))
                layout.verdict = MAX(layout.verdict, 1 + (int)strlen(verdict_text(comparison)));
        }
    layout.cells = CLAMP(width - layout.label - layout.change - layout.verdict - 2, 1, MOST_CELLS);
    return layout;
}

static int cell_of(const Layout *layout, double percent)
{
    return (int)lround(change_axis_place(layout->axis, percent) * (layout->cells - 1));
}

static void fill(const Layout *layout, char *cells, double from, double to, char mark)
{
    for (int i = cell_of(layout, from); i <= cell_of(layout, to); i++)
        cells[i] = mark;
}

static void append_row(GString *out, const Layout *layout, const char *label,
                       const Comparison *comparison)
{
    g_autofree char *cells = g_strnfill(layout->cells, '.');
    fill(layout, cells, -layout->margin, layout->margin, ':');
    if (change_has_interval(comparison))
        fill(layout, cells, comparison->low, comparison->high, '=');
    cells[cell_of(layout, 0)] = '|';
    if (!isnan(change_to_draw(comparison)))
        cells[cell_of(layout, change_to_draw(comparison))] = 'O';
    label = charts_shorten(label, layout->label);
    const char *verdict = layout->verdict ? verdict_text(comparison) : "";
    g_string_append_printf(out, "%*s%s %s %*s%s%s\n", MAX(layout->label - text_width(label), 0), "",
                           label, cells, layout->change, change_text(comparison).text,
                           *verdict ? " " : "", verdict);
}

static void append_scale(GString *out, const Layout *layout, int width)
{
    g_autofree char *line = g_strnfill(width, ' ');
    g_autoptr(GArray) tics =
        change_axis_tics(layout->axis, (layout->axis.is_compressed ? 9.0 : 6.0) / layout->cells);
    for (guint i = 0; i < tics->len; i++) {
        double percent = g_array_index(tics, double, i);
        const char *text = change_tic_text(layout->axis, percent);
        int length = (int)strlen(text),
            start = layout->label + 1 + cell_of(layout, percent) - length / 2;
        start = CLAMP(start, 1, width - length - 1);
        /* With one space between them, "+100%" and "10x slower" would read as one. */
        int from = MAX(start - 2, 0), to = MIN(start + length + 2, width);
        if ((int)strspn(line + from, " ") >= to - from)
            for (int c = 0; c < length; c++)
                line[start + c] = text[c];
    }
    g_string_append_printf(out, "%s\n", g_strchomp(line));
}

G_GNUC_PRINTF(3, 4)
static void append_sentence(GString *out, int width, const char *format, ...)
{
    g_autofree char *text = TEXT_FORMAT_ARGUMENTS(format);
    g_auto(GStrv) words = g_strsplit(charts_shorten(text, G_MAXINT), " ", -1);
    g_autoptr(GString) fitting = g_string_new(NULL);
    for (char **word = words; *word; word++)
        g_string_append_printf(fitting, "%s ", charts_shorten(*word, width));
    text_append_wrapped(out, g_strchomp(fitting->str), width, "", "");
}

char *charts_ascii_changes(const Study *study, int width)
{
    width = MAX(width, LEAST_WIDTH);
    Layout layout = lay_out(study, width);
    const char *fixed = charts_fixed_labels(study, NULL, study->shared, NULL);
    gboolean has_intervals = layout.single < study->comparisons->len;
    GString *out = g_string_new(NULL);
    append_sentence(out, width, "%s%s. O is the change, %s| zero and : the %g%% margin.%s%s",
                    change_title(study), *fixed ? text_intern(",%s", fixed) : "",
                    has_intervals ? "= its interval, " : "", layout.margin,
                    layout.single && has_intervals && layout.verdict
                        ? " A row without a verdict has one run a side."
                        : "",
                    layout.axis.is_compressed ? " The scale is compressed far from zero." : "");
    ARRAY_FOREACH(const Panel, panel, study->panels) {
        const char *way = display_direction(panel->metric);
        if (panel->metric->better > BETTER_NEITHER)
            way = panel->metric->better == BETTER_HIGHER ? "left is worse" : "right is worse";
        append_sentence(g_string_append_c(out, '\n'), width,
                        "%s (%s):", change_panel_name(study, panel), way);
        ARRAY_FOREACH(const Comparison, comparison, panel->comparisons)
            append_row(out, &layout, change_label(study, panel, comparison), comparison);
        append_scale(out, &layout, width);
    }
    return g_string_free(out, FALSE);
}
