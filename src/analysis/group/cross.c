#include "analysis/group/cross.h"

#include "base/error.h"
#include "base/text.h"
#include "model/facts.h"
#include "model/names.h"

static const Variant *find_variant(const Revision *revision, const char *name)
{
    const Variant *found = NULL;
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        if (name ? text_equal(variant->name, name)
                 : name_is_baseline(variant->name) &&
                       (!found || name_is_better_baseline(variant->name, found->name)))
            found = variant;
    return !name && revision->variants->len == 1 ? revision->variants->pdata[0] : found;
}

static const Variant *choose_variant(const Revision *revision, const char *name, const char *other,
                                     const char *option, GError **error)
{
    const Variant *variant = find_variant(revision, name ? name : other);
    variant = variant || name ? variant : find_variant(revision, NULL);
    if (variant)
        return variant;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const Variant, one, revision->variants)
        g_ptr_array_add(names, (gpointer)one->name);
    if (name)
        error_input(error, "%s has no variant \"%s\"", revision_title(revision), name);
    else
        error_input(error, "%s needs --%s, to say which variant is meant", revision_title(revision),
                    option);
    error_suggest(error, name ? name : "", names);
    return NULL;
}

static gboolean belongs_to(const Run *run, gconstpointer revision)
{
    return run->variant->revision == revision;
}

gboolean cross_revisions(Results *results, const char *baseline, const char *candidate,
                         GError **error)
{
    Revision *before = results->revisions->pdata[0], *after = results->revisions->pdata[1];
    const Variant *sides[2];
    sides[1] = choose_variant(after, candidate, baseline, "variant", error);
    if (!sides[1])
        return FALSE;
    sides[0] = choose_variant(before, baseline, sides[1]->name, "baseline", error);
    if (!sides[0])
        return FALSE;
    gboolean is_one_experiment = before->experiment == after->experiment;
    if (is_one_experiment && before->name == after->name) {
        error_input(error, "-e and --against both name %s", revision_title(after));
        return error_hint(error, "Within one revision, --baseline alone chooses the sides.");
    }

    Revision *both = results_add_revision(results, NULL, NULL, NULL);
    for (int s = 0; s < 2; s++) {
        const Revision *own = sides[s]->revision;
        const char *name = text_intern("%s:%s", is_one_experiment ? own->name : revision_title(own),
                                       sides[s]->name);
        Variant *side = results_variant(results, both, name);
        side->commit = sides[s]->commit;
        side->facts = labels_with(sides[s]->facts, FACT_CONTROL_OF, NULL);
        ARRAY_FOREACH(Run, run, results->runs)
            run->variant = run->variant == sides[s] ? side : run->variant;
    }
    results_filter(results, belongs_to, both);
    /* Empties the two old revisions, since a revision without variants is ignored. */
    g_ptr_array_set_size(before->variants, 0);
    g_ptr_array_set_size(after->variants, 0);
    return TRUE;
}
