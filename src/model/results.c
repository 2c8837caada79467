#include "model/results.h"

#include "base/text.h"
#include "model/facts.h"

#include <string.h>

static void revision_clear(gpointer data)
{
    Revision *revision = data;
    g_ptr_array_unref(revision->variants);
    g_clear_pointer(&revision->plan, stored_plan_unref);
}

static void source_clear(gpointer data)
{
    Source *source = data;
    g_clear_pointer(&source->packed, g_bytes_unref);
    g_clear_pointer(&source->opening, g_bytes_unref);
}

static guint metric_hash(gconstpointer metric)
{
    return g_direct_hash(((const Metric *)metric)->name);
}

static gboolean metric_equal(gconstpointer a, gconstpointer b)
{
    const Metric *x = a, *y = b;
    return x->name == y->name && x->unit == y->unit;
}

static guint revision_hash(gconstpointer data)
{
    const Revision *revision = data;
    return g_direct_hash(revision->name ? revision->name : revision->date);
}

static gboolean revision_equal(gconstpointer a, gconstpointer b)
{
    const Revision *x = a, *y = b;
    return x->experiment == y->experiment && x->name == y->name && (x->name || x->date == y->date);
}

static Results *new_with(RunMemory *run_memory)
{
    Results *results = g_new(Results, 1);
    *results = (Results){
        .revisions = g_ptr_array_new_with_free_func(revision_clear),
        .machines = g_ptr_array_new(),
        .metrics = g_ptr_array_new(),
        .sources = g_ptr_array_new_with_free_func(source_clear),
        .runs = g_ptr_array_new(),
        .notices = g_ptr_array_new(),
        .accounts = g_ptr_array_new_with_free_func(g_free),
        .revision_index = g_hash_table_new(revision_hash, revision_equal),
        .metric_index = g_hash_table_new(metric_hash, metric_equal),
        .metric_names = g_hash_table_new(NULL, NULL),
        .machine_index = g_hash_table_new(NULL, NULL),
        .citation_index = g_hash_table_new(NULL, NULL),
        .run_memory = run_memory,
    };
    return results;
}

Results *results_new(void)
{
    return new_with(run_memory_new());
}

Results *results_new_trial(const Results *results)
{
    return new_with(run_memory_ref(results->run_memory));
}

void results_free(Results *results)
{
    GPtrArray *arrays[] = {results->revisions, results->machines, results->metrics,
                           results->sources,   results->runs,     results->notices,
                           results->accounts};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_ptr_array_unref(arrays[i]);
    g_hash_table_unref(results->revision_index);
    g_hash_table_unref(results->metric_index);
    g_hash_table_unref(results->metric_names);
    g_hash_table_unref(results->citation_index);
    g_hash_table_unref(results->machine_index);
    if (results->supply)
        results->free_supply(results->supply);
    arena_clear(&results->arena);
    run_memory_unref(results->run_memory);
    g_free(results);
}

/* Copies an object into the arena, and adds the copy to ARRAY. */
static gpointer adopt(Arena *arena, GPtrArray *array, gconstpointer object, gsize size)
{
    gpointer copy = memcpy(arena_alloc(arena, size), object, size);
    g_ptr_array_add(array, copy);
    return copy;
}

Revision *results_add_revision(Results *results, const char *experiment, const char *name,
                               const char *date)
{
    Revision revision = {.experiment = text_intern_string(experiment),
                         .name = text_intern_string(name),
                         .date = text_intern_string(date),
                         .variants = g_ptr_array_new()};
    return adopt(&results->arena, results->revisions, &revision, sizeof revision);
}

Revision *results_revision(Results *results, const char *experiment, const char *name,
                           const char *date)
{
    Revision key = {.experiment = text_intern_string(experiment),
                    .name = text_intern_string(name),
                    .date = text_intern_string(date)};
    Revision *revision = g_hash_table_lookup(results->revision_index, &key);
    if (!revision) {
        revision = results_add_revision(results, experiment, name, date);
        /* The key is a copy, since the store names and dates revisions later. */
        Revision *kept_key = arena_new(&results->arena, Revision);
        *kept_key = key;
        g_hash_table_insert(results->revision_index, kept_key, revision);
    } else if (name && date && (!revision->date || strcmp(date, revision->date) < 0)) {
        revision->date = key.date;
    }
    return revision;
}

Variant *results_variant(Results *results, Revision *revision, const char *name)
{
    name = text_intern_string(name);
    ARRAY_FOREACH(Variant, variant, revision->variants)
        if (variant->name == name)
            return variant;
    return adopt(&results->arena, revision->variants,
                 &(Variant){.revision = revision, .name = name}, sizeof(Variant));
}

Revision *results_copy_revision(Results *results, const Revision *revision)
{
    Revision *copy =
        results_add_revision(results, revision->experiment, revision->name, revision->date);
    copy->facts = revision->facts;
    copy->plan = revision->plan ? stored_plan_ref(revision->plan) : NULL;
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        *results_variant(results, copy, variant->name) = (Variant){.revision = copy,
                                                                   .name = variant->name,
                                                                   .commit = variant->commit,
                                                                   .facts = variant->facts};
    return copy;
}

Machine *results_machine(Results *results, const char *name)
{
    name = text_intern_string(name);
    Machine *machine = g_hash_table_lookup(results->machine_index, name);
    if (!machine) {
        machine =
            adopt(&results->arena, results->machines, &(Machine){.name = name}, sizeof(Machine));
        g_hash_table_insert(results->machine_index, (gpointer)name, machine);
    }
    return machine;
}

Metric *results_add_metric(Results *results, Metric metric)
{
    metric.name = text_intern_string(metric.name);
    metric.unit = text_intern_string(metric.unit);
    metric.better = metric_true_direction(&metric);
    return adopt(&results->arena, results->metrics, &metric, sizeof metric);
}

void results_enter(Results *results, gconstpointer scope)
{
    if (!results->is_in_transit || scope == results->scope)
        return;
    results->scope = scope;
    g_hash_table_remove_all(results->metric_index);
    g_hash_table_remove_all(results->metric_names);
}

Metric *results_metric(Results *results, Metric metric)
{
    metric.name = text_intern_string(metric.name);
    metric.unit = text_intern_string(metric.unit);
    Metric *known = g_hash_table_lookup(results->metric_index, &metric);
    if (!known) {
        known = results_add_metric(results, metric);
        g_hash_table_add(results->metric_index, known);
        if (!results_metric_named(results, known->name))
            g_hash_table_insert(results->metric_names, (gpointer)known->name, known);
    }
    if (known->better == BETTER_UNSTATED && metric.better)
        known->better = metric_true_direction(&metric);
    known->primary |= metric.primary;
    return known;
}

const Metric *results_metric_named(const Results *results, const char *name)
{
    return g_hash_table_lookup(results->metric_names, name);
}

Source *results_add_source(Results *results, Source source)
{
    g_autofree char *name = g_utf8_make_valid(source.name, -1);
    source.name = text_intern_string(name);
    source.format = text_intern_string(source.format);
    source.context = text_intern_string(source.context ? source.context : "");
    return adopt(&results->arena, results->sources, &source, sizeof source);
}

const Source *results_cited_source(Results *results, const Source *cited_in, const char *name)
{
    name = text_intern_string(name);
    Source *cited = g_hash_table_lookup(results->citation_index, name);
    if (!cited || cited->cited_in != cited_in) {
        cited = arena_new(&results->arena, Source);
        *cited = (Source){.name = name, .cited_in = cited_in};
        g_hash_table_insert(results->citation_index, (gpointer)name, cited);
    }
    return cited;
}

Run *results_add_run(Results *results, Variant *variant, const Labels *labels, Origin origin)
{
    Run *run = run_memory_take_run(results->run_memory);
    *run = (Run){.variant = variant, .labels = labels, .origin = origin};
    g_ptr_array_add(results->runs, run);
    return run;
}

void results_identify_run(Results *results, Run *run, const char *id)
{
    if (!id || text_equal(id, run_details(run)->uuid))
        return;
    gsize size = strlen(id) + 1;
    results_edit_run(results, run)->uuid =
        memcpy(arena_alloc(&results->run_memory->arena, size), id, size);
}

void results_drop_runs(Results *results)
{
    g_ptr_array_set_size(results->runs, 0);
    run_memory_clear(results->run_memory);
}

gboolean results_add_figure(Results *results, Run *run, Figure figure)
{
    Figure **end = &run->figures;
    for (; *end; end = &(*end)->next)
        if ((*end)->metric->name == figure.metric->name && (*end)->node == figure.node &&
            (*end)->part == figure.part)
            return FALSE;
    *end = run_memory_take_figure(results->run_memory);
    **end = figure;
    (*end)->next = NULL;
    return TRUE;
}

RunDetails *results_edit_run(Results *results, Run *run)
{
    if (!run->details)
        run->details = run_memory_take_details(results->run_memory);
    return run->details;
}

guint results_part(Results *results, Run *run, Part part)
{
    g_assert(part.labels);
    RunDetails *details = results_edit_run(results, run);
    ARRAY_FOREACH(const Part, known, details->parts)
        if (known->labels == part.labels && known->node == part.node &&
            known->metric->name == part.metric->name)
            return known_index + 1;
    run_memory_append(results->run_memory, &details->parts, &part, sizeof part);
    return details->parts->len;
}

Series *results_series(Results *results, Run *run, const Metric *metric, const char *node,
                       const Source *source)
{
    RunDetails *details = results_edit_run(results, run);
    ARRAY_FOREACH(Series, series, details->series)
        if (series->metric == metric && series->node == node)
            return series;
    Series series = {.metric = metric,
                     .node = node,
                     .source = source,
                     .points = g_array_new(FALSE, FALSE, sizeof(Point))};
    return run_memory_append(results->run_memory, &details->series, &series, sizeof series);
}

void results_add_origin(Results *results, Run *run, Origin origin)
{
    const Origin *known;
    for (guint i = 0; (known = run_origin(run, i)); i++)
        if (known->source == origin.source)
            return;
    if (!run->origin.source) {
        run->origin = origin;
        return;
    }
    RunDetails *details = results_edit_run(results, run);
    if (!details->more_origins)
        details->more_origins = g_array_new(FALSE, FALSE, sizeof(Origin));
    g_array_append_val(details->more_origins, origin);
}

void results_set_facts(Results *results, Run *run, const char *node, const char *kind,
                       const Labels *facts)
{
    if (!facts)
        return;
    RunFacts added = {
        .node = text_intern_string(node), .kind = text_intern_string(kind), .facts = facts};
    RunDetails *details = results_edit_run(results, run);
    ARRAY_FOREACH(RunFacts, known, details->facts)
        if (known->node == added.node && known->kind == added.kind) {
            known->facts = labels_merge(known->facts, facts);
            return;
        }
    run_memory_append(results->run_memory, &details->facts, &added, sizeof added);
}

void results_set_provenance(Results *results, Run *run, Provenance provenance)
{
    if (!provenance.build.flavour && !provenance.setup && !provenance.instrument)
        return;
    Provenance *copy = arena_new(&results->arena, Provenance);
    *copy = provenance;
    results_edit_run(results, run)->provenance = copy;
}

void results_note_run(Results *results, Run *run, const char *note)
{
    RunDetails *details = results_edit_run(results, run);
    if (!details->note)
        details->note = text_intern_string(note);
    else if (!strstr(details->note, note))
        details->note = text_intern("%s %s", details->note, note);
}

void results_notice(Results *results, const char *format, ...)
{
    g_autofree char *text = TEXT_FORMAT_ARGUMENTS(format);
    array_add_once(results->notices, text_intern_string(text));
}

void results_filter(Results *results, gboolean (*keep)(const Run *run, gconstpointer data),
                    gconstpointer data)
{
    guint kept = 0;
    ARRAY_FOREACH(Run, run, results->runs)
        if (keep(run, data))
            results->runs->pdata[kept++] = run;
    g_ptr_array_set_size(results->runs, (int)kept);
}

GHashTable *results_group_by_revision(const Results *results)
{
    GHashTable *groups = array_groups_new();
    ARRAY_FOREACH(Run, run, results->runs)
        g_ptr_array_add(array_under(groups, run->variant->revision), run);
    return groups;
}

Revision *results_newest_revision(const Results *results)
{
    Revision *newest = NULL;
    ARRAY_FOREACH(Revision, revision, results->revisions)
        if (revision->variants->len && (!newest || g_strcmp0(revision->date, newest->date) >= 0))
            newest = revision;
    return newest;
}

void results_choose_primary(Results *results)
{
    const Revision *newest = results_newest_revision(results);
    if (results->is_in_transit || !newest || !labels_get(newest->facts, FACT_PRIMARY))
        return;
    ARRAY_FOREACH(Metric, metric, results->metrics)
        metric->primary = revision_is_primary(newest, metric);
    /*
     * Counts stay primary, since only --count adds them and so an experiment file cannot list them.
     */
    ARRAY_FOREACH(const Run, run, results->runs)
        if (run_has_counts(run))
            ((Metric *)run->figures->metric)->primary = TRUE;
}
