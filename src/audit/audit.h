/* Recomputes what a mail says from the runs that it lists. Where unsure, it says nothing. */
#pragma once

#include "analysis/compare/study.h"

typedef struct {
    int line;
    const char
        *kind; /* wrong-median, wrong-percent, wrong-direction, repeated-value, unsupported-claim */
    const char *message;
} Finding;

typedef struct {
    GArray *findings; /* Finding, by line */
    guint tables, checks;
} Audit;

/* NAME is for messages. Fails if a table cannot be read. */
Audit *audit_new(const char *name, const char *text, char decimal_mark, Criteria criteria,
                 GError **error);
void audit_free(Audit *audit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Audit, audit_free)
