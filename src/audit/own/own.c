#include "audit/own/own.h"

#include "base/quantity.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

static Printed read_digits(Stretch place, const GMatchInfo *match)
{
    Stretch decimals = stretch_group(match, "decimals");
    return (Printed){.place = place,
                     .value = g_ascii_strtod(stretch_text(place), NULL),
                     .slack = 0.500001 * pow(10, (double)(decimals.start - decimals.end))};
}

static Printed printed_as_factor(Printed factor, gboolean is_fall)
{
    if (!is_fall)
        return (Printed){factor.place, 100 * (factor.value - 1), 100 * factor.slack};
    return (Printed){factor.place, 100 * (1 / factor.value - 1),
                     100 * (1 / (factor.value - factor.slack) - 1 / factor.value)};
}

Printed printed_read(Stretch place)
{
    g_autoptr(GMatchInfo) match =
        stretch_match(place, "[-+]?\\d+(?:\\.(?<decimals>\\d+))?(?:%|(?<unit> (?:[num]?s|min|h))|"
                             "(?<factor>x)(?: (?:higher|slower|(?<fall>lower|faster)))?)?$");
    if (!match)
        return (Printed){.place = place, .value = NAN};
    Printed printed = read_digits(place, match);
    double unit = quantity_time_unit(stretch_text(stretch_group(match, "unit")));
    if (unit > 0)
        return (Printed){place, printed.value * unit, printed.slack * unit};
    if (stretch_is_empty(stretch_group(match, "factor")))
        return printed;
    return printed_as_factor(printed, !stretch_is_empty(stretch_group(match, "fall")));
}

Printed printed_read_size(Stretch place, gboolean is_fall)
{
    g_autoptr(GMatchInfo) match =
        stretch_match(place, "\\d+(?:\\.(?<decimals>\\d+))?(?:(?<percent>%)|x)?$");
    if (!match)
        return (Printed){.place = place, .value = NAN};
    Printed printed = read_digits(place, match);
    if (stretch_is_empty(stretch_group(match, "percent")))
        return printed_as_factor(printed, is_fall);
    printed.value *= is_fall ? -1 : 1;
    return printed;
}

void printed_read_interval(Stretch place, Printed *low, Printed *high)
{
    g_autoptr(GMatchInfo) match =
        stretch_match(place, "(?:(?<near>[\\d.]+)x (?:\\.\\.|to) (?<far>\\S+ (?:lower|faster))|"
                             "(?<low>.+?) (?:\\.\\.|to) (?<high>.+))$");
    *low = *high = printed_read((Stretch){0});
    if (match && stretch_is_empty(stretch_group(match, "near"))) {
        *low = printed_read(stretch_group(match, "low"));
        *high = printed_read(stretch_group(match, "high"));
    } else if (match) {
        *low = printed_read(stretch_group(match, "far"));
        *high = printed_as_factor(printed_read(stretch_group(match, "near")), TRUE);
    }
}

gboolean printed_agree(Printed a, Printed b)
{
    return fabs(a.value - b.value) <= a.slack + b.slack;
}

gboolean own_row_went_up(const VerdictRow *row)
{
    return fabs(row->change.value) > 0 ? row->change.value > 0
                                       : row->after.value > row->before.value;
}

void own_accept(const OwnMail *mail, Stretch place)
{
    mail->auditor->audit->checks++;
    ledger_settle(mail->auditor->ledger, place);
}

void own_check(const OwnMail *mail, Stretch place, gboolean holds, const char *kind,
               const char *format, ...)
{
    const Auditor *auditor = mail->auditor;
    own_accept(mail, place);
    if (holds)
        return;
    g_autofree char *message = TEXT_FORMAT_ARGUMENTS(format);
    auditor_report(auditor, ledger_line_of(auditor->ledger, place.start), kind, "%s", message);
}

/*
 * Takes the margin and the confidence from the mail's paragraph on its method, since the verdicts
 * depend on them.
 */
static void read_method(OwnMail *mail, Stretch paragraph)
{
    static const char *const sentences[] = {
        (".*?\\K\"no-regression\" rules out a loss of more than (?<margin>[\\d.]+)%; "
         "\"inconclusive\" does not"),
        ".*?\\K\"regression\" and \"improvement\" are significant at (?<alpha>[\\d.]+)%",
        ".*?\\Ktrimmed by 20% from"};
    mail->shares_noise |= strstr(stretch_text(paragraph), "Noise is shared") != NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(sentences); i++) {
        g_autoptr(GMatchInfo) match = stretch_match(paragraph, sentences[i]);
        if (!match)
            continue;
        double margin = printed_read(stretch_group(match, "margin")).value,
               alpha = printed_read(stretch_group(match, "alpha")).value;
        /*
         * A margin other than the one that the audit was given cannot be confirmed, so it stays
         * unchecked.
         */
        gboolean is_foreign = margin >= 0 && margin != mail->criteria.margin;
        if (margin >= 0)
            mail->criteria.margin = margin;
        if (alpha > 0 && alpha < 50)
            mail->criteria.confidence = 100 - alpha;
        if (!is_foreign && !(alpha <= 0 || alpha >= 50))
            ledger_settle(mail->auditor->ledger, stretch_group(match, ""));
    }
}

typedef enum { READ_EVIDENCE, READ_VERDICTS } Pass;

/* The runs and the method come last in a mail, and are needed first. */
static void read_blocks(OwnMail *mail, const GPtrArray *blocks, Pass pass, GPtrArray *highlights)
{
    const char *heading = "";
    int test = 0;
    guint first_row = 0;
    ARRAY_FOREACH(MailBlock, block, blocks) {
        const MailBlock *above = array_at(blocks, block_index - 1);
        ARRAY_FOREACH(const GArray, keys, block->repeats)
            for (guint row = 0; row < keys->len; row++)
                ledger_settle(mail->auditor->ledger, g_array_index(keys, Stretch, row));
        if (block->is_heading) {
            heading = stretch_text(block->whole);
            g_autoptr(GMatchInfo) match = stretch_match(block->whole, "Test (?<n>\\d{1,6}):");
            test = match ? (int)printed_read(stretch_group(match, "n")).value : test;
            if (match)
                ledger_settle(mail->auditor->ledger, stretch_group(match, ""));
        } else if (pass == READ_EVIDENCE) {
            if (text_equal(heading, "Highlights"))
                g_ptr_array_add(highlights, block);
            else if (text_equal(heading, "Method"))
                read_method(mail, block->whole);
            else if (block->columns && above && text_equal(heading, "Detailed results"))
                own_check_runs(mail, test, above->whole, block);
        } else if (block->columns && above) {
            first_row = mail->rows->len;
            mail->is_in_step = strstr(heading, " against ") != NULL;
            own_check_verdicts(mail, test, above->whole, block);
        } else {
            g_autoptr(GMatchInfo) cut = stretch_match(
                block->whole,
                "(?:- )?(?:These are \\d+ of|Left out:|The (?:worst|best) \\d+ of|As picked,|"
                "This is a summary of|All \\d+ comparisons are in)");
            mail->is_partial |= cut != NULL;
            own_check_note(mail, block->whole, first_row);
        }
    }
}

/*
 * A verdict also depends on things that its row does not show, such as the number of comparisons.
 * So it is accepted if a highlight says the same, or where none need, if the interval alone gives
 * it.
 */
static void settle_verdicts(const OwnMail *mail, gboolean has_highlights, gboolean knows_them)
{
    ARRAY_FOREACH(const VerdictRow, row, mail->rows) {
        gboolean needs_telling = has_highlights && !row->is_step && !mail->is_partial;
        if (row->is_told || (!needs_telling && row->verdict == own_plain_verdict(mail, row)))
            ledger_settle(mail->auditor->ledger, row->verdict_place);
        else if (needs_telling && knows_them)
            own_check(mail, row->verdict_place, FALSE, "wrong-verdict",
                      "The verdict here is \"%s\", but no highlight says so.",
                      stretch_text(row->verdict_place));
    }
}

/* Runs that no row of verdicts refers to may have a wrong caption, so that stays unchecked. */
static void reopen_if_stray(gpointer key G_GNUC_UNUSED, gpointer runs, gpointer ledger)
{
    const SideRuns *side = runs;
    if (side->has_row)
        return;
    ledger_reopen(ledger, side->caption);
    ledger_reopen(ledger, side->stated.place);
}

static gboolean has_verdicts(const GPtrArray *blocks)
{
    ARRAY_FOREACH(const MailBlock, block, blocks) {
        const MailBlock *above = array_at(blocks, block_index - 1);
        if (above && blocks_find_column(block, "change") > 0 &&
            g_str_has_suffix(stretch_text(above->whole), " is better):"))
            return TRUE;
    }
    return FALSE;
}

gboolean check_own_mail(const Auditor *auditor, const char *text, Criteria criteria)
{
    g_autoptr(GPtrArray) blocks = blocks_read(text);
    if (!has_verdicts(blocks))
        return FALSE;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) highlights = g_ptr_array_new();
    g_autoptr(GHashTable) runs = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    OwnMail mail = {.auditor = auditor, .criteria = criteria, .runs = runs, .rows = rows};
    mail.has_estimates = text_says(text, "This\\s+change\\s+is\\s+the\\s+interval's\\s+own");
    read_blocks(&mail, blocks, READ_EVIDENCE, highlights);
    read_blocks(&mail, blocks, READ_VERDICTS, NULL);
    g_hash_table_foreach(runs, reopen_if_stray, auditor->ledger);
    own_check_intervals(&mail);
    settle_verdicts(&mail, highlights->len > 0, own_check_highlights(&mail, highlights));
    return TRUE;
}
