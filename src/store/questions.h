/*
 * The named queries: one for each file in schema/queries. Lines of these forms describe one:
 *
 *     -- summary: TEXT
 *     -- set: KEY=DEFAULT     a parameter; without "=" it must be given
 *     -- note: TEXT           shown with the rows; several lines are joined
 */
#pragma once

#include "model/labels.h"
#include "model/table.h"

/* The strings last as long as the program. */
typedef struct {
    const char *name, *summary, *sql;
    const char *note;       /* or NULL */
    const char *parameters; /* for people: "commit limit=20" */
    const Labels *defaults;
} Question;

gboolean question_find(const char *name, Question *question, GError **error);

/* Adds the defaults to *VALUES. Where a default is a whole number, the value must be one too. */
gboolean question_complete(const Question *question, const Labels **values, GError **error);

/* A row for each named query. */
Table *questions_list(void);
