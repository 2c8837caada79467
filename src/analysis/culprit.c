#include "analysis/culprit.h"

#include "analysis/judge.h"
#include "base/error.h"

const char *culprit_last_good(const Culprit *culprit)
{
    return culprit->commits->pdata[culprit->search.before];
}

const char *culprit_first_bad(const Culprit *culprit)
{
    return culprit->commits->pdata[culprit->search.after];
}

static const Comparison *find_comparison(const Study *study, const FollowedFigure *figure)
{
    ARRAY_FOREACH(const Comparison, one, study ? study->comparisons : NULL)
        if (one->subject.metric->name == figure->metric && one->subject.node == figure->node &&
            labels_common(one->subject.labels, figure->labels) == figure->labels)
            return one;
    return NULL;
}

void culprit_check_same_work(Culprit *culprit, const Study *study)
{
    const Comparison *one = find_comparison(study, &culprit->figure);
    if (one)
        culprit->metric = *one->subject.metric;
    if (one && one->verdict == VERDICT_INVALID)
        culprit->invalid = one->obstacle->text;
}

gboolean culprit_confirm(Culprit *culprit, const Study *study, GError **error)
{
    const Comparison *one = find_comparison(study, &culprit->figure);
    if (!one)
        return error_system(error, "the runs in layouts lack %s", culprit->figure.title);
    culprit->was_relinked = TRUE;
    culprit->in_layouts = (BisectionChange){.change = one->estimate,
                                            .low = one->low,
                                            .high = one->high,
                                            .rounds = side_count(one->candidate)};
    Verdict verdict = judge(judge_grounds_of_shift(one->shift, BETTER_NEITHER, 0),
                            1 - study->options.criteria.confidence / 100);
    if (verdict != VERDICT_CHANGED || one->estimate * culprit->search.step.change < 0)
        culprit->search.outcome = BISECTION_UNCONFIRMED;
    return TRUE;
}
