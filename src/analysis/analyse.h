/* Makes a study: groups the runs, estimates all, adjusts, checks validity, and judges. */
#pragma once

#include "analysis/estimate/pooled_variance.h"

/*
 * Compares the runs of the newest revision in RESULTS. Borrows both arguments. Fails, saying what
 * differs, when there is nothing to compare.
 */
Study *study_new(const Results *results, const StudyOptions *options, GError **error);

/* For RESULTS that study_new() refuses: their runs grouped, to show which sides failed. Or NULL. */
Study *study_without_comparisons(const Results *results, const StudyOptions *options);

/* As study_new(), for one REVISION, whose RUNS these are. */
Study *study_of_revision(const Revision *revision, const GPtrArray *runs,
                         const StudyOptions *options, GError **error);

/* As study_without_comparisons(), for one REVISION, whose RUNS these are. */
Study *study_of_revision_without_comparisons(const Revision *revision, const GPtrArray *runs,
                                             const StudyOptions *options);

/*
 * For RESULTS with only one side, which study_new() refuses: a study that sets that side against
 * itself and judges nothing, for drawing. Otherwise NULL.
 */
Study *study_of_lone_side(const Results *results, const StudyOptions *options);

/* The noise in those revisions of HISTORY that come just before REVISION, or else at its end. */
NoiseMemory *study_recall_noise(const Results *history, const Revision *revision,
                                const StudyOptions *options);

/*
 * As study_of_revision(), with the noise of the revisions before it in HISTORY. RUNS_OF comes from
 * results_group_by_revision(). Returns NULL if there is no comparison.
 */
Study *study_in_history(const Results *history, GHashTable *runs_of, const Revision *revision,
                        const StudyOptions *options);

/* If STUDY compares stacked builds, a Study of each from the third on against the one before. */
GPtrArray *study_steps_of_stack(const Results *results, const Study *study);
