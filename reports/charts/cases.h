/* The runs behind the charts that do not start from comparisons. */
#pragma once

#include "reports/charts/drawing.h"

/* The ok runs of one case on one machine. */
typedef struct {
    const Labels *labels;
    const Machine *machine;
    GPtrArray *runs;
    double concern;
} ChartCase;

/* The cases that --where lets through, in order. */
GPtrArray *charts_cases(const Study *study);

/* As charts_fixed_labels() gives them. */
const char *charts_case_labels(const Study *study, const ChartCase *one);

gboolean charts_wants_node(const Study *study, const ChartCase *one, const char *node);

/* The Chart.concern of the worst of COMPARISONS. */
double charts_concern(const GPtrArray *comparisons);

/* For the title of a chart that shows the runs of COMPARISONS: "" unless some are invalid. */
const char *charts_invalid_suffix(const GPtrArray *comparisons);
