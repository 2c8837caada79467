/* The sections of a review's mail. */
#pragma once

#include "analysis/study.h"
#include "reports/document/document.h"

/* Bullets: what is slower and faster, what was not reached, and what cannot be told. */
void review_add_answer(Document *document, const Study *study);

/* A row for each workload that was measured. */
void review_add_table(Document *document, const Study *study);

/* The scripts of the workloads that the answer tells of. */
void review_add_scripts(Document *document, const Study *study);

/* How the workloads were chosen and run. */
void review_add_method(Document *document, const Study *study);

/* The outcomes of one kind that get a sentence and a script each. The rest are only named. */
enum { REVIEW_MOST_TOLD = 3 };
