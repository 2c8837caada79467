/* What a statement's text says of its purpose and of its rows, as far as its outer words tell. */
#pragma once

#include "plan/sql_split.h"

/* Whether the first word of STATEMENT is one of WORDS, which are in lower case. */
gboolean sql_starts_with(const SqlStatement *statement, const char *const *words);

/* Whether one of WORDS stands anywhere outside parentheses. */
gboolean sql_has_word(const SqlStatement *statement, const char *const *words);

/* The last of STATEMENTS that is not just clearing up, such as a DROP; if all are, the last. */
const SqlStatement *sql_main_statement(const GPtrArray *statements);

/*
 * A prepared statement may turn to a generic plan after five executions. If QUERY is an EXECUTE
 * whose PREPARE is among STATEMENTS, this is SQL that prepares it anew and plans it once for each
 * EXECUTE so far, QUERY included, so that every repeat finds the same plan. Otherwise it is empty.
 */
char *sql_renewal(const SqlStatement *query, const GPtrArray *statements);

/* What a query promises of the order of its rows, and of which ones it gives. */
typedef struct {
    /* The SQL on either side of the place for more sort keys; NULL if there is no ORDER BY. */
    char *head, *tail;
    /* The sort keys as written, if each is a lone name or number, as a column of the result is. */
    char **keys;
    gint64 cut_at; /* a result of so many rows may have been cut by a LIMIT */
    gboolean has_offset, has_distinct_on;
} SqlOrdering;

/* The ordering of QUERY. For an EXECUTE it is that of the PREPARE, if STATEMENTS have that. */
SqlOrdering sql_ordering(const SqlStatement *query, const GPtrArray *statements);
void sql_ordering_clear(SqlOrdering *ordering);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SqlOrdering, sql_ordering_clear)
