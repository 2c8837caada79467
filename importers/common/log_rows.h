/* Splits the lines of a pgbench -l log into numbers, at tens of millions of lines a second. */
#pragma once

#include "base/reader.h"

enum { CLIENT, NUMBER, LATENCY, SCRIPT, SECOND, MICROSECOND, EXTRA, TRANSACTION_COLUMNS = 8 };

/* The columns of one line that the importer uses. */
typedef struct {
    guint32 client, number, latency, microsecond;
    guint32 extra[TRANSACTION_COLUMNS - EXTRA];
    guint32 start, end; /* the line's offsets in its block */
} LogRow;

/*
 * Makes a LogRow of each "usual" line: one with single spaces between its numbers, at most eight
 * digits in each but the time, and the same column count and second as the line before. Other lines
 * are left to the caller. Any thread may call this.
 */
void log_rows_split(ReaderBlock *block);
