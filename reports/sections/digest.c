#include "reports/sections/digest.h"

#include "base/text.h"
#include "reports/sections/sections.h"
#include "reports/sections/summaries.h"
#include "reports/sections/verdicts.h"

static const PivotRoom PIVOT_ROOM = {{[PIVOT_ROWS] = 12, [PIVOT_COLUMNS] = 6, [PIVOT_SHEETS] = 1}};

/* Warnings with the same advice, or without any that differ only in their figures. */
typedef struct {
    const char *example;
    guint cases;
    gboolean varies;
} Caveat;

static int commonest_first(gconstpointer a, gconstpointer b)
{
    return (int)((const Caveat *)b)->cases - (int)((const Caveat *)a)->cases;
}

static GPtrArray *gather_caveats(const Study *study)
{
    static GRegex *figure;
    text_regex(&figure, "\\(.*?\\)|\\S*\\d\\S*|exclude.*");
    g_autoptr(GHashTable) kinds = text_table_new();
    GPtrArray *caveats = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH(const Comparison, comparison, study->comparisons) {
        g_autoptr(GPtrArray) counted = g_ptr_array_new();
        ARRAY_FOREACH(const char, warning, comparison->warnings) {
            g_autofree char *valid =
                g_utf8_make_valid(warning_advice(warning) ? warning_advice(warning) : warning, -1);
            g_autofree char *kind = g_regex_replace_literal(figure, valid, -1, 0, "", 0, NULL);
            Caveat *caveat = g_hash_table_lookup(kinds, kind);
            if (!caveat) {
                g_ptr_array_add(caveats,
                                caveat = g_memdup2(&(Caveat){.example = warning}, sizeof *caveat));
                g_hash_table_insert(kinds, g_steal_pointer(&kind), caveat);
            }
            caveat->varies |= !text_equal(warning_caveat(caveat->example), warning_caveat(warning));
            guint before = counted->len;
            array_add_once(counted, caveat);
            caveat->cases += counted->len - before;
        }
    }
    array_sort(caveats, commonest_first);
    return caveats;
}

static void add_caveats(Document *document, const Study *study, guint most)
{
    g_autoptr(GPtrArray) caveats = gather_caveats(study);
    ARRAY_FOREACH(const Caveat, caveat, caveats)
        if (caveat_index < most)
            document_add(document, BLOCK_BULLET, "Warning on %u of %u comparisons%s: %s",
                         caveat->cases, study->comparisons->len,
                         caveat->varies ? ", for example" : "", warning_caveat(caveat->example));
    if (caveats->len > most)
        document_add(document, BLOCK_BULLET, "There are %u more kinds of warning.",
                     caveats->len - most);
}

void digest_add_highlights(Document *document, const Study *study, DigestRoom room)
{
    queries_add_changed_results(document, study, BLOCK_BULLET);
    summaries_add_sentences(document, study, BLOCK_BULLET, room.topics);
    ARRAY_FOREACH(const char, note, study->notes)
        if (note_index < room.caveats)
            document_add(document, BLOCK_BULLET, "%s", note);
    if (study->notes->len > room.caveats)
        document_add(document, BLOCK_BULLET, "There are %u more notes.",
                     study->notes->len - room.caveats);
    add_caveats(document, study, room.caveats);
    ARRAY_FOREACH(const Panel, panel, study->panels)
        if (panel_index < room.panels && room.worst)
            verdicts_add_worst(document, study, panel, room.worst);
}

void digest_add_results(Document *document, const Study *study, DigestRoom room)
{
    ARRAY_FOREACH(const Panel, panel, study->panels) {
        if (panel_index == room.panels)
            break;
        summaries_add_table(document, study, panel, room.rows);
        g_autoptr(GPtrArray) keys = summary_varying_keys(panel->comparisons);
        if (study->options.view.pivot ||
            (room.has_pivot && keys->len + (study->sides->len > 2) > 1))
            summaries_add_pivot(document, study, panel,
                                study->options.view.pivot ? PIVOT_ROOM_AS_ASKED : PIVOT_ROOM);
    }
    if (study->panels->len > room.panels)
        document_add(document, BLOCK_PARAGRAPH, "%u more metrics or nodes have no table here.",
                     study->panels->len - room.panels);
}
