/* The cases, counts and figures that one highlight states, against its rows. */
#include "audit/own/highlight.h"

#include "base/percent.h"
#include "base/text.h"
#include "model/counts.h"

#include <string.h>

/* A claim that does not hold is reported only if its rows are certain, and else left unchecked. */
static void judge(const Highlight *highlight, Stretch place, gboolean holds, const char *kind,
                  const char *truth)
{
    const OwnMail *mail = highlight->mail;
    if (stretch_is_empty(place))
        return;
    if (holds || highlight->is_sure)
        own_check(mail, place, holds, kind, "This has \"%s\", but the table has %s.",
                  stretch_text(place), truth);
    else
        ledger_reopen(mail->auditor->ledger, place);
}

static guint count_cases(const GPtrArray *rows)
{
    g_autoptr(GHashTable) cases = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const VerdictRow, row, rows)
        g_hash_table_add(cases, (gpointer)row->topic.labels);
    return g_hash_table_size(cases);
}

static gboolean rows_have_word(const GPtrArray *rows, const char *word)
{
    ARRAY_FOREACH(const VerdictRow, row, rows) {
        g_autofree char *names = g_strjoin(" ", row->candidate, row->topic.node, row->topic.machine,
                                           labels_text(row->topic.labels), NULL);
        g_auto(GStrv) words = g_strsplit_set(names, " ,=;", -1);
        if (g_strv_contains((const char *const *)words, word) ||
            labels_get(row->topic.labels, text_intern("%ss", word)))
            return TRUE;
    }
    return FALSE;
}

static void check_count(const Highlight *highlight, Stretch place, guint count)
{
    double stated = text_equal(stretch_text(place), "both") ? 2 : printed_read(place).value;
    judge(highlight, place, stated == count, "wrong-count", text_intern("%u", count));
}

/* "with 1 and 8 clients, on node1" or "in 3 of 5 cases" must be true of ROWS. */
static void check_where(const Highlight *highlight, Stretch where, const GPtrArray *rows)
{
    g_autoptr(GMatchInfo) count = stretch_match(
        where,
        " in (?:all )?(?<some>\\d+|both)(?: of (?<all>\\d+))? (?:cases|(?<each>comparisons))");
    if (count) {
        gboolean by_case = stretch_is_empty(stretch_group(count, "each"));
        check_count(highlight, stretch_group(count, "some"),
                    by_case ? count_cases(rows) : rows->len);
        check_count(highlight, stretch_group(count, "all"),
                    by_case ? count_cases(highlight->topic) : highlight->topic->len);
        where.start = stretch_group(count, "").end;
    }
    for (GMatchInfo *next; (next = stretch_match(where, "[\\s,;=]*(?<word>[^\\s,;=]+)"));) {
        g_autoptr(GMatchInfo) match = next;
        Stretch place = stretch_group(match, "word");
        const char *word = stretch_text(place);
        where.start = place.end;
        if (text_find_word(word, WORDS("with", "for", "and", "on", "of", "all", "both", "nodes",
                                       "machine")) >= 0)
            continue;
        if (rows_have_word(rows, word) || rows_have_word(highlight->topic, word))
            judge(highlight, place, rows_have_word(rows, word), "wrong-verdict",
                  "this result for another case");
        else
            ledger_reopen(highlight->mail->auditor->ledger, place);
    }
}

/* Where cases are listed, and not counted, the list has them all. */
static void check_none_omitted(const Highlight *highlight, Stretch where)
{
    const char *text = stretch_text(where);
    const Labels *common = ((const VerdictRow *)highlight->topic->pdata[0])->topic.labels;
    ARRAY_FOREACH(const VerdictRow, row, highlight->topic)
        common = labels_common(common, row->topic.labels);
    g_autofree char *words = g_strdelimit(g_strconcat(text, " ", NULL), ",=;", ' ');
    /* A long label is cut short. */
    ARRAY_FOREACH(const VerdictRow, row,
                  text_after(text, "with ") && !strstr(text, "..") ? highlight->rows : NULL)
        LABELS_FOREACH(label, labels_except(row->topic.labels, common))
            if (!strpbrk(label.value, ",=;") && !strstr(label.value, "..#") &&
                !strstr(words, text_intern(" %s ", label.value))) {
                judge(highlight, where, FALSE, "wrong-verdict",
                      text_intern("this result for %s=%s too", label.key, label.value));
                return;
            }
}

/* The row with the largest change, or for a SIGN of -1 the smallest, and any that tie with it. */
static GPtrArray *extremes(const GPtrArray *rows, int sign)
{
    GPtrArray *found = g_ptr_array_new();
    double most = -INFINITY;
    ARRAY_FOREACH(const VerdictRow, row, rows)
        most = fmax(most, sign * percent_distance(row->change.value));
    ARRAY_FOREACH(VerdictRow, row, rows)
        if (!(sign * percent_distance(row->change.value) < most))
            g_ptr_array_add(found, row);
    return found;
}

static void check_figure(const Highlight *highlight, Printed stated, Printed shown)
{
    if (isnan(stated.value))
        ledger_reopen(highlight->mail->auditor->ledger, stated.place);
    else
        judge(highlight, stated.place, printed_agree(stated, shown), "wrong-percent",
              stretch_text(shown.place));
}

static void check_medians(const Highlight *highlight, const char *before, const char *after,
                          const VerdictRow *row)
{
    const Printed shown[] = {row->before, row->after};
    for (int i = 0; i < 2; i++)
        check_figure(highlight, printed_read(highlight_part(highlight, i ? after : before)),
                     (Printed){shown[i].place, shown[i].value * row->topic.scale,
                               shown[i].slack * row->topic.scale});
}

static void check_changes(const Highlight *highlight)
{
    Printed low = ((const VerdictRow *)highlight->rows->pdata[0])->change, high = low;
    ARRAY_FOREACH(const VerdictRow, row, highlight->rows) {
        low = row->change.value < low.value || isnan(low.value) ? row->change : low;
        high = row->change.value > high.value || isnan(high.value) ? row->change : high;
    }
    check_figure(highlight, printed_read(highlight_part(highlight, "low")), low);
    check_figure(
        highlight,
        printed_read(highlight_part(highlight, highlight_has(highlight, "high") ? "high" : "low")),
        high);
    judge(highlight, highlight_part(highlight, "same"), !(low.value < 0 || high.value > 0),
          "wrong-percent", "a change");
}

static void check_sizes(Highlight highlight)
{
    Criteria criteria = highlight.mail->criteria;
    Printed margin = printed_read(highlight_part(&highlight, "margin")), open = {0};
    /* Counts of instructions have a narrower margin. */
    const VerdictRow *first = highlight.rows->pdata[0];
    if (text_equal(first->topic.metric, COUNT_METRIC) && margin.value == COUNT_MARGIN)
        criteria.margin = fmin(criteria.margin, COUNT_MARGIN);
    if (!isnan(margin.value))
        own_check(highlight.mail, margin.place, margin.value == criteria.margin, "wrong-percent",
                  "The method has a margin of %.10g%%, where this has %s.", criteria.margin,
                  stretch_text(margin.place));
    guint small = 0;
    ARRAY_FOREACH(const VerdictRow, row, highlight.rows) {
        small += row->low.value < criteria.margin && row->high.value > -criteria.margin;
        if (row->better != BETTER_LOWER && -row->low.value > fabs(open.value))
            open = row->low;
        if (row->better != BETTER_HIGHER && row->high.value > fabs(open.value))
            open = row->high;
    }
    g_autoptr(GPtrArray) least = extremes(highlight.rows, -1), most = extremes(highlight.rows, 1);
    const VerdictRow *smallest = least->pdata[0], *largest = most->pdata[0];
    Stretch from = highlight_part(&highlight, "least"), to = highlight_part(&highlight, "most");
    gboolean is_fall = highlight_says_down(&highlight);
    if (!highlight_has(&highlight, "up_to"))
        check_figure(&highlight, printed_read_size(stretch_is_empty(from) ? to : from, is_fall),
                     smallest->change);
    check_figure(&highlight, printed_read_size(to, is_fall), largest->change);
    check_figure(&highlight, printed_read(highlight_part(&highlight, "peak")), largest->change);
    check_changes(&highlight);
    check_medians(&highlight, "before", "after", largest);
    Highlight of_peak = highlight;
    of_peak.is_sure &= most->len == 1;
    check_medians(&of_peak, "peak_before", "peak_after", largest);
    check_where(&highlight, highlight_part(&highlight, "peak_where"), most);
    check_count(&highlight, highlight_part(&highlight, "small"), small);
    Verdict way = verdict_on_change(&(Metric){.better = largest->better}, largest->change.value);
    const char *extreme = way == VERDICT_REGRESSION ? "worst" : "best";
    extreme = way == VERDICT_CHANGED ? "largest" : extreme;
    judge(&highlight, highlight_part(&highlight, "extreme"),
          text_equal(stretch_text(highlight_part(&highlight, "extreme")), extreme),
          "wrong-direction", verdict_name(way));
    /* Trimming can hide a larger loss than the interval shows, but no smaller one. */
    highlight.is_sure &= printed_read(highlight_part(&highlight, "open")).value < fabs(open.value);
    open.value = fabs(open.value);
    check_figure(&highlight, printed_read(highlight_part(&highlight, "open")), open);
}

void highlight_check(const Highlight *highlight)
{
    const OwnMail *mail = highlight->mail;
    Stretch whole = highlight_part(highlight, "");
    if (highlight->rows->len == 0) {
        gboolean is_turned = FALSE;
        ARRAY_FOREACH(const VerdictRow, row, highlight->topic)
            is_turned |= (highlight->verdicts & BIT(row->verdict)) != 0;
        if (highlight->is_sure && highlight->topic->len)
            own_check(mail, whole, FALSE, is_turned ? "wrong-direction" : "wrong-verdict",
                      is_turned ? "In the table the figure went the other way."
                                : "No row of the table has the verdict that this states.");
        return;
    }
    own_accept(mail, whole);
    ARRAY_FOREACH(VerdictRow, row, highlight->rows)
        row->is_told = TRUE;
    Stretch where = highlight_part(highlight, "where");
    if (stretch_is_empty(where) && !highlight_has(highlight, "many") &&
        highlight->rows->len < highlight->topic->len)
        judge(highlight, whole, FALSE, "wrong-verdict", "other verdicts too");
    check_where(highlight, where, highlight->rows);
    check_none_omitted(highlight, where);
    check_sizes(*highlight);
}
