/* One variant's results from revision to revision: their steps, and a verdict on the newest. */
#pragma once

#include "analysis/blame.h"
#include "analysis/history/workload.h"

enum {
    TREND_LEAST_POINTS = 5, /* before the newest, to show the noise between points */
    TREND_RECENT_POINTS = 8
};

/* The verdict on a point, as it was when that was the newest. */
typedef struct {
    double level; /* of the points before it */
    Percentages size;
    double p;
    Verdict verdict;
    const char *note; /* with which someone accepted the alarm, or NULL */
} TrendNewest;

typedef struct {
    const Variant *variant; /* which has the revision and the commit */
    double median;
    guint runs;
    double least, most;
    Centre centre; /* of the runs' logarithms; NaN for one run */
    Shift link; /* between logarithms, from the point before; no error unless both have repeats */
    Difference difference; /* from the point before */
    double level;          /* that changes_find() has fitted */
    TrendNewest night;     /* in a chain: against the point before, in that night's own rounds */
} TrendPoint;

/* A step, or a drift, which takes several points. */
typedef struct {
    guint at, last;       /* the first point off the old level, and the first at the new */
    double before, after; /* the levels */
    Percentages size;     /* NaN where the level before is zero */
    double p;
    Verdict verdict;  /* regression, improvement or changed */
    const char *note; /* with which someone accepted it, or NULL */
} ChangePoint;

typedef struct {
    Subject subject;
    const char *variant;
    const Labels *identity;  /* the subject and the variant, as labels with reserved names */
    GArray *points;          /* TrendPoint, oldest first */
    GArray *steps;           /* ChangePoint */
    double noise;            /* about the levels: a standard deviation in percent, or NaN */
    guint first_shown;       /* the points before it are analysed, but out of view */
    gboolean is_of_releases; /* its points are releases, not nights */
    gboolean is_chained;     /* see chain.h */
    gboolean is_throttled;   /* its last point is the TPS of a run with a rate limit */
    gboolean is_current;     /* it reaches the newest revision, so `newest` is set */
    TrendNewest newest;
} Trend;

Trend *trend_new(Subject subject, const char *variant);
void trend_free(gpointer trend);

/*
 * Adds a point for COUNT runs, and may overwrite their VALUES. The pointer is valid until the next
 * point is added.
 */
TrendPoint *trend_add_point(Trend *trend, const Variant *variant, double *values, guint count);

static inline const TrendPoint *trend_point(const Trend *trend, guint index)
{
    return &g_array_index(trend->points, TrendPoint, index);
}

static inline const ChangePoint *trend_step(const Trend *trend, guint index)
{
    return &g_array_index(trend->steps, ChangePoint, index);
}

static inline gboolean change_is_drift(const ChangePoint *change)
{
    return change->last > change->at;
}

static inline const char *change_kind(const ChangePoint *change)
{
    return change_is_drift(change) ? "drift" : "step";
}

/* The step, and not the drift, that comes to the point at INDEX; or NULL. */
const ChangePoint *trend_step_at(const Trend *trend, guint index);

/* In a chain, from one point to a later one. It has no error if it spans a gap. */
Shift trend_sum_links(const Trend *trend, guint from, guint to);

/* The blame, if a watch has traced the change over the points from AT to LAST to one commit. */
gboolean trend_culprit(const Trend *trend, guint at, guint last, Blame *blame);

/* Between the medians of two points, with an interval if both have repeats. */
Percentages trend_change(const Trend *trend, guint from, guint to, Criteria criteria);

/* The index of the first step that is in view, or the number of steps. */
guint trend_first_shown_step(const Trend *trend);

/* Whether the newest point stands out, and nobody has accepted that. */
gboolean trend_is_alarm(const Trend *trend);

/* The key of the fact under which a revision holds the note that accepts its step in TREND. */
const char *trend_acceptance_key(const Trend *trend);

/* The note under that KEY at the point at INDEX, or NULL. */
const char *trend_note_at(const Trend *trend, guint index, const char *key);

/*
 * What a change over the points from AT to LAST is put down to. Where nothing differs, not even the
 * commit, that is the machine, without a text.
 */
Difference trend_difference(const Trend *trend, guint at, guint last);

/*
 * In percent, from the level at which the view starts to where the series is now. It is 0 if no
 * step, drift or alarm is in view.
 */
double trend_net_change(const Trend *trend);
