/*
 * The chart of trend.h for a site, drawn without gnuplot: a site redraws hundreds each night, and
 * they must fit a phone. Places along x are percentages, so no letter is ever scaled. The colours
 * are those of page.css.
 */
#pragma once

#include "analysis/history/trend.h"

/* Gives each point its label. That must be fit to post, since it may be cut short. */
typedef const char *(*PointLabel)(const Revision *revision, gconstpointer data);

char *trend_svg_draw(const Trend *trend, PointLabel label_of, gconstpointer data);
