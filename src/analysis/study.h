/* All the comparisons of one set of runs. */
#pragma once

#include "analysis/group/grouping.h"

/* The comparisons of one metric on one node of one machine: a table's worth. */
typedef struct {
    const Metric *metric;
    const char *node;
    const Machine *machine;
    GPtrArray *comparisons; /* by case, then by candidate */
    const Labels *shared;   /* the labels that they all have */
} Panel;

typedef struct {
    const Revision *revision;
    StudyOptions options;
    GPtrArray *sides;            /* the names of those compared, the baseline first */
    GPtrArray *declared_sides;   /* the same, with those that --where hides */
    GPtrArray *comparisons;      /* those asked for, panel by panel */
    GPtrArray *panels;           /* Panel */
    const Labels *shared;        /* the labels that every comparison has */
    GPtrArray *runs;             /* every Run considered, whatever its status; see parts.h */
    GPtrArray *notes;            /* sentences about the whole, such as what could not be compared */
    guint urgent_notes;          /* so many of the first tell of a side that only failed */
    GPtrArray *general_findings; /* those that every comparison has */
    gboolean has_several_machines; /* among the panels */
    const char *counter; /* the instrument whose counts of instructions are compared, or NULL */
    GPtrArray *patches;  /* PatchReach; NULL in a study that is not for people to read */
    gboolean shares_noise;
    guint earlier_revisions; /* the most that any case has learnt its noise from */

    /* Private. */
    Grouping *grouping;
    Arena views;
    GPtrArray *all_comparisons, *declared_by;
    GPtrArray *relatives; /* comparisons of metrics not asked for, which count towards q */
    GHashTable *by_sides; /* private */
} Study;

/* An empty study of REVISION, which may be NULL. analysis/analyse.h fills it. */
Study *study_start(const Revision *revision, const StudyOptions *options);
void study_free(Study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

/* Sorts those of `all_comparisons` that --where lets through into panels. */
void study_arrange_panels(Study *study);

void study_note(Study *study, const char *format, ...) G_GNUC_PRINTF(2, 3);

const char *study_baseline(const Study *study);

/* The side and the case that RUN counts towards. */
const char *study_side_of(const Study *study, const Run *run);
const Labels *study_case_of(const Study *study, const Run *run);

/* Those of ALL that are not invalid. Only they count in a mean. */
GPtrArray *comparisons_valid(const GPtrArray *all);

/* The geometric mean of the valid ones' changes, in percent, or NaN. */
double comparisons_mean_change(const GPtrArray *all);

/* Shown or not; NULL if there is none. Only in a study along several labels. */
const Comparison *study_find(const Study *study, Subject subject, const char *candidate);
