/* Bisections of made-up histories of 64 commits, whose culprit is known. */
#pragma once

#include <glib.h>

typedef struct {
    double loss, noise;  /* as fractions */
    double drift;        /* the standard deviation of the machine's random walk, for each round */
    double outliers;     /* the share of runs that are 30% low */
    gboolean is_gradual; /* every commit has an equal share of the loss */
} Histories;

/* Shares of the bisections, and the mean runs of one. */
typedef struct {
    double right, wrong, runs;
} BisectionScores;

BisectionScores bisections_score(Histories histories, guint copies);
