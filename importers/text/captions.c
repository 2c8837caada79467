/*
 * The two lines above a block may give its node, metric, unit, scale and direction. The clause
 * nearest the block decides, but a sentence does not reach past a heading that names a subject.
 *
 * A block is of the side that the nearest heading above it names. A side goes on over the next
 * block if nothing but commands, or headings of the level below its own, stand between the two.
 * Beside a baseline, any other heading over a block of the same shape is a side's too.
 *
 * Two blocks are never runs of one case. Headings that differ become labels, and failing those the
 * nearest lines above that differ, or the blocks' line numbers.
 */
#include "importers/text/captions.h"

#include "base/quantity.h"
#include "base/text.h"
#include "importers/text/cells.h"
#include "importers/text/sides.h"
#include "model/measure.h"
#include "model/names.h"
#include "model/source.h"

#include <string.h>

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
} Measured;

static Measured measure_in(const char *clause)
{
    Measured measure = {.metric = first_group("\\b(?|k?(tps|qps)|(nopm|latency))\\b", clause),
                        .unit = caption_unit_in(clause)};
    if (!measure.metric && text_says(clause, "\\bthroughput\\b|\\bper sec(?:ond)?\\b"))
        measure.metric = text_intern_string("throughput");
    if (!measure.metric && !measure.unit &&
        text_says(clause,
                  "^\\W*(?:(?!this|that|next|last|each|every|first|second|same|one)\\w+ ){0,2}"
                  "(?:(?:run)?time|timing|duration)s?(?: taken)?\\W*$"))
        measure.metric = text_intern_string("time");
    return measure;
}

static gboolean is_rate(const char *metric)
{
    return metric && measure_of(metric).kind == MEASURE_RATE;
}

/* Whether TEXT, a clause, gives the size of a label's figures, as "rows in millions" does. */
static gboolean is_about_a_parameter(const char *text)
{
    return text_says(text, "\\b(?:rows|tuples|clients|scale|sizes?|\\w+_(?:mem|size|buffers)) "
                           "(?:is |are )?[(i[]");
}

/*
 * Whether CLAUSE is a heading such as "Recovery:". It names no metric, but starts a new subject, so
 * a metric that was mentioned above it no longer applies.
 */
static gboolean names_subject(const char *clause)
{
    const char *title = text_says(clause, ":\\W*$") ? sides_title(clause) : "";
    return *title && !strpbrk(title, G_CSET_DIGITS) && !sides_named_in(title, NULL) &&
           !caption_node_in(title) &&
           !text_says(title, "\\b(?:results?|numbers|figures|following|got)\\b");
}

/* The clause nearest the table that names a metric or a unit decides. Returns whether one did. */
static gboolean read_measure(const char *text, Caption *caption)
{
    g_auto(GStrv) clauses = g_regex_split(text_caseless_regex("[.;!?] +|,? but |, so "), text, 0);
    for (guint i = g_strv_length(clauses); i-- > 0;) {
        Measured measure = measure_in(clauses[i]);
        if (!caption->multiple && !is_about_a_parameter(clauses[i]))
            caption->multiple = caption_multiple_in(clauses[i]);
        if (measure.unit && quantity_time_unit(measure.unit) == 0 &&
            (measure.metric || is_about_a_parameter(clauses[i])))
            measure.unit = NULL;
        if (!measure.metric && !measure.unit) {
            caption->has_subject |= names_subject(clauses[i]);
            continue;
        }
        if (caption->has_subject && (clauses[i + 1] || text_says(clauses[i], "\\.\\s*$")))
            return FALSE;
        /* "TPS and latency (ms)" does not say which a column is. */
        if (!(is_rate(measure.metric) &&
              (measure.unit || text_says(clauses[i], "\\b(?:latency|times?)\\b(?<!\\d times)")))) {
            caption->metric = measure.metric;
            caption->unit = measure.unit;
        }
        return TRUE;
    }
    return FALSE;
}

static void read_lines_above(const Page *page, const Sheet *sheet, Caption *caption)
{
    int line = sheet->line;
    for (int i = 0; i < CAPTION_LINES && (line = page_line_above(page, line));
         i += line != caption->side_line) {
        const char *text = page_text(page, line);
        const char *better = first_group("\\b(higher|lower) is better", text);
        if (!caption->node && !cells_read_as_prose(text + (text_says(text, "^On ") ? 3 : 0)))
            caption->node = caption_node_in(text);
        if (!caption->has_measure)
            caption->has_measure = read_measure(text, caption);
        if (better && !caption->better)
            better_parse(better, &caption->better);
    }
    if (caption->better == BETTER_LOWER && is_rate(caption->metric))
        caption->metric = NULL;
}

/* A mail that speaks of TPS, and of no time or latency, has tables of TPS. */
static gboolean is_all_about_tps(const Page *page)
{
    gboolean has_tps = FALSE;
    for (int line = 1; page_line(page, line); line++) {
        const char *text = page_text(page, line);
        if (page_line(page, line)->is_in_table)
            continue;
        static GRegex *rate, *duration;
        if (g_regex_match(text_regex(&duration,
                                     "(?i)\\b(?:latenc(?:y|ies)|ms|milliseconds|(?:"
                                     "execution|elapsed|run) ?times?|timings?|in sec\\w*)\\b"),
                          text, 0, NULL))
            return FALSE;
        has_tps |= g_regex_match(text_regex(&rate, "(?i)\\btps\\b"), text, 0, NULL);
    }
    return has_tps;
}

/* What stands between a block and the one before it. */
typedef struct {
    int side_line;
    const char *side, *remark;
    guint headings; /* others, below the side's */
    gboolean has_prose;
} Lead;

static Lead lead_of(const Page *page, const Sheet *sheet)
{
    Lead lead = {0};
    int nearest = page_line_above(page, sheet->line);
    for (int line = nearest; line && !lead.side; line = page_line_above(page, line)) {
        g_autofree char *words =
            text_without(page_text(page, line), "^\\s*(?:\\(?\\d[.)] *)?|\\s+$");
        const PageLine *next = page_line(page, line + 1);
        gboolean is_sentence = g_str_has_suffix(words, ".");
        gboolean is_heading = sides_is_heading(words) ||
                              text_says(words, "^(?:head|master) ?\\+") ||
                              text_says(next->text, "^(?:===|---)");
        if (!is_heading || (is_sentence && line != nearest)) {
            lead.has_prose |=
                !text_says(words, "^[$\\\\]|\\w=[#>] | -\\w|;$|^(?-i:[A-Z ]+[\\d ]*)$");
            continue;
        }
        lead.side = sides_named_in(sides_title(words), &lead.remark);
        /* "HEAD + 0001 + 0002" is one name, though a mailer may have wrapped it. */
        const char *more = text_after(next->text, "+ ") ? next->text : "";
        if (lead.side && (*more || *lead.remark == '+')) {
            lead.side = sides_title(text_intern("%s %s", words, more));
            lead.remark = text_intern_string("");
        }
        lead.side_line = line;
        lead.headings += !lead.side && *sides_title(words);
    }
    return lead;
}

static const char *shape_of(const Sheet *sheet)
{
    const SheetRow *row = array_at(sheet->rows, 0);
    g_autofree char *titles = text_join(sheet->titles, "\n");
    return sheet->is_list && row
               ? text_intern("%s\n%s", sheet_cell(row, LIST_CASE), sheet_cell(row, LIST_METRIC))
               : text_intern_string(titles);
}

/* The sides that a sheet names itself, in its titles or its first cells. */
static GPtrArray *own_sides(const Sheet *sheet)
{
    GPtrArray *sides = g_ptr_array_new();
    ARRAY_FOREACH(char, title, sheet->is_list ? NULL : sheet->titles)
        if (cell_names_side(title))
            g_ptr_array_add(sides, title);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const SheetRow, row, sides->len ? NULL : sheet->rows) {
        const char *cell = sheet_cell(row, sheet->is_list ? LIST_VARIANT : 0);
        if (!sheet->is_list && row_index == 0 && !cell_names_side(cell))
            break;
        if (*cell && g_hash_table_add(seen, (gpointer)cell))
            g_ptr_array_add(sides, (gpointer)cell);
    }
    return sides;
}

static void name_variants(const Page *page, GArray *captions)
{
    g_autoptr(GHashTable) sides = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) shapes = g_hash_table_new(NULL, NULL); /* of a baseline's blocks */
    Lead open = {0};
    ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
        g_autoptr(GPtrArray) own = own_sides(sheet);
        Lead lead = lead_of(page, sheet);
        if (own->len || lead.side || lead.has_prose || lead.headings > open.headings)
            open = own->len || !lead.side ? (Lead){0} : lead;
        if (!open.side)
            continue;
        *CAPTION_AT(captions, sheet_index) = (Caption){
            .variant = open.side, .side_line = open.side_line, .side_remark = open.remark};
        g_hash_table_add(sides, (gpointer)open.side);
        if (name_is_baseline(open.side))
            g_hash_table_add(shapes, (gpointer)shape_of(sheet));
    }
    ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
        Caption *caption = CAPTION_AT(captions, sheet_index);
        g_autoptr(GPtrArray) own = own_sides(sheet);
        int line = page_line_above(page, sheet->line);
        const char *title = line ? sides_title(page_text(page, line)) : "";
        if (g_hash_table_size(sides) < 2 && g_hash_table_size(shapes) == 0)
            *caption = (Caption){0};
        else if (!caption->variant && *title && !text_says(title, "[:=] +\\d") && own->len == 0 &&
                 g_hash_table_contains(shapes, shape_of(sheet)))
            *caption = (Caption){.variant = text_intern_string(text_excerpt(title).text),
                                 .side_line = line};
    }
}

/* "Master (8 clients)" names a case too, as does any remark that tells a side's tables apart. */
static void label_by_remarks(GArray *captions)
{
    g_autoptr(GHashTable) remarks = g_hash_table_new(NULL, NULL); /* by variant */
    gboolean tells_apart = FALSE;
    for (guint i = 0; i < captions->len; i++) {
        const Caption *caption = CAPTION_AT(captions, i);
        gpointer before;
        tells_apart |= g_hash_table_lookup_extended(remarks, caption->variant, NULL, &before) &&
                       caption->variant && before != caption->side_remark;
        g_hash_table_insert(remarks, (gpointer)caption->variant, (gpointer)caption->side_remark);
    }
    for (guint i = 0; i < captions->len; i++) {
        Caption *caption = CAPTION_AT(captions, i);
        const char *remark = caption->side_remark;
        if (!text_is_empty(remark) && (tells_apart || sides_is_setting(remark)))
            caption->labels = labels_with(caption->labels, "table", remark);
    }
}

/* Whether TEXT says nothing but the variant or the node. */
static gboolean is_known(const Page *page, const Caption *caption, const char *text)
{
    if (caption->variant && (sides_named_in(sides_title(text), NULL) ||
                             text == sides_as_label(page_text(page, caption->side_line))))
        return TRUE;
    return caption->node && caption_node_in(text) && text_says(text, "^(?:\\w+ )?\\w+(?: tps)?$");
}

static const char *hash_of(const Sheet *sheet, const Caption *caption)
{
    g_autofree char *titles = text_join(sheet->titles, "\n");
    g_autoptr(GString) text = g_string_new(titles);
    g_string_append(text, caption->variant ? caption->variant : "");
    ARRAY_FOREACH(const SheetRow, row, sheet->rows) {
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
            if (headings[i] && !is_known(page, caption, headings[i]))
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
        const char *text = sides_as_label(page_text(page, line));
        if (!*sides_title(text) || is_known(page, caption, text))
            continue;
        if (nth-- == 0)
            return text_intern_string(text_excerpt(text).text);
    }
    return NULL;
}

/* The first title of a table that has a side in each row, or NULL. It is no label's name. */
static const char *title_over_sides(const Sheet *sheet)
{
    g_autoptr(GPtrArray) sides = own_sides(sheet);
    return !sheet->is_list && sides->len && sheet->rows->len &&
                   sides->pdata[0] == sheet_cell(sheet->rows->pdata[0], 0)
               ? sheet->titles->pdata[0]
               : NULL;
}

/* Whether no two blocks would give figures to one side of one case. */
static gboolean all_differ(const Page *page, const GArray *captions)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
        const Caption *caption = CAPTION_AT(captions, sheet_index);
        g_autoptr(GPtrArray) sides = own_sides(sheet), keys = g_ptr_array_new();
        if (sides->len == 0)
            g_ptr_array_add(sides, (gpointer)(sheet->is_list ? "" : shape_of(sheet)));
        const char *label = title_over_sides(sheet) ? "" : sheet->titles->pdata[0];
        ARRAY_FOREACH(const char, side, sheet->is_list ? NULL : sides)
            g_ptr_array_add(keys, (gpointer)text_intern("%s %s", side, label));
        ARRAY_FOREACH(const SheetRow, row, sheet->is_list ? sheet->rows : NULL)
            if (!row->is_summary)
                g_ptr_array_add(keys,
                                (gpointer)text_intern("%s\n%s\n%s", sheet_cell(row, LIST_VARIANT),
                                                      sheet_cell(row, LIST_CASE),
                                                      sheet_cell(row, LIST_METRIC)));
        ARRAY_FOREACH(const char, key, caption->is_repeat ? NULL : keys) {
            gpointer whole = (gpointer)text_intern(
                "%s\n%p %p %p %s", labels_text(caption->labels), (const void *)caption->variant,
                (const void *)caption->node, (const void *)caption->metric, key);
            const Sheet *other = g_hash_table_lookup(seen, whole);
            if (other && other != sheet)
                return FALSE;
            g_hash_table_insert(seen, whole, (gpointer)sheet);
        }
    }
    return TRUE;
}

static void keep_apart(const Page *page, GArray *captions)
{
    if (all_differ(page, captions))
        return;
    ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
        Caption *caption = CAPTION_AT(captions, sheet_index);
        if (!text_is_empty(title_over_sides(sheet)))
            caption->labels = labels_with(caption->labels, "table", title_over_sides(sheet));
    }
    for (int nth = 0; nth <= CAPTION_LINES + 1 && !all_differ(page, captions); nth++) {
        const char *last = NULL;
        ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
            Caption *caption = CAPTION_AT(captions, sheet_index);
            const char *text = nth <= CAPTION_LINES ? telling_line(page, sheet, caption, nth)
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
    name_variants(page, captions);
    ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
        Caption *caption = CAPTION_AT(captions, sheet_index);
        read_lines_above(page, sheet, caption);
        /*
         * A metric given over one side's block also applies to the next side's, unless that has its
         * own.
         */
        const Caption *above = sheet_index && caption->variant ? caption - 1 : NULL;
        if (!caption->has_measure && above && above->variant && above->has_measure) {
            caption->metric = above->metric;
            caption->unit = above->unit;
            caption->multiple = above->multiple;
            caption->better = above->better;
            caption->has_measure = above->has_measure;
        } else if (is_tps && !caption->has_measure && !caption->has_subject &&
                   caption->better != BETTER_LOWER) {
            caption->metric = text_intern_string("tps");
        }
        if (page->sheets->len > 1)
            caption->is_repeat = !g_hash_table_add(seen, (gpointer)hash_of(sheet, caption));
    }
    label_by_remarks(captions);
    label_by_headings(page, captions);
    if (page->sheets->len > 1)
        keep_apart(page, captions);
    return captions;
}

static const Labels *with_title(const Labels *titles, const char *heading)
{
    const char *title = heading ? sides_title(heading) : "";
    return *title && !sides_named_in(title, NULL) ? labels_with(titles, title, "") : titles;
}

/* The heading that stands right above LINE, or 0. */
static int heading_above(const Page *page, int line)
{
    int above = line ? page_line_above(page, line) : 0;
    return above && sides_is_heading(text_skip_spaces(page_text(page, above))) ? above : 0;
}

const Labels *captions_titles_over_all(const Page *page)
{
    const Labels *titles = NULL;
    ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
        const PageLine *first = page_line(page, sheet->line);
        const Labels *own = with_title(with_title(NULL, first->section), first->subsection);
        own = with_title(own, text_skip_spaces(page_text(page, heading_above(page, sheet->line))));
        titles = sheet_index ? labels_common(titles, own) : own;
    }
    /* The heading next to the first block may be that block's own, but those above it are not. */
    const Sheet *top = array_at(page->sheets, 0);
    int line = top ? heading_above(page, top->line) : 0;
    for (int i = 0; i < CAPTION_LINES && (line = heading_above(page, line)); i++)
        titles = with_title(titles, text_skip_spaces(page_text(page, line)));
    return titles;
}
