#include "importers/common/placement.h"

#include "base/date.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

struct Placer {
    Results *results;
    GHashTable *by_commit; /* where in `results->revisions` unnamed_revision() ended its searches */
    Variant *variant;      /* the last answer, which was for `variant_place` */
    Placement variant_place;
};

Placer *placer_new(Results *results)
{
    Placer *placer = g_new(Placer, 1);
    *placer = (Placer){.results = results, .by_commit = g_hash_table_new(NULL, NULL)};
    return placer;
}

void placer_free(Placer *placer)
{
    g_hash_table_unref(placer->by_commit);
    g_free(placer);
}

/* Unnamed revisions go by day, and a day has one for each commit of a variant. */
static Revision *unnamed_revision(Placer *placer, const Placement *place, const char *variant_name)
{
    const char *day = place->date ? date_day(place->date) : NULL;
    Revision *first = results_revision(placer->results, place->experiment, NULL, day);
    const Variant *variant = revision_variant(first, variant_name);
    if (!place->commit || !variant || !variant->commit || variant->commit == place->commit)
        return first;

    /*
     * The search starts where the last one for this variant ended. From the start of the list, a
     * day of many commits would take quadratic time.
     */
    gpointer last = (gpointer)text_intern("%p %s", (void *)first, variant_name);
    gpointer own = (gpointer)text_intern("%s\n%s", (char *)last, place->commit);
    const GPtrArray *revisions = placer->results->revisions;
    gpointer start = g_hash_table_lookup(placer->by_commit, own);
    if (start)
        return revisions->pdata[GPOINTER_TO_UINT(start) - 1];
    guint i = GPOINTER_TO_UINT(g_hash_table_lookup(placer->by_commit, last));
    for (; i < revisions->len; i++) {
        const Revision *revision = revisions->pdata[i];
        gboolean same_day =
            day ? revision->date && text_after(revision->date, day) : !revision->date;
        if (revision->name || revision->experiment != first->experiment || !same_day)
            continue;
        variant = revision_variant(revision, variant_name);
        if (!variant || variant->commit == place->commit)
            break;
    }
    if (i == revisions->len)
        results_add_revision(placer->results, place->experiment, NULL, day);
    g_hash_table_insert(placer->by_commit, last, GUINT_TO_POINTER(i + 1));
    g_hash_table_insert(placer->by_commit, own, GUINT_TO_POINTER(i + 1));
    return revisions->pdata[i];
}

Variant *placer_variant(Placer *placer, const Placement *place, Origin at, GError **error)
{
    const Placement *last = &placer->variant_place;
    if (placer->variant && place->variant == last->variant && place->revision == last->revision &&
        place->date == last->date && place->commit == last->commit &&
        place->experiment == last->experiment)
        return placer->variant;

    const char *name = place->variant ? place->variant : DEFAULT_VARIANT;
    Revision *revision = place->revision ? results_revision(placer->results, place->experiment,
                                                            place->revision, place->date)
                                         : unnamed_revision(placer, place, name);
    if (!place->revision && place->date && revision->variants->len == 0)
        revision->date = place->date;
    Variant *variant = results_variant(placer->results, revision, name);
    if (revision->variants->len > LIMIT_VARIANTS) {
        error_at(error, at.source->name, at.line, "a revision may have at most %d variants",
                 LIMIT_VARIANTS);
        return NULL;
    }
    if (place->commit && variant->commit && variant->commit != place->commit) {
        error_at(error, at.source->name, at.line,
                 "variant \"%s\" of revision \"%s\" has two commits, %s and %s", name,
                 revision->name, variant->commit, place->commit);
        return NULL;
    }
    if (place->commit)
        variant->commit = place->commit;
    placer->variant_place = *place;
    return placer->variant = variant;
}
