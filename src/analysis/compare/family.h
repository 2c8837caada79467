/*
 * Which comparisons are adjusted together: those of one metric, where the benchmarks that one
 * command prints count as one metric.
 */
#pragma once

#include "analysis/compare/grouping.h"

typedef struct Families Families;

Families *families_new(const Grouping *grouping);
void families_free(Families *families);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Families, families_free)

/* An interned name that the metrics of one family share. It is not for showing. */
const char *family_of(const Families *families, const Metric *metric);

/* The number of the grouping's cells in METRIC's family. */
guint family_count_cells(const Families *families, const Metric *metric);

/* Sets `q` and `family_size` in each Comparison of FAMILY. */
void family_adjust(const GPtrArray *family);
