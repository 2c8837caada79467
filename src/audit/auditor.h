/* What the checks share. */
#pragma once

#include "analysis/study.h"
#include "audit/findings.h"
#include "audit/ledger.h"
#include "importers/text/columns.h"

typedef struct {
    Audit *audit;
    Ledger *ledger;
    const Page *page;
    const ImportOptions *options;
    const Study *study; /* NULL if nothing can be compared */
    char mark;          /* the decimal mark */
} Auditor;

gboolean auditor_read(const Auditor *auditor, const char *text, Written *written);

void auditor_report(const Auditor *auditor, int line, const char *kind, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Whether STATED, a percentage of either sign, could be the change from BEFORE to AFTER. */
gboolean auditor_size_fits(Written stated, Written before, Written after);

/* The line of the comparison's first figure. */
int auditor_line_of(const Comparison *comparison);

/* Medians and percentages in tables, and values that are there twice. */
void check_tables(const Auditor *auditor);

/* What the sentences say of the figures. */
void check_prose(const Auditor *auditor);
