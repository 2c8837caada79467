/* Tables for programs to read. */
#pragma once

#include "base/json.h"
#include "model/labels.h"
#include "model/table.h"

/* Text that a spreadsheet would run as a formula gets an apostrophe, which import takes off. */
void export_write_csv(GString *out, const Table *table);

/* For a table that is too long to hold: prints the rows so far, and drops them. */
void export_flush_csv(FILE *out, Table *table, gboolean with_header);

/* An array with an object for each row. */
json_t *export_to_json(const Table *table);

/* Prints an object with that array under KEY, a row at a time. */
void export_print_json(FILE *out, const char *key, const Table *table);

/* KEYS with the keys of LABELS added, each with an empty value. */
const Labels *export_merge_keys(const Labels *keys, const Labels *labels);

/*
 * Adds a row with a column of LABELS for each of KEYS, and then OBJECT's members but "labels". The
 * first row gives an empty table its columns. An array of texts is joined.
 */
void export_add_row(Table *table, const Labels *keys, const Labels *labels, json_t *object);
