#include "run/instruments/reach.h"

#include "base/file.h"
#include "model/reach.h"
#include "plan/steps/command.h"
#include "plan/steps/pgbench.h"
#include "run/instruments/shorten.h"

#include <string.h>

#define SCOPE_REHEARSED "rehearsed"

/* After the counters of a reading comes the clock, in microseconds. */
typedef struct {
    const Coverage *coverage;
    GHashTable *starts; /* the reading, by the Stretch or the scope that began with them */
    GHashTable *totals; /* how much they grew, by scope */
    int open_stretches;
    gboolean has_timed_work; /* among the stretches since there were none */
    gboolean is_lost;        /* the counters could not be read */
} Reach;

static guint64 *read_counters(Reach *reach)
{
    gsize length = 0;
    g_autofree char *bytes = file_read(reach->coverage->path, &length, NULL);
    guint counters = reach->coverage->counters;
    guint64 *reading = g_new0(guint64, counters + 1);
    if (bytes && length >= counters * sizeof(guint64))
        memcpy(reading, bytes, counters * sizeof(guint64));
    else
        reach->is_lost = TRUE;
    reading[counters] = g_get_monotonic_time();
    return reading;
}

static void begin(Reach *reach, gconstpointer key)
{
    g_hash_table_insert(reach->starts, (gpointer)key, read_counters(reach));
}

/* Adds to SCOPE, which may be NULL, what has been counted since begin() with KEY. */
static void end(Reach *reach, gconstpointer key, const char *scope)
{
    g_autofree guint64 *now = read_counters(reach);
    const guint64 *start = g_hash_table_lookup(reach->starts, key);
    guint64 *total = g_hash_table_lookup(reach->totals, scope);
    if (scope && !total) {
        total = g_new0(guint64, reach->coverage->counters + 1);
        g_hash_table_insert(reach->totals, (gpointer)scope, total);
    }
    for (guint i = 0; total && i <= reach->coverage->counters; i++)
        total[i] += now[i] - start[i];
    g_hash_table_remove(reach->starts, key);
}

static gpointer start_reach(const Observed *observed)
{
    Reach *reach = g_new(Reach, 1);
    *reach = (Reach){.coverage = observed->coverage,
                     .starts = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                     .totals = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    begin(reach, text_intern_string(SCOPE_STEPS));
    return reach;
}

static void begin_stretch(gpointer state, const Stretch *stretch)
{
    Reach *reach = state;
    if (reach->open_stretches++ == 0) {
        begin(reach, text_intern_string(SCOPE_TIMED));
        reach->has_timed_work = FALSE;
    }
    reach->has_timed_work |= !stretch->is_rehearsal;
    begin(reach, stretch);
}

static void end_stretch(gpointer state, const Stretch *stretch)
{
    Reach *reach = state;
    const char *scope = NULL, *timed = text_intern_string(SCOPE_TIMED);
    if (stretch->query)
        scope = scope_of_member((Label){stretch->step->verb->member_label, stretch->query});
    else if (stretch->time_metric)
        scope = text_intern(SCOPE_METRIC "%s", stretch->time_metric);
    end(reach, stretch, scope);
    if (--reach->open_stretches == 0)
        end(reach, timed, reach->has_timed_work ? timed : text_intern_string(SCOPE_REHEARSED));
}

/*
 * Each load also executed what its rehearsal did, before pgbench's clock started. That is taken
 * off.
 */
static void subtract_rehearsals(Reach *reach)
{
    const char *scope = text_intern_string(SCOPE_REHEARSED);
    const guint64 *rehearsed = g_hash_table_lookup(reach->totals, scope);
    guint64 *timed = g_hash_table_lookup(reach->totals, text_intern_string(SCOPE_TIMED));
    for (guint i = 0; rehearsed && timed && i < reach->coverage->counters; i++)
        timed[i] -= MIN(timed[i], rehearsed[i]);
    g_hash_table_remove(reach->totals, scope);
}

/* A `value`, or what a command prints, may come from any work that was done before it. */
static gboolean may_record_untimed_work(const Step *step)
{
    if (step->value_metric || (step->verb == &command_verb && !step->time_metric))
        return TRUE;
    ARRAY_FOREACH(const Step, child, step->children)
        if (may_record_untimed_work(child))
            return TRUE;
    return FALSE;
}

static void record(const Reach *reach, RunFolderWriter *writer)
{
    g_autoptr(json_t) scopes = json_object(), seconds = json_object();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, reach->totals);
    for (gpointer scope, counts; g_hash_table_iter_next(&iterator, &scope, &counts);) {
        g_autoptr(GArray) lines = coverage_executed_lines(reach->coverage, counts);
        double microseconds = (double)((const guint64 *)counts)[reach->coverage->counters];
        json_object_set_new(seconds, scope, json_sprintf("%.3g", microseconds / G_USEC_PER_SEC));
        json_object_set_new(scopes, scope, json_from_text(code_lines_write(lines)));
    }
    run_folder_add_facts(writer, "", FACTS_CHANGES, reach->coverage->changes);
    run_folder_add_facts(writer, "", FACTS_REACH, labels_from_json(scopes));
    run_folder_add_facts(writer, "", FACTS_REACH_SECONDS, labels_from_json(seconds));
}

static void finish_reach(gpointer state, const Observed *observed)
{
    Reach *reach = state;
    const char *steps = text_intern_string(SCOPE_STEPS);
    end(reach, steps, may_record_untimed_work(observed->job->steps) ? steps : NULL);
    subtract_rehearsals(reach);
    if (observed->has_succeeded && !reach->is_lost)
        record(reach, observed->writer);
    g_hash_table_unref(reach->starts);
    g_hash_table_unref(reach->totals);
    g_free(reach);
}

static const Collector reach_collector = {.start = start_reach,
                                          .begin_stretch = begin_stretch,
                                          .end_stretch = end_stretch,
                                          .finish = finish_reach};

gboolean reach_shortens_load(const Step *step)
{
    return step->verb == &pgbench_verb &&
           ((const PgbenchOptions *)step->options)->seconds > SHORT_LOAD_SECONDS;
}

static void shorten_only_queries(Job *job)
{
    shorten_queries(job, 1);
}

static void shorten_all(Job *job)
{
    shorten_only_queries(job);
    g_autoptr(GPtrArray) steps = step_flatten(job->steps);
    ARRAY_FOREACH(Step, step, steps)
        if (reach_shortens_load(step)) {
            PgbenchOptions *pgbench = step->options;
            pgbench->seconds = SHORT_LOAD_SECONDS;
            pgbench->warmup = 0;
        }
}

#define REACH_INSTRUMENT(how_short)                                                                \
    {                                                                                              \
        .name = INSTRUMENT_REACH, .flavour = FLAVOUR_COVERAGE, .facts_kind = FACTS_REACH,          \
        .may_fail = TRUE, .shorten = (how_short), .collector = &reach_collector                    \
    }

const Instrument reach_instrument = REACH_INSTRUMENT(shorten_all);
const Instrument long_reach_instrument = REACH_INSTRUMENT(shorten_only_queries);
