/* What the header and one row of a long table mean. long_table.c decides when each is read. */
#pragma once

#include "importers/common/grid.h"
#include "importers/common/remarks.h"
#include "importers/common/values.h"

/* In the order of reserved_names. */
typedef enum {
    EXPERIMENT,
    REVISION,
    DATE,
    VARIANT,
    COMMIT,
    MACHINE,
    RUN,
    ROUND,
    RUN_ID,
    STATUS,
    NODE,
    METRIC,
    UNIT,
    BETTER,
    SOURCE,
    LINE,
    VALUE,
    /* The columns that only an export has, in the order of export_names. */
    PRIMARY,
    SESSION,
    SEQUENCE,
    FAILURE,
    EXCLUSION,
    NOTE,
    EXACT,
    ROLE_COUNT
} Role;

/* The label column that --metric names, which the user may have taken for the figures. */
typedef struct {
    int column;         /* -1 if there is none, or if the table has a metric of that name too */
    GHashTable *values; /* the column's cell in each case, by the case's other labels */
    int varying_line;   /* where the column first differs within a case, or 0 */
} NamedColumn;

typedef struct {
    Sink *sink;
    Placement given; /* what the user said of the whole file */
    const Row *header;
    int columns[ROLE_COUNT]; /* -1 where there is none */
    GArray *label_columns;   /* int */
    const char *unit;        /* from a header such as "value (ms)" */
    DecimalMark marks_seen;
    NamedColumn named;
    RemarkSurvey *remarks; /* NULL if the table has no column of remarks */
    int note_column;       /* the column of remarks if it is not a label; else -1 */
    GString *last_id;      /* the run_id of the row before */
    const char *key;       /* keeps this table's runs and rounds apart from another's */
    /* Most rows repeat the labels and the date of the row above, which are slow to read. */
    const Row *labelled_row; /* NULL at the start of each Grid */
    const Labels *labels;
    const char *date_cell, *date;
    int empty_rows, first_empty_line;
    /* The rows read, and the rows that the export says it has (summed, if several were joined). */
    double rows, rows_exported;
    /* The current row's "exact" column: by title, the values that its cells cannot hold. */
    const json_t *exact;
} LongTable;

static inline gboolean is_export(const LongTable *table)
{
    return table->columns[EXACT] >= 0;
}

/* The unit in "value (ms)" or "value [ms]", "" for plain "value", or NULL for another title. */
const char *long_rows_value_unit(const char *title);

/* Gives each column of the header its role, or makes it a label. */
gboolean long_rows_read_header(LongTable *table, GError **error);

/* FALSE for a repeated header, a comment or a summary row. */
gboolean long_rows_holds_a_run(const LongTable *table, const Row *row);

/* The row's run_id, or NULL. Unlike other cells it is not interned, since ids are too many. */
const char *long_rows_run_id(const LongTable *table, const Row *row);

/* Adds the figure of ROW to its run. */
gboolean long_rows_read(LongTable *table, const Row *row, GError **error);

/* Sets ERROR to say that the row at LINE is cut short. Returns FALSE. */
gboolean long_rows_refuse_cut(const Sink *sink, int line, GError **error);
