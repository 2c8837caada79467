/* Splits the usual lines of a pgbench -l log, tens of millions in a second. */
#pragma once

#include "base/reader.h"

enum { CLIENT, NUMBER, LATENCY, SCRIPT, SECOND, MICROSECOND, EXTRA, TRANSACTION_COLUMNS = 8 };

/* What counts of a usual line. */
typedef struct {
    guint32 client, number, latency, microsecond;
    guint32 extra[TRANSACTION_COLUMNS - EXTRA];
    guint32 start, end; /* in its block */
} LogRow;

/*
 * Makes a LogRow of each line that is usual: numbers of at most eight digits between single spaces,
 * and the width and the second of the line before. Any thread may call it.
 */
void log_rows_split(ReaderBlock *block);
