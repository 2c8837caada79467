/* Made-up nightly series at 2% noise, whose truth is known, and how well they are read. */
#pragma once

#include <glib.h>

typedef struct {
    guint length, steps;
    double size;        /* of each step, as a fraction; up or down at random */
    double outliers;    /* the share of points that are 20% out */
    double correlation; /* of each point's noise with the one before */
    double slope;       /* over the whole series, as a fraction */
    guint runs;         /* of each night, which vary by 0.5% about it; 0 for one, without that */
    guint place;        /* of an only step, which is a loss and must be found just there; or 0 */
    gboolean are_releases;
} Nights;

typedef struct {
    double f1;           /* of the steps found, within three positions */
    double alarms;       /* the share of series in which any is found */
    double covered;      /* the share of those found whose interval holds the truth */
    double milliseconds; /* for a series */
    double drifts;       /* the share of series in which one drift is found, and nothing else */
} StepScores;

StepScores nights_score_steps(Nights nights, guint copies);

/* The share of series whose newest point, which has lost LOSS, is called a regression. */
double nights_newest_alarms(Nights nights, double loss, guint copies);
