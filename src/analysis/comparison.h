/* One metric of one case on two sides, and the verdict on it. See docs/method/statistics.md. */
#pragma once

#include "analysis/check/finding.h"
#include "model/results.h"
#include "stats/shift.h"

/* Worst news first. */
typedef enum {
    VERDICT_INVALID, /* the sides did not do the same work */
    VERDICT_REGRESSION,
    VERDICT_SUSPECT,
    VERDICT_INCONCLUSIVE,
    VERDICT_TOO_FEW_RUNS,
    VERDICT_CHANGED,
    VERDICT_IMPROVEMENT,
    VERDICT_NO_REGRESSION,
    VERDICT_UNCHANGED,
    VERDICT_COUNT
} Verdict;

const char *verdict_name(Verdict verdict);

/* Whether it says that there is a real change. */
gboolean verdict_is_change(Verdict verdict);

/* The verdict on a real change of METRIC, in the direction of SHIFT. */
Verdict verdict_on_change(const Metric *metric, double shift);

typedef struct {
    double margin;     /* in percent */
    double confidence; /* in percent */
    double drift; /* in percent: how much faster a machine may be at one time than at another */
} Criteria;

#define DEFAULT_CRITERIA ((Criteria){2, 95, 25})

typedef struct {
    const Run *run;
    double value;
} Observation;

/* The ok runs of one variant, for one metric of one case. */
typedef struct {
    const char *name;
    Arena *arena; /* that it lives in */
    Observation *observations;
    guint count, room;
    /* These two let most checks skip the runs, which in a large study are slow to visit. */
    guint in_rounds;
    gboolean has_details;
    double *sorted; /* this and the rest are set by side_summarise() */
    double median, median_low, median_high;
    double median_confidence; /* in percent */
    Spread of_logarithms;     /* if there are two values or more, all positive */
} Side;

/* With room for EXPECTED runs at first. */
Side *side_new(Arena *arena, const char *name, guint expected);
void side_add(Side *side, const Run *run, double value);
void side_summarise(Side *side, Criteria criteria);
void sides_summarise(const GPtrArray *sides, Criteria criteria);
gboolean side_has_same_runs(const Side *a, const Side *b);

static inline guint side_count(const Side *side)
{
    return side->count;
}

static inline const Observation *side_observation(const Side *side, guint index)
{
    return &side->observations[index];
}

static inline gboolean side_is_count(const Side *side)
{
    return side->has_details && run_details(side->observations[0].run)->is_count;
}

/* What is being measured, and where. */
typedef struct {
    const Metric *metric;
    const char *node;
    const Machine *machine; /* or NULL */
    const Labels *labels;
} Subject;

static inline const char *subject_machine_name(const Subject *subject)
{
    return subject->machine ? subject->machine->name : NULL;
}

/*
 * By metric, node, machine and case: by name, so that the same runs always give the same output.
 * It also sorts structs that start with their Subject.
 */
int subject_compare(gconstpointer a, gconstpointer b);
guint subject_hash(gconstpointer data);
gboolean subject_equal(gconstpointer a, gconstpointer b);

typedef enum {
    SCALE_LOGARITHM,
    SCALE_OF_MEDIAN, /* some value is not positive: percentages are of the baseline's median */
    SCALE_ABSOLUTE,  /* that median is zero too: there are differences, but no percentages */
} Scale;

double scale_apply(Scale scale, double value);

/* Whether the sides agree in a query's plan or result. It is unknown if a side itself varies. */
typedef enum { SAMENESS_UNKNOWN, SAMENESS_SAME, SAMENESS_CHANGED } Sameness;

/* Whether the timed work executed a line that the candidate's patch changes. */
typedef enum { REACHED_UNKNOWN, REACHED_NO, REACHED_YES } Reached;

/* What cannot be computed is NaN. */
typedef struct Comparison {
    Subject subject;
    const Side *baseline, *candidate;
    Scale scale;
    gboolean is_count;          /* of instructions, from runs that gave no time */
    guint pairs;                /* the rounds analysed in pairs, or 0 */
    guint layouts;              /* that the test counts instead of runs, or 0 */
    double change;              /* between the medians, in percent */
    double estimate, low, high; /* in percent, or in the metric's unit for SCALE_ABSOLUTE */
    double p, q;
    Verdict verdict;
    Verdict bare_verdict;    /* what the figures alone would give */
    const Finding *obstacle; /* among the findings: why the verdict is invalid or open; or NULL */
    Sameness plan, result;   /* of a query */
    Reached reached;
    double runs_needed; /* for a suspect or inconclusive one without an obstacle */
    double worst_loss;  /* likewise: the largest not ruled out, positive, in the terms of `low` */
    gboolean within_margin;       /* the interval reaches into the margin: it may be that small */
    GPtrArray *findings;          /* Finding, or NULL */
    Shift shift, untrimmed_shift; /* on the scale of the test */
    Shift own_shift;              /* the first of those, before any noise was shared */
    const struct Comparison *earlier; /* only in a stand-in for a summary; see summary.h */
    const char *family;               /* in a study: those that share this are adjusted together */
    const char *measure;              /* and those that share this may lend each other noise */
    guint family_size;                /* their number, shown or not */
} Comparison;

void comparison_free(gpointer comparison);

/* The study's CRITERIA, with the narrower margin if COMPARISON is of counts. */
Criteria comparison_criteria(const Comparison *comparison, Criteria criteria);

/* From the scale of the test to the terms of `estimate`. */
double comparison_to_percent(const Comparison *comparison, double shift);

/* The inverse of that. It is 0 where there are no percentages. */
double comparison_from_percent(const Comparison *comparison, double percent);

/* Whether some runs were left out of `shift`. */
gboolean comparison_is_trimmed(const Comparison *comparison);

/* Whether a change in the direction of SIGN is one to be ruled out. */
gboolean comparison_is_unwanted(const Comparison *comparison, int sign);

/* How far SHIFT's estimate is from the margin's edge on the side of SIGN; negative past it. */
double comparison_room_to_edge(const Comparison *comparison, Shift shift, int sign, double margin);

/* Whether it gains only once trimmed: the runs that were left out lose more than the rest win. */
gboolean comparison_has_hollow_gain(const Comparison *comparison);

/* Whether `change` lies outside the interval, as it can when rounds are compared in pairs. */
gboolean comparison_needs_estimate(const Comparison *comparison);

/* The change for people to read: `change`, or in that case `estimate`. */
double comparison_quoted_change(const Comparison *comparison);
gboolean comparison_went_up(const Comparison *comparison);

/* For ranking: a halving is as large as a doubling. 0 without a percentage. */
double comparison_size(const Comparison *comparison);

/* Whether its verdict is a change or, with single runs, it differs by more than MARGIN percent. */
gboolean comparison_shows_change(const Comparison *comparison, double margin);

/* Adds a finding unless it has that very one, and returns it. */
Finding *comparison_add_finding(Comparison *comparison, FindingCode code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
