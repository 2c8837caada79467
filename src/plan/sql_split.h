/* Cuts a file of SQL into statements where psql would. */
#pragma once

#include <glib.h>

typedef struct {
    char *text; /* from its first word, without the semicolon */
    char *data; /* the lines that follow a COPY FROM STDIN, or NULL */
    int line;
    char *command; /* only in a script: psql's, which ends `text` if there is any; or NULL */
    gsize offset;  /* of that command in the script */
} SqlStatement;

/*
 * The SqlStatements of TEXT, which starts at LINE of FILE. Fails for what is left open, and for
 * any of psql's own commands that would change what the server is sent.
 */
GPtrArray *sql_split(const char *text, const char *file, int line, GError **error);

/* The same for a whole file in which the caller knows what to make of psql's commands. */
GPtrArray *sql_split_script(const char *text, const char *file, GError **error);

/* STATEMENT with :name and :'name' replaced as psql would, for each name that VARIABLES have. */
char *sql_replace_variables(const char *statement, GHashTable *variables);

typedef struct {
    const char *start, *end;
    char word[]; /* in lower case */
} SqlToken;

/* The SqlTokens of a STATEMENT, which they point into, but for what is in parentheses. */
GPtrArray *sql_outer_tokens(const char *statement);
