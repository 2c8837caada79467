/* What PostgreSQL's regression tests showed. Each function takes the facts of a revision. */
#pragma once

#include "model/labels.h"
#include "reports/document/document.h"

/* A block of KIND for each crash, for the plans, and for the lines that no workload executed. */
void regress_add_crashes(Document *document, const Labels *facts, BlockKind kind);
void regress_add_plans(Document *document, const Labels *facts, BlockKind kind);
void regress_add_reach(Document *document, const Labels *facts, BlockKind kind);

/*
 * The statements that crashed, changed plans or reached those lines, under headings of their own.
 */
void regress_add_details(Document *document, const Labels *facts);

/* An object with "reach" and "plans", each null if it was not asked. */
json_t *regress_json(const Labels *facts);
