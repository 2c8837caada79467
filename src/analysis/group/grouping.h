/* Sorts the figures of ok runs into cells, one for each subject, with a side for each variant. */
#pragma once

#include "analysis/group/view.h"

typedef struct NoiseMemory NoiseMemory; /* see estimate/pooled_variance.h */

/* Lists are of interned strings, and may be NULL. */
typedef struct {
    const char *baseline;       /* a variant, or K=V,K=V along `by`; NULL to choose by name */
    const char *only_candidate; /* interned; NULL for every other side */
    GPtrArray *by;              /* labels to compare along, instead of variants */
    GPtrArray *ignore;          /* labels, "machine", "revision" or "result" */
    GPtrArray *where;           /* as in condition.h */
    GPtrArray *metrics;
    gboolean all_metrics; /* without `metrics`: the secondary ones too */
    gboolean never_pair;
    const char *noise;         /* NOISE_OWN or NOISE_SHARED; NULL for the revision's choice */
    const NoiseMemory *memory; /* or NULL; only read while the study is made */
    Criteria criteria;
    View view;
} StudyOptions;

gboolean study_options_ignore(const StudyOptions *options, const char *key);

/* Whether a study of REVISION, which may be NULL, would share noise. */
gboolean study_options_share_noise(const StudyOptions *options, const Revision *revision);

typedef struct {
    Subject subject;
    GPtrArray *sides;    /* Side */
    GHashTable *by_name; /* the sides by name, once there are many; else NULL */
    guint index;         /* among the cells */
} GroupCell;

typedef struct {
    GPtrArray *cells;        /* GroupCell, in the order first seen */
    GPtrArray *sides;        /* the names of all sides, in the order declared */
    GPtrArray *left_out;     /* the runs that are not ok */
    GHashTable *side_labels; /* with `by`: from a side's name to its Labels */
    GHashTable *side_names;  /* from a side's Labels to its name */
    char *script_note;       /* says that script names were set aside, or NULL */
    char *spelling_note;     /* says that a label was read as another, or NULL */

    /* Private. */
    const StudyOptions *options;
    gboolean has_several_variants, ignores_machine;
    enum { SCRIPT_IS_A_LABEL, SCRIPT_GOES_WITH_VARIANT, SCRIPT_NAMES_VARIANT } script_role;
    GHashTable *index;
    guint last_cell;
    guint usual_runs;    /* how many runs a new side gets room for */
    Arena arena;         /* of the cells and their sides */
    GHashTable *respelt; /* from Labels as written to those meant, where they differ */
} Grouping;

/* RUNS are all those to be considered; VARIANTS, the names declared, give the order of the sides.
 */
Grouping *grouping_new(const GPtrArray *runs, const GPtrArray *variants,
                       const StudyOptions *options);
void grouping_free(Grouping *grouping);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grouping, grouping_free)

/* The labels and the machine that RUN counts towards. */
Subject grouping_case_of(const Grouping *grouping, const Run *run);

/* The cell of SUBJECT, or NULL. */
const GroupCell *grouping_cell(const Grouping *grouping, const Subject *subject);

/* The cell's side called NAME, or NULL. */
Side *cell_side(const GroupCell *cell, const char *name);

/* Whether SUBJECT and SIDE meet the user's --where. SIDE may be NULL, for any. */
gboolean grouping_is_wanted(const StudyOptions *options, const Subject *subject, const char *side);
