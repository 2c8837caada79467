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

/* The interned titles that PICKS, which may be NULL, make of TITLES. */
GPtrArray *picks_retitle(const GPtrArray *picks, const GPtrArray *titles);

/* The first column that PICKS name and TITLES lack, or NULL. */
const char *picks_missing(const GPtrArray *picks, const GPtrArray *titles);

/* Fails if there is one. LINE is that of the header. */
gboolean picks_check(const Sink *sink, const GPtrArray *titles, int line, GError **error);

/* The option, interned and quoted for a shell, that keeps all columns and calls TITLE NEW. */
const char *picks_option(const char *title, const char *new_title);
