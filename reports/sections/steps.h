/* The steps and drifts of a history, and what each is put down to. */
#pragma once

#include "analysis/history/history.h"
#include "reports/document/keyed_table.h"

/* A table whose rows start with what tells the series of HISTORY apart. */
KeyedTable steps_start_table(const History *history, const char *const *titles);

void steps_add_table(Document *document, const History *history);

/* The revisions in view at which more than the code changed, whether or not a series moved. */
void steps_add_differences(Document *document, const History *history);

/*
 * "OLD..NEW" round the points from AT to LAST, or the commit that a watch found there. NULL if
 * unknown, or if the code is not the cause.
 */
const char *steps_commits(const Trend *trend, guint at, guint last);

/* A sentence, less its full stop, on a DIFFERENCE that has a text. */
const char *steps_explain(Difference difference);

/* One word for STEP: its verdict, or else what stands in the way of that. */
const char *steps_name(const Trend *trend, const ChangePoint *step);

/* A footnote to that word, or NULL. */
const char *steps_remark(const Trend *trend, const ChangePoint *step);

Tone steps_tone(const ChangePoint *step);

/* The revision of a step, or "drift: FIRST to LAST". */
const char *steps_place(const Trend *trend, const ChangePoint *step);
