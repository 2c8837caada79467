/* The mail: studies with everything that a reviewer would ask about them. */
#pragma once

#include "analysis/compare/study.h"
#include "reports/document/document.h"

/* A chart that has been drawn. */
typedef struct {
    const Study *study;
    gconstpointer topic; /* as in Chart */
    const char *title;
    const char *file; /* or NULL */
    char *svg;        /* or NULL */
} Illustration;

void illustration_add(Document *document, const Illustration *illustration);

typedef struct {
    gboolean is_short; /* for a quick reply */
    gboolean only_changes;
    gboolean has_ascii_chart;
    int width;
    const GArray *illustrations; /* or NULL */
} ReportStyle;

/* Several STUDIES become Test 1, Test 2 and so on. Nothing private is left in the result. */
Document *report_new(const GPtrArray *studies, const ReportStyle *style);
