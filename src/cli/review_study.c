#include "cli/review_study.h"

#include "analysis/analyse.h"
#include "analysis/review.h"

static gboolean is_failed_review(const Results *results)
{
    const Revision *revision = results_newest_revision(results);
    gboolean has_failure = FALSE;
    ARRAY_FOREACH(const Run, run, revision && review_is(revision) ? results->runs : NULL)
        has_failure |= run_details(run)->failure != NULL;
    if (!has_failure)
        return FALSE;
    /* With no options, since it may be only a --where or a --metric that left nothing. */
    g_autoptr(Study) whole =
        study_new(results, &(StudyOptions){.criteria = DEFAULT_CRITERIA}, NULL);
    return whole == NULL;
}

Study *review_study(Args *args, Results *results, Format format, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    Study *study = comparing_study(args, results, format, &refusal);
    if (!study && args_check(args, NULL) && is_failed_review(results)) {
        StudyOptions options = comparing_parse_options(args);
        study = study_without_comparisons(results, &options);
    }
    if (!study)
        g_propagate_error(error, g_steal_pointer(&refusal));
    return study;
}
