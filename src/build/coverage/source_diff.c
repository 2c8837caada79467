#include "build/coverage/source_diff.h"

#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "model/reach.h"

/* The status of diff is 1 if the files differ. Its context is of no use here. */
static const char DIFF[] = "LC_ALL=C diff -a -U 0 before after || [ $? = 1 ]";

/* Writes the lines that are not blank, and returns their numbers. */
static GArray *write_code(const CSource *source, const char *folder, const char *name,
                          GError **error)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GString) text = g_string_new(NULL);
    for (int number = 1; c_source_line(source, number); number++)
        if (*c_source_line(source, number)->text) {
            g_string_append_printf(text, "%s\n", c_source_line(source, number)->text);
            g_array_append_val(numbers, number);
        }
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_write(path, text->str, -1, error) ? g_steal_pointer(&numbers) : NULL;
}

/* RANGE is "12" or "12,3", and counts among the WRITTEN lines. Returns what follows it. */
static const char *add_range(DiffSide *side, const GArray *written, const char *range)
{
    char *rest = NULL;
    guint64 first = g_ascii_strtoull(range, &rest, 10);
    guint64 count = *rest == ',' ? g_ascii_strtoull(rest + 1, &rest, 10) : 1;
    for (guint64 i = first; i > 0 && i < first + count && i <= written->len; i++)
        g_array_append_val(side->numbers, g_array_index(written, int, i - 1));
    return rest;
}

static gboolean has_from(const DiffSide *side, guint first, Place place)
{
    for (guint i = first; i < side->numbers->len; i++)
        if (c_source_line(side->source, g_array_index(side->numbers, int, i))->place == place)
            return TRUE;
    return FALSE;
}

SourceDiff *source_diff_new(CSource *before, CSource *after, const char *folder, GError **error)
{
    g_autoptr(GArray) old = write_code(before, folder, "before", error);
    g_autoptr(GArray) fresh = old ? write_code(after, folder, "after", error) : NULL;
    ProcessSpec spec = {.argv = WORDS("/bin/sh", "-c", DIFF), .folder = folder};
    g_autofree char *hunks = fresh ? process_capture(&spec, NULL, error) : NULL;
    if (!hunks)
        return NULL;
    SourceDiff diff = {.before = {before, g_array_new(FALSE, FALSE, sizeof(int))},
                       .after = {after, g_array_new(FALSE, FALSE, sizeof(int))}};
    for (const char *at = hunks; (at = text_after_first(at, "\n@@ -"));) {
        guint removed = diff.before.numbers->len, added = diff.after.numbers->len;
        add_range(&diff.after, fresh, text_after_first(add_range(&diff.before, old, at), "+"));
        diff.drops_code |=
            diff.after.numbers->len == added && has_from(&diff.before, removed, PLACE_FUNCTION);
    }
    return g_memdup2(&diff, sizeof diff);
}

void source_diff_free(gpointer diff)
{
    g_array_unref(((SourceDiff *)diff)->before.numbers);
    g_array_unref(((SourceDiff *)diff)->after.numbers);
    g_free(diff);
}

gboolean diff_side_has(const DiffSide *side, Place place)
{
    return has_from(side, 0, place);
}

gboolean diff_side_extends_definition(const DiffSide *side)
{
    for (guint i = 0; i < side->numbers->len; i++) {
        const int *number = &g_array_index(side->numbers, int, i);
        gboolean follows_unchanged = i == 0 || number[-1] != *number - 1;
        if (follows_unchanged && c_source_line(side->source, *number)->extends_definition)
            return TRUE;
    }
    return FALSE;
}

static void add_traced_functions(const DiffSide *side, GHashTable *functions)
{
    for (guint i = 0; i < side->numbers->len; i++) {
        int number = c_source_traced_line(side->source, g_array_index(side->numbers, int, i));
        if (number)
            g_hash_table_add(functions, (gpointer)c_source_line(side->source, number)->function);
    }
}

/*
 * The line whose count stands for line NUMBER, or 0. A nearby line is only a rough substitute, so
 * it is not used in the functions that are TRACED by an exact one.
 */
static int stand_in(const CSource *source, int number, GHashTable *traced)
{
    int own = c_source_traced_line(source, number);
    if (own)
        return own;
    int near = c_source_nearest_code(source, number);
    return near && !g_hash_table_contains(traced, c_source_line(source, near)->function) ? near : 0;
}

static void add_lines(const DiffSide *side, GHashTable *traced, GArray *lines)
{
    int last = 0;
    for (guint i = 0; i < side->numbers->len; i++) {
        int number = stand_in(side->source, g_array_index(side->numbers, int, i), traced);
        if (number <= last)
            continue;
        CodeLine line = {.path = side->source->path,
                         .function = c_source_line(side->source, number)->function,
                         .number = last = number};
        g_array_append_val(lines, line);
    }
}

void source_diff_add_traced(const SourceDiff *diff, GArray *added, GArray *removed)
{
    g_autoptr(GHashTable) traced = g_hash_table_new(NULL, NULL);
    add_traced_functions(&diff->before, traced);
    add_traced_functions(&diff->after, traced);
    add_lines(&diff->after, traced, added);
    add_lines(&diff->before, traced, removed);
}
