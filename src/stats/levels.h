/* The levels of a series between known steps, and the noise about them. */
#pragma once

#include "stats/shift.h"

#include <glib.h>

typedef struct {
    double mean;
    guint count; /* of the values that are not wild */
} Level;

typedef struct {
    Level *levels; /* one more than there are steps */
    guint count;
    double variance, freedom;
    double correlation; /* of each value with the one before; never negative */
} Levels;

/* STEPS is as change_points_find() gives it. COUNT is at least 1. */
Levels levels_fit(const double *values, guint count, const GArray *steps);
void levels_clear(Levels *levels);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Levels, levels_clear)

/* The step from the level at INDEX to the next. */
Shift levels_step(const Levels *levels, guint index);

/* The difference between one more VALUE and the last level. */
Shift levels_surprise(const Levels *levels, double value);
