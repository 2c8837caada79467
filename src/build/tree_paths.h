/* What a file of PostgreSQL's tree is for, as far as its PATH from the top tells. */
#pragma once

#include <glib.h>

/* Whether a patch may lose its changes to the file where they conflict: it is a test or a text. */
gboolean tree_path_is_optional(const char *path);

/* Whether a build with configure and make never reads it, so that a change needs no rebuild. */
gboolean tree_path_is_unread(const char *path);

/* Whether no change to it can alter the speed of an installed program. */
gboolean tree_path_is_inert(const char *path);

/* Whether its changed lines are left out when the lines that a workload executes are counted. */
gboolean tree_path_is_untraced(const char *path);
