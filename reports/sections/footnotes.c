#include "reports/sections/footnotes.h"

#include "analysis/estimate/link_order.h"
#include "base/text.h"
#include "reports/document/figures.h"

#include <string.h>

enum { MOST_FOOTNOTES = 20, MOST_OUTLIERS_NAMED = 2 };

/* Findings that differ only in their figures. One note, with the worst of them, serves them all. */
typedef struct {
    const Finding *worst;
    gboolean varies;
} Alike;

struct Footnotes {
    const Study *study;
    gboolean is_to_post, joins_outliers;
    GHashTable *alike;   /* from what kind_of() gives to an Alike */
    GPtrArray *texts;    /* in the order of their numbers */
    GHashTable *numbers; /* by text; owns the texts */
};

static gpointer kind_of(const Finding *finding)
{
    return (gpointer)text_intern("%d %s", finding->code, finding->side ? finding->side : "");
}

static void join_alike(Footnotes *footnotes, const Finding *finding)
{
    Alike *alike = g_hash_table_lookup(footnotes->alike, kind_of(finding));
    if (!alike) {
        alike = g_memdup2(&(Alike){.worst = finding}, sizeof *alike);
        g_hash_table_insert(footnotes->alike, kind_of(finding), alike);
    }
    alike->varies |= finding->text != alike->worst->text;
    if (finding->size > alike->worst->size)
        alike->worst = finding;
}

Footnotes *footnotes_new(const Study *study, const GPtrArray *rows, gboolean is_to_post)
{
    Footnotes *footnotes = g_new(Footnotes, 1);
    *footnotes = (Footnotes){.study = study,
                             .is_to_post = is_to_post,
                             .alike = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                             .texts = g_ptr_array_new(),
                             .numbers = text_table_new()};
    guint outliers = 0;
    ARRAY_FOREACH(const Comparison, row, rows)
        ARRAY_FOREACH(const Finding, finding, row->findings) {
            outliers += finding->code == FINDING_OUTLIER;
            if (finding->size > 0)
                join_alike(footnotes, finding);
        }
    /* Which run was odd matters only to the author, who can look at its log. */
    footnotes->joins_outliers = is_to_post && outliers > MOST_OUTLIERS_NAMED;
    return footnotes;
}

void footnotes_free(Footnotes *footnotes)
{
    g_hash_table_unref(footnotes->alike);
    g_ptr_array_unref(footnotes->texts);
    g_hash_table_unref(footnotes->numbers);
    g_free(footnotes);
}

G_GNUC_PRINTF(3, 4)
static void mark(Footnotes *footnotes, GString *marks, const char *format, ...)
{
    g_autofree char *text = TEXT_FORMAT_ARGUMENTS(format);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(footnotes->numbers, text));
    if (!number) {
        g_ptr_array_add(footnotes->texts, text);
        number = footnotes->texts->len;
        g_hash_table_insert(footnotes->numbers, g_steal_pointer(&text), GUINT_TO_POINTER(number));
    }
    if (number <= MOST_FOOTNOTES)
        g_string_append_printf(marks, "%s%u", marks->len ? "," : "", number);
    else if (!strchr(marks->str, '+'))
        g_string_append(marks, marks->len ? ",+" : "+");
}

static void mark_finding(Footnotes *footnotes, GString *marks, const Finding *finding)
{
    const Alike *alike =
        finding->size > 0 ? g_hash_table_lookup(footnotes->alike, kind_of(finding)) : NULL;
    const char *hint = footnotes->is_to_post ? NULL : finding->hint;
    mark(footnotes, marks, "%s%s%s%s", alike ? alike->worst->text : finding->text,
         alike && alike->varies ? " That is the worst of the rows so marked." : "",
         hint ? "\n" : "", hint ? hint : "");
}

static void mark_findings(Footnotes *footnotes, GString *marks, const Comparison *row)
{
    if (footnotes->joins_outliers && findings_find(row->findings, FINDING_OUTLIER, NULL))
        mark(footnotes, marks, "One run or more lies far from the median of its side%s.",
             comparison_is_trimmed(row) ? "; trimming leaves the farthest out of the interval"
                                        : "");
    /* A warning that applies to every row is given once, and not as a footnote. */
    ARRAY_FOREACH(const Finding, finding, row->findings)
        if (!(footnotes->joins_outliers && finding->code == FINDING_OUTLIER) &&
            !findings_find(footnotes->study->general_findings, finding->code, finding->text))
            mark_finding(footnotes, marks, finding);
}

void footnotes_mark(Footnotes *footnotes, const Comparison *row, GString *cell)
{
    g_autoptr(GString) marks = g_string_new(NULL);
    if (row->verdict == VERDICT_REGRESSION && row->within_margin)
        mark(
            footnotes, marks, "%s, but may be smaller than the %s%% margin.",
            link_order_is_left_to_luck(row) ? "The loss is real for this build"
                                            : "The loss is real",
            number_exact(comparison_criteria(row, footnotes->study->options.criteria).margin).text);
    if (comparison_needs_estimate(row))
        mark(footnotes, marks,
             "This change is the interval's own estimate, since the ratio of the "
             "medians lies outside it.");
    if (row->scale == SCALE_ABSOLUTE)
        mark(footnotes, marks,
             "The baseline's median is 0, so the change is a difference, not a percentage.");
    mark_findings(footnotes, marks, row);
    if (marks->len)
        g_string_append_printf(cell, " (%s)", marks->str);
}

void footnotes_add(Document *document, const Footnotes *footnotes)
{
    ARRAY_FOREACH(const char, text, footnotes->texts)
        if (text_index < MOST_FOOTNOTES)
            document_add(document, BLOCK_NOTE, "(%u) %s", text_index + 1, text);
    if (footnotes->texts->len > MOST_FOOTNOTES)
        document_add(document, BLOCK_NOTE, "(+) And %u more warnings; --format csv has them all.",
                     footnotes->texts->len - MOST_FOOTNOTES);
}
