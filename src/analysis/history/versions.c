#include "analysis/history/versions.h"

#include "analysis/analyse.h"
#include "analysis/history/workload.h"
#include "analysis/judge.h"
#include "base/error.h"
#include "model/facts.h"

#include <math.h>

static void line_free(gpointer line)
{
    g_array_unref(((VersionLine *)line)->versions);
    g_free(line);
}

void versions_free(Versions *versions)
{
    g_array_unref(versions->contrasts);
    g_ptr_array_unref(versions->lines);
    g_ptr_array_unref(versions->studies);
    g_free(versions);
}

static gboolean has_one_candidate(const Study *study)
{
    guint count = 0;
    ARRAY_FOREACH(const char, side, study->declared_sides)
        count += side_index > 0 && !revision_is_control(study->revision, side);
    return count == 1 && array_length(study->options.by) == 0;
}

static const char *workload_difference(const Version *before, const Version *after)
{
    return runs_workload_difference(side_observation(before->comparison->baseline, 0)->run,
                                    side_observation(after->comparison->baseline, 0)->run,
                                    after->comparison->subject.node);
}

/*
 * The version of REVISION or, if that is NULL, of the last revision before AFTER. One from the same
 * machine as AFTER is preferred.
 */
static const Version *predecessor(const VersionLine *line, const Version *after,
                                  const Revision *revision)
{
    const Version *found = NULL;
    for (guint i = line->versions->len; i-- > 0;) {
        const Version *one = version_at(line, i);
        if (!revision && one->revision != after->revision)
            revision = one->revision;
        if (one->revision != revision && found)
            break;
        if (one->revision == revision &&
            (!found || one->comparison->subject.machine == after->comparison->subject.machine))
            found = one;
    }
    return found;
}

static void add_version(Versions *versions, GHashTable *index, Version version,
                        const char *candidate)
{
    Subject subject = version.comparison->subject;
    subject.machine = NULL;
    g_autofree char *key =
        g_strdup_printf("%p %p %p %p", (const void *)subject.metric, (const void *)subject.node,
                        (const void *)subject.labels, (const void *)candidate);
    VersionLine *line = g_hash_table_lookup(index, key);
    if (!line) {
        line = g_new(VersionLine, 1);
        *line = (VersionLine){.subject = subject,
                              .candidate = candidate,
                              .versions = g_array_new(FALSE, FALSE, sizeof(Version))};
        g_hash_table_insert(index, g_steal_pointer(&key), line);
        g_ptr_array_add(versions->lines, line);
    }
    const Version *before = predecessor(line, &version, NULL);
    version.difference = before ? workload_difference(before, &version) : NULL;
    g_array_append_val(line->versions, version);
}

Versions *versions_new(const Results *results, const GPtrArray *revisions,
                       const StudyOptions *options)
{
    Versions *versions = g_new(Versions, 1);
    *versions = (Versions){.criteria = options->criteria,
                           .studies = g_ptr_array_new_with_free_func((GDestroyNotify)study_free),
                           .lines = g_ptr_array_new_with_free_func(line_free),
                           .contrasts = g_array_new(FALSE, FALSE, sizeof(VersionContrast))};
    g_autoptr(GHashTable) runs_of = results_group_by_revision(results);
    gboolean names_matter = FALSE;
    ARRAY_FOREACH(const Revision, revision, revisions) {
        gboolean has_sides = revision->variants->len > 1 || array_length(options->by) ||
                             labels_get(revision->facts, FACT_BY);
        if (!has_sides)
            continue;
        Study *study = study_in_history(results, runs_of, revision, options);
        if (study) {
            g_ptr_array_add(versions->studies, study);
            names_matter |= !has_one_candidate(study);
        }
    }
    g_autoptr(GHashTable) index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ARRAY_FOREACH(const Study, study, versions->studies)
        ARRAY_FOREACH(const Comparison, comparison, study->comparisons)
            if (!revision_is_control(study->revision, comparison->candidate->name))
                add_version(versions, index,
                            (Version){.revision = study->revision, .comparison = comparison},
                            names_matter ? comparison->candidate->name : NULL);
    array_sort(versions->lines, subject_compare);
    return versions;
}

/*
 * The two changes are independent estimates, so Welch's test compares them as it would two means.
 */
static VersionContrast contrast(const Version *before, const Version *after, Criteria criteria)
{
    VersionContrast result = {.before = before, .after = after, .verdict = VERDICT_TOO_FEW_RUNS};
    result.size.change = result.size.low = result.size.high = result.p = result.q = NAN;
    if (before->comparison->verdict == VERDICT_INVALID ||
        after->comparison->verdict == VERDICT_INVALID) {
        result.verdict = VERDICT_INVALID;
        return result;
    }
    if (isnan(before->comparison->p) || isnan(after->comparison->p))
        return result;
    result.verdict = VERDICT_INCONCLUSIVE;
    if (before->comparison->scale != SCALE_LOGARITHM || after->comparison->scale != SCALE_LOGARITHM)
        return result;
    result.shift = shift_between(shift_as_centre(before->comparison->shift),
                                 shift_as_centre(after->comparison->shift));
    result.size = shift_percentages(result.shift, criteria.confidence / 100);
    result.p = shift_p_value(result.shift);
    return result;
}

/* The bias that a revision's findings allow for, on the logarithms. */
static double bias_of(const Version *version)
{
    const Finding *gravest = findings_gravest(version->comparison->findings);
    return gravest ? comparison_from_percent(version->comparison, gravest->bias) : 0;
}

/* A patch's cost is unchanged only if it has moved neither way. */
static Verdict judge_contrast(const VersionContrast *one, Criteria criteria)
{
    Grounds grounds =
        judge_grounds_of_shift(one->shift, BETTER_NEITHER, log1p(criteria.margin / 100));
    grounds.margin_low = log1p(-criteria.margin / 100);
    grounds.q = one->q;
    grounds.bias = fmax(bias_of(one->before), bias_of(one->after));
    Verdict verdict = judge(grounds, 1 - criteria.confidence / 100);
    return verdict == VERDICT_CHANGED
               ? verdict_on_change(one->after->comparison->subject.metric, one->shift.estimate)
               : verdict;
}

/* The families are those of the later revision's study. */
static void judge_contrasts(Versions *versions, const char *name)
{
    g_autoptr(GPtrArray) family = g_ptr_array_new();
    g_autofree double *p = g_new(double, versions->contrasts->len);
    g_autofree double *q = g_new(double, versions->contrasts->len);
    for (guint i = 0; i < versions->contrasts->len; i++) {
        VersionContrast *one = &g_array_index(versions->contrasts, VersionContrast, i);
        if (one->after->comparison->family == name) {
            p[family->len] = one->p;
            g_ptr_array_add(family, one);
        }
    }
    shift_adjust_p_values(p, q, family->len);
    ARRAY_FOREACH(VersionContrast, one, family) {
        one->q = q[one_index];
        if (!isnan(one->p))
            one->verdict = judge_contrast(one, versions->criteria);
    }
}

gboolean versions_contrast(Versions *versions, const Revision *before, const Revision *after,
                           GError **error)
{
    g_autoptr(GPtrArray) families = g_ptr_array_new();
    ARRAY_FOREACH(const VersionLine, line, versions->lines)
        for (guint i = 0; i < line->versions->len; i++) {
            const Version *later = version_at(line, i);
            const Version *earlier =
                later->revision == after ? predecessor(line, later, before) : NULL;
            if (!earlier)
                continue;
            VersionContrast one = contrast(earlier, later, versions->criteria);
            g_array_append_val(versions->contrasts, one);
            array_add_once(families, later->comparison->family);
        }
    ARRAY_FOREACH(const char, family, families)
        judge_contrasts(versions, family);
    if (families->len)
        return TRUE;
    error_input(error, "nothing to compare: \"%s\" and \"%s\" have no comparison in common",
                before->name, after->name);
    return error_hint(
        error, "Each needs a baseline and a candidate in the same case; --ignore sets a label "
               "aside. For one variant in two revisions, use \"pgverdict compare --against\".");
}

GPtrArray *versions_group_contrasts(const Versions *versions)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < versions->contrasts->len; i++) {
        const VersionContrast *one = &g_array_index(versions->contrasts, VersionContrast, i);
        Comparison stand_in = *one->after->comparison;
        stand_in.earlier = one->before->comparison;
        stand_in.verdict = one->verdict;
        g_autofree char *key = g_strdup_printf(
            "%p %p %p %p", (const void *)stand_in.subject.metric, stand_in.subject.node,
            (const void *)stand_in.subject.machine, stand_in.candidate->name);
        GPtrArray *group = g_hash_table_lookup(index, key);
        if (!group) {
            g_ptr_array_add(groups, group = g_ptr_array_new_with_free_func(g_free));
            g_hash_table_insert(index, g_steal_pointer(&key), group);
        }
        g_ptr_array_add(group, g_memdup2(&stand_in, sizeof stand_in));
    }
    return groups;
}
