/* A table whose rows start with the labels that tell them apart, and that may have footnotes. */
#pragma once

#include "model/labels.h"
#include "reports/document/document.h"

typedef struct {
    Table *table;
    const Labels *shared; /* by every row, and so left out */
    GPtrArray *keys, *notes;
} KeyedTable;

/* IDENTITIES has the Labels of at least one row, among which NULL is the empty set. */
KeyedTable keyed_table_start(const GPtrArray *identities, const char *const *titles);

/* Starts a row of any TABLE with the value in LABELS of each of KEYS. */
void keyed_table_add_labels(Table *table, const GPtrArray *keys, const Labels *labels);

/* Adds a cell with TEXT and the mark of NOTE, which is interned or NULL. */
void keyed_table_add_noted(const KeyedTable *keyed, const char *text, Tone tone, const char *note);

/* Hands it over to DOCUMENT, unless it has no rows. */
void keyed_table_finish(KeyedTable *keyed, Document *document);
