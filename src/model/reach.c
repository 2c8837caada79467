#include "model/reach.h"

#include "base/number.h"
#include "base/text.h"
#include "model/suite.h"

#include <string.h>

const char *scope_of_member(Label member)
{
    return text_intern("%s %s", member.key, member.value);
}

const Labels *scope_member_label(const char *scope)
{
    const char *key = text_intern_span(scope, strcspn(scope, " "));
    const Labels *label = labels_with(NULL, key, text_after_first(scope, " "));
    return suite_member(label).key ? label : NULL;
}

int code_line_compare(gconstpointer a, gconstpointer b)
{
    const CodeLine *x = a, *y = b;
    if (x->path != y->path)
        return strcmp(x->path, y->path);
    return (x->number > y->number) - (x->number < y->number);
}

const char *code_lines_write(const GArray *lines)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++) {
        const CodeLine *line = &g_array_index(lines, CodeLine, i);
        if (i > 0 && line->path == line[-1].path && line->function == line[-1].function)
            g_string_append_c(text, ' ');
        else
            g_string_append_printf(text, "%s%s\t%s\t", i ? "\n" : "", line->path, line->function);
        g_string_append_printf(text, "%d:%" G_GUINT64_FORMAT, line->number, line->executions);
    }
    return text_intern_string(text->str);
}

static void read_function(GArray *lines, char *const *fields)
{
    CodeLine line = {.path = text_intern_string(fields[0]),
                     .function = text_intern_string(fields[1])};
    g_auto(GStrv) pairs = g_strsplit(fields[2], " ", -1);
    for (char **pair = pairs; *pair; pair++) {
        char *colon = strchr(*pair, ':');
        if (!colon)
            continue;
        *colon = '\0';
        if (number_parse_int(*pair, 1, G_MAXINT, &line.number) &&
            g_ascii_string_to_unsigned(colon + 1, 10, 0, G_MAXUINT64, &line.executions, NULL))
            g_array_append_val(lines, line);
    }
}

GArray *code_lines_read(const char *text)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(CodeLine));
    g_auto(GStrv) rows = g_strsplit(text ? text : "", "\n", -1);
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) fields = g_strsplit(*row, "\t", -1);
        if (g_strv_length(fields) == 3)
            read_function(lines, fields);
    }
    g_array_sort(lines, code_line_compare);
    return lines;
}

/* How many of the lines of SOME are in ALL. Sets *MISSING to the number of the others. */
static guint count_shared(const char *all, const char *some, guint *missing)
{
    g_autoptr(GArray) known = code_lines_read(all), sought = code_lines_read(some);
    guint shared = 0;
    for (guint i = 0; i < sought->len; i++)
        shared += g_array_binary_search(known, &g_array_index(sought, CodeLine, i),
                                        code_line_compare, NULL);
    *missing = sought->len - shared;
    return shared;
}

gboolean code_lines_overlap(const char *a, const char *b)
{
    return !text_is_empty(a) && count_shared(a, b, &(guint){0}) > 0;
}

gboolean code_lines_include(const char *all, const char *some)
{
    guint missing = 0;
    if (all != some)
        count_shared(all, some, &missing);
    return missing == 0;
}

/* A line such as a loop's head has several blocks, and ran as often as the busiest of them. */
GArray *coverage_executed_lines(const Coverage *coverage, const guint64 *counts)
{
    GArray *executed = g_array_new(FALSE, FALSE, sizeof(CodeLine));
    guint64 in_line = 0, in_object = 0;
    for (guint i = 0; i < coverage->probes->len; i++) {
        const Probe *probe = &g_array_index(coverage->probes, Probe, i);
        gboolean ends_line = i + 1 == coverage->probes->len || probe[1].line != probe->line;
        in_object = MAX(in_object, counts[probe->counter]);
        if (ends_line || probe[1].object != probe->object) {
            in_line += in_object;
            in_object = 0;
        }
        if (!ends_line || in_line == 0)
            continue;
        CodeLine line = g_array_index(coverage->lines, CodeLine, probe->line);
        line.executions = in_line;
        g_array_append_val(executed, line);
        in_line = 0;
    }
    return executed;
}
