#include "schedule/patch_bases.h"

#include "base/error.h"
#include "build/base_commit.h"
#include "build/git.h"
#include "build/patch_files.h"

#include <string.h>

static const char *resolve(const PlanVariant *variant, const char *commit, GError **error)
{
    const char *ref = variant->ref ? variant->ref : "HEAD";
    return git_resolve(variant->git, commit ? commit : ref, error);
}

static void note_findings(const Base *base, PatchFindings *found)
{
    found->has_code |= base->has_code;
    g_autofree char *list = text_list(base->left_out, "and", 3);
    if (base->left_out->len)
        array_add_once(found->notes,
                       text_intern("Changes to %s conflict, and are left out, since they are "
                                   "only of tests or documentation.",
                                   list));
}

static void note_move(const char *repository, const char *tip, const Base *base, GPtrArray *notes)
{
    g_ptr_array_add(
        notes,
        (gpointer)text_intern("The patches do not apply to %.11s, so both sides are built from "
                              "%.11s, the newest commit to which they do. It is %u commit%s older.",
                              tip, base->commit, base->behind, text_plural(base->behind)));
    for (guint i = base->committed->len; i-- > 0;) {
        const CommittedPatch *one = &g_array_index(base->committed, CommittedPatch, i);
        g_ptr_array_add(notes, (gpointer)text_intern("%s is already committed, as %.11s.",
                                                     one->patch, one->commit));
    }
    if (base->committed->len == 0)
        g_ptr_array_add(notes,
                        (gpointer)text_intern("They conflict with %.11s, \"%s\".", base->next,
                                              git_subject(repository, base->next)));
}

/* FOUND may be NULL. */
static gboolean check_variant(const PlanVariant *variant, const char *commit, PatchFindings *found,
                              GError **error)
{
    if (!variant->git || variant->patches->len == 0)
        return TRUE;
    commit = resolve(variant, commit, error);
    g_autoptr(GPtrArray) patches = commit ? patch_files_read_all(variant->patches, error) : NULL;
    g_auto(Base) base = {0};
    if (!patches ||
        !base_check(variant->git, commit, &(PatchSeries){variant->name, patches}, 1, &base, error))
        return FALSE;
    if (found)
        note_findings(&base, found);
    return TRUE;
}

gboolean patch_bases_fits(const PlanVariant *variant, const char *commit)
{
    return check_variant(variant, commit, NULL, NULL);
}

gboolean patch_bases_check(const Experiment *experiment, const Labels *commits,
                           const Revision *earlier, PatchFindings *found, GError **error)
{
    ARRAY_FOREACH(const PlanVariant, variant, experiment->variants) {
        gboolean is_new = TRUE;
        ARRAY_FOREACH(const Variant, stored, earlier->variants)
            is_new &= stored->name != variant->name;
        g_autoptr(GError) failure = NULL;
        if (!is_new || check_variant(variant, labels_get(commits, variant->name), found, &failure))
            continue;
        /* The usual hint is about --ref, which a revision cannot change. */
        char *hint =
            failure->code == ERROR_SYSTEM ? strstr(failure->message, "\nhint: Rebase") : NULL;
        if (hint) {
            *hint = '\0';
            error_hint(&failure, "A revision keeps its commit. Leave out --resume to start anew.");
        }
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    return TRUE;
}

/* Whether the series of one of PEERS begins with that of VARIANT, which then needs no trial. */
static gboolean is_implied(const PlanVariant *variant, const GPtrArray *peers)
{
    ARRAY_FOREACH(const PlanVariant, other, peers) {
        gboolean is_start = other->patches->len > variant->patches->len;
        ARRAY_FOREACH(const char, path, variant->patches)
            is_start &= text_equal(path, array_at(other->patches, path_index));
        if (is_start)
            return TRUE;
    }
    return FALSE;
}

/* PEERS are the variants of the baseline's repository and commit, TIP. */
static gboolean search(const GPtrArray *peers, const char *tip, Base *base, GError **error)
{
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autofree PatchSeries *series = g_new(PatchSeries, peers->len);
    ARRAY_FOREACH(const PlanVariant, variant, peers) {
        if (variant->patches->len == 0 || is_implied(variant, peers))
            continue;
        GPtrArray *patches = patch_files_read_all(variant->patches, error);
        if (!patches)
            return FALSE;
        series[owned->len] = (PatchSeries){variant->name, patches};
        g_ptr_array_add(owned, patches);
    }
    const PlanVariant *any = array_at(peers, 0);
    return owned->len == 0 || base_search(any->git, tip, series, owned->len, base, error);
}

gboolean patch_bases_choose(const Experiment *experiment, const Labels **commits,
                            PatchFindings *found, GError **error)
{
    const PlanVariant *baseline = experiment_baseline(experiment);
    const char *tip = baseline->git ? resolve(baseline, NULL, error) : NULL;
    if (baseline->git && !tip)
        return FALSE;
    /* Any other variant stays where it is, since moving it alone would change what is compared. */
    g_autoptr(GPtrArray) peers = g_ptr_array_new();
    const Labels *chosen = NULL;
    ARRAY_FOREACH(PlanVariant, variant, experiment->variants) {
        const char *commit = variant->git ? resolve(variant, NULL, error) : NULL;
        if (variant->git && !commit)
            return FALSE;
        chosen = labels_with(chosen, variant->name, commit);
        if (tip && commit == tip && variant->git == baseline->git)
            g_ptr_array_add(peers, variant);
        else if (!check_variant(variant, commit, found, error))
            return FALSE;
    }
    g_auto(Base) base = {0};
    if (!search(peers, tip, &base, error))
        return FALSE;
    if (base.next) {
        note_move(baseline->git, tip, &base, found->notes);
        ARRAY_FOREACH(const PlanVariant, variant, peers)
            chosen = labels_with(chosen, variant->name, base.commit);
        *commits = chosen;
    }
    if (base.commit)
        note_findings(&base, found);
    /* A series may take out again the code that its first patches add. */
    ARRAY_FOREACH(const PlanVariant, variant, peers)
        if (!found->has_code && is_implied(variant, peers) &&
            !check_variant(variant, base.commit, found, error))
            return FALSE;
    return TRUE;
}
