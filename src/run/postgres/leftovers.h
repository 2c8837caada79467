/*
 * What a run leaves of its data directory for the next. Nine files in ten are system catalogs that
 * no run changes, and to remove, copy and sync them again takes longer than all the rest. Most of
 * a small cluster's bytes are segments of WAL that were recycled, and that few runs get to.
 */
#pragma once

#include <glib.h>

/* Removes all of the data directory DATA but its folders, small system catalogs and some WAL. */
void leftovers_trim(const char *data);

/* Removes from DATA all that ORIGINAL does not have just so. Neither may be in use. */
gboolean leftovers_match(const char *data, const char *original, GError **error);
