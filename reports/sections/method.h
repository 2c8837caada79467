/* How a report's verdicts were computed. src/audit/own/own.c reads this section back. */
#pragma once

#include "analysis/study.h"
#include "reports/document/document.h"

typedef struct {
    gboolean is_short;
    gboolean has_medians; /* the tables show changes between medians */
} MethodStyle;

void method_add(Document *document, const GPtrArray *studies, MethodStyle style);
