/*
 * --pick: the columns of a table that the user wants, by title. An item is TITLE, which keeps a
 * column, TITLE=NEW, which renames it too, or *, which keeps all that no other item names. Either
 * name may follow a role, as in label:rows.
 */
#pragma once

#include "importers/common/sink.h"

/* The title of a column that is left out. */
#define SKIPPED_TITLE "-"

/* TITLE without "label:", "variant:" or "metric:" before it. */
const char *title_without_role(const char *title);

/* TITLES as PICKS, which may be NULL, rename or skip them. The new titles are interned. */
GPtrArray *picks_retitle(const GPtrArray *picks, const GPtrArray *titles);

/* The first column that PICKS name and TITLES lack, or NULL. */
const char *picks_missing(const GPtrArray *picks, const GPtrArray *titles);

/* Fails if --pick names a column that TITLES lack. LINE is the header's line. */
gboolean picks_check(const Sink *sink, const GPtrArray *titles, int line, GError **error);

/*
 * The --pick option that keeps all columns and renames TITLE to NEW_TITLE. It is interned, and
 * quoted for a shell.
 */
const char *picks_option(const char *title, const char *new_title);
