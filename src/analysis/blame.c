#include "analysis/blame.h"

#include "base/json.h"
#include "model/facts.h"

#include <math.h>

static const char *const KINDS[] = {"commit", "range", "not-repeated", NULL};

/*
 * A bisection tests far more strictly than a verdict does, so it may give up on a real change. The
 * change therefore counts as repeated if the ordinary interval of the fresh rounds shows it.
 */
static gboolean is_repeated(const Bisection *search, const Comparison *change)
{
    if (isnan(search->ends.change))
        return search->outcome != BISECTION_ENDS_ALIKE;
    return comparison_went_up(change) ? search->ends.low > 0 : search->ends.high < 0;
}

Blame blame_of_culprit(const Culprit *culprit, const Comparison *change, const char *subject)
{
    const Bisection *search = &culprit->search;
    gboolean has_step = search->outcome == BISECTION_FOUND || search->outcome == BISECTION_BLOCKED;
    Blame blame = {.good = culprit_last_good(culprit),
                   .bad = culprit_first_bad(culprit),
                   .subject = subject,
                   .commits = search->after - search->before,
                   .change = has_step ? search->step : search->ends,
                   .bisection = text_intern("%s@%s", culprit->experiment, culprit->revision)};
    blame.kind = blame.commits == 1 ? BLAME_COMMIT : BLAME_RANGE;
    if (!is_repeated(search, change)) {
        blame.kind = BLAME_NOT_REPEATED;
        blame.change = search->ends;
    }
    return blame;
}

const char *blame_key(const Subject *subject)
{
    return text_intern(FACT_BLAME_PREFIX "%s|%s|%s", subject->metric->name, subject->node,
                       labels_text(subject->labels));
}

const char *blame_to_text(const Blame *blame)
{
    const BisectionChange *change = &blame->change;
    g_autoptr(json_t) object =
        json_pack("{ss ss ss so si so so so si so}", "kind", KINDS[blame->kind], "good",
                  blame->good, "bad", blame->bad, "subject", json_from_text(blame->subject),
                  "commits", (int)blame->commits, "change", json_from_number(change->change), "low",
                  json_from_number(change->low), "high", json_from_number(change->high), "rounds",
                  (int)change->rounds, "bisection", json_from_text(blame->bisection));
    g_autoptr(GString) text = g_string_new(NULL);
    json_append_compact(text, object);
    return text_intern_string(text->str);
}

gboolean blame_find(const Revision *revision, const Subject *subject, Blame *blame)
{
    const char *text = labels_get(revision->facts, FACT_WATCH)
                           ? labels_get(revision->facts, blame_key(subject))
                           : NULL;
    g_autoptr(json_t) object = text ? json_loads(text, 0, NULL) : NULL;
    *blame = (Blame){.good = json_get_text(object, "good"),
                     .bad = json_get_text(object, "bad"),
                     .subject = json_get_text(object, "subject"),
                     .commits = (guint)json_integer_value(json_object_get(object, "commits")),
                     .change = {json_get_number(object, "change"), json_get_number(object, "low"),
                                json_get_number(object, "high"),
                                (guint)json_integer_value(json_object_get(object, "rounds"))},
                     .bisection = json_get_text(object, "bisection")};
    const char *kind = json_get_text(object, "kind");
    int index = kind ? text_find_word(kind, KINDS) : -1;
    if (index < 0 || !blame->good || !blame->bad || !blame->subject)
        return FALSE;
    blame->kind = (BlameKind)index;
    return TRUE;
}

static int compare_by_harm(gconstpointer a, gconstpointer b)
{
    const Comparison *one = a, *other = b;
    if (one->verdict != other->verdict)
        return (int)one->verdict - (int)other->verdict;
    return (comparison_size(one) < comparison_size(other)) -
           (comparison_size(one) > comparison_size(other));
}

GPtrArray *blame_changes(const Study *study)
{
    GPtrArray *changes = g_ptr_array_new();
    const StudyOptions *options = &study->options;
    ARRAY_FOREACH(Comparison, one, study->comparisons) {
        gboolean is_small =
            one->scale != SCALE_ABSOLUTE && fabs(one->estimate) <= options->criteria.margin;
        gboolean is_watched = one->subject.metric->primary || array_length(options->metrics);
        if (verdict_is_change(one->verdict) && is_watched && !one->is_count && !is_small)
            g_ptr_array_add(changes, one);
    }
    array_sort(changes, compare_by_harm);
    return changes;
}

void blame_check(const Study *study, Comparison *comparison)
{
    Blame blame;
    if (blame_find(study->revision, &comparison->subject, &blame) &&
        blame.kind == BLAME_NOT_REPEATED)
        comparison_add_finding(comparison, FINDING_NOT_REPEATED,
                               "The change did not show again in %u fresh rounds.",
                               blame.change.rounds)
            ->bias = INFINITY;
}
