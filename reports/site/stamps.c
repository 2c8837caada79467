#include "reports/site/stamps.h"

#include "base/text.h"
#include "model/stored_plan_json.h"

#include <string.h>
#include <xxhash.h>

/*
 * The fields are hashed one by one, since writing every run as JSON would take longer than all the
 * rest of a nightly update. A field that is forgotten here leaves stale pages, so a change in the
 * size of any of these types stops the build.
 */
#if GLIB_SIZEOF_VOID_P == 8
_Static_assert(sizeof(Run) == 64 && sizeof(RunDetails) == 128 && sizeof(Provenance) == 64 &&
                   sizeof(Figure) == 48 && sizeof(Part) == 32 && sizeof(Variant) == 32 &&
                   sizeof(Revision) == 48,
               "hash the new field in this file if a page can show it, and then correct this size");
#endif

typedef struct {
    const Redactor *redactor;
    GString *bytes;     /* of what is being hashed */
    GHashTable *hashes; /* of interned texts and Labels, which most runs share */
} Stamper;

static void add_hash(GString *bytes, guint64 hash)
{
    g_string_append_len(bytes, (const char *)&hash, sizeof hash);
}

static void add_number(const Stamper *stamper, double number)
{
    g_string_append_len(stamper->bytes, (const char *)&number, sizeof number);
}

/* For a text that needs no search for private values, since it is our own or is never shown. */
static void add_plain(const Stamper *stamper, const char *text)
{
    g_string_append_len(stamper->bytes, text ? text : "\1", text ? (gssize)strlen(text) + 1 : 1);
}

static void add_text(const Stamper *stamper, const char *text)
{
    add_plain(stamper, text);
    if (text)
        redactor_describe_hits(stamper->redactor, text, stamper->bytes);
}

/* Puts one hash in place of the bytes from START on. */
static guint64 condense(const Stamper *stamper, gsize start)
{
    guint64 hash = XXH3_64bits(stamper->bytes->str + start, stamper->bytes->len - start);
    add_hash(g_string_truncate(stamper->bytes, start), hash);
    return hash;
}

static gboolean add_known(const Stamper *stamper, gconstpointer interned)
{
    const guint64 *hash = interned ? g_hash_table_lookup(stamper->hashes, interned) : &(guint64){0};
    if (hash)
        add_hash(stamper->bytes, *hash);
    return hash != NULL;
}

static void remember(const Stamper *stamper, gconstpointer interned, gsize start)
{
    guint64 hash = condense(stamper, start);
    g_hash_table_insert(stamper->hashes, (gpointer)interned, g_memdup2(&hash, sizeof hash));
}

static void add_name(const Stamper *stamper, const char *interned)
{
    gsize start = stamper->bytes->len;
    if (add_known(stamper, interned))
        return;
    add_text(stamper, interned);
    remember(stamper, interned, start);
}

static void add_labels(const Stamper *stamper, const Labels *labels)
{
    gsize start = stamper->bytes->len;
    if (add_known(stamper, labels))
        return;
    LABELS_FOREACH(label, labels) {
        add_name(stamper, label.key);
        add_name(stamper, label.value);
    }
    remember(stamper, labels, start);
}

static void add_machine(const Stamper *stamper, const Machine *machine)
{
    add_name(stamper, machine ? machine->name : NULL);
    add_labels(stamper, machine ? machine->facts : NULL);
}

static void add_metric(const Stamper *stamper, const Metric *metric)
{
    gsize start = stamper->bytes->len;
    if (add_known(stamper, metric))
        return;
    add_name(stamper, metric->name);
    add_name(stamper, metric->unit);
    add_number(stamper, metric->better);
    add_number(stamper, metric->primary);
    remember(stamper, metric, start);
}

/* A run's series are not loaded, but the hash of their source stands for them. */
static void add_source(const Stamper *stamper, const Source *source, int line)
{
    add_name(stamper, source ? source->name : NULL);
    add_name(stamper, source ? source->hash : NULL);
    add_number(stamper, line);
}

static void add_details(const Stamper *stamper, const Run *run)
{
    const RunDetails *details = run_details(run);
    const Provenance *made = run_provenance(run);
    const char *names[] = {details->failure,   details->exclusion,  details->session,
                           details->started,   details->note,       made->setup,
                           made->instrument,   made->build.commit,  made->build.patches,
                           made->build.recipe, made->build.flavour, made->build.binary};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i]) {
            add_number(stamper, i);
            add_name(stamper, names[i]);
        }
    add_plain(stamper, details->uuid);
    add_number(stamper, details->seconds);
    add_number(stamper, details->sequence);
    add_number(stamper, made->build.layout);
    ARRAY_FOREACH(const RunFacts, facts, details->facts) {
        add_name(stamper, facts->node);
        add_name(stamper, facts->kind);
        add_labels(stamper, facts->facts);
    }
    ARRAY_FOREACH(const Part, part, details->parts) {
        add_metric(stamper, part->metric);
        add_name(stamper, part->node);
        add_labels(stamper, part->labels);
        add_labels(stamper, part->facts);
    }
}

static void add_run(const Stamper *stamper, const Run *run)
{
    add_name(stamper, run->variant->name);
    add_labels(stamper, run->labels);
    add_machine(stamper, run->machine);
    add_number(stamper, run->round);
    add_number(stamper, run->number);
    add_details(stamper, run);
    const Origin *origin;
    for (guint i = 0; (origin = run_origin(run, i)); i++)
        add_source(stamper, origin->source, origin->line);
    FIGURES_FOREACH(figure, run) {
        add_metric(stamper, figure->metric);
        add_name(stamper, figure->node);
        add_number(stamper, figure->value);
        add_number(stamper, figure->part);
        add_source(stamper, figure->source, figure->line);
    }
}

/* The nights of one experiment mostly have the same files, which are searched only once. */
static void add_json(const Stamper *stamper, json_t *value)
{
    const char *key;
    json_t *member;
    add_number(stamper, json_typeof(value));
    add_number(stamper, json_number_value(value));
    add_name(stamper, text_intern_string(json_string_value(value)));
    json_object_foreach(value, key, member) {
        add_name(stamper, text_intern_string(key));
        add_json(stamper, member);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        add_json(stamper, json_array_get(value, i));
}

static void add_revision(const Stamper *stamper, const Revision *revision, const GPtrArray *runs)
{
    add_name(stamper, revision->name);
    add_name(stamper, revision->date);
    add_labels(stamper, revision->facts);
    ARRAY_FOREACH(const Variant, variant, revision->variants) {
        add_name(stamper, variant->name);
        add_name(stamper, variant->commit);
        add_labels(stamper, variant->facts);
    }
    if (revision->plan) {
        g_autoptr(json_t) plan = json_object();
        stored_plan_write_common(revision->plan, plan);
        stored_plan_write_jobs(revision->plan, plan);
        add_json(stamper, plan);
    }
    ARRAY_FOREACH(const Run, run, runs)
        add_run(stamper, run);
}

/* Two builds of one version may write different pages. PATH may be NULL. */
static void add_program(const Stamper *stamper, const char *path)
{
    g_autoptr(GMappedFile) file = path ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    add_hash(stamper->bytes,
             file ? XXH3_64bits(g_mapped_file_get_contents(file), g_mapped_file_get_length(file))
                  : 0);
}

static void add_common(const Stamper *stamper, const SiteOptions *options)
{
    g_autofree char *own = g_file_test("/proc/self/exe", G_FILE_TEST_EXISTS)
                               ? g_strdup("/proc/self/exe")
                               : g_find_program_in_path(g_get_prgname());
    g_autofree char *gnuplot = g_find_program_in_path("gnuplot");
    add_plain(stamper, PGVERDICT_VERSION);
    add_program(stamper, own);
    add_program(stamper, gnuplot);
    redactor_describe_learnt(stamper->redactor, stamper->bytes);
    add_text(stamper, options->title);
    add_text(stamper, options->commit_url);
    add_number(stamper, options->selection.criteria.margin);
    add_number(stamper, options->selection.criteria.confidence);
    ARRAY_FOREACH(const char, ignored, options->selection.ignore)
        add_plain(stamper, ignored);
}

static void mix_into(GHashTable *sums, const Revision *revision, guint64 hash)
{
    guint64 *sum = g_hash_table_lookup(sums, revision);
    *sum = XXH3_64bits_withSeed(&hash, sizeof hash, *sum);
}

/* How runs are sorted into series may depend on later runs, so the points count as well. */
static void mix_points(const Stamper *stamper, const SiteExperiment *experiment, GHashTable *sums)
{
    ARRAY_FOREACH(const Trend, trend, experiment->history ? experiment->history->trends : NULL) {
        g_string_truncate(stamper->bytes, 0);
        add_labels(stamper, trend->identity);
        add_metric(stamper, trend->subject.metric);
        add_plain(stamper, site_series_path(experiment, trend));
        condense(stamper, 0);
        for (guint i = 0; i < trend->points->len; i++) {
            const TrendPoint *point = trend_point(trend, i);
            add_number(stamper, point->median);
            add_number(stamper, point->runs);
            add_plain(stamper, point->difference.text);
            mix_into(sums, point->variant->revision, condense(stamper, 0));
        }
    }
}

static void stamp_experiment(const Stamper *stamper, SiteExperiment *experiment, guint64 common)
{
    g_autoptr(GHashTable) sums = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    add_hash(g_string_truncate(stamper->bytes, 0), common);
    add_name(stamper, experiment->name);
    add_number(stamper, experiment->has_series);
    add_number(stamper, experiment->history && experiment->history->is_of_releases);
    /* A report learns its noise from the revisions before it by date. */
    ARRAY_FOREACH(Revision, revision, experiment->stored_order) {
        add_revision(stamper, revision, g_hash_table_lookup(experiment->runs_of, revision));
        guint64 hash = condense(stamper, 0);
        g_hash_table_insert(sums, revision, g_memdup2(&hash, sizeof hash));
    }
    mix_points(stamper, experiment, sums);
    g_string_truncate(stamper->bytes, 0);
    ARRAY_FOREACH(SiteRevision, page, experiment->revisions) {
        add_plain(stamper, page->path);
        add_hash(stamper->bytes, *(const guint64 *)g_hash_table_lookup(sums, page->revision));
        page->stamp = text_intern("%016" G_GINT64_MODIFIER "x", condense(stamper, 0));
        experiment->stamp = page->stamp;
    }
}

void site_stamp(Site *site)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    g_autoptr(GHashTable) hashes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Stamper stamper = {.redactor = site->publisher->redactor, .bytes = bytes, .hashes = hashes};
    scrubber_start_page(site->scrubber);
    add_common(&stamper, site->options);
    guint64 common = condense(&stamper, 0);
    ARRAY_FOREACH(SiteExperiment, experiment, site->experiments)
        stamp_experiment(&stamper, experiment, common);
}
