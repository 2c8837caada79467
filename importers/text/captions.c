#include "importers/text/captions.h"

#include "base/quantity.h"
#include "base/text.h"
#include "model/names.h"
#include "model/source.h"

#include <string.h>

enum { CAPTION_LINES = 2, SEARCHED_LINES = 6, MOST_WORDS_FOR_A_NODE = 6, LONGEST_SIDE = 60 };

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

const char *caption_unit_in(const char *text)
{
    const char *time =
        first_group("(?|(?:\\(|\\[|\\bin "
                    ")(ms|msecs?|us|usecs?|µs|ns|s|secs?|minutes|(?:milli|micro|nano)?seconds)\\b"
                    "|^\\W*((?:milli|micro|nano)?seconds|minutes)\\b|[,:] "
                    "*(ms|us|ns|secs?|(?:milli)?seconds)\\W*$)",
                    text);
    if (time)
        return time;
    g_autoptr(GMatchInfo) match = NULL;
    const GRegex *regex = text_caseless_regex(
        "(?:\\(|\\[|\\bin |^\\W*)([a-z]+/(?:s|sec|second|min)|[kmgt]i?b|bytes)(?=[]),:.]|$)");
    g_autofree char *unit =
        g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return text_intern_string(unit);
}

const char *caption_multiple_in(const char *text)
{
    if (text_says(text,
                  "(?:[([]|\\bin )thousands\\b|[([](?:k|[x×] ?1,?000|1,?000s)[])]|\\bk ?[tq]ps\\b"))
        return "k";
    return text_says(text, "(?:[([]|\\bin )millions\\b") ? "M" : NULL;
}

/* What a clause says was measured. */
typedef struct {
    const char *metric, *unit;
} Measure;

static Measure measure_in(const char *clause)
{
    Measure measure = {.metric = first_group("\\b(?|k?(tps|qps)|(nopm|latency))\\b", clause),
                       .unit = caption_unit_in(clause)};
    if (!measure.metric && !measure.unit &&
        text_says(clause, "^\\W*(?:(?!this|that|next|last|each|every|first|second)\\w+ )?"
                          "(?:(?:run)?time|timing|duration)s?(?: taken)?\\W*$"))
        measure.metric = text_intern_string("time");
    return measure;
}

static gboolean is_rate(const char *metric)
{
    return metric && metric_from_user(metric, NULL, &(double){0}).better == BETTER_HIGHER;
}

/* Whether TEXT, a clause, gives the size of a label's figures, as "rows in millions" does. */
static gboolean is_about_a_parameter(const char *text)
{
    return text_says(text, "\\b(?:rows|tuples|clients|scale|sizes?|\\w+_(?:mem|size|buffers)) "
                           "(?:is |are )?[(i[]");
}

/* "How long recovery takes:" names no metric, but the table is not of the TPS further up. */
static gboolean announces_other_measure(const char *clause)
{
    return text_says(clause, "\\b(?:(?:less|more) time|how long|time (?:taken|to|spent)|"
                             "bytes|memory|disk space)\\b.*:\\W*$") &&
           !text_says(clause, "\\d");
}

/* The clause nearest the table that names a metric or a unit decides. Returns whether one did. */
static gboolean read_measure(const char *text, Caption *caption)
{
    g_auto(GStrv) clauses = g_regex_split(text_caseless_regex("[.;!?] +|,? but |, so "), text, 0);
    for (guint i = g_strv_length(clauses); i-- > 0;) {
        Measure measure = measure_in(clauses[i]);
        if (!caption->multiple && !is_about_a_parameter(clauses[i]))
            caption->multiple = caption_multiple_in(clauses[i]);
        if (measure.unit && quantity_time_unit(measure.unit) == 0 &&
            (measure.metric || is_about_a_parameter(clauses[i])))
            measure.unit = NULL;
        if (!measure.metric && !measure.unit && !announces_other_measure(clauses[i]))
            continue;
        /* "TPS and latency (ms)" does not say which a column is. */
        if (!(measure.unit && is_rate(measure.metric))) {
            caption->metric = measure.metric;
            caption->unit = measure.unit;
        }
        return TRUE;
    }
    return FALSE;
}

/* Returns whether they speak of what was measured. */
static gboolean read_lines_above(const Page *page, const Sheet *sheet, Caption *caption)
{
    gboolean has_measure = FALSE;
    int line = sheet->line;
    for (int i = 0; i < CAPTION_LINES && (line = page_line_above(page, line)); i++) {
        const char *text = page_line(page, line)->text;
        g_autoptr(GPtrArray) words = text_split(text, " ");
        const char *better = first_group("\\b(higher|lower) is better", text);
        if (!caption->node && words->len <= MOST_WORDS_FOR_A_NODE)
            caption->node = caption_node_in(text);
        if (!has_measure)
            has_measure = read_measure(text, caption);
        if (better && !caption->better)
            better_parse(better, &caption->better);
    }
    if (caption->better == BETTER_LOWER && is_rate(caption->metric))
        caption->metric = NULL;
    return has_measure;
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

/* The side that a heading names, as "Results with the patch (TPS):" does, or NULL. */
static const char *side_in(const char *heading)
{
    const GRegex *regex = text_caseless_regex(
        "^\\W*(?:(?:results?|numbers|timings?|tps|latency)\\W+)?(?:(?:on|for|from|of) )?"
        "(?:(?:the|current|git) )?(.*?)(?: (?:results?|branch|build|applied))?"
        "(?: *[([@].*)?[\\s:*#=,;.-]*$");
    g_autoptr(GMatchInfo) match = NULL;
    if (!heading || strlen(heading) > LONGEST_SIDE || !g_regex_match(regex, heading, 0, &match))
        return NULL;
    g_autofree char *name = g_match_info_fetch(match, 1);
    gboolean is_side =
        name_is_baseline(name) ||
        text_says(name, "^(?:(?:with|after) (?:the |my |this )?|\\w+ ?\\+ ?)?(?:v\\d+ )?"
                        "(?:patch(?:ed|es)?|fix(?:ed)?|new|after|v\\d+)(?: v?\\d+)?$");
    return is_side ? text_intern_string(name) : NULL;
}

/* The nearest line or heading above SHEET that names a side, or NULL. */
static const char *side_heading(const Page *page, const Sheet *sheet)
{
    int line = sheet->line;
    for (int i = 0; i <= CAPTION_LINES && (line = page_line_above(page, line)); i++)
        if (side_in(page_line(page, line)->text))
            return without_colon(page_line(page, line)->text);
    const PageLine *header = page_line(page, sheet->line);
    if (side_in(header->subsection))
        return header->subsection;
    return side_in(header->section) ? header->section : NULL;
}

/* A table for each variant, under its name. Beside a baseline, any short line is a name. */
static void name_variants(const Page *page, GArray *captions)
{
    g_autoptr(GPtrArray) sides = g_ptr_array_new();
    gboolean has_baseline = FALSE;
    ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
        const char *side = side_in(side_heading(page, sheet));
        if (side)
            array_add_once(sides, side);
        has_baseline |= side && name_is_baseline(side);
    }
    ARRAY_FOREACH(const Sheet, sheet, has_baseline || sides->len > 1 ? page->sheets : NULL) {
        Caption *caption = CAPTION_AT(captions, sheet_index);
        int line = page_line_above(page, sheet->line);
        caption->side_heading = side_heading(page, sheet);
        caption->variant = side_in(caption->side_heading);
        if (caption->variant || !line)
            continue;
        const char *name = caption->side_heading = without_colon(page_line(page, line)->text);
        if (g_ascii_strncasecmp(name, "on ", 3) == 0)
            name = text_intern_string(name + 3);
        caption->variant = *name && strlen(name) < 40 ? name : NULL;
    }
}

/* "Master (8 clients)" names a case too, as does any remark that tells a side's tables apart. */
static void label_by_remarks(GArray *captions)
{
    g_autoptr(GHashTable) headings = g_hash_table_new(NULL, NULL); /* by variant */
    gboolean tells_apart = FALSE;
    for (guint i = 0; i < captions->len; i++) {
        const Caption *caption = CAPTION_AT(captions, i);
        const char *before = g_hash_table_lookup(headings, caption->variant);
        tells_apart |= before && before != caption->side_heading;
        g_hash_table_insert(headings, (gpointer)caption->variant, (gpointer)caption->side_heading);
    }
    for (guint i = 0; i < captions->len; i++) {
        Caption *caption = CAPTION_AT(captions, i);
        const char *remark =
            caption->variant ? first_group("[([]([^])]+)", caption->side_heading) : NULL;
        if (remark && (tells_apart || name_is_parameter(remark)))
            caption->labels = labels_with(caption->labels, "table", remark);
    }
}

/* Whether TEXT says nothing but the variant or the node. */
static gboolean is_known(const Caption *caption, const char *text)
{
    return (caption->variant && text == caption->side_heading) ||
           (caption->node && strlen(text) < 20 && caption_node_in(text));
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
            if (headings[i] && !is_known(caption, headings[i]))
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
        if (page_is_stock_heading(text) || is_known(caption, text))
            continue;
        if (nth-- == 0)
            return text_intern_string(text_excerpt(text).text);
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
        gboolean has_measure = read_lines_above(page, sheet, caption);
        if (is_tps && !has_measure && caption->better != BETTER_LOWER)
            caption->metric = text_intern_string("tps");
        if (page->sheets->len > 1)
            caption->is_repeat = !g_hash_table_add(seen, (gpointer)text_of(sheet, TRUE));
    }
    name_variants(page, captions);
    label_by_remarks(captions);
    label_by_headings(page, captions);
    keep_apart(page, captions);
    return captions;
}
