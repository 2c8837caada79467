/* The lines under a chart's title that say which cases it shows, since it may be passed on alone.
 */
#pragma once

#include "reports/charts/drawing.h"

/*
 * "\nwith clients=4, scale=10", or "". OWN are the labels that tell the chart from others of its
 * kind, and come first. FIXED are any more that hold for all of it. What --where asks for is added.
 * MACHINE may be NULL.
 */
const char *charts_fixed_labels(const Study *study, const Labels *own, const Labels *fixed,
                                const Machine *machine);
