/* A file of SQL that a step names, read only once for all the jobs that name it. */
#pragma once

#include "plan/experiment.h"
#include "plan/sql_split.h"
#include "plan/variables.h"

typedef struct {
    const char *name;      /* from the experiment's folder */
    gboolean is_builtin;   /* it is in the program, not on the disk */
    const char *source;    /* as it was written */
    GPtrArray *statements; /* SqlStatement, with variables replaced in all but their data */
    const char *hash;      /* of the statements */
} SqlFile;

/* For an Experiment's `sql_files`. */
GHashTable *sql_file_table_new(void);

/* NAME was written at PLACE. NULL after an error, which goes to VARS. */
SqlFile *sql_file_read(const Experiment *experiment, const char *name, const Yaml *place,
                       const Variables *vars);

/* Jobs share a file that has no variables, so this only drops a reference. */
void sql_file_free(gpointer file);

/* The statements as one script for psql. */
char *sql_file_script(const SqlFile *file);

/* The length of NAME without its ending ".sql", in either case; -1 if it has no such ending. */
gssize sql_file_stem_length(const char *name);
