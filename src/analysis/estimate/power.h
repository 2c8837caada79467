/* How many runs an answer takes: for a plan, and for a comparison that is still open. */
#pragma once

#include "analysis/estimate/advice.h"
#include "analysis/study.h"

typedef struct {
    Criteria criteria;
    double change, power; /* in percent */
    double run_seconds;   /* NaN unless stated */
} Goal;

/* One row of a plan. What is not known is NaN. */
typedef struct {
    Subject subject; /* empty for a stated noise */
    const char *variant;
    double noise;        /* the standard deviation of one run's logarithm */
    double lent_freedom; /* the degrees of freedom that shared noise adds */
    double rounding;     /* what the timer's step adds to the interval, however many rounds */
    double comparisons;  /* how many its family has */
    double round_seconds;
    double to_detect, to_rule_out; /* in rounds */
    Advice to_settle;              /* the advice for the stored comparison, if that is unsettled */
} Need;

/* These append to NEEDS. NOISE is as in a Need. */
void power_add_stated(GArray *needs, double noise, int cases, int variants, const Goal *goal);
void power_add_study(GArray *needs, const Study *study, const Goal *goal);

/* Plans for a second variant that is as noisy and as slow as the only one in RESULTS. */
void power_add_lone_variant(GArray *needs, const Results *results, const StudyOptions *options,
                            const Goal *goal);

/*
 * The runs per side that would make the change significant among TESTED comparisons, or rule out a
 * loss. NaN if too many.
 */
double power_runs_needed(const Comparison *comparison, guint tested, Criteria criteria);
