#include "importers/text/captions.h"

#include "base/text.h"

#include "model/names.h"
#include "model/source.h"

#include <string.h>

enum { CAPTION_LINES = 2, SEARCHED_LINES = 6, MOST_WORDS_FOR_A_NODE = 6 };

#define CAPTION_AT(captions, index) (&g_array_index(captions, Caption, index))

static const char *first_group(const char *pattern, const char *text)
{
    const GRegex *regex = text_caseless_regex(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *found =
        g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    g_autofree char *lower = found ? g_ascii_strdown(found, -1) : NULL;
    return text_intern_string(lower);
}

const char *caption_node_in(const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_autoptr(GPtrArray) words =
        text_split(g_strcanon(lower, G_CSET_a_2_z G_CSET_DIGITS, ' '), " ");
    const char *node = NULL;
    ARRAY_FOREACH(const char, word, words) {
        if (name_is_node(word) && node)
            return NULL;
        node = name_is_node(word) ? word : node;
    }
    return node;
}

static const char *without_colon(const char *text)
{
    g_autofree char *copy = g_strdup(text + strspn(text, "#*- \t"));
    for (size_t end = strlen(copy); end > 0 && strchr(":*,; \t", copy[end - 1]); end--)
        copy[end - 1] = '\0';
    return text_intern_string(copy);
}

static void read_lines_above(const Page *page, const Sheet *sheet, Caption *caption)
{
    int line = sheet->line;
    for (int i = 0; i < CAPTION_LINES && (line = page_line_above(page, line)); i++) {
        const char *text = page_line(page, line)->text;
        g_autoptr(GPtrArray) words = text_split(text, " ");
        const char *unit = first_group(
            "(?:\\(|\\[|\\bin )(ms|us|ns|s|sec|secs|seconds|milliseconds|microseconds|minutes)\\b",
            text);
        const char *metric = first_group("\\b(tps|qps|nopm|latency)\\b", text),
                   *better = first_group("\\b(higher|lower) is better", text);
        if (!caption->node && words->len <= MOST_WORDS_FOR_A_NODE)
            caption->node = caption_node_in(text);
        if (!caption->metric && !caption->unit &&
            !(unit && metric && !text_equal(metric, "latency"))) {
            caption->metric = metric;
            caption->unit = unit;
        }
        if (better && !caption->better)
            better_parse(better, &caption->better);
    }
}

/* A mail that speaks of TPS, and of no time or latency, has tables of TPS. */
static gboolean is_all_about_tps(const Page *page)
{
    gboolean has_tps = FALSE;
    for (int line = 1; page_line(page, line); line++) {
        const char *text = page_line(page, line)->text;
        if (page_line(page, line)->is_in_table)
            continue;
        static GRegex *rate, *duration;
        if (g_regex_match(text_regex(&duration, "(?i)\\b(?:latenc(?:y|ies)|ms|milliseconds|(?:"
                                                "execution|elapsed|run) ?times?|timings?)\\b"),
                          text, 0, NULL))
            return FALSE;
        has_tps |= g_regex_match(text_regex(&rate, "(?i)\\btps\\b"), text, 0, NULL);
    }
    return has_tps;
}

/* A table for each variant, under its name. */
static void name_variants(const Page *page, GArray *captions)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    gboolean has_baseline = FALSE;
    ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
        int line = page_line_above(page, sheet->line);
        const char *name = line ? without_colon(page_line(page, line)->text) : "";
        if (g_ascii_strncasecmp(name, "on ", 3) == 0)
            name = text_intern_string(name + 3);
        g_ptr_array_add(names, (gpointer)name);
        has_baseline |= name_is_baseline(name);
    }
    ARRAY_FOREACH(const char, name, has_baseline ? names : NULL)
        CAPTION_AT(captions, name_index)->variant = *name && strlen(name) < 40 ? name : NULL;
}

static const char *text_of(const Sheet *sheet, gboolean with_rows)
{
    g_autofree char *titles = text_join(sheet->titles, "\n");
    g_autoptr(GString) text = g_string_new(titles);
    ARRAY_FOREACH(const SheetRow, row, with_rows ? sheet->rows : NULL) {
        g_autofree char *cells = text_join(row->cells, "\n");
        g_string_append(text, cells);
    }
    return source_hash(text->str, text->len);
}

static void label_by_headings(const Page *page, GArray *captions)
{
    const Labels *shared = NULL;
    ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
        const PageLine *line = page_line(page, sheet->line);
        Caption *caption = CAPTION_AT(captions, sheet_index);
        const char *headings[] = {line->section, line->subsection},
                   *keys[] = {"section", "subsection"};
        for (int i = 0; i < 2; i++)
            if (headings[i] && headings[i] != caption->variant &&
                !(caption->node && strlen(headings[i]) < 20 && caption_node_in(headings[i])))
                caption->labels = labels_with(caption->labels, keys[i], headings[i]);
        shared = sheet_index ? labels_common(shared, caption->labels) : caption->labels;
    }
    for (guint i = 0; i < captions->len; i++)
        CAPTION_AT(captions, i)->labels = labels_except(CAPTION_AT(captions, i)->labels, shared);
}

/* The Nth line above the table that is no stock heading, and says more than its variant or node. */
static const char *telling_line(const Page *page, const Sheet *sheet, const Caption *caption,
                                int nth)
{
    for (int line = sheet->line; (line = page_line_above(page, line));) {
        const char *text = without_colon(page_line(page, line)->text);
        gboolean is_known = text == caption->variant ||
                            (caption->node && strlen(text) < 20 && caption_node_in(text));
        if (!page_is_stock_heading(text) && !is_known && nth-- == 0)
            return text_excerpt(text);
    }
    return NULL;
}

static const char *identity(const Caption *caption)
{
    return text_intern("%s\n%p %p %p", labels_text(caption->labels), (const void *)caption->variant,
                       (const void *)caption->node, (const void *)caption->metric);
}

static gboolean all_differ(const Page *page, const GArray *captions)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Sheet, sheet, page->sheets)
        if (!CAPTION_AT(captions, sheet_index)->is_repeat &&
            !g_hash_table_add(
                seen, (gpointer)text_intern("%s %s", identity(CAPTION_AT(captions, sheet_index)),
                                            text_of(sheet, FALSE))))
            return FALSE;
    return TRUE;
}

/* Two tables are never repetitions of each other, whatever is or is not written above them. */
static void keep_apart(const Page *page, GArray *captions)
{
    for (int nth = 0; nth <= SEARCHED_LINES && !all_differ(page, captions); nth++) {
        const char *last = NULL;
        ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
            Caption *caption = CAPTION_AT(captions, sheet_index);
            const char *text = nth < SEARCHED_LINES ? telling_line(page, sheet, caption, nth)
                                                    : text_intern("line %d", sheet->line);
            caption->labels = labels_with(caption->labels, "table", last = text ? text : last);
        }
    }
}

GArray *captions_read(const Page *page)
{
    GArray *captions =
        g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Caption)), page->sheets->len);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    gboolean is_tps = is_all_about_tps(page);
    ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
        Caption *caption = CAPTION_AT(captions, sheet_index);
        read_lines_above(page, sheet, caption);
        if (is_tps && !caption->metric && !caption->unit && caption->better != BETTER_LOWER)
            caption->metric = text_intern_string("tps");
        caption->is_repeat = !g_hash_table_add(seen, (gpointer)text_of(sheet, TRUE));
    }
    name_variants(page, captions);
    label_by_headings(page, captions);
    keep_apart(page, captions);
    return captions;
}
