/*
 * A small process that outlives the harness, however that dies, just long enough to stop its
 * children and remove its scratch folders. It learns of the death when their pipe closes.
 */
#pragma once

#include <glib.h>
#include <sys/types.h>

typedef struct Janitor Janitor;

/* Forks, so call it before starting any thread. */
Janitor *janitor_start(GError **error);

/* Has the janitor clean up now, and waits for it. */
void janitor_finish(Janitor *janitor);

/* Has the janitor send SIGNAL_NUMBER to the group that PID leads, unless PID is forgotten first. */
void janitor_watch(Janitor *janitor, pid_t pid, int signal_number);
void janitor_forget(Janitor *janitor, pid_t pid);

/* From now on, the janitor also kills what has this text in its environment. Linux only. */
const char *janitor_mark(Janitor *janitor);

/* FOLDER, an absolute path, must be one that we made. */
void janitor_own_folder(Janitor *janitor, const char *folder);
