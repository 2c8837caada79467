/* What pgverdict itself ran, for each experiment file of a study. Each may add nothing. */
#pragma once

#include "analysis/study.h"
#include "reports/document/document.h"

void workload_add_nodes(Document *document, const Study *study);
void workload_add_setup(Document *document, const Study *study);

/* The measured steps, the SQL that they read from files, and the variables of each case. */
void workload_add_steps(Document *document, const Study *study);
