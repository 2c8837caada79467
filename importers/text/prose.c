#include "importers/text/prose.h"

#include "base/text.h"
#include "importers/text/cells.h"

enum { MOST_LISTED = 20 };

/* Whole seconds are more often how long a test ran than what it found. */
#define RESULT                                                                                     \
    "\\b\\d+ ?(?:[kKM] ?)?(?:tps|qps|nopm|tpm|ops/s|[kMG]i?B/s|ms|us|µs|ns|msec)\\b|"             \
    "\\d\\.\\d+ ?(?:s|secs?|seconds)\\b|\\b(?:tps|qps|nopm|latency) ?[=:] ?\\d"

void prose_notice_figures(const Page *page, const Sink *sink)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    gboolean is_named = FALSE; /* the paragraph */
    guint untitled = 0;
    for (int number = 1; page_line(page, number); number++) {
        const PageLine *line = page_line(page, number);
        if (untitled < page->untitled->len &&
            g_array_index(page->untitled, int, untitled) == number) {
            untitled++;
            is_named = TRUE;
        } else if (line->is_in_table || cells_is_blank(line->text)) {
            is_named = FALSE;
        } else if (!is_named && text_says(line->text, RESULT)) {
            g_ptr_array_add(lines, (gpointer)text_intern("%d", number));
            is_named = TRUE;
        }
    }
    g_autofree char *list = text_list(lines, "and", MOST_LISTED);
    if (lines->len)
        results_notice(sink->results,
                       "%s: the figures at line%s %s are in no table, and are left out",
                       sink->source->name, text_plural(lines->len), list);
}
