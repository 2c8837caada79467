#include "analysis/group/alignment.h"

#include "base/text.h"
#include "model/positions.h"

/*
 * RUN's labels without its position or the labels that are ignored or compared along. They are
 * equal for runs that would be compared or pooled if positions did not count.
 */
static const Labels *series_of(const Study *study, const Run *run)
{
    const Labels *labels = position_removed(run->labels);
    ARRAY_FOREACH(const char, key, study->options.ignore)
        labels = labels_with(labels, key, NULL);
    ARRAY_FOREACH(const char, key, study->options.by)
        labels = labels_with(labels, key, NULL);
    return labels;
}

/* From a name for each log among RUNS, such as "head (a.log)", to its positions. */
static GHashTable *positions_by_log(const GPtrArray *runs, GPtrArray *logs)
{
    GHashTable *positions =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    ARRAY_FOREACH(const Run, run, runs) {
        const Labels *labels = position_removed(run->labels);
        gpointer log = (gpointer)text_intern(
            "%s%s%s in %s", run->variant->name, labels ? ", " : "", labels_text(labels),
            run->origin.source ? run->origin.source->name : "its log");
        if (!g_hash_table_contains(positions, log)) {
            g_hash_table_insert(positions, log, g_hash_table_new(NULL, NULL));
            g_ptr_array_add(logs, log);
        }
        g_hash_table_add(g_hash_table_lookup(positions, log),
                         GINT_TO_POINTER(position_of(run->labels)));
    }
    return positions;
}

static gboolean is_missing(gpointer position, gpointer unused G_GNUC_UNUSED, gpointer others)
{
    return !g_hash_table_contains(others, position);
}

/* Adds a note if the logs that RUNS come from do not all have the same positions. */
static gboolean note_shift(Study *study, const GPtrArray *runs)
{
    g_autoptr(GPtrArray) logs = g_ptr_array_new();
    g_autoptr(GHashTable) positions = positions_by_log(runs, logs);
    GHashTable *first = g_hash_table_lookup(positions, logs->pdata[0]);
    ARRAY_FOREACH(const char, log, logs) {
        GHashTable *own = g_hash_table_lookup(positions, log);
        if (g_hash_table_size(own) == g_hash_table_size(first) &&
            !g_hash_table_find(own, is_missing, first))
            continue;
        study_note(
            study,
            "Not compared, since their statements are not shown and do not line up: %s has %u, "
            "and %s has %u%s. Run psql with -e, or add --ignore statement if all are the same.",
            (const char *)logs->pdata[0], g_hash_table_size(first), log, g_hash_table_size(own),
            g_hash_table_size(own) == g_hash_table_size(first) ? " at other positions" : "");
        return TRUE;
    }
    return FALSE;
}

void alignment_drop_shifted(Study *study)
{
    if (study_options_ignore(&study->options, STATEMENT_LABEL))
        return;
    g_autoptr(GHashTable) by_series = array_groups_new();
    ARRAY_FOREACH(Run, run, study->runs)
        if (position_of(run->labels))
            g_ptr_array_add(array_under(by_series, series_of(study, run)), run);
    if (g_hash_table_size(by_series) == 0)
        return;
    guint kept = 0;
    ARRAY_FOREACH(Run, run, study->runs) {
        gboolean has_position = position_of(run->labels) > 0;
        const Labels *series = has_position ? series_of(study, run) : NULL;
        const GPtrArray *runs = has_position ? g_hash_table_lookup(by_series, series) : NULL;
        if (runs && runs->pdata[0] == run && note_shift(study, runs))
            g_hash_table_remove(by_series, series);
        if (!has_position || g_hash_table_contains(by_series, series))
            study->runs->pdata[kept++] = run;
    }
    g_ptr_array_set_size(study->runs, (int)kept);
}
