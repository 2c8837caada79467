/* The sentences of reports/sections/sentences.c, against the rows that they are about. */
#include "audit/own/own.h"

#include "base/number.h"
#include "base/text.h"
#include "model/counts.h"

#include <math.h>
#include <string.h>

/* It stands for those names in the mail's tables that have spaces. */
#define NAMES "(?#names)"
#define NAME(group) "\"?(?<" group ">" NAMES "the baseline|[^\\s\"]+?)\"?"
#define SIDE(group) "(?:[Tt]he (?=\"))?" NAME(group) "(?: build)?"
#define SUBJECT                                                                                    \
    "(?:(?<many>All|Some) variants|" SIDE("candidate") "(?: and " SIDE("second") ")?)(?<may> "     \
                                                                                 "may)?"
#define BASELINE NAME("baseline")
#define METRIC "(?<metric>" NAMES "\\S+?(?: \\S+?){0,3}?)"
#define WHERE "(?<where>,? (?:with|in|on) .{1,400}?)?"
#define SIZE(group) "(?<" group ">[\\d.]+[%x]?)"
#define SIZES "(?:(?:" SIZE("least") " to |(?<up_to>up to ))?" SIZE("most") "(?: times)? )?"
#define CHANGE(group) "(?<" group ">[-+][\\d.]+%|[\\d.]+x \\w+)"
#define CHANGES CHANGE("low") "(?: to " CHANGE("high") ")?"
#define FIGURES(before, after) "(?: \\(from (?<" before ">[^()]+?) to (?<" after ">[^()]+)\\))?"
#define STOP "\\.(?!\\S)"
#define DOUBT                                                                                      \
    "(?<doubt>, but (?:among this many comparisons that could be chance|these runs "               \
    "cannot tell|the (?:runs vary too much|timer is too coarse) to tell))?"
#define OPEN_LOSS                                                                                  \
    "(?:: a (?:loss|change) of up to " SIZE("open") " is not ruled out" STOP "|[.:](?!\\S))"
#define EXTREME                                                                                    \
    "(?: The (?<extreme>worst|largest|best) is " CHANGE("peak")                                    \
        FIGURES("peak_before", "peak_after") ",(?<peak_where>.*?)" STOP ")?"
#define SMALL                                                                                      \
    "(?: (?:The loss|One of these losses|(?<small>\\d+) of these losses) may be smaller than "     \
    "the " SIZE("margin") " margin" STOP ")?"
#define ENDING WHERE FIGURES("before", "after") DOUBT OPEN_LOSS EXTREME SMALL
#define CLEARED WHERE "(?: \\(" CHANGES "\\))?"

enum { MOST_NAMES = 30, LONGEST_NAME = 80 };

#define BIT(verdict) (1U << (verdict))
#define OPEN_VERDICTS (BIT(VERDICT_SUSPECT) | BIT(VERDICT_INCONCLUSIVE))

typedef struct {
    const char *pattern;
    guint verdicts; /* 0 where the ending tells */
} Sentence;

static const Sentence sentences[] = {
    {"The comparison of " METRIC WHERE " is invalid[.:]", BIT(VERDICT_INVALID)},
    {SUBJECT " (?:has|have) (?<same>the same) " METRIC " as " BASELINE ENDING},
    {SUBJECT " (?:has|have|executes?) " SIZES
             "(?<direction>higher|lower|longer|shorter|more|fewer) " METRIC
             " than " BASELINE ENDING},
    {SUBJECT " (?:is|are|be) " SIZES "(?<direction>faster|slower) than " BASELINE
             "(?: in (?!all |both |\\d+ of )" METRIC ")?" ENDING},
    {SUBJECT " differs? from " BASELINE " in " METRIC "(?: by " CHANGES ")?" ENDING},
    {SUBJECT " shows? no regression in " METRIC CLEARED
             ": a loss of more than " SIZE("margin") " is ruled out" STOP,
     BIT(VERDICT_NO_REGRESSION)},
    {SUBJECT " adds? no " METRIC CLEARED ", to within " SIZE("margin") STOP,
     BIT(VERDICT_NO_REGRESSION)},
    {SUBJECT " leaves? " METRIC " unchanged" CLEARED "(?:, to within " SIZE("margin") ")?" STOP,
     BIT(VERDICT_UNCHANGED)},
};

typedef struct {
    const OwnMail *mail;
    GMatchInfo *match;
    guint verdicts;
    GPtrArray *topic, *rows; /* those of its metric and sides, and those that it speaks of */
    gboolean is_sure;        /* the tables show all the rows that it speaks of, and no others */
} Highlight;

static void highlight_free(gpointer data)
{
    Highlight *highlight = data;
    g_match_info_unref(highlight->match);
    g_ptr_array_unref(highlight->topic);
    g_ptr_array_unref(highlight->rows);
    g_free(highlight);
}

static Stretch part(const Highlight *highlight, const char *name)
{
    return stretch_group(highlight->match, name);
}

static gboolean has_part(const Highlight *highlight, const char *name)
{
    return !stretch_is_empty(part(highlight, name));
}

/* A statement that fails is left unchecked, unless the rows are sure to be those that it means. */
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

static gboolean went_up(const VerdictRow *row)
{
    return fabs(row->change.value) > 0 ? row->change.value > 0
                                       : row->after.value > row->before.value;
}

static gboolean says_down(const Highlight *highlight)
{
    return text_find_word(stretch_text(part(highlight, "direction")),
                          WORDS("lower", "shorter", "faster", "fewer")) >= 0;
}

static double size_of(double percent)
{
    return percent > -100 ? fabs(log1p(percent / 100)) : isnan(percent) ? 0 : G_MAXDOUBLE;
}

static gboolean is_on_topic(const Highlight *highlight, const VerdictRow *row)
{
    const char *baseline = stretch_text(part(highlight, "baseline")),
               *candidate = stretch_text(part(highlight, "candidate")),
               *metric = stretch_text(part(highlight, "metric"));
    gboolean is_any_baseline = !*baseline || text_equal(baseline, "the baseline");
    return text_equal(row->topic.metric, *metric ? metric : "time") &&
           (is_any_baseline ? !row->is_step : row->baseline == baseline) &&
           (!*candidate || row->candidate == candidate ||
            row->candidate == stretch_text(part(highlight, "second")));
}

/* Single runs have a sentence for changes within the margin, beyond it, and by a factor. */
static int story_of(const OwnMail *mail, const VerdictRow *row)
{
    if (row->verdict != VERDICT_TOO_FEW_RUNS)
        return 0;
    if (strchr(stretch_text(row->change.place), 'x'))
        return 1;
    return fabs(row->change.value) > mail->criteria.margin ? 2 : 3;
}

/* Of rows that several sentences of one form share, keeps those whose largest is as stated. */
static void keep_one_story(Highlight *highlight)
{
    double stated = printed_read_size(part(highlight, "most"), says_down(highlight)).value,
           nearest = INFINITY;
    int story = -1;
    if (!has_part(highlight, "direction"))
        stated = 0;
    ARRAY_FOREACH(const VerdictRow, row, highlight->rows) {
        double distance = fabs(size_of(row->change.value) - size_of(stated));
        if (story < 0 || distance < nearest)
            story = story_of(highlight->mail, row);
        nearest = fmin(nearest, distance);
    }
    for (guint i = highlight->rows->len; i-- > 0;)
        if (story_of(highlight->mail, highlight->rows->pdata[i]) != story)
            g_ptr_array_remove_index(highlight->rows, i);
}

static void find_rows(Highlight *highlight, int test)
{
    const OwnMail *mail = highlight->mail;
    ARRAY_FOREACH(VerdictRow, row, mail->rows) {
        if (row->topic.test != test || !is_on_topic(highlight, row))
            continue;
        g_ptr_array_add(highlight->topic, row);
        /* A change that rounds to nothing may have gone either way. */
        gboolean is_level = row->change.value == 0 && !verdict_is_change(row->verdict);
        if ((highlight->verdicts & BIT(row->verdict)) &&
            (!has_part(highlight, "direction") || is_level || went_up(row) != says_down(highlight)))
            g_ptr_array_add(highlight->rows, row);
        if (row->verdict == VERDICT_TOO_FEW_RUNS)
            highlight->is_sure &= !isnan(row->change.value) &&
                                  fabs(fabs(row->change.value) - mail->criteria.margin) > 0.06;
        if (has_part(highlight, "many"))
            highlight->is_sure &= !text_equal(row->candidate, "control");
    }
    keep_one_story(highlight);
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
        most = fmax(most, sign * size_of(row->change.value));
    ARRAY_FOREACH(VerdictRow, row, rows)
        if (!(sign * size_of(row->change.value) < most))
            g_ptr_array_add(found, row);
    return found;
}

static gboolean agree(Printed a, Printed b)
{
    return fabs(a.value - b.value) <= a.slack + b.slack;
}

static void check_figure(const Highlight *highlight, Printed stated, Printed shown)
{
    if (isnan(stated.value))
        ledger_reopen(highlight->mail->auditor->ledger, stated.place);
    else
        judge(highlight, stated.place, agree(stated, shown), "wrong-percent",
              stretch_text(shown.place));
}

static void check_medians(const Highlight *highlight, const char *before, const char *after,
                          const VerdictRow *row)
{
    const Printed shown[] = {row->before, row->after};
    for (int i = 0; i < 2; i++)
        check_figure(highlight, printed_read(part(highlight, i ? after : before)),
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
    check_figure(highlight, printed_read(part(highlight, "low")), low);
    check_figure(highlight,
                 printed_read(part(highlight, has_part(highlight, "high") ? "high" : "low")), high);
    judge(highlight, part(highlight, "same"), !(low.value < 0 || high.value > 0), "wrong-percent",
          "a change");
}

static void check_sizes(Highlight highlight)
{
    Criteria criteria = highlight.mail->criteria;
    Printed margin = printed_read(part(&highlight, "margin")), open = {0};
    /* Those that --count took have a narrower one. */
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
    Stretch from = part(&highlight, "least"), to = part(&highlight, "most");
    gboolean is_fall = says_down(&highlight);
    if (!has_part(&highlight, "up_to"))
        check_figure(&highlight, printed_read_size(stretch_is_empty(from) ? to : from, is_fall),
                     smallest->change);
    check_figure(&highlight, printed_read_size(to, is_fall), largest->change);
    check_figure(&highlight, printed_read(part(&highlight, "peak")), largest->change);
    check_changes(&highlight);
    check_medians(&highlight, "before", "after", largest);
    Highlight of_peak = highlight;
    of_peak.is_sure &= most->len == 1;
    check_medians(&of_peak, "peak_before", "peak_after", largest);
    check_where(&highlight, part(&highlight, "peak_where"), most);
    check_count(&highlight, part(&highlight, "small"), small);
    Verdict way = verdict_on_change(&(Metric){.better = largest->better}, largest->change.value);
    const char *extreme = way == VERDICT_REGRESSION ? "worst" : "best";
    extreme = way == VERDICT_CHANGED ? "largest" : extreme;
    judge(&highlight, part(&highlight, "extreme"),
          text_equal(stretch_text(part(&highlight, "extreme")), extreme), "wrong-direction",
          verdict_name(way));
    /* Trimming can hide a larger loss than the interval shows, but no smaller one. */
    highlight.is_sure &= printed_read(part(&highlight, "open")).value < fabs(open.value);
    open.value = fabs(open.value);
    check_figure(&highlight, printed_read(part(&highlight, "open")), open);
}

static void check_highlight(const Highlight *highlight)
{
    const OwnMail *mail = highlight->mail;
    Stretch whole = part(highlight, "");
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
    Stretch where = part(highlight, "where");
    if (stretch_is_empty(where) && !has_part(highlight, "many") &&
        highlight->rows->len < highlight->topic->len)
        judge(highlight, whole, FALSE, "wrong-verdict", "other verdicts too");
    check_where(highlight, where, highlight->rows);
    check_none_omitted(highlight, where);
    check_sizes(*highlight);
}

static guint verdicts_of_ending(const Highlight *highlight)
{
    if (!has_part(highlight, "doubt"))
        return BIT(VERDICT_REGRESSION) | BIT(VERDICT_IMPROVEMENT) | BIT(VERDICT_CHANGED) |
               BIT(VERDICT_TOO_FEW_RUNS);
    return BIT(has_part(highlight, "may") ? VERDICT_SUSPECT : VERDICT_INCONCLUSIVE);
}

static int longest_first(gconstpointer a, gconstpointer b)
{
    return (int)strlen(b) - (int)strlen(a);
}

/* What takes the place of NAMES. */
static char *names_as_pattern(const OwnMail *mail)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const VerdictRow, row, mail->rows)
        for (const char *const *name = WORDS(row->baseline, row->candidate, row->topic.metric);
             *name; name++)
            if (strchr(*name, ' ') && strlen(*name) <= LONGEST_NAME && names->len < MOST_NAMES)
                array_add_once(names, *name);
    array_sort(names, longest_first);
    GString *pattern = g_string_new(NULL);
    ARRAY_FOREACH(const char, name, names) {
        g_autofree char *escaped = g_regex_escape_string(name, -1);
        g_string_append_printf(pattern, "%s|", escaped);
    }
    return g_string_free(pattern, FALSE);
}

static Highlight *read_highlight(const OwnMail *mail, Stretch text, int test, const char *names)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sentences) && text.start < text.end; i++) {
        g_autoptr(GString) pattern = g_string_new(sentences[i].pattern);
        g_string_replace(pattern, NAMES, names, 0);
        GMatchInfo *match = stretch_match(text, text_intern_string(pattern->str));
        if (!match)
            continue;
        Highlight *highlight = g_new(Highlight, 1);
        *highlight = (Highlight){.mail = mail,
                                 .match = match,
                                 .topic = g_ptr_array_new(),
                                 .rows = g_ptr_array_new(),
                                 .is_sure = !mail->is_partial};
        highlight->verdicts =
            sentences[i].verdicts ? sentences[i].verdicts : verdicts_of_ending(highlight);
        find_rows(highlight, test);
        return highlight;
    }
    return NULL;
}

/* The sentence on the rows that no other tells of. */
typedef struct {
    GMatchInfo *match;
    int test;
} Rest;

/* Percentages rank by their digits, whatever their sign, and factors rank above them all. */
static double size_as_read(double percent)
{
    double factor = exp(size_of(percent));
    return factor >= 3 ? factor : fabs(percent) / 100;
}

static gboolean rest_is_true(const Rest *rest, const GPtrArray *rows)
{
    guint counts[VERDICT_COUNT + 1] = {0};
    double largest = 0;
    ARRAY_FOREACH(const VerdictRow, row, rows) {
        counts[row->verdict]++;
        largest = fmax(largest, size_as_read(row->change.value));
    }
    g_autoptr(GString) list = g_string_new(NULL);
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (counts[verdict])
            g_string_append_printf(list, "%s%u %s", list->len ? ", " : "", counts[verdict],
                                   verdict == VERDICT_TOO_FEW_RUNS ? "without a verdict"
                                                                   : verdict_name(verdict));
    Stretch size = stretch_group(rest->match, "size");
    gboolean has_size = stretch_is_empty(size);
    /* Rounding may swap a rise and a fall of much the same size. */
    ARRAY_FOREACH(const VerdictRow, row, rows)
        has_size |= size_as_read(row->change.value) > 0.97 * largest - 0.002 &&
                    agree(printed_read_size(size, !went_up(row)), row->change);
    return has_size && text_equal(list->str, stretch_text(stretch_group(rest->match, "list")));
}

static gboolean check_rest(const OwnMail *mail, const Rest *rest, gboolean is_sure)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    ARRAY_FOREACH(VerdictRow, row, mail->rows)
        if (!row->is_told && !row->is_step && row->topic.test == rest->test)
            g_ptr_array_add(rows, row);
    gboolean holds = !mail->is_partial && rest_is_true(rest, rows);
    if (holds || is_sure)
        own_check(mail, stretch_group(rest->match, ""), holds, "wrong-count",
                  "This is not true of the %u rows that no other highlight tells of.", rows->len);
    ARRAY_FOREACH(VerdictRow, row, holds ? rows : NULL)
        row->is_told = TRUE;
    return holds;
}

static gboolean accept_caveat(const OwnMail *mail, Stretch text, int test)
{
    g_autoptr(GMatchInfo) match = stretch_match(
        text, "(?:There is|Some comparisons have) one run a side, which gives no verdict\\.$");
    ARRAY_FOREACH(const VerdictRow, row, match ? mail->rows : NULL)
        if (row->topic.test == test && row->verdict == VERDICT_TOO_FEW_RUNS) {
            own_accept(mail, text);
            return TRUE;
        }
    return FALSE;
}

/*
 * Rows with one verdict for different reasons have a sentence for each reason, and only their
 * footnotes tell them apart. Returns whether all are still sure.
 */
static gboolean doubt_shared_rows(const GPtrArray *highlights)
{
    gboolean are_sure = TRUE;
    ARRAY_FOREACH(Highlight, one, highlights) {
        ARRAY_FOREACH(const Highlight, other, one->rows->len ? highlights : NULL)
            one->is_sure &=
                one == other || !g_ptr_array_find(other->rows, one->rows->pdata[0], NULL);
        ARRAY_FOREACH(const VerdictRow, row, one->verdicts & OPEN_VERDICTS ? one->topic : NULL)
            one->is_sure &= !row->has_notes || !(one->verdicts & BIT(row->verdict));
        are_sure &= one->is_sure;
    }
    return are_sure;
}

gboolean own_check_highlights(const OwnMail *mail, const GPtrArray *blocks)
{
    g_autoptr(GPtrArray) highlights = g_ptr_array_new_with_free_func(highlight_free);
    g_autoptr(GArray) rests = g_array_new(FALSE, FALSE, sizeof(Rest));
    g_autofree char *names = names_as_pattern(mail);
    gboolean knows_all = TRUE;
    int test = 0;
    ARRAY_FOREACH(const MailBlock, block, blocks) {
        g_autoptr(GMatchInfo) opening = stretch_match(block->whole, "Test (?<n>\\d{1,6}),");
        if (opening) {
            test = (int)printed_read(stretch_group(opening, "n")).value;
            ledger_settle(mail->auditor->ledger, stretch_group(opening, ""));
            continue;
        }
        ledger_want_all(mail->auditor->ledger, block->whole);
        Stretch text = block->whole;
        text.start += text_after(text.start, "- ") ? 2 : 0;
        Rest rest = {stretch_match(text, "The rest(?: differ by " SIZE("size") " at most)?: "
                                                                               "(?<list>.+)\\.$"),
                     test};
        if (rest.match)
            g_array_append_val(rests, rest);
        if (rest.match || accept_caveat(mail, text, test))
            continue;
        Highlight *highlight = read_highlight(mail, text, test, names);
        knows_all &= highlight && highlight->topic->len;
        if (highlight)
            g_ptr_array_add(highlights, highlight);
    }
    gboolean are_sure = doubt_shared_rows(highlights) && !mail->is_partial;
    ARRAY_FOREACH(const Highlight, highlight, highlights)
        check_highlight(highlight);
    for (guint i = 0; i < rests->len; i++) {
        const Rest *rest = &g_array_index(rests, Rest, i);
        knows_all &= check_rest(mail, rest, knows_all && are_sure);
        g_match_info_unref(rest->match);
    }
    return knows_all;
}
