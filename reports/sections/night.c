#include "reports/sections/night.h"

#include "analysis/blame.h"
#include "analysis/check/gaps.h"
#include "model/facts.h"
#include "reports/document/figures.h"

#include <math.h>

static const char *describe_cause(const Blame *blame)
{
    if (blame->kind == BLAME_COMMIT)
        return text_intern("Commit %.12s, \"%s\", changed", blame->bad, blame->subject);
    return text_intern("The %u commits of %.12s..%.12s could not be told apart. They changed",
                       blame->commits, blame->good, blame->bad);
}

static void add_change(Document *document, const Comparison *change, BisectionChange size)
{
    const Metric *metric = change->subject.metric;
    if (isnan(size.change))
        document_add(document, BLOCK_BULLET, "%s: %s", gaps_title(&change->subject),
                     verdict_name(change->verdict));
    else
        document_add(document, BLOCK_BULLET, "%s: %s (%s), %s", gaps_title(&change->subject),
                     display_change_in(metric, size.change).text,
                     display_interval_words(metric, size.low, size.high),
                     verdict_name(change->verdict));
}

void night_add_culprits(Document *document, const Study *study)
{
    if (!labels_get(study->revision->facts, FACT_WATCH))
        return;
    g_autoptr(GPtrArray) changes = blame_changes(study), causes = g_ptr_array_new();
    g_autoptr(GHashTable) changes_of = array_groups_new();
    guint unsought = 0;
    Blame blame;
    ARRAY_FOREACH(Comparison, change, changes) {
        if (!blame_find(study->revision, &change->subject, &blame)) {
            unsought++;
            continue;
        }
        const char *cause = describe_cause(&blame);
        array_add_once(causes, cause);
        g_ptr_array_add(array_under(changes_of, cause), change);
    }
    ARRAY_FOREACH(const char, cause, causes) {
        document_add(document, BLOCK_PARAGRAPH, "%s:", cause);
        ARRAY_FOREACH(const Comparison, change, array_under(changes_of, cause))
            if (blame_find(study->revision, &change->subject, &blame))
                add_change(document, change, blame.change);
    }
    if (unsought)
        document_add(document, BLOCK_PARAGRAPH, "%u%s change%s not bisected.", unsought,
                     causes->len ? " more" : "", unsought == 1 ? " was" : "s were");
}

static json_t *culprit_of(const Comparison *change, const Blame *blame)
{
    const Subject *subject = &change->subject;
    gboolean is_found = blame->kind == BLAME_COMMIT;
    const BisectionChange *size = &blame->change;
    return json_pack(
        "{so so so ss so so ss ss si s{so so so si} so}", "metric",
        json_from_text(subject->metric->name), "node", json_from_text(subject->node), "labels",
        labels_to_json(subject->labels), "verdict", verdict_name(change->verdict), "first_bad",
        json_from_text(is_found ? blame->bad : NULL), "subject",
        json_from_text(is_found ? blame->subject : NULL), "good", blame->good, "bad", blame->bad,
        "commits", (int)blame->commits, "step", "change", json_from_number(size->change), "low",
        json_from_number(size->low), "high", json_from_number(size->high), "rounds",
        (int)size->rounds, "bisection", json_from_text(blame->bisection));
}

/*
 * `first_bad` goes by the worst verdict only. If a loss could not be traced, the commit of a gain
 * would otherwise be taken for its cause.
 */
json_t *night_to_json(const Study *study)
{
    g_autoptr(GPtrArray) changes = study ? blame_changes(study) : NULL;
    const Comparison *worst = array_at(changes, 0);
    const char *first_bad = NULL;
    json_t *culprits = json_array();
    ARRAY_FOREACH(const Comparison, change, changes) {
        Blame blame;
        if (!blame_find(study->revision, &change->subject, &blame))
            continue;
        json_array_append_new(culprits, culprit_of(change, &blame));
        if (!first_bad && blame.kind == BLAME_COMMIT && change->verdict == worst->verdict)
            first_bad = blame.bad;
    }
    return json_pack("{so so}", "first_bad", json_from_text(first_bad), "culprits", culprits);
}
