/* A fit explains the points of a trend, up to some point, as levels, steps and drifts. */
#pragma once

#include "analysis/history/trend.h"
#include "stats/levels.h"
#include "stats/ramps.h"

typedef struct {
    double *values; /* logarithms if possible; also has the next point, if there is one */
    gboolean is_logarithmic;
    GArray *steps; /* guint */
    GArray *cuts;  /* guint: those of the steps that show between two neighbours */
    GArray *ramps; /* Ramp */
    Levels levels; /* fitted to the values once the ramps are taken out */
} Fit;

Fit fit_points(const Trend *trend, guint count, Criteria criteria);
void fit_clear(Fit *fit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fit, fit_clear)

/* The fitted value at INDEX, in the metric's unit. */
double fit_level_at(const Fit *fit, guint index);

/* SHIFT from LEVEL, in percent. */
double fit_to_percent(const Fit *fit, double shift, double level);

/* The same with its interval. */
Percentages fit_size(const Fit *fit, Shift shift, double level, Criteria criteria);

gboolean fit_is_cut(const Fit *fit, guint at);

/*
 * The note that accepts RAMP, or NULL. A note counts only if the drift has gone on by no more than
 * MARGIN percent since its point.
 */
const char *fit_note_of_ramp(const Fit *fit, const Trend *trend, const Ramp *ramp, double margin);
