/* What a reader should know beside the results. Each may add nothing. */
#pragma once

#include "analysis/study.h"
#include "reports/document/document.h"

/* A bullet for each note of the study, up to MOST. */
void notes_add(Document *document, const Study *study, guint most);

/* For tables that have footnotes: the warnings that every row would have. */
void notes_add_general_warnings(Document *document, const Study *study, gboolean with_advice);

/* In place of footnotes: the MOST commonest kinds of warning. */
void notes_add_commonest_warnings(Document *document, const Study *study, guint most);

/* A sentence on what --where and --metric have left out. */
void notes_add_filter(Document *document, const Study *study);
