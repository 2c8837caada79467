#include "reports/sections/notes.h"

#include "base/text.h"
#include "reports/sections/highlights.h"
#include "reports/sections/reach.h"

void notes_add(Document *document, const Study *study, guint most)
{
    reach_add_executed(document, study, BLOCK_BULLET);
    guint count = study->notes->len - study->urgent_notes;
    for (guint i = 0; i < MIN(count, most); i++)
        document_add(document, BLOCK_BULLET, "%s",
                     (const char *)study->notes->pdata[study->urgent_notes + i]);
    if (count > most)
        document_add(document, BLOCK_BULLET, "There are %u more notes.", count - most);
}

void notes_add_general_warnings(Document *document, const Study *study, gboolean with_advice)
{
    const Comparison *first = array_at(study->comparisons, 0);
    ARRAY_FOREACH(const Finding, finding, study->general_findings) {
        /* Without its advice, such a warning would only repeat a highlight. */
        if (!with_advice && (highlights_open_with(finding) || finding == first->obstacle))
            continue;
        document_add(document, BLOCK_BULLET, "Warning: %s",
                     with_advice ? finding_with_hint(finding) : finding->text);
    }
}

/* The findings with one code. */
typedef struct {
    const char *example;
    guint cases;
    gboolean varies;
} Caveat;

static int commonest_first(gconstpointer a, gconstpointer b)
{
    return (int)((const Caveat *)b)->cases - (int)((const Caveat *)a)->cases;
}

void notes_add_commonest_warnings(Document *document, const Study *study, guint most)
{
    Caveat by_code[FINDING_COUNT] = {0};
    g_autoptr(GPtrArray) caveats = g_ptr_array_new();
    ARRAY_FOREACH(const Comparison, comparison, study->comparisons)
        ARRAY_FOREACH(const Finding, finding, comparison->findings) {
            if (highlights_open_with(finding))
                continue;
            Caveat *caveat = &by_code[finding->code];
            if (!caveat->example) {
                caveat->example = finding->text;
                g_ptr_array_add(caveats, caveat);
            }
            caveat->varies |= finding->text != caveat->example;
            caveat->cases += finding == findings_find(comparison->findings, finding->code, NULL);
        }
    array_sort(caveats, commonest_first);
    ARRAY_FOREACH(const Caveat, caveat, caveats)
        if (caveat_index < most)
            document_add(document, BLOCK_BULLET, "Warning on %u of %u comparisons%s: %s",
                         caveat->cases, study->comparisons->len,
                         caveat->varies ? ", for example" : "", caveat->example);
    if (caveats->len > most)
        document_add(document, BLOCK_BULLET, "There are %u more kinds of warning.",
                     caveats->len - most);
}

void notes_add_filter(Document *document, const Study *study)
{
    const StudyOptions *options = &study->options;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    ARRAY_FOREACH(char, condition, options->where)
        g_ptr_array_add(parts, condition);
    g_autofree char *metrics =
        array_length(options->metrics) ? text_list(options->metrics, "and", G_MAXINT) : NULL;
    if (metrics)
        g_ptr_array_add(parts, (gpointer)text_intern("the metric%s %s",
                                                     text_plural(options->metrics->len), metrics));
    if (parts->len == 0)
        return;
    g_autofree char *list = text_list(parts, "and", G_MAXINT);
    guint shown = study->comparisons->len, all = study->all_comparisons->len;
    document_add(document, BLOCK_PARAGRAPH, "These results are filtered to %s%s.", list,
                 shown < all ? text_intern(", which leaves %u of %u comparisons", shown, all) : "");
}
