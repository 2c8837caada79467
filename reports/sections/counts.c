#include "reports/sections/counts.h"

#include "analysis/check/counts.h"
#include "analysis/count_moves.h"
#include "base/text.h"
#include "model/counts.h"
#include "reports/document/figures.h"

#include <math.h>

enum { MAIL_ROWS = 10, MAIL_COUNTS = 3, MAIL_FUNCTIONS = 3 };

static gboolean is_per_transaction(const Comparison *count)
{
    const Part *part = run_details(side_observation(count->baseline, 0)->run)->part;
    return labels_get(part->facts, PART_PER) != NULL;
}

/* "query=q1 (pub)", with the candidate if there are several. */
static const char *name_of(const Study *study, const Comparison *count)
{
    const Labels *labels = labels_except(count->subject.labels, study->shared);
    const char *node = count->subject.node;
    return text_intern("%s%s%s%s", study->sides->len > 2 ? count->candidate->name : "",
                       study->sides->len > 2 ? ", " : "",
                       labels_text(labels ? labels : count->subject.labels),
                       *node ? text_intern(" (%s)", node) : "");
}

/* Disagreements, then changes, each with the largest first. */
static int weightiest_first(gconstpointer a, gconstpointer b)
{
    const Comparison *x = a, *y = b;
    int order = !findings_find(x->findings, FINDING_TIME_DISAGREES, NULL) -
                !findings_find(y->findings, FINDING_TIME_DISAGREES, NULL);
    if (!order)
        order = verdict_is_change(y->verdict) - verdict_is_change(x->verdict);
    return order ? order
                 : (fabs(y->change) > fabs(x->change)) - (fabs(y->change) < fabs(x->change));
}

static GPtrArray *counts_of(const Study *study)
{
    GPtrArray *counts = g_ptr_array_new();
    ARRAY_FOREACH(Comparison, one, study->counter ? study->comparisons : NULL)
        if (one->is_count)
            g_ptr_array_add(counts, one);
    array_sort(counts, weightiest_first);
    return counts;
}

static Table *keyed_table(const char *const *titles)
{
    Table *table = table_with_columns(titles);
    g_array_index(table->columns, Column, 0).is_key = TRUE;
    return table;
}

static void add_outcome(Table *table, const char *what, const Comparison *one)
{
    table_add_printf(table, "%s%s%s %s", what, *what ? " " : "",
                     display_change_in(one->subject.metric, comparison_quoted_change(one)).text,
                     verdict_name(one->verdict))
        ->tone = display_tone(one->verdict);
}

static void add_side_by_side(Document *document, const Study *study, const GPtrArray *counts)
{
    g_autoptr(GHashTable) times = counts_find_times(study);
    g_autoptr(Table) table = keyed_table(WORDS("work", "by the clock", "by the count"));
    guint pairs = 0;
    ARRAY_FOREACH(const Comparison, count, counts) {
        const Comparison *time = g_hash_table_lookup(times, count);
        if (!time || pairs++ >= MAIL_ROWS)
            continue;
        table_add_text(table, name_of(study, count));
        add_outcome(table, metric_title(time->subject.metric), time);
        add_outcome(table, "", count);
    }
    if (pairs == 0)
        return;
    document_add(document, BLOCK_PARAGRAPH, "Time and count side by side%s:",
                 pairs > MAIL_ROWS
                     ? text_intern(", for the %d of %u that moved most", MAIL_ROWS, pairs)
                     : "");
    document_add_table(document, g_steal_pointer(&table));
}

static void add_moves(Document *document, const Comparison *count, const GPtrArray *moves,
                      guint most)
{
    const Subject *subject = &count->subject;
    document_add(document, BLOCK_PARAGRAPH, "%s against %s with %s%s%s, in instructions%s%s",
                 count->candidate->name, count->baseline->name, labels_text(subject->labels),
                 *subject->node ? ", counted on " : "", subject->node,
                 is_per_transaction(count) ? " a transaction" : "",
                 moves->len ? ":" : ": no function moved.");
    if (moves->len == 0)
        return;
    Table *table = keyed_table(WORDS("function", "its own instructions", "of the whole"));
    ARRAY_FOREACH(const CountMove, move, moves) {
        if (move_index == most)
            break;
        table_add_text(table, move->function);
        table_add_printf(table, "%.0f -> %.0f", move->before, move->after);
        double share = 100 * (move->after - move->before) / count->baseline->median;
        table_add_printf(table, "%s%%", number_signed(share, 2).text);
    }
    for (guint column = 1; column < table->columns->len; column++)
        g_array_index(table->columns, Column, column).aligns_right = TRUE;
    document_add_table(document, table);
}

void counts_add_functions(Document *document, const Study *study, guint most)
{
    g_autoptr(GPtrArray) counts = counts_of(study);
    ARRAY_FOREACH(const Comparison, count, counts) {
        g_autoptr(GPtrArray) moves = count_moves_of(count);
        if (moves)
            add_moves(document, count, moves, most);
    }
}

void counts_add_section(Document *document, const Study *study)
{
    g_autoptr(GPtrArray) counts = counts_of(study);
    add_side_by_side(document, study, counts);
    guint changed = 0;
    gboolean has_loads = FALSE;
    ARRAY_FOREACH(const Comparison, count, counts) {
        has_loads |= is_per_transaction(count);
        if (!verdict_is_change(count->verdict) || changed++ >= MAIL_COUNTS)
            continue;
        g_autoptr(GPtrArray) moves = count_moves_of(count);
        if (moves)
            add_moves(document, count, moves, MAIL_FUNCTIONS);
    }
    if (counts->len)
        document_add(document, BLOCK_PARAGRAPH,
                     "The counts are from further runs under %s, whose times are not used.%s%s",
                     instrument_title(study->counter),
                     has_loads ? " Those of pgbench are for one transaction." : "",
                     changed > MAIL_COUNTS ? " \"pgverdict profile\" has more functions." : "");
}
