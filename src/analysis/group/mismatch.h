/* Says why runs could not be compared. */
#pragma once

#include "analysis/study.h"

/* Sets ERROR to what keeps the sides apart, with the option that would bring them together. */
void mismatch_explain(const Study *study, GError **error);

/* Adds notes on the runs that did not count, and the cases that lack a side. */
void mismatch_add_notes(Study *study);

/*
 * SUBJECT as labels, with its metric, unit, node and machine among them, so that two subjects can
 * be compared label by label.
 */
const Labels *mismatch_describe_subject(const Subject *subject);
