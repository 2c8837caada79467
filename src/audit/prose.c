/* What the sentences of a mail claim. */
#include "audit/auditor.h"

#include "analysis/estimate/advice.h"
#include "base/number.h"
#include "base/text.h"
#include "importers/text/captions.h"
#include "importers/text/cells.h"

#include <math.h>
#include <string.h>

#define BASELINE_WORDS                                                                             \
    "\\b(?:(?:pg)?head|master|base(?:line)?|before|unpatched|without (?:the )?patch)\\b"
#define PATCH_WORDS "(?<!un|without |without the )patch|\\bafter\\b|\\bv\\d+\\b"

/* A remark further than this below a table may be about anything. */
enum { REMARK_LINES = 3 };

static const char *group_of(const char *text, const char *pattern, int group)
{
    const GRegex *regex = text_caseless_regex(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *found =
        g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, group) : NULL;
    return text_is_empty(found) ? NULL : text_intern_string(found);
}

static const char *text_at(const Auditor *auditor, int line)
{
    const PageLine *found = page_line(auditor->page, line);
    return found && !found->is_in_table && strlen(found->text) < 1000 ? found->text : "";
}

/* A change that a sentence states: "reduced ~1.5%", "a 6-7% drop". */
typedef struct {
    Written least, most;
    int direction; /* of the figure: 1, -1, or 0 if the words do not settle it */
    gboolean is_rough;
} Remark;

static gboolean read_remark(const Auditor *auditor, const char *text, Better better, Remark *remark)
{
    const char *pattern = "(?<![\\d.,])(?:(\\d[\\d.,]*)%?\\s*(?:-|–|to)\\s*)?(\\d[\\d.,]*)\\s*%";
    const char *least = group_of(text, pattern, 1), *most = group_of(text, pattern, 2);
    if (!most ||
        text_says(text, "%.*[a-z]{3}.*%|\\b(?:no|not|under|less|more|within|up to|at "
                        "most|below|above|over|noise|variation|"
                        "previous|earlier|if|would|expect\\w*|cpu|but)\\b|[<>]") ||
        !auditor_read(auditor, most, &remark->most) ||
        !auditor_read(auditor, least ? least : most, &remark->least))
        return FALSE;
    int good = (better == BETTER_HIGHER) - (better == BETTER_LOWER);
    /* "Performance dropped" means that a time went up. */
    int sense = text_says(text, "performance|speed|throughput") ? good : 1;
    int votes[] = {-sense * text_says(text, "reduc|\\bdrop|decreas|\\blower|\\bfell\\b|declin"),
                   sense * text_says(text, "increas|\\bhigher|\\brose\\b"),
                   -good * text_says(text, "regress|\\bloss|degrad|slower|\\bworse|overhead"),
                   good * text_says(text, "improv|\\bgain|faster|\\bbetter")};
    gboolean up = FALSE, down = FALSE;
    for (size_t i = 0; i < G_N_ELEMENTS(votes); i++) {
        up |= votes[i] > 0;
        down |= votes[i] < 0;
    }
    /* With the baseline as its subject, the sentence means the opposite. */
    remark->direction =
        text_says(text, "^\\W*" BASELINE_WORDS " (?:is|was|has|shows)") ? 0 : up - down;
    remark->is_rough = text_says(text, "~|≈|\\babout\\b|\\baround\\b|approx|roughly|nearly|almost");
    return up || down;
}

static gboolean size_fits(Remark remark, Written before, Written after)
{
    double size = fabs(100 * (after.value / before.value - 1));
    remark.least.step += remark.is_rough ? fmax(0.25 * remark.least.value, 0.5) : 0;
    remark.most.step += remark.is_rough ? fmax(0.25 * remark.most.value, 0.5) : 0;
    return (size >= remark.least.value && size <= remark.most.value) ||
           auditor_size_fits(remark.least, before, after) ||
           auditor_size_fits(remark.most, before, after);
}

/* Reports the remark unless it is true of one of the COUNT pairs of figures. */
static void check_remark(const Auditor *auditor, int line, Remark remark, const Written (*pairs)[2],
                         guint count)
{
    gboolean direction_fits = remark.direction == 0, any_size_fits = FALSE;
    for (guint i = 0; i < count; i++) {
        direction_fits |= remark.direction * (pairs[i][1].value - pairs[i][0].value) >= 0;
        any_size_fits |= size_fits(remark, pairs[i][0], pairs[i][1]);
    }
    auditor->audit->checks++;
    NumberText change = number_signed(100 * (pairs[0][1].value / pairs[0][0].value - 1), 1);
    const char *figures = text_intern("from %.10g to %.10g, which is %s%%", pairs[0][0].value,
                                      pairs[0][1].value, change.text);
    if (!direction_fits)
        auditor_report(
            auditor, line, "wrong-direction", "This reads as a %s, but the figure went %s, %s.",
            remark.direction > 0 ? "rise" : "fall", remark.direction > 0 ? "down" : "up", figures);
    else if (!any_size_fits)
        auditor_report(auditor, line, "wrong-percent",
                       "The percentage here does not match the figures, which go %s.", figures);
}

/* The figure of a line such as "pgHead : Median TPS = 12201.9". */
static gboolean read_stated_figure(const Auditor *auditor, int line, Written *figure)
{
    const char *number =
        group_of(text_at(auditor, line),
                 "[=:]\\s*(\\d[\\d.,]*\\d(?: ?(?:ms|s)\\b)?)\\s*(?:tps)?\\s*(?:\\(.*)?$", 1);
    return number && auditor_read(auditor, number, figure) && figure->value > 0;
}

/* Two lines with a figure each, and a remark on or just below the second. */
static gboolean check_stated_pair(const Auditor *auditor, int line)
{
    Written pair[1][2];
    int second = read_stated_figure(auditor, line, &pair[0][1]) ? line : line - 1;
    const char *first_text = text_at(auditor, second - 1), *second_text = text_at(auditor, second);
    if (!read_stated_figure(auditor, second, &pair[0][1]) ||
        !read_stated_figure(auditor, second - 1, &pair[0][0]))
        return FALSE;
    g_autofree char *both = g_strconcat(first_text, second_text, text_at(auditor, line), NULL);
    Better better = BETTER_UNSTATED;
    if (text_says(both, "\\b(?:tps|qps|nopm)\\b"))
        better = BETTER_HIGHER;
    else if (text_says(both, "latency|\\d ?ms\\b"))
        better = BETTER_LOWER;
    const char *own = text_at(auditor, line), *bracket = second == line ? strchr(own, '(') : NULL;
    Remark remark;
    if (text_says(first_text, BASELINE_WORDS) && !text_says(first_text, PATCH_WORDS) &&
        text_says(second_text, PATCH_WORDS) &&
        read_remark(auditor, bracket ? strrchr(own, '(') : own, better, &remark))
        check_remark(auditor, line, remark, pair, 1);
    return TRUE;
}

/*
 * The comparisons under the same headings as LINE. If there are none, a WIDEST of 1 allows those
 * under its main heading, and 2 allows all.
 */
static GPtrArray *comparisons_near(const Auditor *auditor, int line, int widest)
{
    const PageLine *here = page_line(auditor->page, line);
    GPtrArray *found = g_ptr_array_new();
    const char *node = caption_node_in(here->text);
    for (int width = 0; auditor->study && width <= widest && found->len == 0; width++)
        ARRAY_FOREACH(Comparison, comparison, auditor->study->comparisons) {
            const PageLine *there = page_line(auditor->page, auditor_line_of(comparison));
            const char *own = comparison->subject.node;
            gboolean is_near =
                width == 2
                    ? !here->section || !there->section
                    : there->section == here->section &&
                          (width == 1 ? !here->subsection : there->subsection == here->subsection);
            if (is_near && there->depth == here->depth &&
                (!node || !*own || text_after(node, own) || text_after(own, node)))
                g_ptr_array_add(found, comparison);
        }
    return found;
}

static void check_stated_median(const Auditor *auditor, int line)
{
    Written stated;
    if (!text_says(text_at(auditor, line), "\\bmedian\\b") ||
        !read_stated_figure(auditor, line, &stated))
        return;
    g_autoptr(GPtrArray) near = comparisons_near(auditor, line, 0);
    const Side *closest = NULL;
    ARRAY_FOREACH(const Comparison, comparison, near)
        for (int s = 0; s < 2; s++) {
            const Side *side = s ? comparison->candidate : comparison->baseline;
            if (fabs(side->median - stated.value) <= stated.step + 1e-9 * stated.value)
                return;
            /* Only a figure that is one of the runs is sure to be meant for them. */
            for (guint i = 0; i < side_count(side); i++)
                closest = side->sorted[i] == stated.value && side_count(side) > 2 ? side : closest;
        }
    if (closest)
        auditor_report(auditor, line, "wrong-median",
                       "This is one of the runs of %s, but their median is %.10g.", closest->name,
                       closest->median);
}

static void check_remark_on_table(const Auditor *auditor, int line)
{
    int above = page_line_above(auditor->page, line);
    for (int steps = 1; steps < REMARK_LINES && above; steps++)
        above = page_line_above(auditor->page, above);
    g_autoptr(GPtrArray) near = comparisons_near(auditor, line, 0);
    const Comparison *first = array_at(near, 0);
    if (above || !first || auditor_line_of(first) > line)
        return;
    g_autofree Written(*pairs)[2] = g_malloc0_n(2 * (gsize)near->len, sizeof *pairs);
    ARRAY_FOREACH(const Comparison, comparison, near) {
        const Side *before = comparison->baseline, *after = comparison->candidate;
        if (comparison->subject.metric != first->subject.metric || before->sorted[0] <= 0 ||
            after->sorted[0] <= 0 || comparison->subject.labels != first->subject.labels)
            return;
        pairs[comparison_index][0].value = before->median;
        pairs[comparison_index][1].value = after->median;
        pairs[near->len + comparison_index][0].value =
            sample_mean(before->sorted, side_count(before));
        pairs[near->len + comparison_index][1].value =
            sample_mean(after->sorted, side_count(after));
    }
    Remark remark;
    if (read_remark(auditor, text_at(auditor, line), first->subject.metric->better, &remark))
        check_remark(auditor, line, remark, (const Written(*)[2])pairs, 2 * near->len);
}

static gboolean leaves_a_loss_open(const Comparison *comparison)
{
    return comparison->verdict <= VERDICT_TOO_FEW_RUNS &&
           comparison->subject.metric->better > BETTER_NEITHER;
}

static void report_claim(const Auditor *auditor, int line, const GPtrArray *open)
{
    const Comparison *worst = open->pdata[0];
    ARRAY_FOREACH(const Comparison, comparison, open)
        if (comparison->verdict < worst->verdict ||
            (comparison->verdict == worst->verdict && comparison->worst_loss > worst->worst_loss))
            worst = comparison;
    g_autofree char *where = g_strdup_printf("the runs from line %d", auditor_line_of(worst));
    g_autoptr(GString) advice = g_string_new(NULL);
    advice_append(advice, advice_for(worst, auditor->study->options.criteria));
    if (worst->obstacle)
        auditor_report(auditor, line, "unsupported-claim", "On %s the verdict is %s. %s", where,
                       verdict_name(worst->verdict), worst->obstacle->text);
    else if (worst->verdict == VERDICT_TOO_FEW_RUNS)
        auditor_report(
            auditor, line, "unsupported-claim",
            "With one run a side (line %d) the noise is unknown, so a regression is not ruled out.",
            auditor_line_of(worst));
    else if (worst->verdict == VERDICT_REGRESSION)
        auditor_report(auditor, line, "unsupported-claim",
                       "On %s there is a regression: the change is %s%%.", where,
                       number_signed(worst->change, 1).text);
    else
        auditor_report(
            auditor, line, "unsupported-claim",
            "This may be true, but %s cannot show it: a loss of up to %s%% is not ruled out.%s",
            where, number_fixed(worst->worst_loss, worst->worst_loss < 10).text, advice->str);
}

static void check_claim(const Auditor *auditor, int line)
{
    const char *own = text_at(auditor, line), *next = text_at(auditor, line + 1);
    const char *pattern =
        "(?:\\bno|\\b(?:not|n't) (?:see|observe|find|notice|show|cause|introduce) (?:any|a)|n't "
        "(?:see|observe|find) any)\\s+"
        "(?:(?:significant|noticeable|measurable|visible|real|performance|tps|obvious|notable)\\s+)"
        "*"
        "(?:regressions?|degradation|slowdown|overhead|impact)\\b";
    g_autofree char *both = g_strconcat(own, " ", text_skip_spaces(next), NULL);
    if (!text_says(both, pattern) || (!text_says(own, pattern) && text_says(next, pattern)) ||
        text_says(own, "\\?|\\b(?:if|whether|should|would|expect\\w*|ensure|verify)\\b"))
        return;
    g_autoptr(GPtrArray) near = comparisons_near(auditor, line, 2);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    ARRAY_FOREACH(Comparison, comparison, near)
        if (leaves_a_loss_open(comparison))
            g_ptr_array_add(open, comparison);
    auditor->audit->checks += near->len > 0;
    /* A claim about some of the cases is wrong for sure only if it holds for none. */
    gboolean is_partial = text_says(
        text_says(own, "[.!]\\s*$") || strchr("-*", *text_skip_spaces(next)) ? own : both,
        "\\d|\\b(?:except|but|other|most|only|some|low|high|lower|higher|small|few\\w*)\\b");
    if (open->len && (!is_partial || open->len == near->len))
        report_claim(auditor, line, open);
}

void check_prose(const Auditor *auditor)
{
    for (int line = 1; page_line(auditor->page, line); line++) {
        const char *text = text_at(auditor, line);
        if (cells_is_blank(text))
            continue;
        guint before = auditor->audit->checks;
        if (strchr(text, '%') && !check_stated_pair(auditor, line))
            check_remark_on_table(auditor, line);
        check_stated_median(auditor, line);
        check_claim(auditor, line);
        /* A check covers one claim, so a line with several numbers stays unchecked. */
        if (auditor->audit->checks > before && !text_says(text, "\\d[^\\d.,]+\\d"))
            ledger_settle(auditor->ledger, ledger_line(auditor->ledger, line));
    }
}
