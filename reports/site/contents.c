#include "reports/site/contents.h"

#include "analysis/history/releases.h"
#include "model/facts.h"
#include "reports/document/html.h"
#include "reports/site/names.h"

enum { SHORT_COMMIT = 11 };

const char *site_short_commit(const Variant *variant)
{
    return variant->commit ? text_intern_span(variant->commit, SHORT_COMMIT) : NULL;
}

const char *site_commit_subject(const Variant *variant)
{
    const char *subject = labels_get(variant->facts, FACT_SUBJECT);
    return text_is_empty(subject) ? NULL : subject;
}

/* The copies of a trend in the parts of a history are one series. */
static guint series_hash(gconstpointer data)
{
    const Trend *trend = data;
    return subject_hash(&trend->subject) * 31 + g_direct_hash(trend->variant);
}

static gboolean series_equal(gconstpointer a, gconstpointer b)
{
    const Trend *x = a, *y = b;
    return x->variant == y->variant && subject_equal(&x->subject, &y->subject);
}

static void experiment_free(gpointer data)
{
    SiteExperiment *experiment = data;
    g_hash_table_unref(experiment->commit_urls);
    g_hash_table_unref(experiment->revisions_by_name);
    g_hash_table_unref(experiment->series_paths);
    g_hash_table_unref(experiment->runs_of);
    g_clear_pointer(&experiment->watched, history_part_free);
    g_clear_pointer(&experiment->history, history_free);
    g_ptr_array_unref(experiment->revisions);
    g_ptr_array_unref(experiment->stored_order);
    g_free(experiment);
}

static void analyse(SiteExperiment *experiment, const SiteOptions *options)
{
    StudyOptions selection = options->selection;
    selection.all_metrics = TRUE;
    HistoryWindow window = {.is_of_releases =
                                releases_recognise(experiment->results).is_of_releases};
    experiment->history = history_new(experiment->results, window, &selection, NULL);
    if (!experiment->history)
        return;
    history_find_steps(experiment->history);
    /* Bisections are not counted, since the revisions of those are unrelated and form no series. */
    guint comparable = 0;
    ARRAY_FOREACH(const Revision, revision, experiment->history->revisions)
        comparable += !labels_get(revision->facts, FACT_BISECTION);
    experiment->has_series = comparable > 1;
    experiment->watched = history_part_watched(experiment->history);
    if (experiment->watched->trends->len == 0)
        g_clear_pointer(&experiment->watched, history_part_free);
}

/* An imported commit may be any text, and only an id is sure to be harmless in an address. */
static void add_commit_url(const Site *site, SiteExperiment *experiment, const char *commit)
{
    if (site->options->commit_url && commit && text_says(commit, "^[0-9a-f]{7,64}\\z") &&
        scrub_text(site->scrubber, commit) == commit)
        g_hash_table_insert(experiment->commit_urls,
                            (gpointer)text_intern_span(commit, SHORT_COMMIT),
                            (gpointer)text_intern("%s%s", site->options->commit_url, commit));
}

static void add_culprit_urls(const Site *site, SiteExperiment *experiment, const Trend *trend)
{
    Blame blame;
    for (guint i = 0; i < trend->steps->len; i++)
        if (trend_culprit(trend, trend_step(trend, i)->at, trend_step(trend, i)->last, &blame))
            add_commit_url(site, experiment, blame.bad);
}

/* Names that differ only in private text are numbered. Takes NAME over. */
static const char *claim_path(const Site *site, const char *folder, char *name)
{
    const char *path = text_intern("%s/%s", folder, name);
    g_free(name);
    guint earlier = GPOINTER_TO_UINT(g_hash_table_lookup(site->namesakes, path));
    g_hash_table_insert(site->namesakes, (gpointer)path, GUINT_TO_POINTER(earlier + 1));
    return earlier ? text_intern("%s--%u", path, earlier + 1) : path;
}

static void name_pages(const Site *site, SiteExperiment *experiment)
{
    const char *folder =
        claim_path(site, "experiments", site_name_of(site->scrubber, experiment->name));
    const char *revisions = text_intern("%s/revisions", folder),
               *series = text_intern("%s/series", folder);
    experiment->path = text_intern("%s/" SITE_INDEX, folder);
    ARRAY_FOREACH(const Revision, revision, experiment->results->revisions) {
        const char *stem =
            claim_path(site, revisions, site_name_of(site->scrubber, revision->name));
        SiteRevision *page = g_new(SiteRevision, 1);
        *page = (SiteRevision){.revision = revision,
                               .runs = g_hash_table_lookup(experiment->runs_of, revision),
                               .path = text_intern("%s.html", stem)};
        g_ptr_array_add(experiment->revisions, page);
        g_hash_table_insert(experiment->revisions_by_name, (gpointer)revision->name, page);
        ARRAY_FOREACH(const Variant, variant, revision->variants)
            add_commit_url(site, experiment, variant->commit);
    }
    ARRAY_FOREACH(Trend, trend, experiment->has_series ? experiment->history->trends : NULL) {
        add_culprit_urls(site, experiment, trend);
        const char *stem = claim_path(site, series, site_name_of_series(site->scrubber, trend));
        g_hash_table_insert(experiment->series_paths, trend,
                            (gpointer)text_intern("%s.html", stem));
    }
}

static SiteExperiment *experiment_new(const Site *site, Results *results)
{
    SiteExperiment *experiment = g_new(SiteExperiment, 1);
    *experiment =
        (SiteExperiment){.name = ((const Revision *)results->revisions->pdata[0])->experiment,
                         .results = results,
                         .stored_order = g_ptr_array_new(),
                         .revisions = g_ptr_array_new_with_free_func(g_free),
                         .runs_of = results_group_by_revision(results),
                         .series_paths = g_hash_table_new(series_hash, series_equal),
                         .revisions_by_name = g_hash_table_new(g_str_hash, g_str_equal),
                         .commit_urls = g_hash_table_new(g_str_hash, g_str_equal)};
    g_ptr_array_extend(experiment->stored_order, results->revisions, NULL, NULL);
    analyse(experiment, site->options);
    name_pages(site, experiment);
    return experiment;
}

Site *site_new(const GPtrArray *experiments, const SiteOptions *options,
               const PublishListener *listener)
{
    Site *site = g_new(Site, 1);
    *site = (Site){.options = options,
                   .publisher = publisher_new(NULL, listener),
                   .namesakes = g_hash_table_new(NULL, NULL),
                   .experiments = g_ptr_array_new_with_free_func(experiment_free)};
    /* One experiment may show that a word in another is a secret. */
    ARRAY_FOREACH(const Results, results, experiments)
        redactor_learn_results(site->publisher->redactor, results);
    site->scrubber = scrubber_new(site->publisher->redactor);
    ARRAY_FOREACH(Results, results, experiments)
        if (results->revisions->len)
            g_ptr_array_add(site->experiments, experiment_new(site, results));
    return site;
}

void site_free(Site *site)
{
    g_ptr_array_unref(site->experiments);
    g_hash_table_unref(site->namesakes);
    scrubber_free(site->scrubber);
    publisher_free(site->publisher);
    g_free(site);
}

GPtrArray *site_paths(const Site *site)
{
    GPtrArray *paths =
        text_array(WORDS(SITE_INDEX, HTML_FEED_PATH, HTML_STYLE_PATH, HTML_SCRIPT_PATH));
    ARRAY_FOREACH(const SiteExperiment, experiment, site->experiments) {
        g_ptr_array_add(paths, (gpointer)experiment->path);
        ARRAY_FOREACH(const SiteRevision, revision, experiment->revisions)
            g_ptr_array_add(paths, (gpointer)revision->path);
        ARRAY_FOREACH(const Trend, trend,
                      experiment->has_series ? experiment->history->trends : NULL)
            g_ptr_array_add(paths, (gpointer)site_series_path(experiment, trend));
    }
    return paths;
}

const char *site_series_path(const SiteExperiment *experiment, const Trend *trend)
{
    return g_hash_table_lookup(experiment->series_paths, trend);
}

const char *site_revision_path(const SiteExperiment *experiment, const char *name)
{
    const SiteRevision *revision = g_hash_table_lookup(experiment->revisions_by_name, name);
    return revision ? revision->path : NULL;
}

const char *site_commit_url(const SiteExperiment *experiment, const char *short_id)
{
    return g_hash_table_lookup(experiment->commit_urls, short_id);
}

const SiteRevision *site_newest_revision(const SiteExperiment *experiment)
{
    return experiment->revisions->pdata[experiment->revisions->len - 1];
}
