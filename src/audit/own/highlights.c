/* The highlights as a whole: each by itself, and then the sentence that counts the other rows. */
#include "audit/own/highlight.h"

#include "base/percent.h"
#include "base/text.h"

#define OPEN_VERDICTS (BIT(VERDICT_SUSPECT) | BIT(VERDICT_INCONCLUSIVE))

/* The sentence on the rows that no other tells of. */
typedef struct {
    GMatchInfo *match;
    int test;
} Rest;

/* Percentages rank by their digits, whatever their sign, and factors rank above them all. */
static double size_as_read(double percent)
{
    double factor = exp(percent_distance(percent));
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
                    printed_agree(printed_read_size(size, !own_row_went_up(row)), row->change);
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
    g_autofree char *names = highlight_names_pattern(mail);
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
        Highlight *highlight = highlight_read(mail, text, test, names);
        knows_all &= highlight && highlight->topic->len;
        if (highlight)
            g_ptr_array_add(highlights, highlight);
    }
    gboolean are_sure = doubt_shared_rows(highlights) && !mail->is_partial;
    ARRAY_FOREACH(const Highlight, highlight, highlights)
        highlight_check(highlight);
    for (guint i = 0; i < rests->len; i++) {
        const Rest *rest = &g_array_index(rests, Rest, i);
        knows_all &= check_rest(mail, rest, knows_all && are_sure);
        g_match_info_unref(rest->match);
    }
    return knows_all;
}
