/* What an audit found. */
#pragma once

#include <glib.h>

typedef struct {
    int line;
    const char *kind; /* such as wrong-median; docs/how-to/mail.md has them all */
    const char *message;
} AuditFinding;

typedef struct {
    GArray *findings;  /* AuditFinding, by line */
    GArray *unchecked; /* int: the lines with a claim that had no check */
    guint tables, checks;
} Audit;
