#include "reports/sections/steps.h"

#include "base/text.h"
#include "reports/document/figures.h"
#include "reports/sections/link_titles.h"

enum { MOST_DIFFERENCES = 10 };

KeyedTable steps_start_table(const History *history, const char *const *titles)
{
    g_autoptr(GPtrArray) identities = g_ptr_array_new();
    ARRAY_FOREACH(const Trend, trend, history->trends)
        g_ptr_array_add(identities, (gpointer)trend->identity);
    return keyed_table_start(identities, titles);
}

const char *steps_commits(const Trend *trend, guint at, guint last)
{
    const char *before = trend_point(trend, at - 1)->variant->commit;
    const char *after = trend_point(trend, last)->variant->commit;
    if (!before || !after || trend_difference(trend, at, last).text)
        return NULL;
    Blame blame;
    if (trend_culprit(trend, at, last, &blame))
        return text_intern("%.11s", blame.bad);
    return before == after ? "the same" : text_intern("%.11s..%.11s", before, after);
}

const char *steps_explain(Difference difference)
{
    return text_intern("The %s changed here, so no commit is to blame: %s",
                       cause_name(difference.cause), difference.text);
}

const char *steps_remark(const Trend *trend, const ChangePoint *step)
{
    if (step->note)
        return text_intern("Accepted: %s", step->note);
    Difference difference = trend_difference(trend, step->at, step->last);
    if (difference.text)
        return text_intern("%s.", steps_explain(difference));
    if (difference.cause == CAUSE_MACHINE)
        return text_intern("The commit is the same on both sides, so this %s is the machine's.",
                           change_is_drift(step) ? "drift" : "step");
    Blame blame;
    if (trend_culprit(trend, step->at, step->last, &blame))
        return text_intern("Bisected to %.11s: %s", blame.bad, blame.subject);
    return NULL;
}

const char *steps_name(const Trend *trend, const ChangePoint *step)
{
    if (step->note)
        return "accepted";
    Cause cause = trend_difference(trend, step->at, step->last).cause;
    return cause == CAUSE_CODE ? verdict_name(step->verdict) : cause_name(cause);
}

Tone steps_tone(const ChangePoint *step)
{
    return step->note ? TONE_PLAIN : display_tone(step->verdict);
}

const char *steps_place(const Trend *trend, const ChangePoint *step)
{
    const char *first = trend_point(trend, step->at)->variant->revision->name;
    if (!change_is_drift(step))
        return first;
    return text_intern("drift: %s to %s", first,
                       trend_point(trend, step->last)->variant->revision->name);
}

void steps_add_table(Document *document, const History *history)
{
    const char *interval = display_interval_title(history->options.criteria);
    KeyedTable keyed = steps_start_table(
        history, WORDS(TITLE_FROM_REVISION, TITLE_COMMITS, "change", interval, "verdict"));
    Table *table = keyed.table;
    gboolean has_drift = FALSE;
    ARRAY_FOREACH(const Trend, trend, history->trends)
        for (guint i = trend_first_shown_step(trend); i < trend->steps->len; i++) {
            const ChangePoint *step = trend_step(trend, i);
            has_drift |= change_is_drift(step);
            keyed_table_add_labels(keyed.table, keyed.keys, trend->identity);
            table_add_text(table, steps_place(trend, step));
            table_add_text(table, steps_commits(trend, step->at, step->last));
            table_add_cell(table, display_change_in(trend->subject.metric, step->size.change).text,
                           CELL_NUMBER);
            table_add_cell(
                table, display_interval_in(trend->subject.metric, step->size.low, step->size.high),
                CELL_NUMBER);
            keyed_table_add_noted(&keyed, steps_name(trend, step), steps_tone(step),
                                  steps_remark(trend, step));
        }
    if (table_row_count(table))
        document_add(document, BLOCK_PARAGRAPH, "%s",
                     has_drift ? "Steps, and drifts with their totals:" : "Steps:");
    else
        document_add(document, BLOCK_PARAGRAPH,
                     "No step is in view. A small one needs several points on either side.");
    keyed_table_finish(&keyed, document);
}

void steps_add_differences(Document *document, const History *history)
{
    g_autoptr(GHashTable) texts_of = array_groups_new();
    ARRAY_FOREACH(const Trend, trend, history->trends)
        for (guint i = trend->first_shown; i < trend->points->len; i++) {
            const TrendPoint *point = trend_point(trend, i);
            if (point->difference.text)
                array_add_once(array_under(texts_of, point->variant->revision),
                               point->difference.text);
        }
    guint left = g_hash_table_size(texts_of);
    if (left > MOST_DIFFERENCES)
        document_add(document, BLOCK_PARAGRAPH,
                     "More than the code changed at %u revisions. The last of them:", left);
    else if (left)
        document_add(document, BLOCK_PARAGRAPH, "More than the code changed:");
    ARRAY_FOREACH(const Revision, revision, history->revisions) {
        const GPtrArray *texts = g_hash_table_lookup(texts_of, revision);
        if (!texts || left-- > MOST_DIFFERENCES)
            continue;
        g_autofree char *list = text_list(texts, "and", 2);
        document_add(document, BLOCK_BULLET, "In %s, %s.", revision->name, list);
    }
}
