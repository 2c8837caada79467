/* The tables of runs and of verdicts in our own mails. */
#include "audit/own/own.h"

#include "base/number.h"
#include "base/quantity.h"
#include "base/text.h"
#include "stats/sample.h"

#include <math.h>
#include <string.h>

#define CAPTION                                                                                    \
    "(?:The (?:worst|best) \\d+ of \\d+ in )?(?<metric>.+?)(?: on (?<node>\\S+?))?"                \
    "(?:, machine (?<machine>\\S+?))?(?: with (?<labels>.+?))?(?:, in (?<unit>\\S+?))?"            \
    "(?:, (?:median of (?<runs>\\d+) runs|(?<one>one) run a side|medians) "                        \
    "\\((?<better>higher|lower|neither way) is better\\))?:$"

static Topic read_topic(const OwnMail *mail, int test, const GMatchInfo *caption)
{
    const char *unit = stretch_text(stretch_group(caption, "unit"));
    Topic topic = {.test = test,
                   .caption = stretch_group(caption, ""),
                   .metric = stretch_text(stretch_group(caption, "metric")),
                   .node = stretch_text(stretch_group(caption, "node")),
                   .machine = stretch_text(stretch_group(caption, "machine")),
                   .unit = unit,
                   .scale = quantity_time_unit(unit) > 0 ? quantity_time_unit(unit) : 1};
    g_autoptr(GPtrArray) pairs = text_split(stretch_text(stretch_group(caption, "labels")), ", ");
    ARRAY_FOREACH(const char, pair, pairs)
        topic.labels = labels_with(topic.labels, text_intern_span(pair, strcspn(pair, "=")),
                                   text_after_first(pair, "="));
    /*
     * These parts of a caption only match tables with each other, and claim nothing that needs a
     * check.
     */
    for (const char *const *name = WORDS("metric", "node", "machine", "labels"); *name; name++)
        ledger_settle(mail->auditor->ledger, stretch_group(caption, *name));
    return topic;
}

/* TOPIC with the labels in the first COUNT cells of ROW. */
static Topic with_keys(const OwnMail *mail, Topic topic, const MailBlock *table, guint row,
                       int count)
{
    for (int column = 0; column < count; column++) {
        const char *key = stretch_text(blocks_cell(table, 0, column)),
                   *value = stretch_text(blocks_cell(table, row, column));
        if (*value && !text_equal(key, "#"))
            topic.labels = labels_with(topic.labels, key, value);
        ledger_settle(mail->auditor->ledger, blocks_cell(table, row, column));
    }
    return topic;
}

/* A table of runs names the node in its caption, or else after each side. */
static gpointer key_of(Topic topic, const char *side)
{
    return (gpointer)text_intern("%d\n%s\n%s\n%s\n%s%s%s", topic.test, topic.metric, topic.machine,
                                 labels_text(topic.labels), side, *topic.node ? " " : "",
                                 topic.node);
}

static void check_change(const OwnMail *mail, Printed change, Printed before, Printed after)
{
    if (isnan(change.value) || !(before.value > before.slack && after.value >= 0))
        return;
    double least = 100 * ((after.value - after.slack) / (before.value + before.slack) - 1),
           most = 100 * ((after.value + after.slack) / (before.value - before.slack) - 1),
           actual = 100 * (after.value / before.value - 1);
    own_check(mail, change.place,
              change.value >= least - change.slack && change.value <= most + change.slack,
              change.value * actual < 0 ? "wrong-direction" : "wrong-percent",
              "The change from %.10g to %.10g comes to %s%%, where this has %s.", before.value,
              after.value, number_signed(actual, 1).text, stretch_text(change.place));
}

static void check_median(const OwnMail *mail, Printed stated, double scale, const SideRuns *side)
{
    double slack = stated.slack * scale;
    slack = side->count % 2 && slack == side->slack ? slack : slack + side->slack;
    if (!isnan(stated.value))
        own_check(mail, stated.place, fabs(stated.value * scale - side->median) <= slack,
                  "wrong-median", "The median of these runs comes to %.10g, where this has %s.",
                  side->median / scale, stretch_text(stated.place));
}

/* CELLS are the title of each run and its value, and then likewise the median and the change. */
static void add_side(OwnMail *mail, Topic topic, const char *name, const GArray *cells,
                     const SideRuns **baseline)
{
    guint most = cells->len / 2 - 2;
    g_autofree double *values = g_new(double, most + 1);
    g_autofree SideRuns *side = g_malloc0(sizeof *side + most * sizeof *side->runs);
    for (guint i = 0; i < most; i++) {
        Stretch title = g_array_index(cells, Stretch, 2 * i);
        Printed run = printed_read(g_array_index(cells, Stretch, 2 * i + 1));
        if (isnan(run.value))
            continue;
        side->runs[side->count].number = (int)i + 1;
        side->runs[side->count].value = values[side->count] = run.value * topic.scale;
        side->slack = fmax(side->slack, run.slack * topic.scale);
        side->count++;
        ledger_settle(mail->auditor->ledger, title);
        ledger_settle(mail->auditor->ledger, run.place);
    }
    if (side->count == 0 || g_hash_table_contains(mail->runs, key_of(topic, name)))
        return;
    side->caption = topic.caption;
    side->median = sample_median_unsorted(values, side->count);
    side->stated = printed_read(g_array_index(cells, Stretch, cells->len - 3));
    check_median(mail, side->stated, topic.scale, side);
    Stretch change = g_array_index(cells, Stretch, cells->len - 1);
    if (stretch_is_empty(change))
        *baseline = side;
    else if ((side->baseline = *baseline))
        check_change(mail, printed_read(change), side->baseline->stated, side->stated);
    g_hash_table_insert(mail->runs, key_of(topic, name), g_steal_pointer(&side));
}

void own_check_runs(OwnMail *mail, int test, Stretch caption, const MailBlock *table)
{
    g_autoptr(GMatchInfo) match = stretch_match(caption, CAPTION);
    int variant = blocks_find_column(table, "variant");
    guint rows = blocks_row_count(table), columns = table->columns->len;
    gboolean goes_down = blocks_find_column(table, "run") == 0 && rows > 3;
    if (!match || !(goes_down || (variant >= 0 && columns > (guint)variant + 3)))
        return;
    mail->auditor->audit->tables++;
    Topic topic = read_topic(mail, test, match);
    const SideRuns *baseline = NULL;
    for (guint side = 1; side < (goes_down ? columns : rows); side++) {
        g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(Stretch));
        for (guint i = goes_down ? 1 : variant + 1; i < (goes_down ? rows : columns); i++) {
            Stretch pair[] = {goes_down ? blocks_cell(table, i, 0) : blocks_cell(table, 0, i),
                              goes_down ? blocks_cell(table, i, side)
                                        : blocks_cell(table, side, i)};
            g_array_append_vals(cells, pair, 2);
        }
        Stretch name = goes_down ? blocks_cell(table, 0, side) : blocks_cell(table, side, variant);
        ledger_settle(mail->auditor->ledger, name);
        add_side(mail, goes_down ? topic : with_keys(mail, topic, table, side, variant),
                 stretch_text(name), cells, &baseline);
    }
}

static void check_against_runs(const OwnMail *mail, VerdictRow *row, Stretch counts)
{
    SideRuns *after = g_hash_table_lookup(mail->runs, key_of(row->topic, row->candidate));
    SideRuns *before = g_hash_table_lookup(mail->runs, key_of(row->topic, row->baseline));
    if (!before || !after || (!row->is_step && after->baseline != before)) {
        /* In a mail that lists no runs, the medians are taken as given. */
        if (g_hash_table_size(mail->runs) == 0) {
            ledger_settle(mail->auditor->ledger, row->before.place);
            ledger_settle(mail->auditor->ledger, row->after.place);
        }
        return;
    }
    check_median(mail, row->before, row->topic.scale, before);
    check_median(mail, row->after, row->topic.scale, after);
    const char *count =
        text_intern(before->count == after->count ? "%u" : "%u/%u", before->count, after->count);
    if (!stretch_is_empty(counts))
        own_check(mail, counts, stretch_text(counts) == count, "wrong-count",
                  "The runs of this case come to %s a side, where this has %s.", count,
                  stretch_text(counts));
    row->runs_before = before;
    row->runs_after = after;
    before->has_row = after->has_row = TRUE;
}

/* Whether the interval rules out a loss of more than PERCENT, once that is widened by SLACK. */
static gboolean rules_out(const VerdictRow *row, double percent, double slack)
{
    return (row->better == BETTER_LOWER || row->low.value >= -percent - slack * row->low.slack) &&
           (row->better == BETTER_HIGHER || row->high.value <= percent + slack * row->high.slack);
}

static Verdict verdict_towards(const VerdictRow *row, int sign)
{
    return verdict_on_change(&(Metric){.better = row->better}, sign);
}

Verdict own_plain_verdict(const OwnMail *mail, const VerdictRow *row)
{
    double low = row->low.value, high = row->high.value, margin = mail->criteria.margin;
    if (isnan(low))
        return VERDICT_TOO_FEW_RUNS;
    if (low * high > 0 && (low < -margin || high > margin))
        return verdict_towards(row, low > 0 ? 1 : -1);
    if (rules_out(row, margin, 0))
        return row->better == BETTER_NEITHER ? VERDICT_UNCHANGED : VERDICT_NO_REGRESSION;
    return VERDICT_INCONCLUSIVE;
}

static gboolean is_possible(const OwnMail *mail, const VerdictRow *row)
{
    Verdict verdict = row->verdict == VERDICT_SUSPECT ? VERDICT_REGRESSION : row->verdict;
    if (verdict == VERDICT_INVALID || verdict == VERDICT_COUNT)
        return verdict == VERDICT_INVALID;
    if (verdict == VERDICT_TOO_FEW_RUNS || isnan(row->low.value))
        return verdict == VERDICT_TOO_FEW_RUNS && isnan(row->low.value);
    if (verdict_is_change(verdict))
        return (row->low.value >= 0 && verdict == verdict_towards(row, 1)) ||
               (row->high.value <= 0 && verdict == verdict_towards(row, -1));
    return verdict == VERDICT_INCONCLUSIVE ||
           ((verdict == VERDICT_UNCHANGED) == (row->better == BETTER_NEITHER) &&
            rules_out(row, mail->criteria.margin, 1));
}

static void read_verdict(const OwnMail *mail, VerdictRow *row, Stretch interval, Stretch cell)
{
    row->interval = interval;
    printed_read_interval(interval, &row->low, &row->high);
    g_autoptr(GMatchInfo) match = stretch_match(cell, "(?<word>.*?)(?<notes> \\([\\d,+]+\\))?$");
    row->verdict_place = stretch_group(match, "word");
    row->has_notes = !stretch_is_empty(stretch_group(match, "notes"));
    ledger_settle(mail->auditor->ledger, stretch_group(match, "notes"));
    while (row->verdict < VERDICT_COUNT &&
           !text_equal(verdict_name(row->verdict), stretch_text(row->verdict_place)))
        row->verdict++;
    gboolean is_in_percent = stretch_is_empty(interval) || !isnan(row->low.value + row->high.value);
    if (is_in_percent && row->before.value != 0 && !is_possible(mail, row))
        own_check(mail, row->verdict_place, FALSE, "wrong-verdict",
                  "The verdict here is \"%s\", but %s gives \"%s\".",
                  stretch_text(row->verdict_place),
                  !isnan(row->low.value) ? text_intern("the interval %s", stretch_text(interval))
                                         : "a row without an interval",
                  verdict_name(own_plain_verdict(mail, row)));
}

static void take_as_single_runs(VerdictRow *row)
{
    row->verdict = VERDICT_TOO_FEW_RUNS;
    row->verdict_place = (Stretch){row->change.place.end, row->change.place.end};
    row->low = row->high = printed_read((Stretch){0});
}

/* Whether the row's change may be its interval's estimate, which the medians cannot confirm. */
static gboolean is_estimate(const OwnMail *mail, const VerdictRow *row)
{
    return mail->has_estimates && row->has_notes &&
           row->change.value + row->change.slack >= row->low.value - row->low.slack &&
           row->change.value - row->change.slack <= row->high.value + row->high.slack;
}

/*
 * Accepts "higher is better" or its opposite if it is the metric's usual direction, or if a verdict
 * on a change shows that the user reversed it.
 */
static void settle_direction(const OwnMail *mail, const VerdictRow *row, Stretch words)
{
    gboolean has_own_unit = strchr(stretch_text(row->before.place), ' ') != NULL;
    Better usual =
        metric_from_user(row->topic.metric, has_own_unit ? "ms" : row->topic.unit, &(double){0})
            .better;
    if (usual == row->better || (verdict_is_change(row->verdict) && is_possible(mail, row)))
        ledger_settle(mail->auditor->ledger, words);
}

void own_check_verdicts(OwnMail *mail, int test, Stretch caption, const MailBlock *table)
{
    g_autoptr(GMatchInfo) match = stretch_match(caption, CAPTION);
    int change = blocks_find_column(table, "change"),
        verdict = blocks_find_column(table, "verdict");
    Stretch direction = match ? stretch_group(match, "better") : (Stretch){0};
    if (stretch_is_empty(direction) || change < 2 ||
        (verdict < change && stretch_is_empty(stretch_group(match, "one"))))
        return;
    mail->auditor->audit->tables++;
    gboolean has_counts = change > 2 && blocks_find_column(table, "runs") == change - 3,
             has_interval = verdict == change + 2;
    int keys = change - 2 - has_counts;
    gboolean has_variants = keys > 0 && MAX(blocks_find_column(table, "median"),
                                            blocks_find_column(table, "result")) == change - 1;
    Stretch title = blocks_cell(table, 0, change + has_interval);
    if (has_interval)
        own_check(mail, title,
                  fabs(g_ascii_strtod(title.start, NULL) - mail->criteria.confidence) < 0.01,
                  "wrong-percent", "The method has a confidence of %.10g%%, where this has %s.",
                  mail->criteria.confidence, stretch_text(title));
    ledger_settle(mail->auditor->ledger,
                  (Stretch){blocks_cell(table, 0, 0).start, blocks_cell(table, 0, change - 1).end});
    Topic topic = read_topic(mail, test, match);
    Better better = *direction.start == 'h' ? BETTER_HIGHER : BETTER_NEITHER;
    for (guint r = 1; r < blocks_row_count(table); r++) {
        VerdictRow *row = g_new(VerdictRow, 1);
        Stretch candidate =
            has_variants ? blocks_cell(table, r, keys - 1) : blocks_cell(table, 0, change - 1);
        *row = (VerdictRow){.topic = with_keys(mail, topic, table, r, keys - has_variants),
                            .baseline = stretch_text(blocks_cell(table, 0, change - 2)),
                            .candidate = stretch_text(candidate),
                            .better = *direction.start == 'l' ? BETTER_LOWER : better,
                            .before = printed_read(blocks_cell(table, r, change - 2)),
                            .after = printed_read(blocks_cell(table, r, change - 1)),
                            .change = printed_read(blocks_cell(table, r, change)),
                            .is_step = mail->is_in_step};
        g_ptr_array_add(mail->rows, row);
        ledger_settle(mail->auditor->ledger, candidate);
        if (verdict > change)
            read_verdict(mail, row, has_interval ? blocks_cell(table, r, change + 1) : (Stretch){0},
                         blocks_cell(table, r, verdict));
        else
            take_as_single_runs(row);
        if (!is_estimate(mail, row))
            check_change(mail, row->change, row->before, row->after);
        check_against_runs(mail, row,
                           has_counts ? blocks_cell(table, r, keys) : stretch_group(match, "runs"));
        settle_direction(mail, row, (Stretch){direction.start, caption.end});
    }
}

static void check_mean(const OwnMail *mail, Printed stated, const char *candidate, guint first)
{
    double sum = 0, blur = 0, count = 0;
    for (guint i = first; i < mail->rows->len; i++) {
        const VerdictRow *row = mail->rows->pdata[i];
        if (row->verdict == VERDICT_INVALID || (*candidate && candidate != row->candidate))
            continue;
        sum += log1p(row->change.value / 100);
        blur += row->change.slack / (100 + row->change.value);
        count++;
    }
    double mean = 100 * expm1(sum / count);
    if (isfinite(mean) && !isnan(stated.value))
        own_check(mail, stated.place,
                  fabs(mean - stated.value) <= stated.slack + (100 + mean) * blur / count,
                  "wrong-percent", "The geometric mean comes to %s%%, where this has %s.",
                  number_signed(mean, 1).text, stretch_text(stated.place));
}

void own_check_note(const OwnMail *mail, Stretch note, guint first)
{
    g_autoptr(GMatchInfo) opening =
        stretch_match(note, "(?:- )?Geometric mean of the changes:.*?\\.(?!\\S)");
    note = opening ? stretch_group(opening, "") : note;
    while (opening && !mail->is_partial && !mail->has_estimates) {
        g_autoptr(GMatchInfo) match = stretch_match(
            note, ".*? (?<mean>[-+]?[\\d.]+(?:%|x \\w+))(?: for (?<side>\\S+?)[,.]?(?!\\S))?");
        if (!match)
            return;
        check_mean(mail, printed_read(stretch_group(match, "mean")),
                   stretch_text(stretch_group(match, "side")), first);
        note.start = stretch_group(match, "").end;
    }
}
