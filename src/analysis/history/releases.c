#include "analysis/history/releases.h"

#include "base/error.h"
#include "base/text.h"
#include "model/facts.h"
#include "model/names.h"

#include <string.h>

static int compare_releases(gconstpointer a, gconstpointer b)
{
    return name_compare_releases(((const Revision *)a)->name, ((const Revision *)b)->name);
}

Releases releases_recognise(Results *results)
{
    gboolean are_undated = TRUE, are_numbers = TRUE, are_of_patch = TRUE, is_in_order = TRUE;
    gboolean has_sides = FALSE;
    ARRAY_FOREACH(const Revision, revision, results->revisions) {
        if (!text_says(revision->name, "^(?:(?:v|pg-?|REL_?)?\\d{1,2}(?:[._]\\d+)*"
                                       "(?:_?(?:beta|rc)\\d|devel|_STABLE)?|master|main|head)$"))
            return (Releases){0};
        /*
         * A date with a time of day is most likely that of the import, and not one that a user
         * gave.
         */
        are_undated &= strchr(revision->date, 'T') && !revision->plan &&
                       !labels_get(revision->facts, FACT_CASES);
        are_numbers &= text_says(revision->name, "^\\d+$");
        are_of_patch &= text_says(revision->name, "^v\\d+$");
        has_sides |= revision->variants->len > 1 || labels_get(revision->facts, FACT_BY);
        is_in_order &=
            !revision_index ||
            compare_releases(results->revisions->pdata[revision_index - 1], revision) <= 0;
    }
    if (are_undated)
        array_sort(results->revisions, compare_releases);
    /* Dated revisions whose names are plain numbers are the builds of a CI, and not releases. */
    return (Releases){.is_of_releases = results->revisions->len > 1 &&
                                        (are_undated || !are_numbers) &&
                                        !(are_of_patch && has_sides),
                      .was_reordered = are_undated && !is_in_order};
}

static gboolean is_of_release(const Run *run, gconstpointer releases)
{
    return g_hash_table_contains((GHashTable *)releases, run->variant->revision);
}

static gboolean refuse_key(const Results *results, const Revision *revision, const char *key,
                           GError **error)
{
    g_autoptr(GPtrArray) known = text_array(WORDS("revision", "variant"));
    ARRAY_FOREACH(const Run, run, results->runs)
        LABELS_FOREACH(label, run->variant->revision == revision ? run->labels : NULL)
            array_add_once(known, label.key);
    error_input(error, "--along names \"%s\", but no run of the newest revision has that label",
                key);
    return error_suggest(error, key, known);
}

static gboolean divide_newest(Results *results, const char *key, GError **error)
{
    const Revision *whole = results_newest_revision(results);
    gboolean is_variant = text_equal(key, "variant");
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) releases = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(Run, run, results->runs) {
        const Variant *old = run->variant;
        const char *name = is_variant ? old->name : labels_get(run->labels, key);
        if (old->revision != whole || !name)
            continue;
        Revision *release = g_hash_table_lookup(by_name, name);
        if (!release) {
            release = results_add_revision(results, whole->experiment, name, whole->date);
            g_hash_table_insert(by_name, (gpointer)name, release);
            g_hash_table_add(releases, release);
        }
        run->variant = results_variant(results, release, is_variant ? DEFAULT_VARIANT : old->name);
        /* A variant that holds several releases has one commit, which cannot be that of each. */
        run->variant->commit = is_variant ? old->commit : NULL;
        run->variant->facts = old->facts;
        run->labels = labels_with(run->labels, key, NULL);
    }
    if (g_hash_table_size(releases) == 0)
        return refuse_key(results, whole, key, error);
    results_filter(results, is_of_release, releases);
    return TRUE;
}

gboolean releases_along(Results *results, const char *key, GError **error)
{
    if (!text_equal(key, "revision") && !divide_newest(results, key, error))
        return FALSE;
    array_sort(results->revisions, compare_releases);
    return TRUE;
}
