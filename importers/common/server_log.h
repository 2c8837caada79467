/* Counts and intervals in a PostgreSQL server's log, read a line at a time however large it is. */
#pragma once

#include "base/reader.h"

typedef struct {
    double milliseconds;
    int line; /* where it starts */
} LogInterval;

/* The number of entries with a line that matches PATTERN. */
gboolean server_log_count(Reader *reader, const char *pattern, double *count, GError **error);

/*
 * Adds a LogInterval from each line that matches FROM to the next that matches TO. *OPEN_LINE is
 * where one starts that never ends, or 0. NAME is for messages.
 */
gboolean server_log_intervals(Reader *reader, const char *name, const char *from, const char *to,
                              GArray *intervals, int *open_line, GError **error);

/* Whether text that begins with START is a server's log. */
gboolean server_log_recognise(const char *start);
