/* A session that runs the lines of a workload as psql would, with its variables. */
#pragma once

#include "plan/workload.h"
#include "run/postgres/connections.h"
#include "run/postgres/row_hash.h"

typedef struct {
    Connections *connections;
    Target target;
    const Deadline *deadline;
    const char *file;
    GHashTable *variables; /* from a name to its value, both of which it owns */
} ScriptSession;

/* What some lines took and gave. Zero-initialise one to start. */
typedef struct {
    gint64 microseconds; /* waiting for their statements */
    RowHash rows;        /* it has nothing to free */
    gboolean has_result;
} ScriptOutcome;

/* Runs the ScriptLines until one fails, with its place. The session stays open. */
gboolean script_session_run(const ScriptSession *session, const GPtrArray *lines,
                            ScriptOutcome *outcome, GError **error);
