/* What the options pick among the runs, and whether they name things that exist. */
#pragma once

#include "analysis/group/grouping.h"

/* Fails, with a suggestion, if --by, --where or --ignore names a label that none of RUNS has. */
gboolean selection_check_labels(const GPtrArray *runs, const StudyOptions *options, GError **error);

/* Fails, with a suggestion, if --metric names a metric that GROUPING lacks. */
gboolean selection_check_metrics(const Grouping *grouping, const StudyOptions *options,
                                 GError **error);

gboolean selection_has_metric(const StudyOptions *options, const Metric *metric);
