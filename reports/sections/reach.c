#include "reports/sections/reach.h"

#include "analysis/reach.h"
#include "analysis/review.h"
#include "base/text.h"
#include "model/suite.h"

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
                     text_split(reach->uncompiled, "\n"));
        if (!executed)
            append_names(text, "It may still depend on changes that cannot be counted, in",
                         text_split(reach->untraced, "\n"));
        document_add(document, kind, "%s", text->str);
    }
}

void reach_add_missed(Document *document, const Study *study, BlockKind kind)
{
    add_patches(document, study, kind, FALSE);
}

void reach_add_executed(Document *document, const Study *study, BlockKind kind)
{
    /* A review traces far more than it times, so "the timed work" would be untrue of it. */
    if (!review_is(study->revision))
        add_patches(document, study, kind, TRUE);
}

static const char *share_of(guint some, guint all)
{
    if (all == 1)
        return "the";
    return some == all ? text_intern("all %u", all) : text_intern("%u of the %u", some, all);
}

static void append_count_of_library(GString *text, const PatchReach *reach, const char *patch,
                                    GPtrArray *measured)
{
    g_autoptr(GHashTable) visitors = g_hash_table_new(NULL, NULL);
    guint measured_lines = 0;
    ARRAY_FOREACH(const ChangedLine, changed, reach->lines) {
        gboolean is_measured = FALSE;
        for (guint i = 0; i < changed->visits->len; i++) {
            const char *name =
                labels_get(g_array_index(changed->visits, LineVisit, i).labels, LABEL_WORKLOAD);
            if (name)
                g_hash_table_add(visitors, (gpointer)name);
            is_measured |= g_ptr_array_find(measured, name, NULL);
        }
        measured_lines += is_measured;
    }
    guint lines = reach->lines->len, count = g_hash_table_size(visitors);
    g_string_append_printf(text, "%u workload%s of the library execute%s %s changed line%s of %s",
                           count, text_plural(count), count == 1 ? "s" : "",
                           share_of(reach->executed, lines), text_plural(lines), patch);
    if (measured_lines < reach->executed)
        g_string_append_printf(text, ", and those that were measured execute %u", measured_lines);
    g_string_append_c(text, '.');
}

void reach_add_of_library(Document *document, const Study *study, GPtrArray *measured)
{
    ARRAY_FOREACH(const PatchReach, reach, study->patches) {
        if (reach->executed == 0)
            continue;
        g_autoptr(GString) text = g_string_new(NULL);
        append_count_of_library(text, reach, study->sides->len > 2 ? reach->candidate : "the patch",
                                measured);
        append_names(text, "Nothing reached the changes in", unexecuted_functions(reach));
        append_names(text, "The build left out the changes in",
                     text_split(reach->uncompiled, "\n"));
        append_names(text, "Changes outside functions cannot be traced, and there are some in",
                     text_split(reach->untraced, "\n"));
        document_add(document, BLOCK_BULLET, "Reach: %s", text->str);
    }
}
