/* What the titles of a table's results say: variant, node, metric, unit and run. */
#pragma once

#include "importers/text/role.h"

/* Takes apart one title, such as pgHead_Node1_TPS. */
WideColumn title_read(const char *title);

/* The same for a name in which a number is never that of a run. */
WideColumn title_read_words(const char *name);

/* Whether TITLE heads, in turn: the runs' numbers; those or any other label; a side's results. */
gboolean title_is_run(const char *title);
gboolean title_is_label(const char *title);
gboolean title_is_side(const char *title);

/* Whether TITLE says by itself what its column is. */
gboolean title_is_known(const char *title);

/* Whether a row's first CELL says what the row measures, as "TPS" and "Load (s)" do. */
gboolean title_names_measure(const char *cell);

/* Whether TITLE says that its column was worked out from others, as "speedup" does. */
gboolean title_is_summary(const char *title);

/* Reads the titles of the COLUMN_FIGURES again, each in the light of the others. */
void titles_settle(const Sheet *sheet, GArray *columns);
