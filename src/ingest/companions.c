#include "ingest/companions.h"

#include "base/archive.h"
#include "base/text.h"
#include "ingest/thread_files.h"
#include "model/latencies.h"

#include <string.h>

typedef struct {
    Results *results;
    GHashTable *by_source; /* the runs that start in each */
    GHashTable *dropped;
} Joiner;

static const char *without_extension(const char *name)
{
    name = archive_plain_name(name);
    const char *dot = strrchr(name, '.');
    return dot && !strchr(dot, '/') ? text_intern_span(name, dot - name) : name;
}

static gboolean is_error_output(const Source *source)
{
    const char *name = archive_plain_name(source->name);
    return text_equal(source->format, "pgbench") &&
           (g_str_has_suffix(name, ".err") || g_str_has_suffix(name, ".stderr"));
}

static gboolean was_aborted(const Run *run)
{
    return run_details(run)->failure && text_after(run_details(run)->failure, "pgbench: ");
}

/* Gives INTO what only FROM has. */
static void absorb(Joiner *joiner, Run *into, const Run *from)
{
    Results *results = joiner->results;
    const Origin *origin;
    for (guint i = 0; (origin = run_origin(from, i)); i++)
        results_add_origin(results, into, *origin);
    ARRAY_FOREACH(const Part, part, run_details(from)->parts)
        results_part(results, into, *part);
    FIGURES_FOREACH(figure, from) {
        Figure copy = *figure;
        if (figure->part)
            copy.part = results_part(results, into, *run_part_of(from, figure));
        results_add_figure(results, into, copy);
    }
    ARRAY_FOREACH(const Series, series, run_details(from)->series) {
        Series *own = results_series(results, into, series->metric, series->node, series->source);
        if (own->points->len == 0)
            g_array_append_vals(own->points, series->points->data, series->points->len);
    }
    ARRAY_FOREACH(const RunFacts, facts, run_details(from)->facts)
        if (text_equal(facts->kind, FACTS_LATENCIES))
            results_set_facts(results, into, facts->node, facts->kind, facts->facts);
    g_hash_table_add(joiner->dropped, (gpointer)from);
}

/*
 * Fails all the runs if stderr has an abort that cannot be put down to one of them, since an
 * aborted run prints a plausible summary.
 */
static void doubt_outputs(Joiner *joiner, const GPtrArray *outputs, const GPtrArray *errors)
{
    int unplaced = 0;
    ARRAY_FOREACH(const Run, from, errors)
        unplaced += !from->figures && was_aborted(from);
    ARRAY_FOREACH(const Run, run, outputs)
        unplaced -= run_details(run)->failure != NULL;
    ARRAY_FOREACH(Run, run, unplaced > 0 ? outputs : NULL)
        if (!run_details(run)->failure)
            results_edit_run(joiner->results, run)->failure =
                text_intern("%s tells of an aborted run, which may be this one; capture stdout and "
                            "stderr together",
                            ((const Run *)errors->pdata[0])->origin.source->name);
}

static void join_error_output(Joiner *joiner, const GPtrArray *outputs, const GPtrArray *errors)
{
    if (outputs->len != errors->len) {
        doubt_outputs(joiner, outputs, errors);
        return;
    }
    ARRAY_FOREACH(const Run, from, errors) {
        if (from->figures)
            continue;
        Run *into = outputs->pdata[from_index];
        absorb(joiner, into, from);
        if (was_aborted(from))
            results_edit_run(joiner->results, into)->failure = run_details(from)->failure;
    }
}

static void join_streams(Joiner *joiner)
{
    g_autoptr(GHashTable) outputs = g_hash_table_new(NULL, NULL); /* by name without extension */
    ARRAY_FOREACH(Source, source, joiner->results->sources)
        if (text_equal(source->format, "pgbench") && !is_error_output(source))
            g_hash_table_insert(outputs, (gpointer)without_extension(source->name),
                                g_hash_table_lookup(joiner->by_source, source));
    ARRAY_FOREACH(const Source, source, joiner->results->sources) {
        const GPtrArray *errors =
            is_error_output(source) ? g_hash_table_lookup(joiner->by_source, source) : NULL;
        const GPtrArray *runs =
            errors ? g_hash_table_lookup(outputs, without_extension(source->name)) : NULL;
        if (runs)
            join_error_output(joiner, runs, errors);
    }
}

/* What may show that a -l log and a summary are of one run. */
typedef enum { CLUE_PREFIX = 1, CLUE_COUNT = 2 } Clues;

static gboolean is_only_from(const Run *run, const char *format)
{
    const Origin *origin;
    for (guint i = 0; (origin = run_origin(run, i)); i++)
        if (!origin->source || !text_equal(origin->source->format, format))
            return FALSE;
    return TRUE;
}

static GPtrArray *lone_runs(const Joiner *joiner, const char *format)
{
    GPtrArray *lone = g_ptr_array_new();
    ARRAY_FOREACH(const Source, source, joiner->results->sources) {
        const GPtrArray *runs = g_hash_table_lookup(joiner->by_source, source);
        ARRAY_FOREACH(Run, run, runs)
            if (is_only_from(run, format) && !g_hash_table_contains(joiner->dropped, run))
                g_ptr_array_add(lone, run);
    }
    return lone;
}

static const Figure *processed(const Run *run)
{
    return run_figure(run, "processed", NULL);
}

/* Equal for runs that the CLUES cannot tell apart; NULL if RUN lacks one of them. */
static char *clue_key(const Run *run, Clues clues)
{
    const Source *source = run->origin.source;
    if ((clues & CLUE_COUNT) && !processed(run))
        return NULL;
    ThreadFile file;
    gboolean is_thread =
        text_equal(source->format, "pgbench-log") && thread_file_split(source->name, NULL, &file);
    const char *prefix = without_extension(is_thread ? file.prefix : source->name);
    g_autofree char *folder = g_path_get_dirname(source->name);
    return g_strdup_printf("%p %p %s %.0f", (void *)run->variant, (const void *)run->machine,
                           clues & CLUE_PREFIX ? prefix : folder,
                           clues & CLUE_COUNT ? processed(run)->value : 0);
}

/* The runs by their key, with NULL where several have the same. */
static GHashTable *index_by_clues(const GPtrArray *runs, Clues clues)
{
    GHashTable *index = text_table_new();
    ARRAY_FOREACH(Run, run, runs) {
        char *key = clue_key(run, clues);
        if (key)
            g_hash_table_insert(index, key, g_hash_table_contains(index, key) ? NULL : run);
    }
    return index;
}

static gboolean may_be_one_run(const Run *log, const Run *summary)
{
    if ((log->number && summary->number && log->number != summary->number) ||
        log->round != summary->round ||
        (log->figures && summary->figures && log->figures->node != summary->figures->node))
        return FALSE;
    if (!processed(log) || !processed(summary))
        return TRUE;
    /*
     * A full log has every transaction. An aggregated one, known by its lack of percentiles, may
     * miss the last interval.
     */
    return run_figure(log, "latency_p50", NULL)
               ? processed(log)->value == processed(summary)->value
               : processed(log)->value <= processed(summary)->value;
}

static void join_logs_by(Joiner *joiner, Clues clues)
{
    g_autoptr(GPtrArray) logs = lone_runs(joiner, "pgbench-log");
    if (logs->len == 0)
        return;
    g_autoptr(GPtrArray) summaries = lone_runs(joiner, "pgbench");
    g_autoptr(GHashTable) logs_by_key = index_by_clues(logs, clues);
    g_autoptr(GHashTable) summaries_by_key = index_by_clues(summaries, clues);
    ARRAY_FOREACH(const Run, log, logs) {
        g_autofree char *key = clue_key(log, clues);
        Run *summary = key ? g_hash_table_lookup(summaries_by_key, key) : NULL;
        if (summary && g_hash_table_lookup(logs_by_key, key) && may_be_one_run(log, summary))
            absorb(joiner, summary, log);
    }
}

/* A -l log that matches no summary is excluded, since it may be of the same run as one of them. */
static void exclude_lone_log(Joiner *joiner, Run *log, const GPtrArray *summaries)
{
    ARRAY_FOREACH(const Run, summary, summaries) {
        /* A variant named after pgbench's default prefix is no variant that anyone meant. */
        if (summary->variant != log->variant && !text_equal(log->variant->name, "pgbench_log"))
            continue;
        const char *name = log->origin.source->name;
        results_notice(
            joiner->results,
            "%s is excluded, since nothing shows which summary is of the same run\n"
            "hint: Give each run's --log-prefix the name of its summary, or a folder to each run.",
            name);
        results_edit_run(joiner->results, log)->exclusion =
            text_intern("%s may be of the same run as one of the summaries", name);
        return;
    }
}

static void join_logs(Joiner *joiner)
{
    join_logs_by(joiner, CLUE_PREFIX | CLUE_COUNT);
    join_logs_by(joiner, CLUE_PREFIX);
    join_logs_by(joiner, CLUE_COUNT);
    g_autoptr(GPtrArray) logs = lone_runs(joiner, "pgbench-log");
    g_autoptr(GPtrArray) summaries = lone_runs(joiner, "pgbench");
    ARRAY_FOREACH(Run, log, logs)
        exclude_lone_log(joiner, log, summaries);
}

/* Drops the runs that are in two files, as when a log was copied while it was still growing. */
static void drop_repeats(Joiner *joiner)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(Run, run, joiner->results->runs) {
        const char *signature = run_signature(run);
        const Run *twin = signature ? g_hash_table_lookup(seen, signature) : NULL;
        if (twin && twin->variant == run->variant) {
            g_hash_table_add(joiner->dropped, run);
            results_notice(joiner->results, "%s repeats runs of %s, which count once",
                           run->origin.source->name, twin->origin.source->name);
        } else if (signature) {
            g_hash_table_insert(seen, (gpointer)signature, run);
        }
    }
}

static gboolean is_kept(const Run *run, gconstpointer dropped)
{
    return !g_hash_table_contains((GHashTable *)dropped, run);
}

static gboolean is_of_pgbench(gconstpointer source, gconstpointer unused G_GNUC_UNUSED)
{
    return source && text_after(((const Source *)source)->format, "pgbench");
}

void companions_join(Results *results)
{
    if (!g_ptr_array_find_with_equal_func(results->sources, NULL, is_of_pgbench, NULL))
        return;
    g_autoptr(GHashTable) by_source = array_groups_new();
    g_autoptr(GHashTable) dropped = g_hash_table_new(NULL, NULL);
    Joiner joiner = {.results = results, .by_source = by_source, .dropped = dropped};
    ARRAY_FOREACH(Run, run, results->runs)
        if (is_of_pgbench(run->origin.source, NULL))
            g_ptr_array_add(array_under(by_source, run->origin.source), run);
    join_streams(&joiner);
    drop_repeats(&joiner);
    join_logs(&joiner);
    results_filter(results, is_kept, dropped);
}
