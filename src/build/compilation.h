/* Running a build's script, and telling from its log why it failed. */
#pragma once

#include "process/janitor.h"

typedef struct {
    const char *script; /* for sh -e, in TREE; it installs into $prefix */
    const char *tree, *prefix, *log;
    const char *what; /* is built, for messages */
    Janitor *janitor; /* NULL for one of its own, which only the main thread may start */
} Compilation;

/* Sets *IS_BROKEN if the script itself fails, and not for want of a folder or through Ctrl-C. */
gboolean compilation_run(const Compilation *compilation, gboolean *is_broken, GError **error);

/* Runs its script, and then the SCRIPTS side by side, from files that it writes into the tree. */
gboolean compilation_run_many(Compilation compilation, const GPtrArray *scripts, GError **error);
