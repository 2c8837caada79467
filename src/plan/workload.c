#include "plan/workload.h"

#include "base/array.h"
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

enum { NEWEST_VERSION = 999 };

void workload_free(gpointer data)
{
    Workload *workload = data;
    g_ptr_array_unref(workload->setup);
    g_ptr_array_unref(workload->timed);
    g_ptr_array_unref(workload->undo);
    g_free(workload);
}

static gboolean read_server(Workload *workload, const char *list, int line, GError **error)
{
    g_autoptr(GPtrArray) words = text_split(list, " ");
    ARRAY_FOREACH(const char, word, words) {
        if (!text_says(word, "^[a-z_][\\w.]*=\\S+$"))
            return error_at(error, workload->file, line,
                            "server takes settings such as wal_level=logical, not \"%s\"",
                            text_excerpt(word).text);
        g_autofree char *name = g_ascii_strdown(word, (gssize)strcspn(word, "="));
        workload->server = labels_with(workload->server, name, text_after_first(word, "="));
    }
    return TRUE;
}

/* The comments with which the file opens. */
static gboolean read_header(Workload *workload, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(workload->text, "\n", -1);
    for (int i = 0; lines[i] && (!*g_strstrip(lines[i]) || text_after(lines[i], "--")); i++) {
        const char *comment = text_skip_spaces(lines[i] + strspn(lines[i], "-"));
        const char *version = text_after(comment, "requires:"),
                   *settings = text_after(comment, "server:");
        if (version && !number_parse_int(text_skip_spaces(version), 1, NEWEST_VERSION,
                                         &workload->required_version))
            return error_at(error, workload->file, i + 1,
                            "requires takes a major version, such as 16");
        if (settings && !read_server(workload, settings, i + 1, error))
            return FALSE;
    }
    return TRUE;
}

static void add_line(GPtrArray *part, ScriptLine line)
{
    line.text = text_intern_string(line.text);
    line.variable = text_intern_string(line.variable);
    g_ptr_array_add(part, g_memdup2(&line, sizeof line));
}

static gboolean read_size(Workload *workload, const char *value, const SqlStatement *place,
                          GError **error)
{
    int line = place->line;
    if (workload->size)
        return error_at(error, workload->file, line, "the size is set twice");
    if (!number_parse_int(value, 1, G_MAXINT, &workload->size))
        return error_at(error, workload->file, line,
                        "the size must be a whole number above 0, not \"%s\"",
                        text_excerpt(value).text);
    workload->size_offset = place->offset;
    return TRUE;
}

/* As in psql, a \timing without a word turns it the other way. *PART is where lines go. */
static gboolean read_timing(const Workload *workload, const char *word, int line, GPtrArray **part,
                            GError **error)
{
    gboolean is_on = *part == workload->timed;
    int choice = word ? text_find_word(word, WORDS("off", "on")) : !is_on;
    if (choice < 0)
        return error_at(error, workload->file, line, "\\timing takes on or off");
    if (choice && *part == workload->undo)
        return error_at(error, workload->file, line, "a workload has only one timed part");
    if (choice != is_on)
        *part = choice ? workload->timed : workload->undo;
    return TRUE;
}

static gboolean refuse_command(const Workload *workload, const SqlStatement *statement,
                               GError **error)
{
    error_at(error, workload->file, statement->line, "a workload cannot have \"%s\"%s",
             text_excerpt(statement->command).text, statement->text ? " after a query" : "");
    return error_hint(error, "It can have \\set NAME WORD and \\timing between statements, and "
                             "\\gset or \\gexec at the end of a query.");
}

static gboolean read_command(Workload *workload, const SqlStatement *statement, GPtrArray **part,
                             GError **error)
{
    const char *command = statement->command;
    if (statement->text && (text_equal(command, "\\gset") || text_equal(command, "\\gexec"))) {
        add_line(*part, (ScriptLine){.kind = command[2] == 's' ? LINE_GSET : LINE_GEXEC,
                                     .text = statement->text,
                                     .line = statement->line});
        return TRUE;
    }
    if (statement->text ||
        !text_says(command, "^\\\\(?-i:timing(\\s+\\w+)?|set\\s+\\w+\\s+[\\w.+-]+)$"))
        return refuse_command(workload, statement, error);
    g_auto(GStrv) words = g_regex_split_simple("\\s+", command, G_REGEX_RAW, 0);
    if (text_equal(words[0], "\\timing"))
        return read_timing(workload, words[1], statement->line, part, error);
    if (text_equal(words[1], WORKLOAD_SIZE))
        return read_size(workload, words[2], statement, error);
    add_line(*part, (ScriptLine){.kind = LINE_SET,
                                 .variable = words[1],
                                 .text = words[2],
                                 .line = statement->line});
    return TRUE;
}

static gboolean read_script(Workload *workload, GError **error)
{
    g_autoptr(GPtrArray) statements = sql_split_script(workload->text, workload->file, error);
    GPtrArray *part = workload->setup;
    ARRAY_FOREACH(const SqlStatement, statement, statements) {
        if (statement->data) {
            error_at(error, workload->file, statement->line,
                     "a workload cannot have COPY FROM STDIN, whose data has no size");
            return error_hint(error, "Write a file in the set-up, with COPY TO.");
        }
        if (!statement->command)
            add_line(part, (ScriptLine){.text = statement->text, .line = statement->line});
        else if (!read_command(workload, statement, &part, error))
            return FALSE;
    }
    return statements != NULL;
}

static gboolean check_parts(const Workload *workload, GError **error)
{
    if (!workload->size) {
        error_at(error, workload->file, 1, "the workload has no size");
        return error_hint(error, "Begin it with a line such as \"\\set size 10000\", and write "
                                 ":size where it makes its data.");
    }
    ARRAY_FOREACH(const ScriptLine, line, workload->timed)
        if (line->kind != LINE_SET)
            return TRUE;
    error_at(error, workload->file, 1, "the workload times nothing");
    return error_hint(error, "Put \"\\timing on\" between the set-up and what is to be timed.");
}

Workload *workload_parse(const char *name, const char *file, const char *text, GError **error)
{
    g_autoptr(Workload) workload = g_new(Workload, 1);
    *workload = (Workload){.name = text_intern_string(name),
                           .file = text_intern_string(file),
                           .text = text_intern_string(text),
                           .setup = g_ptr_array_new_with_free_func(g_free),
                           .timed = g_ptr_array_new_with_free_func(g_free),
                           .undo = g_ptr_array_new_with_free_func(g_free)};
    if (!read_header(workload, error) || !read_script(workload, error) ||
        !check_parts(workload, error))
        return NULL;
    return g_steal_pointer(&workload);
}

char *workload_text_at(const Workload *workload, int size)
{
    const char *command = workload->text + workload->size_offset;
    return g_strdup_printf("%.*s\\set " WORKLOAD_SIZE " %d%s", (int)workload->size_offset,
                           workload->text, size, command + strcspn(command, "\n"));
}
