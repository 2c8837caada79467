#include "reports/sections/verdicts.h"

#include "analysis/estimate/advice.h"
#include "analysis/estimate/summary.h"
#include "base/text.h"
#include "reports/document/figures.h"
#include "reports/document/keyed_table.h"
#include "reports/document/plain_table.h"
#include "reports/sections/footnotes.h"
#include "reports/sections/highlights.h"
#include "reports/sections/night.h"
#include "reports/sections/notes.h"
#include "reports/sections/row_details.h"
#include "reports/sections/sections.h"
#include "reports/sections/summaries.h"

#include <math.h>
#include <string.h>

enum { MOST_CASES_APART = 4 };

/* Durations that are further apart than this factor have no unit that fits them all. */
enum { WIDEST_IN_ONE_UNIT = 100 };

/* What a mail's table has room for, in columns, beside its figures. */
enum { ROOM_FOR_KEYS = 14, ROOM_FOR_BASELINE = 12 };

/* Which columns a panel's table needs. */
typedef struct {
    const Study *study;
    VerdictStyle style;
    GPtrArray *keys;
    DisplayUnit unit;
    const char *only_candidate; /* NULL if there are several, each on a row of its own */
    guint runs;                 /* 0 if the number varies */
    gboolean has_own_units;     /* each figure has a unit of its own, in place of `unit` */
    gboolean has_interval, has_verdict, has_undecided;
    gboolean is_numbered; /* the rows have numbers in place of their keys */
    int high_width;
    Footnotes *footnotes; /* NULL if the table gets none */
} Layout;

static NumberText bound(const Layout *layout, const Comparison *comparison, double value)
{
    if (comparison->scale == SCALE_ABSOLUTE)
        return number_signed(value / layout->unit.divisor, MAX(layout->unit.decimals, 1));
    return number_signed(value, 1);
}

static gboolean has_factors(const Comparison *comparison)
{
    return comparison->scale != SCALE_ABSOLUTE &&
           display_interval_has_factors(comparison->low, comparison->high);
}

static gboolean needs_own_units(const Panel *panel)
{
    double least = INFINITY, most = 0;
    ARRAY_FOREACH(const Comparison, one, panel->comparisons) {
        least = fmin(least, fmin(one->baseline->median, one->candidate->median));
        most = fmax(most, fmax(one->baseline->median, one->candidate->median));
    }
    return metric_is_duration(panel->metric) && least > 0 && most > WIDEST_IN_ONE_UNIT * least;
}

static void plan_columns(Layout *layout, const Panel *panel, VerdictStyle style)
{
    const Comparison *first = panel->comparisons->pdata[0];
    layout->only_candidate = first->candidate->name;
    layout->runs = side_count(first->baseline);
    layout->unit = display_unit_of_panel(panel);
    layout->has_own_units = needs_own_units(panel);
    ARRAY_FOREACH(const Comparison, comparison, panel->comparisons) {
        if (comparison->candidate->name != first->candidate->name)
            layout->only_candidate = NULL;
        if (side_count(comparison->baseline) != layout->runs ||
            side_count(comparison->candidate) != layout->runs)
            layout->runs = 0;
        layout->has_verdict |= !style.is_to_post || comparison->verdict != VERDICT_TOO_FEW_RUNS ||
                               comparison->findings;
        layout->has_interval |= !isnan(comparison->low);
        layout->has_undecided |= style.is_roomy && !isnan(comparison->worst_loss);
        if (!isnan(comparison->high) && !has_factors(comparison))
            layout->high_width = MAX(layout->high_width,
                                     (int)strlen(bound(layout, comparison, comparison->high).text));
    }
    layout->has_verdict |= layout->runs != 1 || style.has_details;
}

static Table *start_table(const Layout *layout)
{
    const Study *study = layout->study;
    Table *table = table_new();
    if (layout->is_numbered)
        table_add_column(table, "#")->is_key = TRUE;
    ARRAY_FOREACH(const char, key, layout->is_numbered ? NULL : layout->keys)
        table_add_column(table, key)->is_key = TRUE;
    if (!layout->only_candidate && !layout->is_numbered)
        table_add_column(table, array_length(study->options.by) ? "with" : "variant")->is_key =
            TRUE;
    if (!layout->runs)
        table_add_column(table, "runs");
    const char *baseline = display_side(study, study_baseline(study));
    gboolean is_cramped = layout->is_numbered && !layout->only_candidate;
    table_add_column(table, is_cramped && text_width(baseline) > ROOM_FOR_BASELINE ? "baseline"
                                                                                   : baseline);
    const char *figure = layout->runs == 1 ? "result" : "median";
    table_add_column(table,
                     layout->only_candidate ? display_side(study, layout->only_candidate) : figure);
    table_add_column(table, "change");
    if (layout->has_interval)
        table_add_column(table, display_interval_title(study->options.criteria))->joins_previous =
            TRUE;
    if (layout->has_verdict)
        table_add_column(table, "verdict")->joins_previous = TRUE;
    if (layout->has_undecided) {
        table_add_column(table, "worst loss");
        table_add_column(table, "runs needed");
    }
    return table;
}

static void add_verdict_cell(Table *table, Layout *layout, const Comparison *comparison)
{
    g_autoptr(GString) text = g_string_new(verdict_name(comparison->verdict));
    if (layout->footnotes)
        footnotes_mark(layout->footnotes, comparison, text);
    table_add_text(table, text->str)->tone = display_tone(comparison->verdict);
}

static void add_change_cells(Table *table, const Layout *layout, const Comparison *comparison)
{
    char text[2 * sizeof(NumberText) + 16];
    NumberText change =
        comparison->scale == SCALE_ABSOLUTE
            ? bound(layout, comparison, comparison->candidate->median)
            : display_change_in(comparison->subject.metric, comparison_quoted_change(comparison));
    table_add_cell(table, change.text, CELL_NUMBER);
    if (!layout->has_interval)
        return;
    g_snprintf(text, sizeof text, "%s .. %*s", bound(layout, comparison, comparison->low).text,
               layout->high_width, bound(layout, comparison, comparison->high).text);
    if (has_factors(comparison))
        g_strlcpy(
            text,
            display_interval_in(comparison->subject.metric, comparison->low, comparison->high),
            sizeof text);
    table_add_cell(table, isnan(comparison->low) ? NULL : text, CELL_NUMBER);
}

static void add_median(Table *table, const Layout *layout, const Metric *metric, const Side *side)
{
    NumberText text = layout->has_own_units ? display_figure(metric, side->median)
                                            : display_value(layout->unit, side->median);
    table_add_cell(table, text.text, CELL_NUMBER);
}

static void add_row(Table *table, Layout *layout, const Comparison *comparison)
{
    if (layout->is_numbered)
        table_add_number(table, table_row_count(table) + 1);
    else
        keyed_table_add_labels(table, layout->keys, comparison->subject.labels);
    if (!layout->only_candidate && !layout->is_numbered)
        table_add_text(table, display_side(layout->study, comparison->candidate->name));
    guint before = side_count(comparison->baseline), after = side_count(comparison->candidate);
    if (!layout->runs) {
        g_autofree char *runs = g_strdup_printf(before == after ? "%u" : "%u/%u", before, after);
        table_add_cell(table, runs, CELL_NUMBER);
    }
    add_median(table, layout, comparison->subject.metric, comparison->baseline);
    add_median(table, layout, comparison->subject.metric, comparison->candidate);
    add_change_cells(table, layout, comparison);
    if (layout->has_verdict)
        add_verdict_cell(table, layout, comparison);
    if (layout->has_undecided) {
        gboolean in_percent = !isnan(comparison->worst_loss) && comparison->scale != SCALE_ABSOLUTE;
        table_add_cell(table, in_percent ? display_size(comparison->worst_loss).text : NULL,
                       CELL_NUMBER);
        g_autofree char *runs =
            advice_range(advice_for(comparison, layout->study->options.criteria));
        table_add_cell(table, runs, CELL_NUMBER);
    }
}

static void add_caption(Document *document, const Layout *layout, const Panel *panel,
                        const char *start)
{
    const Study *study = layout->study;
    const Labels *own = labels_except(panel->shared, study->shared);
    g_autofree char *caption = display_caption(
        study, panel, own, layout->has_own_units ? (DisplayUnit){.unit = ""} : layout->unit);
    const char *what = layout->runs ? "one run a side" : "medians";
    if (layout->runs > 1)
        what = text_intern("median of %u runs", layout->runs);
    document_add(document, BLOCK_PARAGRAPH, "%s%s, %s (%s):", start, caption, what,
                 display_direction(panel->metric));
}

static void add_means(Document *document, const Layout *layout, const Panel *panel)
{
    const Study *study = layout->study;
    g_autoptr(GPtrArray) means = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) candidates = summary_split_by_candidate(study, panel);
    ARRAY_FOREACH(const GPtrArray, own, candidates) {
        double mean = comparisons_mean_change(own);
        const char *side = ((const Comparison *)own->pdata[0])->candidate->name;
        const char *whose = layout->only_candidate ? NULL : display_side(study, side);
        /* A few cases need no mean, and in a mail it would be taken for the result. */
        if (!isnan(mean) && (!layout->style.is_to_post || own->len > SUMMARY_LEAST_CASES))
            g_ptr_array_add(means, g_strjoin(" for ", display_change_in(panel->metric, mean).text,
                                             whose, NULL));
    }
    g_autofree char *list = text_list(means, "and", G_MAXINT);
    if (means->len)
        document_add(document, BLOCK_NOTE, "Geometric mean of the changes: %s.", list);
}

static void add_table(Document *document, const Study *study, const Panel *panel,
                      VerdictStyle style)
{
    View view = study->options.view;
    g_autoptr(GPtrArray) keys = display_varying_keys(panel),
                         rows = view_pick(view, panel->comparisons);
    g_autoptr(Footnotes) footnotes = footnotes_new(study, rows, style.is_to_post);
    Layout layout = {.study = study, .style = style, .keys = keys, .footnotes = footnotes};
    plan_columns(&layout, panel, style);

    g_autoptr(Table) table = start_table(&layout);
    ARRAY_FOREACH(const Comparison, comparison, rows)
        add_row(table, &layout, comparison);
    guint hidden = panel->comparisons->len - table_row_count(table);
    if (table_row_count(table) == 0) {
        document_add(document, BLOCK_PARAGRAPH, "%s: no row %s.", display_panel_name(study, panel),
                     view.verdicts ? "has such a verdict" : "shows a change");
        return;
    }
    if (style.has_details)
        row_details_attach(table, study, panel, rows);
    add_caption(document, &layout, panel, "");
    document_add_table(document, g_steal_pointer(&table));
    if (hidden && (view.top || view.verdicts))
        document_add(document, BLOCK_NOTE, "These are %u of %u rows.", rows->len,
                     panel->comparisons->len);
    else if (hidden)
        document_add(document, BLOCK_NOTE, "Left out: %u row%s that show%s no change.", hidden,
                     text_plural(hidden), hidden == 1 ? "s" : "");
    add_means(document, &layout, panel);
    footnotes_add(document, footnotes);
    effects_add_tables(document, study, panel, !style.is_to_post);
}

static gboolean fits(const Study *study, const Panel *panel, VerdictStyle style)
{
    g_autoptr(Document) trial = document_new(NULL);
    add_table(trial, study, panel, style);
    ARRAY_FOREACH(const Block, block, trial->blocks)
        if (block->table && !plain_table_fits(block->table, style.width))
            return FALSE;
    return TRUE;
}

static void case_panel_free(gpointer panel)
{
    g_ptr_array_unref(((Panel *)panel)->comparisons);
    g_free(panel);
}

/* A Panel for each case of PANEL. */
static GPtrArray *split_by_case(const Panel *panel)
{
    GPtrArray *cases = g_ptr_array_new_with_free_func(case_panel_free);
    g_autoptr(GHashTable) by_labels = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(Comparison, one, panel->comparisons) {
        Panel *own = g_hash_table_lookup(by_labels, one->subject.labels);
        if (!own) {
            g_ptr_array_add(cases, own = g_memdup2(panel, sizeof *panel));
            own->shared = one->subject.labels;
            own->comparisons = g_ptr_array_new();
            g_hash_table_insert(by_labels, (gpointer)one->subject.labels, own);
        }
        g_ptr_array_add(own->comparisons, one);
    }
    return cases;
}

/* A whole table for each of a few cases reads better than one whose rows are cut in two. */
static gboolean is_better_by_case(const Study *study, const Panel *panel, const GPtrArray *cases,
                                  VerdictStyle style)
{
    View view = study->options.view;
    gboolean picks_rows = view.top || view.sort || view.only_changes || view.verdicts;
    if (picks_rows || cases->len > MOST_CASES_APART || cases->len == panel->comparisons->len ||
        fits(study, panel, style))
        return FALSE;
    ARRAY_FOREACH(const Panel, one, cases)
        if (!fits(study, one, style))
            return FALSE;
    return TRUE;
}

void verdicts_add_panel(Document *document, const Study *study, const Panel *panel,
                        VerdictStyle style)
{
    if (study->options.view.pivot && !style.skips_pivot) {
        summaries_add_pivot(document, study, panel, PIVOT_ROOM_AS_ASKED);
        return;
    }
    g_autoptr(GPtrArray) cases = style.width ? split_by_case(panel) : NULL;
    if (!cases || !is_better_by_case(study, panel, cases, style)) {
        add_table(document, study, panel, style);
        return;
    }
    ARRAY_FOREACH(const Panel, one, cases)
        add_table(document, study, one, style);
}

static int width_of_keys(const Layout *layout, const GPtrArray *rows)
{
    int widest = 0;
    ARRAY_FOREACH(const Comparison, one, rows) {
        int width = layout->only_candidate ? 0 : text_width(one->candidate->name) + 1;
        ARRAY_FOREACH(const char, key, layout->keys) {
            const char *value = labels_get(one->subject.labels, key);
            width += MAX(text_width(key), value ? text_width(value) : 0) + 1;
        }
        widest = MAX(widest, width);
    }
    return widest;
}

static void add_extreme_rows(Document *document, const Study *study, const Panel *panel, View view)
{
    gboolean wants_gains = text_equal(view.sort, "best");
    g_autoptr(GPtrArray) keys = display_varying_keys(panel),
                         rows = view_pick(view, panel->comparisons);
    guint kept = 0;
    ARRAY_FOREACH(const Comparison, one, rows) {
        gboolean is_gain = one->verdict != VERDICT_INVALID &&
                           verdict_on_change(panel->metric, one->change) == VERDICT_IMPROVEMENT;
        kept += kept == one_index && is_gain == wants_gains;
    }
    if (kept == 0)
        return;
    g_ptr_array_set_size(rows, (gint)kept);
    Panel picked = *panel;
    picked.comparisons = rows;
    Layout layout = {.study = study, .keys = keys, .style = {.is_to_post = TRUE}};
    plan_columns(&layout, &picked, layout.style);
    layout.is_numbered = layout.has_interval && width_of_keys(&layout, rows) > ROOM_FOR_KEYS;
    layout.has_own_units = metric_is_duration(panel->metric);
    Table *table = start_table(&layout);
    ARRAY_FOREACH(const Comparison, comparison, rows)
        add_row(table, &layout, comparison);
    add_caption(document, &layout, panel,
                text_intern("The %s %u of %u in ", view.sort, kept, panel->comparisons->len));
    document_add_table(document, table);
    ARRAY_FOREACH(const Comparison, one, layout.is_numbered ? rows : NULL)
        document_add(document, BLOCK_NOTE, "#%u: %s%s%s", one_index + 1,
                     layout.only_candidate ? "" : display_side(study, one->candidate->name),
                     layout.only_candidate ? "" : " with ",
                     labels_text(labels_except(one->subject.labels, panel->shared)));
}

void verdicts_add_extremes(Document *document, const Study *study, const Panel *panel, guint count)
{
    View view = {.sort = "worst", .top = count, .margin = study->options.criteria.margin};
    view.only_changes =
        ((const Comparison *)panel->comparisons->pdata[0])->verdict == VERDICT_TOO_FEW_RUNS;
    add_extreme_rows(document, study, panel, view);
    view.sort = "best";
    if (view.only_changes)
        add_extreme_rows(document, study, panel, view);
}

void verdicts_add_all(Document *document, const Study *study, VerdictStyle style)
{
    const char *title = study->revision->experiment ? revision_title(study->revision) : NULL;
    g_autoptr(GString) text = g_string_new(title);
    g_string_append_printf(text, "%s baseline is %s.", title ? ": the" : "The",
                           study_baseline(study));
    if (study->shared)
        g_string_append_printf(text, " Every case has %s.", labels_text(study->shared));
    document_add(document, BLOCK_PARAGRAPH, "%s", text->str);
    night_add_culprits(document, study);
    highlights_add_opening(document, study, BLOCK_PARAGRAPH);
    ARRAY_FOREACH(const Panel, panel, study->panels)
        verdicts_add_panel(document, study, panel, style);
    notes_add(document, study, G_MAXUINT);
    notes_add_general_warnings(document, study, TRUE);
    highlights_add_all(document, study);
    /* With a name for each case and no other label, the geometric mean above says as much. */
    const Comparison *first = study->comparisons->pdata[0];
    if (summaries_suit(study) && (labels_count(first->subject.labels) > 1 || isnan(first->p)))
        summaries_add_sentences(document, study);
}
