#include "analysis/check/failed_sides.h"

#include "analysis/check/gaps.h"
#include "analysis/group/failed_runs.h"

#include <math.h>
#include <string.h>

static Side *side_without_runs(Arena *arena, const char *name)
{
    Side *side = side_new(arena, name, 0);
    side->median = side->median_low = side->median_high = side->median_confidence = NAN;
    return side;
}

static void add_comparison(FailedSides *failed, const Study *study, const FailedRuns *failures,
                           const GroupCell *cell, const char *candidate)
{
    Side *before = cell_side(cell, study_baseline(study)), *after = cell_side(cell, candidate);
    if (!before == !after)
        return;
    const char *missing = before ? candidate : study_baseline(study);
    g_autoptr(GPtrArray) runs = failed_runs_of(failures, cell, missing);
    const char *reason = runs->len ? run_details(runs->pdata[0])->failure : NULL;
    if (!reason)
        return;
    Side *measured = before ? before : after, *empty = side_without_runs(&failed->arena, missing);
    if (!measured->sorted)
        side_summarise(measured, study->options.criteria);
    Comparison *one = g_new(Comparison, 1);
    *one = (Comparison){.subject = cell->subject,
                        .baseline = before ? before : empty,
                        .candidate = after ? after : empty,
                        .verdict = VERDICT_INVALID};
    one->change = one->estimate = one->low = one->high = NAN;
    one->p = one->q = one->runs_needed = one->worst_loss = NAN;
    one->obstacle =
        comparison_add_finding(one, FINDING_ONE_SIDED_FAILURES, "Every run of %s failed (%.*s).",
                               missing, (int)strcspn(reason, "\n"), reason);
    g_ptr_array_add(failed->comparisons, one);
}

FailedSides *failed_sides_new(const Study *study)
{
    FailedSides *failed = g_new0(FailedSides, 1);
    failed->comparisons = g_ptr_array_new_with_free_func(comparison_free);
    g_autoptr(FailedRuns) failures = failed_runs_new(study->grouping);
    if (failed_runs_are_none(failures))
        return failed;
    ARRAY_FOREACH(const GroupCell, cell, study->grouping->cells)
        ARRAY_FOREACH(const char, candidate, study->declared_sides)
            if (gaps_watches(&study->options, cell->subject.metric) &&
                grouping_is_wanted(&study->options, &cell->subject, candidate))
                add_comparison(failed, study, failures, cell, candidate);
    return failed;
}

void failed_sides_free(FailedSides *failed)
{
    g_ptr_array_unref(failed->comparisons);
    arena_clear(&failed->arena);
    g_free(failed);
}
