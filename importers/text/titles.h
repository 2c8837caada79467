/* What the titles of a table's results say: variant, node, metric, unit and run. */
#pragma once

#include "importers/text/role.h"

/* Takes apart one title, such as pgHead_Node1_TPS. */
WideColumn title_read(const char *title);

/* Whether TITLE says that its column was worked out from others, as "speedup" does. */
gboolean title_is_summary(const char *title);

/* Reads the titles of the COLUMN_FIGURES again, each in the light of the others. */
void titles_settle(const Sheet *sheet, GArray *columns);
