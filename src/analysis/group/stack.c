#include "analysis/group/stack.h"

#include "model/facts.h"

static const char *patches_of(const Study *study, const char *name)
{
    const Variant *variant = revision_variant(study->revision, name);
    return variant ? labels_get(variant->facts, FACT_PATCHES) : NULL;
}

/*
 * Whether UPPER has LOWER's patches and more. Imported results seldom list patches. Then it is
 * assumed if there are three sides, or if UPPER's name starts with LOWER's.
 */
static gboolean adds_to(const Study *study, const char *upper, const char *lower, guint sides)
{
    const char *more = patches_of(study, upper), *fewer = patches_of(study, lower);
    if (more && fewer)
        return more != fewer && text_after(more, fewer);
    return sides == 3 || text_after(upper, lower);
}

GPtrArray *stack_of_builds(const Study *study)
{
    GPtrArray *names = g_ptr_array_new();
    ARRAY_FOREACH(const char, side, array_length(study->options.by) ? NULL : study->sides)
        if (!revision_is_control(study->revision, side))
            g_ptr_array_add(names, (gpointer)side);
    gboolean is_stack = names->len >= 3;
    for (guint i = 2; i < names->len; i++)
        is_stack &= adds_to(study, names->pdata[i], names->pdata[i - 1], names->len);
    if (!is_stack)
        g_ptr_array_set_size(names, 0);
    return names;
}
