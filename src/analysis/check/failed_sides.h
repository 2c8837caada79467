/*
 * A side whose every run of a case failed has no figure, and so no Comparison in its study. Scripts
 * and gates must see it all the same, so here it gets an invalid one, in which it has no runs.
 */
#pragma once

#include "analysis/study.h"

typedef struct {
    GPtrArray *comparisons; /* of the metrics that a gate watches */
    Arena arena;
} FailedSides;

FailedSides *failed_sides_new(const Study *study);
void failed_sides_free(FailedSides *failed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FailedSides, failed_sides_free)
