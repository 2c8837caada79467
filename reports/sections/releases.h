/* A series of releases, for people: each against the one before and against the first. */
#pragma once

#include "analysis/history/suites.h"
#include "reports/document/document.h"

/* What is done where there are too many series to give each in full. */
typedef enum {
    SERIES_ON_REQUEST, /* the text names the options that show them */
    SERIES_ELSEWHERE,  /* they are left out, since the page links to each */
    SERIES_ALL,
} SeriesListing;

void releases_add(Document *document, const History *history, SeriesListing listing);

/* "time of head with scale=10, over 22 values of query" */
char *releases_suite_name(const History *history, const Suite *suite);
