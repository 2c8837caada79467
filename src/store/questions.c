#include "store/questions.h"

#include "base/embedded.h"
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

/* The name of the query in FILE, or NULL if it is another kind of file. */
static const char *name_of(const EmbeddedFile *file)
{
    const char *name = text_after(file->path, "schema/queries/");
    return name ? text_intern_span(name, strlen(name) - strlen(".sql")) : NULL;
}

static const char *joined(const char *before, const char *text)
{
    return before ? text_intern("%s %s", before, text) : text_intern_string(text);
}

static Question read_question(const EmbeddedFile *file)
{
    Question question = {.name = name_of(file), .sql = file->text};
    g_auto(GStrv) lines = g_strsplit(file->text, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *summary = text_after(*line, "-- summary: "),
                   *note = text_after(*line, "-- note: "), *set = text_after(*line, "-- set: ");
        if (summary)
            question.summary = text_intern_string(summary);
        if (note)
            question.note = joined(question.note, note);
        if (set) {
            question.parameters = joined(question.parameters, set);
            question.defaults =
                labels_with(question.defaults, text_intern_span(set, strcspn(set, "=")),
                            text_after_first(set, "="));
        }
    }
    return question;
}

gboolean question_find(const char *name, Question *question, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (text_equal(name_of(file), name)) {
            *question = read_question(file);
            return TRUE;
        }
        if (name_of(file))
            g_ptr_array_add(names, (gpointer)name_of(file));
    }
    error_input(error, "no query is called \"%s\"", name);
    return error_suggest(error, name, names);
}

gboolean question_complete(const Question *question, const Labels **values, GError **error)
{
    int number;
    LABELS_FOREACH(given, *values) {
        const char *usual = labels_get(question->defaults, given.key);
        if (usual && number_parse_int(usual, 0, G_MAXINT, &number) &&
            !number_parse_int(given.value, 0, G_MAXINT, &number))
            return error_input(error, "%s must be a whole number, not \"%s\"", given.key,
                               given.value);
    }
    *values = labels_merge(question->defaults, *values);
    return TRUE;
}

Table *questions_list(void)
{
    Table *table = table_with_columns(WORDS("name", "parameters", "summary"));
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (name_of(file)) {
            Question question = read_question(file);
            table_add_text(table, question.name);
            table_add_text(table, question.parameters);
            table_add_text(table, question.summary);
        }
    return table;
}
