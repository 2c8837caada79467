/* A series of releases, for people: each against the one before and against the first. */
#pragma once

#include "analysis/history/suites.h"
#include "reports/document/document.h"

void releases_add(Document *document, const History *history, gboolean is_full);

/* "time of head with scale=10, over 22 values of query" */
char *releases_suite_name(const History *history, const Suite *suite);
