/* All the comparisons of one set of runs. */
#pragma once

#include "analysis/compare/comparison.h"

/* Lists are of interned strings, and may be NULL. */
typedef struct {
    const char *baseline; /* a variant, or K=V,K=V along `by`; NULL to choose by name */
    GPtrArray *by;        /* labels to compare along, instead of variants */
    GPtrArray *ignore;    /* labels, "machine" or "revision" */
    GPtrArray *where;     /* K=V */
    GPtrArray *metrics;
    gboolean all_metrics; /* without `metrics`: the secondary ones too */
    gboolean never_pair;
    Criteria criteria;
} StudyOptions;

/* The comparisons of one metric on one node of one machine: a table's worth. */
typedef struct {
    const Metric *metric;
    const char *node;
    const Machine *machine;
    GPtrArray *comparisons; /* by case, then by candidate */
    const Labels *shared;   /* the labels that they all have */
} Panel;

typedef struct Grouping Grouping;

typedef struct {
    const Revision *revision;
    StudyOptions options;
    GPtrArray *sides;            /* the names of those compared, the baseline first */
    GPtrArray *declared_sides;   /* the same, with those that --where hides */
    GPtrArray *comparisons;      /* those asked for, panel by panel */
    GPtrArray *panels;           /* Panel */
    const Labels *shared;        /* the labels that every comparison has */
    GPtrArray *runs;             /* every Run considered, whatever its status */
    GPtrArray *notes;            /* sentences about the whole, such as what could not be compared */
    GPtrArray *general_warnings; /* those that every comparison has */
    gboolean has_several_machines; /* among the panels */

    /* Private. */
    Grouping *grouping;
    GPtrArray *all_comparisons, *declared_by;
    GPtrArray *relatives; /* comparisons of metrics not asked for, which count towards q */
} Study;

/*
 * Compares the runs of the newest revision in RESULTS. Borrows both arguments. Fails, saying what
 * differs, when there is nothing to compare.
 */
Study *study_new(const Results *results, const StudyOptions *options, GError **error);

/* The same for one REVISION, whose RUNS these are. */
Study *study_of_revision(const Revision *revision, const GPtrArray *runs,
                         const StudyOptions *options, GError **error);

/*
 * For RESULTS with only one side, which study_new() refuses: a study that sets that side against
 * itself and judges nothing, for drawing. Otherwise NULL.
 */
Study *study_of_lone_side(const Results *results, const StudyOptions *options);

void study_free(Study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

const char *study_baseline(const Study *study);

/* The side and the case that RUN counts towards. */
const char *study_side_of(const Study *study, const Run *run);
const Labels *study_case_of(const Study *study, const Run *run);

/* The geometric mean of CANDIDATE's changes across a panel's cases, in percent, or NaN. */
double panel_mean_change(const Panel *panel, const char *candidate);
