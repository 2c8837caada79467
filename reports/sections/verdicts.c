#include "reports/sections/verdicts.h"

#include "analysis/estimate/advice.h"
#include "analysis/estimate/link_order.h"
#include "analysis/estimate/summary.h"
#include "base/text.h"
#include "reports/document/figures.h"
#include "reports/document/keyed_table.h"
#include "reports/sections/reach.h"
#include "reports/sections/sections.h"
#include "reports/sections/summaries.h"

#include <math.h>
#include <string.h>

enum { MOST_FOOTNOTES = 20 };

/* Which columns a panel's table needs. */
typedef struct {
    const Study *study;
    VerdictStyle style;
    GPtrArray *keys;
    DisplayUnit unit;
    const char *only_candidate; /* NULL if there are several, each on a row of its own */
    guint runs;                 /* 0 if the number varies */
    gboolean has_interval, has_undecided;
    int high_width;
    GPtrArray *footnotes;
    GHashTable *footnote_numbers;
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

static void plan_columns(Layout *layout, const Panel *panel, VerdictStyle style)
{
    const Comparison *first = panel->comparisons->pdata[0];
    layout->only_candidate = first->candidate->name;
    layout->runs = side_count(first->baseline);
    ARRAY_FOREACH(const Comparison, comparison, panel->comparisons) {
        if (comparison->candidate->name != first->candidate->name)
            layout->only_candidate = NULL;
        if (side_count(comparison->baseline) != layout->runs ||
            side_count(comparison->candidate) != layout->runs)
            layout->runs = 0;
        layout->has_interval |= !isnan(comparison->low);
        layout->has_undecided |= style.is_roomy && !isnan(comparison->worst_loss);
        if (!isnan(comparison->high) && !has_factors(comparison))
            layout->high_width = MAX(layout->high_width,
                                     (int)strlen(bound(layout, comparison, comparison->high).text));
    }
}

static Table *start_table(const Layout *layout)
{
    const Study *study = layout->study;
    Table *table = table_new();
    ARRAY_FOREACH(const char, key, layout->keys)
        table_add_column(table, key)->is_key = TRUE;
    if (!layout->only_candidate)
        table_add_column(table, array_length(study->options.by) ? "with" : "variant")->is_key =
            TRUE;
    if (!layout->runs)
        table_add_column(table, "runs");
    table_add_column(table, display_side(study, study_baseline(study)));
    table_add_column(table, layout->only_candidate ? display_side(study, layout->only_candidate)
                                                   : "median");
    table_add_column(table, "change");
    if (layout->has_interval)
        table_add_column(table, display_interval_title(study->options.criteria))->joins_previous =
            TRUE;
    table_add_column(table, "verdict")->joins_previous = TRUE;
    if (layout->has_undecided) {
        table_add_column(table, "worst loss");
        table_add_column(table, "runs needed");
    }
    return table;
}

G_GNUC_PRINTF(3, 4)
static void mark_footnote(Layout *layout, GString *marks, const char *format, ...)
{
    if (!layout->footnotes)
        return;
    g_autofree char *text = TEXT_FORMAT_ARGUMENTS(format);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(layout->footnote_numbers, text));
    if (!number) {
        g_ptr_array_add(layout->footnotes, text);
        number = layout->footnotes->len;
        g_hash_table_insert(layout->footnote_numbers, g_steal_pointer(&text),
                            GUINT_TO_POINTER(number));
    }
    if (number <= MOST_FOOTNOTES)
        g_string_append_printf(marks, "%s%u", marks->len ? "," : "", number);
    else if (!strchr(marks->str, '+'))
        g_string_append(marks, marks->len ? ",+" : "+");
}

static void add_verdict_cell(Table *table, Layout *layout, const Comparison *comparison)
{
    g_autoptr(GString) marks = g_string_new(NULL);
    if (comparison->verdict == VERDICT_REGRESSION && comparison->within_margin)
        mark_footnote(
            layout, marks, "%s, but may be smaller than the %s%% margin.",
            link_order_is_left_to_luck(comparison) ? "The loss is real for this build"
                                                   : "The loss is real",
            number_exact(comparison_criteria(comparison, layout->study->options.criteria).margin)
                .text);
    if (comparison_needs_estimate(comparison))
        mark_footnote(layout, marks,
                      "The estimate from all the runs is %s, unlike the change in the medians.",
                      display_change(comparison->estimate).text);
    if (comparison->scale == SCALE_ABSOLUTE)
        mark_footnote(
            layout, marks,
            "The baseline's median is 0, so the change is a difference, not a percentage.");
    /* A warning that every row would have is no footnote. */
    ARRAY_FOREACH(const Finding, finding, comparison->findings)
        if (!findings_find(layout->study->general_findings, finding->code, finding->text))
            mark_footnote(layout, marks, "%s",
                          layout->style.omits_advice ? finding->text : finding_with_hint(finding));
    if (marks->len)
        g_string_append_c(g_string_prepend(marks, " ("), ')');
    g_string_prepend(marks, verdict_name(comparison->verdict));
    table_add_text(table, marks->str)->tone = display_tone(comparison->verdict);
}

static void add_change_cells(Table *table, const Layout *layout, const Comparison *comparison)
{
    char text[2 * sizeof(NumberText) + 16];
    NumberText change = comparison->scale == SCALE_ABSOLUTE
                            ? bound(layout, comparison, comparison->candidate->median)
                            : display_change_in(comparison->subject.metric, comparison->change);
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

static void add_row(Table *table, Layout *layout, const Comparison *comparison)
{
    keyed_table_add_labels(table, layout->keys, comparison->subject.labels);
    if (!layout->only_candidate)
        table_add_text(table, display_side(layout->study, comparison->candidate->name));
    guint before = side_count(comparison->baseline), after = side_count(comparison->candidate);
    if (!layout->runs) {
        g_autofree char *runs = g_strdup_printf(before == after ? "%u" : "%u/%u", before, after);
        table_add_cell(table, runs, CELL_NUMBER);
    }
    table_add_cell(table, display_value(layout->unit, comparison->baseline->median).text,
                   CELL_NUMBER);
    table_add_cell(table, display_value(layout->unit, comparison->candidate->median).text,
                   CELL_NUMBER);
    add_change_cells(table, layout, comparison);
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
    g_autofree char *caption = display_caption(study, panel, own, layout->unit);
    const char *what = layout->runs ? "one run a side" : "medians";
    if (layout->runs > 1)
        what = text_intern("median of %u runs", layout->runs);
    document_add(document, BLOCK_PARAGRAPH, "%s%s, %s (%s):", start, caption, what,
                 display_direction(panel->metric));
}

static void add_footnotes(Document *document, const Layout *layout, const Panel *panel)
{
    const Study *study = layout->study;
    g_autoptr(GPtrArray) means = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) candidates = summary_split_by_candidate(study, panel);
    ARRAY_FOREACH(const GPtrArray, own, candidates) {
        double mean = comparisons_mean_change(own);
        const char *side = ((const Comparison *)own->pdata[0])->candidate->name;
        const char *whose = layout->only_candidate ? NULL : display_side(study, side);
        if (!isnan(mean))
            g_ptr_array_add(means, g_strjoin(" for ", display_change(mean).text, whose, NULL));
    }
    g_autofree char *list = text_list(means, "and", G_MAXINT);
    if (means->len)
        document_add(document, BLOCK_NOTE, "Geometric mean of the changes: %s.", list);
    ARRAY_FOREACH(const char, text, layout->footnotes)
        if (text_index < MOST_FOOTNOTES)
            document_add(document, BLOCK_NOTE, "(%u) %s", text_index + 1, text);
    if (layout->footnotes->len > MOST_FOOTNOTES)
        document_add(document, BLOCK_NOTE, "(+) And %u more warnings; --format csv has them all.",
                     layout->footnotes->len - MOST_FOOTNOTES);
}

void verdicts_add_panel(Document *document, const Study *study, const Panel *panel,
                        VerdictStyle style)
{
    View view = study->options.view;
    if (view.pivot) {
        summaries_add_pivot(document, study, panel, PIVOT_ROOM_AS_ASKED);
        return;
    }
    g_autoptr(GPtrArray) keys = display_varying_keys(panel),
                         rows = view_pick(view, panel->comparisons);
    g_autoptr(GPtrArray) footnotes = g_ptr_array_new();
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Layout layout = {.study = study,
                     .style = style,
                     .keys = keys,
                     .footnotes = footnotes,
                     .footnote_numbers = numbers};
    layout.unit = display_unit_of_panel(panel);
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
    add_caption(document, &layout, panel, "");
    document_add_table(document, g_steal_pointer(&table));
    if (hidden && (view.top || view.verdicts))
        document_add(document, BLOCK_NOTE, "These are %u of %u rows.", rows->len,
                     panel->comparisons->len);
    else if (hidden)
        document_add(document, BLOCK_NOTE, "Left out: %u row%s that show%s no change.", hidden,
                     text_plural(hidden), hidden == 1 ? "s" : "");
    add_footnotes(document, &layout, panel);
    effects_add_tables(document, study, panel);
}

void verdicts_add_worst(Document *document, const Study *study, const Panel *panel, guint count)
{
    g_autoptr(GPtrArray) keys = display_varying_keys(panel),
                         rows = view_pick((View){.top = count}, panel->comparisons);
    guint losses = 0;
    ARRAY_FOREACH(const Comparison, one, rows)
        if (losses == one_index &&
            (one->verdict == VERDICT_INVALID ||
             verdict_on_change(panel->metric, one->change) != VERDICT_IMPROVEMENT))
            losses++;
    if (losses == 0)
        return;
    g_ptr_array_set_size(rows, (gint)losses);
    Panel worst = *panel;
    worst.comparisons = rows;
    Layout layout = {.study = study, .keys = keys, .unit = display_unit_of_panel(&worst)};
    plan_columns(&layout, &worst, layout.style);
    Table *table = start_table(&layout);
    ARRAY_FOREACH(const Comparison, comparison, rows)
        add_row(table, &layout, comparison);
    add_caption(document, &layout, panel,
                text_intern("The worst %u of %u in ", losses, panel->comparisons->len));
    document_add_table(document, table);
}

void verdicts_add_notes(Document *document, const Study *study, BlockKind kind)
{
    reach_add_executed(document, study, kind);
    ARRAY_FOREACH(const char, note, study->notes)
        if (note_index >= study->urgent_notes)
            document_add(document, kind, "%s", note);
}

void verdicts_add_general_warnings(Document *document, const Study *study, VerdictStyle style)
{
    const Comparison *first = study->comparisons->pdata[0];
    ARRAY_FOREACH(const Finding, finding, study->general_findings) {
        /* Without its advice, such a warning would only repeat a highlight. */
        if (style.omits_advice && (highlights_open_with(finding) || finding == first->obstacle))
            continue;
        document_add(document, BLOCK_BULLET, "Warning: %s",
                     style.omits_advice ? finding->text : finding_with_hint(finding));
    }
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
    highlights_add_opening(document, study, BLOCK_PARAGRAPH);
    ARRAY_FOREACH(const Panel, panel, study->panels)
        verdicts_add_panel(document, study, panel, style);
    verdicts_add_notes(document, study, BLOCK_BULLET);
    verdicts_add_general_warnings(document, study, style);
    highlights_add(document, study, BLOCK_PARAGRAPH, VERDICT_REGRESSION, VERDICT_UNCHANGED);
    /* With a name for each case and no other label, the geometric mean above says as much. */
    const Comparison *first = study->comparisons->pdata[0];
    if (summaries_suit(study) && (labels_count(first->subject.labels) > 1 || isnan(first->p)))
        summaries_add_sentences(document, study, BLOCK_PARAGRAPH, G_MAXUINT);
}
