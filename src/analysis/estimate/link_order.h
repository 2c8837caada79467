/*
 * The order in which a program is linked changes its speed by chance. Where each round has new
 * layouts, that is part of a round's noise and needs no care. Where the rounds reuse a few layouts,
 * the runs of each count as one observation.
 */
#pragma once

#include "analysis/study.h"

/*
 * For each observation of SIDE, the layout under which it counts when SIDE is compared with OTHER.
 * NULL if each run counts by itself. The caller frees it.
 */
int *link_order_layouts(const Side *side, const Side *other);

/* How many different values there are among the COUNT LAYOUTS. */
guint link_order_count(const int *layouts, guint count);

/*
 * A summarised side with one value for each layout: the mean of that layout's runs, attributed to
 * the first of them. It is SIDE itself if each run counts by itself.
 */
const Side *link_order_collapse(const Side *side, const Side *other, Criteria criteria);

/*
 * Whether the sides are two different binaries and the interval leaves out the chance effect of
 * their link order, as it does for installed servers.
 */
gboolean link_order_is_left_to_luck(const Comparison *one);

/*
 * Adds notes that say which verdicts could be due to link order, and how far link order moved the
 * figures where several layouts were run.
 */
void link_order_add_note(Study *study);
