/* The cells of a table that hold figures, as people and spreadsheets write them. */
#pragma once

#include "importers/common/sink.h"

/* Zero-initialise one, show it every value, then settle it. */
typedef struct {
    struct {
        const char *text;
        int line;
    } seen[4]; /* an example for each kind of MarkEvidence */
    /* The last metric to have a value such as 980, and the last to have one such as 1.020. */
    const char *whole_metric, *pointed_metric;
    gboolean may_group_by_point; /* one metric has both kinds of value */
    char mark;
} DecimalMark;

void decimal_mark_observe(DecimalMark *mark, const char *text, int line);

/*
 * Call after decimal_mark_observe() for figures that a person typed. Beside 980, a 1.020 of the
 * same METRIC may well mean 1020.
 */
void decimal_mark_observe_metric(DecimalMark *mark, const char *text, const char *metric);

/* Fails if the values contradict each other, or could be read both ways. */
gboolean decimal_mark_settle(DecimalMark *mark, const Sink *sink, char delimiter, GError **error);

/* Whether TEXT stands for "no figure": empty, "-", "N/A". */
gboolean value_is_missing(const char *text);

/* Whether TEXT names a row or column that summarises runs: "median", "avg", "regression". */
gboolean value_is_summary_word(const char *text);

/* What a table says about one figure. Any of the strings but `text` may be NULL. */
typedef struct {
    const char *text, *metric, *unit;
    Better better;
    int line;
} TypedValue;

/* Reads VALUE into RUN. Fails if it is no quantity, or contradicts what is known of its metric. */
gboolean value_record(Sink *sink, Run *run, TypedValue value, char mark, GError **error);
