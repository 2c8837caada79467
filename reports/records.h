/* Tables for programs to read. */
#pragma once

#include "base/json.h"
#include "model/table.h"

/* Text that a spreadsheet would run as a formula gets an apostrophe, which import takes off. */
void records_write_csv(GString *out, const Table *table);

/* An array with an object for each row. */
json_t *records_to_json(const Table *table);

/*
 * ROWS is an array of objects with the same keys. Its "labels" become a column each, and an array
 * of texts is joined.
 */
Table *records_from_json(const json_t *rows);
