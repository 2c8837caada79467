/* A wide table while its columns get their roles, and what each stage of that asks of it. */
#pragma once

#include "importers/text/evidence.h"

typedef struct {
    const Sheet *sheet; /* with the titles that --pick gives */
    const GPtrArray *written_titles;
    GArray *columns;
    const Contents *contents;
    char mark;
} Casting;

const char *casting_title(const Casting *casting, guint index);

gboolean casting_has_title(const Casting *casting, const char *wanted);

gboolean casting_has_key(const Casting *casting, const char *key);

/* Among the columns before END. */
guint casting_count_results(const Casting *casting, guint end);

/* Whether it is a variant only for want of a title that says what it is. */
gboolean column_is_unnamed_result(const WideColumn *column);

/* The first column from FROM on whose title names a side or a run, or -1. */
int casting_named_result(const Casting *casting, guint from);

gboolean title_is_centre(const char *title);

/* The column after INDEX surest to hold results: a side's or a run's, or the next; or -1. */
int casting_result_after(const Casting *casting, guint index);

/* Refuses the table for CAUSE, and says how to declare the column a label or an OTHER_ROLE. */
void casting_doubt(const Casting *casting, guint index, const char *cause, const char *other_role);

/* Results are variants beside sides, and metrics beside metrics. */
void casting_doubt_label(const Casting *casting, guint index);
