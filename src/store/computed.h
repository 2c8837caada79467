/* The ComputedTables of a user's query. They are temporary, and never reach the file. */
#pragma once

#include "store/db.h"

/* Makes TABLES, and fills those that the query SQL reads. Call it inside "begin_reading". */
void computed_tables_prepare(Store *store, const ComputedTable *tables, const char *sql);
