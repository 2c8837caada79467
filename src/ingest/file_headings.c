#include "ingest/file_headings.h"

#include "base/text.h"
#include "model/headings.h"

static const char *pool_of(const Run *run)
{
    return text_intern("%p %p %p", (void *)run->variant, (void *)run->labels, (void *)run->machine);
}

static gboolean are_all_alike(GHashTable *titles)
{
    GHashTableIter iterator;
    gpointer first = NULL, own;
    g_hash_table_iter_init(&iterator, titles);
    if (!g_hash_table_iter_next(&iterator, NULL, &first))
        return TRUE;
    while (g_hash_table_iter_next(&iterator, NULL, &own))
        if (own != first)
            return FALSE;
    return TRUE;
}

void file_headings_label(Results *results, GHashTable *titles)
{
    ARRAY_FOREACH(Run, run,
                  results->is_in_transit && g_hash_table_size(titles) ? results->runs : NULL)
        if (g_hash_table_lookup(titles, run))
            results_set_facts(results, run, "", FACTS_HEADINGS, g_hash_table_lookup(titles, run));
    if (are_all_alike(titles))
        return;
    g_autoptr(Headings) headings = headings_new();
    ARRAY_FOREACH(const Run, run, results->runs)
        if (g_hash_table_contains(titles, run))
            headings_add(headings, pool_of(run), run->labels, g_hash_table_lookup(titles, run));
    if (!headings_divide_a_pool(headings))
        return;
    results_notice(results, "files of one side have different headings, which become the label "
                            "section; --ignore section pools their runs");
    ARRAY_FOREACH(Run, run, results->runs)
        run->labels = headings_label(headings, run->labels, g_hash_table_lookup(titles, run));
}
