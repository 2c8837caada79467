/* A study as tables of verdicts, for people. */
#pragma once

#include "analysis/study.h"
#include "reports/document/document.h"

typedef struct {
    gboolean is_roomy;    /* add columns for the worst loss and the runs needed */
    gboolean is_to_post;  /* the reader is not the author, and needs no advice */
    gboolean has_details; /* each row has its runs behind it, for a page */
    gboolean skips_pivot; /* --pivot's grid is shown elsewhere, so list the rows here */
    int width;            /* of the mail, or 0 where any table fits */
} VerdictStyle;

/* One panel's caption, table and footnotes. Warnings on every comparison are left to notes.h. */
void verdicts_add_panel(Document *document, const Study *study, const Panel *panel,
                        VerdictStyle style);

/* A table of up to COUNT of the panel's losses. With single runs, also one of its gains. */
void verdicts_add_extremes(Document *document, const Study *study, const Panel *panel, guint count);

/* What `compare` prints: the baseline, every panel, and the conclusion. */
void verdicts_add_all(Document *document, const Study *study, VerdictStyle style);
