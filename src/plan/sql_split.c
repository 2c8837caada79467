/* The rules are those of psqlscan.l. */
#include "plan/sql_split.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

/* What is known of the statement that is being read. */
typedef struct {
    const char *start; /* NULL before its first token */
    const char *end;   /* of its last token */
    int line;
    int parentheses;
    int blocks;       /* the BEGINs and CASEs of a routine's body that await their END */
    GString *opening; /* its first words, or those of the latest element of a CREATE SCHEMA */
    gboolean is_schema;
    gboolean is_after_from, reads_stdin;
} Pending;

typedef struct {
    const char *file, *text, *at;
    int line;
    gboolean backslash_escapes; /* standard_conforming_strings is off */
    gboolean keeps_commands;
    Pending pending;
    GPtrArray *statements;
} Scanner;

enum { OPENING_BYTES = sizeof "create or replace procedure " };

static void statement_free(gpointer statement)
{
    g_free(((SqlStatement *)statement)->text);
    g_free(((SqlStatement *)statement)->data);
    g_free(((SqlStatement *)statement)->command);
    g_free(statement);
}

static void advance(Scanner *scanner, const char *to)
{
    for (; scanner->at < to; scanner->at++)
        scanner->line += *scanner->at == '\n';
}

static const char *end_of_line(const char *at)
{
    return at + strcspn(at, "\n");
}

static const char *next_line(const char *at)
{
    at = end_of_line(at);
    return *at ? at + 1 : at;
}

static gboolean is_letter(char c)
{
    return g_ascii_isalpha(c) || c == '_' || (guchar)c >= 0x80;
}

/* Each of these gives the end of the token at AT, or NULL if it has none. */

static const char *end_of_comment(const char *at)
{
    for (int depth = 0; *at;) {
        if (at[0] == '/' && at[1] == '*') {
            depth++;
            at += 2;
        } else if (at[0] == '*' && at[1] == '/') {
            at += 2;
            if (--depth == 0)
                return at;
        } else {
            at++;
        }
    }
    return NULL;
}

static const char *end_of_quoted(const char *at, gboolean backslash_escapes)
{
    char quote = *at++;
    for (; *at; at++) {
        if ((backslash_escapes && at[0] == '\\' && at[1]) || (at[0] == quote && at[1] == quote))
            at++;
        else if (*at == quote)
            return at + 1;
    }
    return NULL;
}

/* A dollar that opens no quote, as in $1, is a token by itself. */
static const char *end_of_dollars(const char *at)
{
    const char *last = at + 1;
    while (is_letter(*last) || (last > at + 1 && g_ascii_isdigit(*last)))
        last++;
    if (*last != '$')
        return at + 1;
    g_autofree char *tag = g_strndup(at, last + 1 - at);
    return text_after_first(last + 1, tag);
}

static const char *end_of_token(const char *at, gboolean backslash_escapes)
{
    if (*at == '\'' || *at == '"')
        return end_of_quoted(at, *at == '\'' && backslash_escapes);
    if (g_ascii_tolower(at[0]) == 'e' && at[1] == '\'')
        return end_of_quoted(at + 1, TRUE);
    if (*at == '$')
        return end_of_dollars(at);
    if (!is_letter(*at))
        return at + 1;
    while (is_letter(*at) || g_ascii_isdigit(*at) || *at == '$')
        at++;
    return at;
}

static void note_word(Pending *pending, const char *word)
{
    pending->is_schema |= text_equal(pending->opening->str, "create schema ");
    if (pending->is_schema && !pending->parentheses && !pending->blocks &&
        text_equal(word, "create"))
        g_string_truncate(pending->opening, 0);
    if (pending->opening->len < OPENING_BYTES)
        g_string_append_printf(pending->opening, "%s ", word);
    if (pending->parentheses > 0)
        return;
    if (pending->is_after_from && text_equal(word, "stdin"))
        pending->reads_stdin = g_str_has_prefix(pending->opening->str, "copy ");
    pending->is_after_from = text_equal(word, "from");
    if (text_equal(word, "end") && pending->blocks > 0)
        pending->blocks--;
    else if (text_equal(word, "case") && pending->blocks > 0)
        pending->blocks++;
    else if (text_equal(word, "begin"))
        pending->blocks +=
            text_says(pending->opening->str, "^create (or replace )?(function|procedure) ");
}

static gboolean read_token(Scanner *scanner, GError **error)
{
    Pending *pending = &scanner->pending;
    const char *at = scanner->at, *end = end_of_token(at, scanner->backslash_escapes);
    if (!end)
        return error_at(error, scanner->file, scanner->line, "the quote is never closed");
    if (!pending->start) {
        pending->start = at;
        pending->line = scanner->line;
    }
    if (*at == '(') {
        pending->parentheses++;
    } else if (*at == ')' && pending->parentheses > 0) {
        pending->parentheses--;
    } else if (is_letter(*at)) {
        g_autofree char *word = g_ascii_strdown(at, end - at);
        note_word(pending, word);
    }
    pending->end = end;
    advance(scanner, end);
    return TRUE;
}

/* Skips the meta-commands that only change what psql shows, and the guards that pg_dump writes. */
static gboolean skip_meta_command(Scanner *scanner, GError **error)
{
    const char *end = end_of_line(scanner->at);
    g_autofree char *command = g_strndup(scanner->at, end - scanner->at);
    if (!scanner->pending.start &&
        text_says(command, "^\\\\(?:(?:timing|echo|pset|x|restrict|unrestrict)(?:\\s[^\\\\`]*)?|"
                           "set\\s+ON_ERROR_STOP\\s+(?:on|1|true)\\s*)$")) {
        advance(scanner, end);
        return TRUE;
    }
    command[strcspn(command, " \t\r")] = '\0';
    error_at(error, scanner->file, scanner->line, "psql's command %s is not supported",
             text_excerpt(command).text);
    return error_hint(error, "Run the file in a command step, with psql -f.");
}

/* The data starts on the next line, and ends before a line of "\." or with the file. */
static char *read_data(Scanner *scanner, GError **error)
{
    const char *rest = scanner->at + strspn(scanner->at, " \t\r");
    if (*rest && *rest != '\n' && strncmp(rest, "--", 2) != 0) {
        error_at(error, scanner->file, scanner->line, "COPY FROM STDIN must end its line");
        return NULL;
    }
    const char *start = next_line(rest), *end = start;
    while (*end && (strncmp(end, "\\.", 2) != 0 || end + 2 + (end[2] == '\r') != end_of_line(end)))
        end = next_line(end);
    advance(scanner, next_line(end));
    return g_strndup(start, end - start);
}

static gboolean end_statement(Scanner *scanner, GError **error)
{
    Pending pending = scanner->pending;
    if (!pending.start)
        return TRUE;
    if (pending.parentheses > 0 || pending.blocks > 0)
        return error_at(error, scanner->file, pending.line, "the statement has %s",
                        pending.blocks ? "a BEGIN without an END" : "an unclosed parenthesis");
    SqlStatement *statement = g_new(SqlStatement, 1);
    *statement = (SqlStatement){.text = g_strndup(pending.start, pending.end - pending.start),
                                .line = pending.line};
    g_ptr_array_add(scanner->statements, statement);
    if (text_says(pending.opening->str, "^(set (session )?|reset )standard_conforming"))
        scanner->backslash_escapes = text_says(statement->text, "\\b(off|false|no|0)\\b");
    scanner->pending = (Pending){.opening = g_string_truncate(pending.opening, 0)};
    if (!pending.reads_stdin)
        return TRUE;
    statement->data = read_data(scanner, error);
    return statement->data != NULL;
}

static gboolean keep_meta_command(Scanner *scanner, GError **error)
{
    if (!scanner->pending.start) {
        SqlStatement alone = {.line = scanner->line};
        g_ptr_array_add(scanner->statements, g_memdup2(&alone, sizeof alone));
    } else if (!end_statement(scanner, error)) {
        return FALSE;
    }
    const char *end = end_of_line(scanner->at);
    SqlStatement *last = scanner->statements->pdata[scanner->statements->len - 1];
    last->offset = scanner->at - scanner->text;
    last->command = g_strchomp(g_strndup(scanner->at, end - scanner->at));
    advance(scanner, end);
    return TRUE;
}

static gboolean scan(Scanner *scanner, GError **error)
{
    const char *at = scanner->at;
    if (g_ascii_isspace(*at)) {
        advance(scanner, at + 1);
    } else if (at[0] == '-' && at[1] == '-') {
        advance(scanner, at + strcspn(at, "\r\n"));
    } else if (at[0] == '/' && at[1] == '*') {
        const char *end = end_of_comment(at);
        if (!end)
            return error_at(error, scanner->file, scanner->line, "the comment is never closed");
        /* A comment that starts with + may be a hint to the planner, so it is kept. */
        if (at[2] == '+' && !scanner->pending.start) {
            scanner->pending.start = at;
            scanner->pending.end = end;
            scanner->pending.line = scanner->line;
        }
        advance(scanner, end);
    } else if (*at == '\\') {
        return scanner->keeps_commands ? keep_meta_command(scanner, error)
                                       : skip_meta_command(scanner, error);
    } else if (*at == ';' && !scanner->pending.parentheses && !scanner->pending.blocks) {
        advance(scanner, at + 1);
        return end_statement(scanner, error);
    } else {
        return read_token(scanner, error);
    }
    return TRUE;
}

static GPtrArray *split(Scanner scanner, GError **error)
{
    g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func(statement_free);
    g_autoptr(GString) opening = g_string_new(NULL);
    scanner.pending.opening = opening;
    scanner.statements = statements;
    scanner.text = scanner.at;
    while (*scanner.at)
        if (!scan(&scanner, error))
            return NULL;
    return end_statement(&scanner, error) ? g_steal_pointer(&statements) : NULL;
}

GPtrArray *sql_split(const char *text, const char *file, int line, GError **error)
{
    return split((Scanner){.file = file, .at = text, .line = line}, error);
}

GPtrArray *sql_split_script(const char *text, const char *file, GError **error)
{
    return split((Scanner){.file = file, .at = text, .line = 1, .keeps_commands = TRUE}, error);
}

/* The end of the space or the comment at AT, or NULL if there is none. */
static const char *end_of_blank(const char *at)
{
    if (g_ascii_isspace(*at))
        return at + 1;
    if (at[0] == '-' && at[1] == '-')
        return at + strcspn(at, "\r\n");
    return at[0] == '/' && at[1] == '*' ? end_of_comment(at) : NULL;
}

/* AT is a colon. Returns the end of the variable that it begins, or NULL if there is none. */
static const char *append_variable(GString *out, const char *at, GHashTable *variables)
{
    gboolean is_quoted = at[1] == '\'';
    const char *start = at + 1 + is_quoted, *end = start;
    while (is_letter(*end) || g_ascii_isdigit(*end))
        end++;
    g_autofree char *name = g_strndup(start, end - start);
    const char *value = g_hash_table_lookup(variables, name);
    if (!value || (is_quoted && *end != '\''))
        return NULL;
    g_autoptr(GString) text = g_string_new(value);
    if (is_quoted) {
        gboolean has_escapes = g_string_replace(text, "\\", "\\\\", 0) > 0;
        g_string_replace(text, "'", "''", 0);
        g_string_append_c(g_string_prepend(text, has_escapes ? " E'" : "'"), '\'');
    }
    g_string_append(out, text->str);
    return end + is_quoted;
}

char *sql_replace_variables(const char *statement, GHashTable *variables)
{
    GString *out = g_string_new(NULL);
    for (const char *at = statement, *end; *at; at = end) {
        if (*at == ':' && (end = append_variable(out, at, variables)))
            continue;
        end = text_after(at, "::");
        end = end ? end : end_of_blank(at);
        end = end ? end : end_of_token(at, FALSE);
        end = end ? end : at + strlen(at);
        g_string_append_len(out, at, end - at);
    }
    return g_string_free(out, FALSE);
}

static SqlToken *token_new(const char *start, const char *end)
{
    SqlToken *token = g_malloc0(sizeof *token + (end - start) + 1);
    token->start = start;
    token->end = end;
    for (const char *at = start; at < end; at++)
        token->word[at - start] = g_ascii_tolower(*at);
    return token;
}

GPtrArray *sql_outer_tokens(const char *statement)
{
    GPtrArray *tokens = g_ptr_array_new_with_free_func(g_free);
    int parentheses = 0;
    for (const char *at = statement, *end; at && *at; at = end) {
        if ((end = end_of_blank(at)))
            continue;
        end = end_of_token(at, FALSE);
        parentheses -= *at == ')';
        if (end && parentheses == 0)
            g_ptr_array_add(tokens, token_new(at, end));
        parentheses += *at == '(';
    }
    return tokens;
}
