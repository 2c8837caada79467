/* Does the same to several things at once. */
#pragma once

#include <glib.h>

/* May run in a thread of its own, so it must not start a server, and may change only its ITEM. */
typedef void (*ItemTask)(gpointer item, gconstpointer data);

/* With a thread for each of ITEMS, for a TASK that mostly waits. Returns when all are done. */
void at_once(const GPtrArray *items, ItemTask task, gconstpointer data);

/* The same for a TASK that computes: with a thread for each processor, up to MOST_THREADS. */
void at_once_on_processors(const GPtrArray *items, guint most_threads, ItemTask task,
                           gconstpointer data);
