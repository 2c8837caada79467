#include "reports/sections/summaries.h"

#include "base/text.h"
#include "reports/document/figures.h"
#include "reports/document/keyed_table.h"
#include "reports/sections/wording.h"

#include <math.h>

/* A label is named if it explains this share of the variance among the cases' changes. */
#define TELLING_SHARE 0.08

enum { MOST_TOLD_SINGLY = 24, MOST_TELLING_LABELS = 2, MOST_VALUES_NAMED = 6 };

gboolean summaries_suit(const Study *study)
{
    return study->comparisons->len > MOST_TOLD_SINGLY &&
           study->comparisons->len >=
               SUMMARY_LEAST_CASES * study->panels->len * (study->sides->len - 1);
}

/* The first one or two labels that explain much, as Influences. */
static GArray *telling_labels(const GPtrArray *comparisons)
{
    GArray *influences = summary_influences(comparisons);
    guint count = 0;
    while (count < MIN(influences->len, MOST_TELLING_LABELS) &&
           g_array_index(influences, Influence, count).share >= TELLING_SHARE)
        count++;
    return g_array_set_size(influences, count);
}

static void append_verdicts(GString *text, const Summary *summary)
{
    g_autofree char *list = wording_count_verdicts(summary->verdicts);
    g_string_append_printf(text, " Case by case: %s.", list);
}

static void append_whole(GString *text, const Summary *whole, const char *who, const char *what,
                         const char *against, double margin)
{
    Percentages size = whole->size;
    guint valid = whole->cases - whole->verdicts[VERDICT_INVALID];
    if (valid == 0) {
        g_string_append_printf(text, "No comparison of %s against %s in %s is valid.", who, against,
                               what);
        return;
    }
    const Metric *metric = whole->first->subject.metric;
    g_string_append_printf(
        text, "From %s to %s, the mean change in %s over %u %scase%s is %s", against, who, what,
        valid, valid < whole->cases ? "valid " : "", text_plural(valid),
        isnan(size.change) ? "no percentage" : display_change_in(metric, size.change).text);
    if (!isnan(size.low))
        g_string_append_printf(text, " (%s)", display_interval_words(metric, size.low, size.high));
    const char *meaning = "which may be noise";
    if (size.low > 0 || size.high < 0) {
        Verdict verdict = verdict_on_change(metric, size.change);
        meaning = verdict == VERDICT_IMPROVEMENT ? "a gain" : "a loss";
        meaning = verdict == VERDICT_CHANGED ? "a real change" : meaning;
    }
    if (size.low > -margin && size.high < margin)
        meaning = "which is within the margin";
    g_string_append_printf(text, ", %s.", meaning);
    if (whole->is_from_spread)
        g_string_append(text,
                        " With one run a side, that interval comes from how the cases differ, "
                        "and misses any luck that all runs of a side shared.");
    else
        append_verdicts(text, whole);
}

static int compare_changes(gconstpointer a, gconstpointer b)
{
    double x = ((const Summary *)a)->size.change, y = ((const Summary *)b)->size.change;
    return (x > y) - (x < y);
}

static void append_label(GString *text, const GPtrArray *comparisons, Influence influence,
                         gboolean is_first, Criteria criteria)
{
    g_autoptr(GArray) groups = summary_by_label(comparisons, influence.key, criteria);
    gboolean is_cut = groups->len > MOST_VALUES_NAMED;
    if (is_cut)
        g_array_sort(groups, compare_changes);
    g_string_append_printf(text,
                           is_first ? " %s explains %.0f%% of how the cases differ:"
                                    : " %s explains %.0f%% more:",
                           influence.key, 100 * influence.share);
    for (guint i = 0; i < groups->len; i++) {
        const Summary *group = &g_array_index(groups, Summary, i);
        if (!is_cut || i < 2 || i + 2 >= groups->len)
            g_string_append_printf(
                text, "%s %s for %s", i ? "," : "",
                display_change_in(group->first->subject.metric, group->size.change).text,
                labels_get(group->labels, influence.key));
        else if (i == 2)
            g_string_append_printf(text, ", then %u values between", groups->len - 4);
    }
    g_string_append_c(text, '.');
}

static void append_labels(GString *text, const GPtrArray *comparisons, Criteria criteria)
{
    g_autoptr(GPtrArray) valid = comparisons_valid(comparisons);
    g_autoptr(GArray) labels = telling_labels(comparisons);
    gboolean is_first = TRUE;
    for (guint i = 0; i < labels->len; i++) {
        Influence label = g_array_index(labels, Influence, i);
        const char *tie = summary_find_tie(comparisons, label.key);
        if (tie)
            g_string_append_printf(text,
                                   " %s is tied to %s in these "
                                   "cases, so what goes with it may be due to either.",
                                   label.key, tie);
        else
            append_label(text, valid, label, is_first, criteria);
        is_first &= tie != NULL;
    }
}

char *summaries_describe(const GPtrArray *comparisons, const char *who, const char *what,
                         const char *against, Criteria criteria)
{
    Summary whole = summary_of(comparisons, NULL, criteria);
    GString *text = g_string_new(NULL);
    append_whole(text, &whole, who, what, against,
                 comparison_criteria(comparisons->pdata[0], criteria).margin);
    append_labels(text, comparisons, criteria);
    return g_string_free(text, FALSE);
}

void summaries_add_sentences(Document *document, const Study *study)
{
    ARRAY_FOREACH(const Panel, panel, study->panels) {
        g_autoptr(GPtrArray) candidates = summary_split_by_candidate(study, panel);
        ARRAY_FOREACH(const GPtrArray, own, candidates) {
            const Comparison *first = own->pdata[0];
            g_autofree char *text = summaries_describe(
                own, wording_side(study, first->candidate->name), display_panel_name(study, panel),
                wording_side(study, first->baseline->name), study->options.criteria);
            document_add(document, BLOCK_PARAGRAPH, "%s", text);
        }
    }
}

char *summaries_explain_whole(const Study *study)
{
    if (!summaries_suit(study) || study->panels->len > 1 || study->sides->len > 2)
        return NULL;
    g_autoptr(GArray) labels = telling_labels(study->comparisons);
    if (labels->len == 0 ||
        summary_find_tie(study->comparisons, g_array_index(labels, Influence, 0).key))
        return NULL;
    g_autoptr(GPtrArray) valid = comparisons_valid(study->comparisons);
    GString *text = g_string_new(NULL);
    append_label(text, valid, g_array_index(labels, Influence, 0), TRUE, study->options.criteria);
    return g_string_free(g_string_erase(text, 0, 1), FALSE);
}

static void add_explanations(Document *document, const Study *study, const GPtrArray *candidates,
                             guint most)
{
    ARRAY_FOREACH(const GPtrArray, own, candidates) {
        const Comparison *first = own->pdata[0];
        g_autoptr(GString) text = g_string_new(NULL);
        if (own_index < most)
            append_labels(text, own, study->options.criteria);
        if (text->len && candidates->len > 1)
            document_add(document, BLOCK_NOTE, "For %s,%s",
                         wording_side(study, first->candidate->name), text->str);
        else if (text->len)
            document_add(document, BLOCK_NOTE, "%s", text->str + 1);
    }
}

static void add_summary_row(Table *table, const char *title, const Summary *summary,
                            gboolean has_invalid)
{
    const guint *verdicts = summary->verdicts;
    const Metric *metric = summary->first->subject.metric;
    table_add_text(table, title);
    table_add_number(table, summary->cases);
    table_add_cell(table, display_change_in(metric, summary->size.change).text, CELL_NUMBER);
    table_add_cell(table, display_interval_in(metric, summary->size.low, summary->size.high),
                   CELL_NUMBER);
    table_add_number(table, verdicts[VERDICT_REGRESSION] + verdicts[VERDICT_CHANGED]);
    table_add_number(table, verdicts[VERDICT_IMPROVEMENT]);
    table_add_number(table, verdicts[VERDICT_SUSPECT] + verdicts[VERDICT_INCONCLUSIVE] +
                                verdicts[VERDICT_TOO_FEW_RUNS]);
    if (has_invalid)
        table_add_number(table, verdicts[VERDICT_INVALID]);
}

void summaries_add_table(Document *document, const Study *study, const Panel *panel,
                         guint most_rows, guint most_explained)
{
    Criteria criteria = study->options.criteria;
    gboolean has_direction = verdict_on_change(panel->metric, 1) != VERDICT_CHANGED;
    Table *table = table_new();
    table_add_column(table, "for")->is_key = TRUE;
    table_add_column(table, "cases");
    table_add_column(table, "change");
    table_add_column(table, display_interval_title(criteria))->joins_previous = TRUE;
    for (const char *const *title = WORDS(has_direction ? "worse" : "changed", "better", "open");
         *title; title++)
        table_add_column(table, *title);
    g_autoptr(GPtrArray) valid = comparisons_valid(panel->comparisons);
    gboolean has_invalid = valid->len < panel->comparisons->len;
    if (has_invalid)
        table_add_column(table, "invalid");
    g_autoptr(GPtrArray) candidates = summary_split_by_candidate(study, panel);
    ARRAY_FOREACH(const GPtrArray, own, candidates) {
        Summary whole = summary_of(own, NULL, criteria);
        if (own_index < most_rows)
            add_summary_row(table,
                            candidates->len > 1 ? display_side(study, whole.first->candidate->name)
                                                : "all",
                            &whole, has_invalid);
    }
    g_autoptr(GArray) labels = summary_influences(panel->comparisons);
    g_autoptr(GPtrArray) tied = g_ptr_array_new();
    for (guint i = 0; candidates->len == 1 && i < labels->len; i++) {
        Influence label = g_array_index(labels, Influence, i);
        if (table_row_count(table) + label.values > most_rows ||
            label.values == panel->comparisons->len)
            break;
        const char *tie = summary_find_tie(panel->comparisons, label.key);
        if (tie)
            g_ptr_array_add(tied, (gpointer)text_intern("%s with %s", label.key, tie));
        g_autoptr(GArray) groups = summary_by_label(panel->comparisons, label.key, criteria);
        for (guint k = 0; k < groups->len; k++)
            add_summary_row(table, labels_text(g_array_index(groups, Summary, k).labels),
                            &g_array_index(groups, Summary, k), has_invalid);
    }
    gboolean has_labels = table_row_count(table) > candidates->len;
    document_add(document, BLOCK_PARAGRAPH,
                 "%s (%s): mean changes, and cases by verdict%s:", display_panel_name(study, panel),
                 display_direction(panel->metric),
                 candidates->len > most_rows
                     ? text_intern(", for %u of %u variants", most_rows, candidates->len)
                     : "");
    document_add_table(document, table);
    g_autofree char *ties = text_list(tied, "or", G_MAXINT);
    if (tied->len)
        document_add(document, BLOCK_NOTE,
                     "Not every combination of %s was run, so those means mix the effects of both.",
                     ties);
    add_explanations(document, study, candidates, has_labels ? 0 : most_explained);
}

const char *summaries_cell_text(const Summary *cell)
{
    const guint *verdicts = cell->verdicts;
    gboolean is_worse = verdicts[VERDICT_REGRESSION] || verdicts[VERDICT_CHANGED];
    char mark = is_worse ? '!' : ' ';
    if (verdicts[VERDICT_INVALID])
        mark = '*';
    else if (verdicts[VERDICT_IMPROVEMENT])
        mark = is_worse ? '#' : '^';
    else if (!is_worse &&
             verdicts[VERDICT_NO_REGRESSION] + verdicts[VERDICT_UNCHANGED] < cell->cases)
        mark = '?';
    double change = cell->size.change;
    NumberText size = display_is_factor(change)
                          ? display_change_in(cell->first->subject.metric, change)
                          : number_signed(change, 1);
    return text_intern("%s%c", isnan(change) ? "" : size.text, mark);
}

char *summaries_explain_cells(const Pivot *pivot)
{
    GString *text = g_string_new("Changes in percent");
    g_autofree char *averaged = text_list(pivot->averaged, "and", G_MAXINT);
    if (pivot->averaged->len)
        g_string_append_printf(text,
                               ", averaged over %s. Some case is a regression (!), an "
                               "improvement (^), some of each (#), or else undecided (?).",
                               averaged);
    else
        g_string_append(text, ": a regression (!), an improvement (^), or undecided (?).");
    if (pivot->has_invalid)
        g_string_append(text, " An invalid case (*) counts in no change.");
    if (pivot->all_rows > pivot->places[PIVOT_ROWS]->len)
        g_string_append_printf(text, " These are the %u most changed of %u rows.",
                               pivot->places[PIVOT_ROWS]->len, pivot->all_rows);
    return g_string_free(text, FALSE);
}

const char *summaries_place_text(const GPtrArray *keys, const Labels *place)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    ARRAY_FOREACH(const char, key, keys)
        g_ptr_array_add(values, (gpointer)(labels_get(place, key) ? labels_get(place, key) : "-"));
    g_autofree char *text = text_join(values, " ");
    return text_intern_string(keys->len ? text : "change");
}

static Table *sheet_to_table(const Pivot *pivot, guint sheet)
{
    const GPtrArray *columns = pivot->places[PIVOT_COLUMNS];
    Table *table = table_new();
    ARRAY_FOREACH(const char, key, pivot->keys[PIVOT_ROWS])
        table_add_column(table, key)->is_key = TRUE;
    for (guint column = 0; column < columns->len; column++)
        table_add_column(table,
                         summaries_place_text(pivot->keys[PIVOT_COLUMNS], columns->pdata[column]));
    for (guint row = 0; row < pivot->places[PIVOT_ROWS]->len; row++) {
        keyed_table_add_labels(table, pivot->keys[PIVOT_ROWS],
                               pivot->places[PIVOT_ROWS]->pdata[row]);
        for (guint column = 0; column < columns->len; column++) {
            const Summary *cell = pivot_cell(pivot, row, column, sheet);
            table_add_cell(table, cell ? summaries_cell_text(cell) : NULL, CELL_NUMBER);
        }
    }
    return table;
}

void summaries_add_pivot(Document *document, const Study *study, const Panel *panel, PivotRoom room)
{
    g_autoptr(Pivot) pivot = pivot_new(study, panel, room);
    g_autofree char *across = text_list(pivot->keys[PIVOT_COLUMNS], "and", G_MAXINT),
                    *key = summaries_explain_cells(pivot);
    for (guint sheet = 0; sheet < pivot->places[PIVOT_SHEETS]->len; sheet++) {
        const char *own = labels_text(pivot->places[PIVOT_SHEETS]->pdata[sheet]);
        document_add(document, BLOCK_PARAGRAPH,
                     "%s%s%s (%s)%s%s%s:", display_panel_name(study, panel), *own ? " with " : "",
                     own, display_direction(panel->metric), *across ? ", with " : "", across,
                     *across ? " across" : "");
        document_add_table(document, sheet_to_table(pivot, sheet));
    }
    document_add(document, BLOCK_NOTE, "%s", key);
}
