/* Servers that were already running, and keeping the user's environment away from the others. */
#pragma once

#include "run/workspace.h"

/* The user's PGOPTIONS or PGHOSTADDR must not reach, or redirect, our own connections. */
void foreign_forget_client_settings(void);

/*
 * A conninfo may leave values to a service file or the environment, which a child's libpq could
 * fill in differently from ours. So this connects once with each, and notes every value that was
 * used. NODES is an array of JobNode.
 */
gboolean foreign_follow_conninfos(Workspace *workspace, const GPtrArray *nodes, GError **error);
