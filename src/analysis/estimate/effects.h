/* For a matrix of settings: the effect of each setting alone, and of two together. */
#pragma once

#include "analysis/study.h"

/* Two settings of one case, against the baseline cell. */
typedef struct {
    const char *names[2];       /* "key=value" */
    const Comparison *alone[2]; /* the panel's own comparisons, so that its table agrees */
    const Comparison *together;
    Percentages interaction; /* what both do beyond the product of each alone */
} Effects;

/* An Effects for each cell of the panel that differs from the baseline in exactly two settings. */
GArray *effects_of_panel(const Study *study, const Panel *panel);
