#include "reports/sections/reach.h"

#include "analysis/reach.h"
#include "base/text.h"

enum { MOST_NAMED = 6 };

/* The functions in which no changed line ran. */
static GPtrArray *unexecuted_functions(const PatchReach *reach)
{
    g_autoptr(GHashTable) passed_over = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const ChangedLine, changed, reach->lines)
        if (changed->visits->len)
            g_hash_table_add(passed_over, (gpointer)changed->line.function);
    GPtrArray *names = g_ptr_array_new();
    ARRAY_FOREACH(const ChangedLine, changed, reach->lines)
        if (g_hash_table_add(passed_over, (gpointer)changed->line.function))
            g_ptr_array_add(names, (gpointer)changed->line.function);
    return names;
}

/* Appends a sentence that ends with NAMES, if there are any. Takes them over. */
static void append_names(GString *text, const char *opening, GPtrArray *names)
{
    g_autofree char *list = text_list(names, "and", MOST_NAMED);
    if (names->len)
        g_string_append_printf(text, " %s %s.", opening, list);
    g_ptr_array_unref(names);
}

static void append_count(GString *text, const PatchReach *reach)
{
    guint count = reach->lines->len;
    if (reach->is_missed)
        g_string_append_printf(text, "These results say nothing about the patch. ");
    g_string_append(text, reach->has_gap ? "In the runs that could be traced, the timed work "
                                         : "The timed work ");
    if (count == 1)
        g_string_append_printf(text, "%s the one changed line",
                               reach->executed ? "executed" : "did not execute");
    else if (reach->executed == 0 || reach->executed == count)
        g_string_append_printf(text, "executed %s the %u changed lines",
                               reach->executed ? "all" : "none of", count);
    else
        g_string_append_printf(text, "executed %u of the %u changed lines", reach->executed, count);
    g_string_append_printf(text, " of code in %s.", reach->candidate);
}

static void add_patches(Document *document, const Study *study, BlockKind kind, gboolean executed)
{
    ARRAY_FOREACH(const PatchReach, reach, study->patches) {
        if ((reach->executed > 0) != executed)
            continue;
        g_autoptr(GString) text = g_string_new(NULL);
        append_count(text, reach);
        append_names(text, "It missed the changes in", unexecuted_functions(reach));
        append_names(text, "The build left out the changes in",
                     text_split(reach->uncompiled ? reach->uncompiled : "", "\n"));
        if (!executed)
            append_names(text, "It may still depend on changes that cannot be counted, in",
                         text_split(reach->untraced ? reach->untraced : "", "\n"));
        document_add(document, kind, "%s", text->str);
    }
}

void reach_add_missed(Document *document, const Study *study, BlockKind kind)
{
    add_patches(document, study, kind, FALSE);
}

void reach_add_executed(Document *document, const Study *study, BlockKind kind)
{
    add_patches(document, study, kind, TRUE);
}
