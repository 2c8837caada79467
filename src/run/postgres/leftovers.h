/*
 * The files of a data directory that are kept for the next run. Nine files in ten are system
 * catalogs that no run changes, and to remove, copy and sync those again takes longer than all the
 * rest. Most of a small cluster's bytes are recycled WAL segments, which few runs write to.
 */
#pragma once

#include <glib.h>

/* Removes all of the data directory DATA but its folders, small system catalogs and some WAL. */
void leftovers_trim(const char *data);

/*
 * Removes from DATA every file that ORIGINAL lacks or has with other contents. Neither may be in
 * use.
 */
gboolean leftovers_match(const char *data, const char *original, GError **error);
