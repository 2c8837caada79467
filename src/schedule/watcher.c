#include "schedule/watcher.h"

#include "base/date.h"
#include "base/error.h"
#include "build/cache.h"
#include "build/git.h"
#include "model/facts.h"
#include "process/deadline.h"
#include "schedule/claim.h"
#include "schedule/rounds.h"

Watcher *watcher_new(const ExecutionOptions *options, const char *ref, GError **error)
{
    const char *experiment = plan_peek_name(options->files, &options->plan, error);
    if (!experiment)
        return NULL;
    g_autofree char *folder = folders_of_experiment(options->database, experiment);
    if (!options->is_dry && !claim_watch(folder, experiment, options->listener->say, error))
        return NULL;
    Watcher watcher = {.options = options,
                       .repository = json_get_text(options->plan.given, "git"),
                       .ref = ref,
                       .experiment = experiment};
    return g_memdup2(&watcher, sizeof watcher);
}

static void forget_night(Watcher *watcher)
{
    g_clear_pointer(&watcher->night, execution_free);
    json_decref(g_steal_pointer(&watcher->night_options.plan.given));
    g_clear_pointer(&watcher->builds, variant_builds_free);
    g_clear_pointer(&watcher->built, plan_free);
}

void watcher_free(Watcher *watcher)
{
    forget_night(watcher);
    if (!watcher->options->is_dry && watcher->has_worked)
        build_cache_trim(watcher->options->build_cache, watcher->options->build_cache_bytes);
    g_free(watcher);
}

ExecutionOptions watcher_copy_options(const Watcher *watcher)
{
    ExecutionOptions options = *watcher->options;
    options.plan.given = json_deep_copy(options.plan.given);
    options.is_watch = TRUE;
    return options;
}

/* Stores DATE and FACTS for NIGHT, in the database and in its folders. */
static gboolean amend_night(const Watcher *watcher, const Revision *night, const char *date,
                            const Labels *facts, GError **error)
{
    const char *database = watcher->options->database;
    g_autoptr(Results) results = results_new();
    Revision *copy = results_copy_revision(results, night);
    copy->date = date;
    copy->facts = facts;
    g_clear_pointer(&copy->plan, stored_plan_unref);
    g_autoptr(Store) store = store_open(database, STORE_UPDATE, error);
    return store && store_save(store, results, REWRITE_REFUSE, NULL, error) &&
           folders_amend(database, store, night, error);
}

gboolean watcher_save_fact(const Watcher *watcher, const Revision *night, const char *key,
                           const char *value, GError **error)
{
    return amend_night(watcher, night, night->date, labels_with(NULL, key, value), error);
}

/*
 * Sets *NIGHT to the newest night, which is added to RESULTS, or to NULL. Revisions that `run` made
 * are passed over.
 */
static gboolean load_last_night(const Watcher *watcher, Results *results, const Revision **night,
                                GError **error)
{
    *night = NULL;
    if (!g_file_test(watcher->options->database, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autoptr(Store) store = store_open(watcher->options->database, STORE_READ, error);
    g_autoptr(GPtrArray) names = store ? store_experiments(store, error) : NULL;
    if (!names || !g_ptr_array_find(names, watcher->experiment, NULL))
        return names != NULL;
    if (!store_load(store, watcher->experiment, NULL, 0, results, error))
        return FALSE;
    ARRAY_FOREACH(const Revision, revision, results->revisions) {
        if (labels_get(revision->facts, FACT_WATCH)) {
            *night = revision;
            break;
        }
        if (!store_load_earlier(store, revision, 1, results, error))
            return FALSE;
    }
    return TRUE;
}

static const char *commit_of(const Revision *night, const char *side)
{
    const Variant *variant = revision_variant(night, side);
    return variant ? variant->commit : NULL;
}

/* Goes on with the revision called RESUMED, or starts one if that is NULL. */
static gboolean prepare_night(Watcher *watcher, const char *resumed, GError **error)
{
    ExecutionOptions *options = &watcher->night_options;
    *options = watcher_copy_options(watcher);
    options->revision = resumed;
    options->resumes = resumed != NULL;
    if (watcher->previous)
        plan_option_add_twin(&options->plan, WATCH_PREVIOUS, watcher->previous);
    plan_option_add_twin(&options->plan, WATCH_TIP, watcher->tip);
    watcher->outcome = watcher->previous ? WATCH_COMPARED : WATCH_STARTED;
    watcher->has_worked = TRUE;
    watcher->night = execution_new(options, driver_new(options));
    watcher->night->facts =
        labels_with(labels_with(NULL, FACT_WATCH, watcher->ref), FACT_BROKEN, watcher->broken);
    if (!rounds_prepare(watcher->night, error))
        return FALSE;
    ARRAY_FOREACH(Variant, variant, watcher->night->revision->variants)
        variant->facts = labels_with(variant->facts, FACT_SUBJECT,
                                     git_subject(watcher->repository, variant->commit));
    return TRUE;
}

/*
 * Resumes the OPEN night, which a killed call left. If that cannot be done, it warns and leaves
 * `night` NULL. Another machine cannot resume it, since both sides must run on the same one.
 */
static gboolean take_up(Watcher *watcher, const Revision *open, GError **error)
{
    watcher->previous = commit_of(open, WATCH_PREVIOUS);
    watcher->tip = commit_of(open, WATCH_TIP);
    g_autoptr(GError) failure = NULL;
    const char *machine = harness_machine_name(&watcher->options->harness);
    if (!watcher->tip || !text_equal(labels_get(open->facts, FACT_STARTED_ON), machine))
        error_input(&failure, "it was begun on another machine");
    else if (prepare_night(watcher, open->name, &failure))
        return TRUE;
    forget_night(watcher);
    if (deadline_is_interrupted()) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    watcher->options->listener->warn(
        "%s is left unfinished, and its commits are measured again: %.*s", revision_title(open),
        (int)strcspn(failure->message, "\n"), failure->message);
    return TRUE;
}

/*
 * Refuses another branch, since two that took turns would report each other's commits every night.
 * The same branch is accepted even if it has been rewritten.
 */
static gboolean check_same_branch(Watcher *watcher, const Revision *last, GError **error)
{
    if (!git_resolve(watcher->repository, watcher->previous, NULL)) {
        watcher->options->listener->warn("the repository no longer has %.12s, so the watch starts "
                                         "anew\nhint: A shallow clone needs more of the history.",
                                         watcher->previous);
        watcher->previous = NULL;
        return TRUE;
    }
    const char *ref = labels_get(last->facts, FACT_WATCH);
    if (text_equal(ref, watcher->ref) ||
        git_fork_point(watcher->repository, watcher->previous, watcher->tip) == watcher->previous)
        return TRUE;
    error_input(error, "%s has watched %s up to %.12s, which is not in the history of %s",
                watcher->experiment, ref, watcher->previous, watcher->ref);
    return error_hint(error, "Give each branch an experiment of its own, with -e.");
}

/*
 * The experiment may have come to need something that only newer commits have. A watch that kept
 * its last commit would then be refused for ever, so it starts anew if the tip alone is accepted.
 */
static gboolean prepare_new_night(Watcher *watcher, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    if (prepare_night(watcher, NULL, &refusal))
        return TRUE;
    const char *previous = watcher->previous;
    if (previous && refusal->code == ERROR_INPUT) {
        forget_night(watcher);
        watcher->previous = NULL;
        g_autoptr(GError) of_tip = NULL;
        if (prepare_night(watcher, NULL, &of_tip)) {
            watcher->options->listener->warn(
                "%.12s cannot run the experiment, so the watch starts anew: %.*s", previous,
                (int)strcspn(refusal->message, "\n"), refusal->message);
            return TRUE;
        }
    }
    g_propagate_error(error, g_steal_pointer(&refusal));
    return FALSE;
}

/* The commit that the night after LAST measures against, or NULL. */
static const char *next_previous(const Revision *last)
{
    if (text_equal(labels_get(last->facts, FACT_WATCH_END), WATCH_END_MEASURED))
        return commit_of(last, WATCH_TIP);
    const char *replacement = labels_get(last->facts, FACT_WATCH_FROM);
    return replacement ? replacement : commit_of(last, WATCH_PREVIOUS);
}

static gboolean start_night(Watcher *watcher, const Revision *last, GError **error)
{
    watcher->previous = last ? next_previous(last) : NULL;
    watcher->tip = git_resolve(watcher->repository, watcher->ref, error);
    watcher->outcome = WATCH_UP_TO_DATE;
    if (!watcher->tip || watcher->tip == watcher->previous)
        return watcher->tip != NULL;
    if (last && watcher->previous && !check_same_branch(watcher, last, error))
        return FALSE;
    const char *tip = watcher->tip, *known_broken = watcher->broken;
    if (!watcher->options->is_dry && !watcher_build(watcher, error))
        return FALSE;
    if (watcher->tip) {
        /*
         * Later nights start from this night's tip, so only broken commits that are newer than that
         * need be remembered.
         */
        watcher->broken = watcher->tip == tip ? NULL : watcher->broken;
        return prepare_new_night(watcher, error);
    }
    watcher->tip = tip;
    if (!last || watcher->broken == known_broken)
        return TRUE;
    watcher->outcome = WATCH_NOT_BUILT;
    return watcher_save_fact(watcher, last, FACT_BROKEN, watcher->broken, error);
}

/*
 * Nights are ordered by date, so one that a wrong clock has dated in the future would stay the
 * newest. Such nights are moved to the present, where they keep the order in which they were
 * stored. But if the branch's tip is from the future too, it is today's clock that is wrong.
 */
static gboolean correct_future_nights(const Watcher *watcher, GError **error)
{
    for (const char *now = date_now();;) {
        g_autoptr(Results) results = results_new();
        const Revision *last;
        if (!load_last_night(watcher, results, &last, error))
            return FALSE;
        if (!last || date_is_within(last->date, NULL, now))
            return TRUE;
        const char *tip = git_resolve(watcher->repository, watcher->ref, error);
        if (!tip)
            return FALSE;
        const char *committed = git_date(watcher->repository, tip);
        if (committed && !date_is_within(committed, NULL, now)) {
            error_input(error, "the clock says %s, which is before both %s and the tip of %s", now,
                        revision_title(last), watcher->ref);
            return error_hint(error, "Set the clock.");
        }
        watcher->options->listener->warn("%s was dated in the future, and is now dated %s",
                                         revision_title(last), now);
        if (!amend_night(watcher, last, now, NULL, error))
            return FALSE;
    }
}

gboolean watcher_prepare(Watcher *watcher, GError **error)
{
    forget_night(watcher);
    if (!watcher->options->is_dry && !correct_future_nights(watcher, error))
        return FALSE;
    g_autoptr(Results) results = results_new();
    const Revision *last;
    if (!load_last_night(watcher, results, &last, error))
        return FALSE;
    watcher->broken = last ? labels_get(last->facts, FACT_BROKEN) : NULL;
    if (last && !labels_get(last->facts, FACT_WATCH_END) && !take_up(watcher, last, error))
        return FALSE;
    return watcher->night || start_night(watcher, last, error);
}

/* A run of SIDE that passed, or with HAS_FAILED one that failed; or NULL. */
static const Run *find_run(const Results *results, const char *side, gboolean has_failed)
{
    ARRAY_FOREACH(const Run, run, results->runs)
        if (text_equal(run->variant->name, side) &&
            (has_failed ? run_details(run)->failure != NULL : run_is_ok(run)))
            return run;
    return NULL;
}

/*
 * A `previous` that only fails would fail every later night too. So the next night starts from the
 * oldest commit that passes the case with LABELS, and judges all that came after it.
 */
static gboolean replace_previous(Watcher *watcher, const Labels *labels, GError **error)
{
    execution_close(watcher->night);
    const char *first = watcher_find_first_passing(watcher, labels, error);
    if (!first)
        return FALSE;
    watcher->options->listener->warn("every run of %.12s failed, so the next night starts from "
                                     "%.12s, the oldest commit that was found to run",
                                     watcher->previous, first);
    const Revision *night = watcher->night->revision;
    const Labels *facts = labels_with(NULL, FACT_WATCH_END, WATCH_END_FAILED);
    return amend_night(watcher, night, night->date, labels_with(facts, FACT_WATCH_FROM, first),
                       error);
}

/* A night that was cut short has not measured its tip, so the next starts from the same commit. */
static gboolean end_night(Watcher *watcher, gboolean is_cut_short, GError **error)
{
    g_autoptr(Results) results = execution_load(watcher->night, error);
    if (!results)
        return FALSE;
    const Run *passed = find_run(results, WATCH_TIP, FALSE);
    if (passed && find_run(results, WATCH_PREVIOUS, TRUE) &&
        !find_run(results, WATCH_PREVIOUS, FALSE))
        return replace_previous(watcher, passed->labels, error);
    return watcher_save_fact(watcher, watcher->night->revision, FACT_WATCH_END,
                             passed && !is_cut_short ? WATCH_END_MEASURED : WATCH_END_FAILED,
                             error);
}

/* A night that fails is not taken up again, since a later commit may mend it. */
gboolean watcher_run(Watcher *watcher, GError **error)
{
    if (rounds_run(watcher->night, error))
        return TRUE;
    if (!deadline_is_interrupted() && watcher->night->folder)
        end_night(watcher, TRUE, NULL);
    return FALSE;
}

gboolean watcher_end(Watcher *watcher, GError **error)
{
    return end_night(watcher, FALSE, error);
}
