/* The searches among a night's commits: for the cause of each change, and for one that runs. */
#include "schedule/watcher.h"

#include "analysis/blame.h"
#include "analysis/group/parts.h"
#include "build/git.h"
#include "model/facts.h"
#include "process/deadline.h"
#include "schedule/find_culprit.h"

#include <string.h>

typedef struct {
    Watcher *watcher;
    const GPtrArray *commits;
    GArray *suspects; /* the culprits so far, since one commit often moves many cases */
} Searches;

static void add_suspect(Searches *searches, const Blame *blame)
{
    guint index;
    if (blame->kind != BLAME_COMMIT || searches->commits->len == 2 ||
        !g_ptr_array_find((GPtrArray *)searches->commits, blame->bad, &index))
        return;
    for (guint i = 0; i < searches->suspects->len; i++)
        if (g_array_index(searches->suspects, guint, i) == index)
            return;
    g_array_append_val(searches->suspects, index);
}

/*
 * Fills in OPTIONS for a search, whose `given` the caller frees. The revision is named after KEY,
 * which says what is sought, so that a later call resumes a search that was killed.
 */
static gboolean prepare_search(const Watcher *watcher, const char *key, ExecutionOptions *options,
                               GError **error)
{
    *options = watcher_copy_options(watcher);
    options->revision =
        text_intern("%s-%.6s", watcher->night->revision->name, source_hash(key, strlen(key)));
    return store_has_revision(watcher->night->store, bisect_experiment_name(watcher->experiment),
                              options->revision, &options->resumes, error);
}

/*
 * Tells the change that RUN is part of from the night's others. Its labels would too, but they may
 * be private, and the hash in a revision's name would confirm a guess at them.
 */
static char *identify_change(const Subject *subject, const Run *run)
{
    const RunDetails *whole = run_details(parts_whole_run(run));
    guint position = G_MAXUINT;
    if (whole->parts)
        g_ptr_array_find(whole->parts, run_details(run)->part, &position);
    return g_strdup_printf("%s %u %s %s", whole->uuid, position, subject->metric->name,
                           subject->node);
}

static gboolean search(const Searches *searches, const Comparison *change, Culprit *culprit,
                       GError **error)
{
    const Watcher *watcher = searches->watcher;
    const Run *run = side_observation(change->candidate, 0)->run;
    const Part *part = run_details(run)->part;
    BisectTarget target = {.commits = searches->commits,
                           .metric = change->subject.metric->name,
                           .node = change->subject.node,
                           .labels = parts_whole_run(run)->labels,
                           .figure_labels = part ? part->labels : NULL,
                           .suspects = searches->suspects};
    g_autofree char *key = identify_change(&change->subject, run);
    ExecutionOptions options;
    gboolean is_done = prepare_search(watcher, key, &options, error) &&
                       find_culprit(&options, &target, 0, culprit, error);
    json_decref(options.plan.given);
    return is_done;
}

/* A search that fails leaves its change without a culprit, and must not hold up later nights. */
static gboolean bisect_change(Searches *searches, const Comparison *change, GError **error)
{
    const Watcher *watcher = searches->watcher;
    Culprit culprit;
    if (!search(searches, change, &culprit, error)) {
        if (deadline_is_interrupted())
            return FALSE;
        watcher->options->listener->warn("that change cannot be bisected: %s", (*error)->message);
        g_clear_error(error);
        return TRUE;
    }
    Blame blame = blame_of_culprit(&culprit, change,
                                   git_subject(watcher->repository, culprit_first_bad(&culprit)));
    add_suspect(searches, &blame);
    return watcher_save_fact(watcher, watcher->night->revision, blame_key(&change->subject),
                             blame_to_text(&blame), error);
}

gboolean watcher_bisect(Watcher *watcher, const Study *study, guint most, GError **error)
{
    const Listener *listener = watcher->options->listener;
    g_autoptr(GPtrArray) changes = blame_changes(study);
    if (changes->len == 0 || most == 0)
        return TRUE;
    g_autoptr(GPtrArray) commits =
        git_line(watcher->repository, watcher->previous, watcher->tip, NULL);
    if (!commits) {
        listener->warn("nothing can be bisected, since %.12s is no ancestor of %.12s",
                       watcher->previous, watcher->tip);
        return TRUE;
    }
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(guint));
    Searches searches = {watcher, commits, suspects};
    ARRAY_FOREACH(const Comparison, change, change_index < most ? changes : NULL) {
        Blame blame;
        if (blame_find(study->revision, &change->subject, &blame)) {
            add_suspect(&searches, &blame);
            continue;
        }
        listener->say("Change %u of %u: %s%s%s.", change_index + 1, MIN(changes->len, most),
                      metric_title(change->subject.metric), change->subject.labels ? " with " : "",
                      labels_text(change->subject.labels));
        if (!bisect_change(&searches, change, error))
            return FALSE;
    }
    return TRUE;
}

const char *watcher_find_first_passing(const Watcher *watcher, const Labels *labels, GError **error)
{
    g_autoptr(GPtrArray) commits =
        git_line(watcher->repository, watcher->previous, watcher->tip, NULL);
    if (array_length(commits) <= 2)
        return watcher->tip;
    const char *commit = NULL;
    g_autoptr(GError) failure = NULL;
    ExecutionOptions options;
    if (prepare_search(watcher, FACT_WATCH_FROM, &options, &failure)) {
        g_autoptr(Execution) execution = execution_new(&options, driver_new(&options));
        bisect_find_first_passing(execution, &(BisectTarget){.commits = commits, .labels = labels},
                                  &commit, &failure);
    }
    json_decref(options.plan.given);
    if (failure && deadline_is_interrupted()) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    if (failure)
        watcher->options->listener->warn("the search for an older commit that runs has failed: %s",
                                         failure->message);
    return commit ? commit : watcher->tip;
}
