/* What else differs when a variant of one revision is set against a variant of another. */
#pragma once

#include "analysis/study.h"

/* STUDY is of RESULTS as cross_revisions() left them. Adds a note for each such difference. */
void across_add_notes(Study *study, const Results *results);
