/* The names of pgbench's -l logs: PREFIX.PID for the first thread, PREFIX.PID.N for the others. */
#pragma once

#include "base/stream.h"

typedef struct {
    const char *prefix; /* with its folder */
    const char *run;    /* PREFIX.PID */
    const char *thread; /* the whole name, without the extension of a compressed file */
} ThreadFile;

/* Splits NAME, if it has that form. KNOWN_RUNS, if not NULL, is a set of the runs seen so far. */
gboolean thread_file_split(const char *name, GHashTable *known_runs, ThreadFile *file);

/* Likewise, but only if STREAM also starts as such a log does. Adds the run to KNOWN_RUNS. */
gboolean thread_file_recognise(Stream *stream, GHashTable *known_runs, ThreadFile *file);
