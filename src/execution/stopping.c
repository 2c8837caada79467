#include "execution/stopping.h"

#include <string.h>

#include "analysis/analyse.h"

struct Tally {
    const Plan *plan;
    guint blocks;
    Criteria criteria;
    Results *results;
    Revision *revision;
};

Tally *tally_new(const Plan *plan, const Revision *revision, guint blocks, Criteria criteria)
{
    Results *results = results_new();
    Tally *tally = g_new(Tally, 1);
    *tally = (Tally){.plan = plan,
                     .blocks = blocks,
                     .criteria = criteria,
                     .results = results,
                     .revision = results_copy_revision(results, revision)};
    return tally;
}

void tally_free(Tally *tally)
{
    results_free(tally->results);
    g_free(tally);
}

void tally_add(Tally *tally, const Run *run)
{
    /* The control can only ever be shown to be the same, which takes the longest. */
    if (!run_is_ok(run) || revision_is_control(tally->revision, run->variant->name))
        return;
    Results *results = tally->results;
    Run *copy =
        results_add_run(results, results_variant(results, tally->revision, run->variant->name),
                        run->labels, (Origin){0});
    copy->round = run->round;
    results_edit_run(results, copy)->session = run_details(run)->session;
    FIGURES_FOREACH(figure, run) {
        Figure kept = {.metric = results_metric(results, *figure->metric),
                       .node = figure->node,
                       .value = figure->value};
        /* The name of its source tells which family it is of. */
        if (figure->source)
            kept.source = results_cited_source(results, NULL, figure->source->name);
        results_add_figure(results, copy, kept);
    }
}

gboolean tally_is_decided(const Tally *tally)
{
    const Plan *plan = tally->plan;
    if (plan->variants->len - plan->has_control < 2 && plan->compare->len == 0)
        return !plan->has_control;
    StudyOptions options = {.metrics = plan->decide, .criteria = tally->criteria};
    g_autoptr(Study) study = study_new(tally->results, &options, NULL);
    ARRAY_FOREACH(const Comparison, comparison, study ? study->comparisons : NULL)
        if (!comparison_is_decided(comparison, comparison->family_size * tally->blocks,
                                   tally->criteria))
            return FALSE;
    return study != NULL;
}

/* A failure without what differs from run to run: paths, and the times and ids in its details. */
static char *failure_gist(const char *failure)
{
    static GRegex *path, *number;
    text_regex(&path, "\\S*/\\S*");
    text_regex(&number, "\\d+");
    g_autofree char *valid = g_utf8_make_valid(failure, -1);
    g_autofree char *text = g_regex_replace_literal(path, valid, -1, 0, "", 0, NULL);
    return g_regex_replace_literal(number, text, -1, (int)strcspn(text, "\n"), "", 0, NULL);
}

gboolean stopping_failures_are_alike(const char *a, const char *b)
{
    g_autofree char *gist_a = failure_gist(a), *gist_b = failure_gist(b);
    return text_equal(gist_a, gist_b);
}
