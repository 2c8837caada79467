/*
 * "Casting" is giving each column of a wide table its role: a label, a result or a summary. This is
 * the state that the stages of that work share.
 */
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

/* How many of the columns before END hold results. */
guint casting_count_results(const Casting *casting, guint end);

/* Whether COLUMN is taken for a variant only because its title says nothing else. */
gboolean column_is_unnamed_result(const WideColumn *column);

/* The first column from FROM on whose title names a side or a run, or -1. */
int casting_named_result(const Casting *casting, guint from);

gboolean title_is_centre(const char *title);

/*
 * The column after INDEX that most surely holds results: the first that names a side or a run, or
 * else the first with figures that is no label or summary. -1 if there is none.
 */
int casting_result_after(const Casting *casting, guint index);

/* Refuses the table for CAUSE, and says how to declare the column a label or an OTHER_ROLE. */
void casting_doubt(const Casting *casting, guint index, const char *cause, const char *other_role);

/* Refuses the table because the column could be a label or a result. */
void casting_doubt_label(const Casting *casting, guint index);
