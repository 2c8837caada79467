/*
 * Which comparisons belong together. A measure is one metric, or all the benchmarks that one
 * command prints. A family is the comparisons whose p values are adjusted together: those of one
 * measure, or of all the primary measures.
 */
#pragma once

#include "analysis/group/grouping.h"

typedef struct Families Families;

/*
 * With JOINS_PRIMARIES all primary metrics are one family, so that a report's chance of a false
 * alarm does not grow with their number.
 */
Families *families_new(const Grouping *grouping, gboolean joins_primaries);
void families_free(Families *families);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Families, families_free)

/*
 * A key that is the same pointer for all the metrics of one measure, or of one family. It is not
 * meant to be shown.
 */
const char *family_measure_of(const Families *families, const Metric *metric);
const char *family_of(const Families *families, const Metric *metric);

/* The number of the grouping's cells in METRIC's family. */
guint family_count_cells(const Families *families, const Metric *metric);

/* Sets `q` and `family_size` in each Comparison of FAMILY. */
void family_adjust(const GPtrArray *family);

/*
 * Each change that is found lowers the bar for the rest, so a patch's large effects would drag
 * untouched cases along. This adjusts FAMILY once more, without the changes that pass Bonferroni's
 * test at ALPHA. It only raises `q`.
 */
void family_set_certain_changes_aside(const GPtrArray *family, double alpha);
