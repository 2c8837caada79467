/* Does the same to several things at once, where most of the time is spent waiting. */
#pragma once

#include <glib.h>

/* May run in a thread of its own, so it must not start a server, and may change only its ITEM. */
typedef void (*ItemTask)(gpointer item, gconstpointer data);

/* Returns when TASK is done for all ITEMS. */
void at_once(const GPtrArray *items, ItemTask task, gconstpointer data);
