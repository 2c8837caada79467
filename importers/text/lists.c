/*
 * An item is a name, a colon or "=", and figures up to the end of the line: one, several runs, or
 * `a -> b`, which are the sides "before" and "after". A line may also hold several items, as in
 * "base= 12ms patch= 8ms". The colon may be left out only after a name whose every word is known,
 * or at a wide gap. Under a heading the name may be left out too.
 *
 * A name gives what it can of a side, a metric, a unit and a run, and its other words are the case.
 * "clients: 8" and "duration: 60 s" are settings, and no items. Where one name is a side's, so are
 * the others. An average or median is a figure only if no run stands beside it.
 *
 * Several figures are runs only if they are alike, and the line above does not look like their
 * header. Otherwise the list is refused, as it is for a line in it that starts as an item and does
 * not end as one. A blank line ends a list where a name would come again, or another kind of name.
 */
#include "importers/text/lists.h"

#include "base/limits.h"
#include "base/text.h"
#include "importers/common/values.h"
#include "importers/text/cells.h"
#include "importers/text/tables.h"
#include "importers/text/titles.h"
#include "model/names.h"

#include <string.h>

/* Every figure in a line is tried as the end of the name, so this bounds the time. */
enum { LONGEST_NAME = 200 };

#define ARROW "(?:-+>|=+>|→|⟶)"
#define CENTRE "avg|average|mean|median|best"

typedef struct {
    int line;
    const char *name; /* without the words that went into other fields */
    const char *side, *metric, *unit, *summary;
    const char *figure, *aside; /* the words of a remark, which may tell two items apart */
    gboolean is_bare;           /* its line has no name at all */
    guint place, count;         /* among the figures of its name in that line */
} Item;

#define ITEM_AT(items, index) (&g_array_index(items, Item, index))

/* TEXT less the matches of PATTERN, which must be a literal, and less the marks at its ends. */
static const char *without(const char *text, const char *pattern)
{
    g_autofree char *rest =
        g_regex_replace(text_caseless_regex(pattern), text, -1, 0, " ", 0, NULL);
    g_autofree char *trimmed = text_without(rest, "^[\\s:=,;-]+|[\\s:=,;-]+$|\\(\\s*\\)|(?<= ) +");
    return text_intern_string(g_strstrip(trimmed));
}

static Item read_name(const char *written, int line)
{
    if (!*text_skip_spaces(written))
        return (Item){.line = line, .name = text_intern_string(""), .is_bare = TRUE};
    const char *name = without(written, "[:=](?= |$)|\\(?\\b(?:run|try|round|trial) ?#?\\d+\\b\\)?|"
                                        "\\b\\d(?:st|nd|rd|th) (?:run|try)\\b|^runs$");
    Item item = {.line = line};
    if (text_says(name, "(?<![\\w/])(?:" CENTRE ")(?![\\w/(])")) {
        item.summary = text_says(name, "median") ? "median" : "average";
        name = without(name, "\\b(?:" CENTRE ")\\b(?: of \\d+(?: runs)?)?");
    }
    WideColumn words = title_read_words(name);
    item.metric = words.metric;
    item.unit = words.unit;
    if (words.metric || words.unit)
        name =
            text_intern("%s %s", words.node ? words.node : "", words.variant ? words.variant : "");
    item.name = without(name, "^$");
    if (value_is_summary_word(item.name)) {
        item.summary = item.name;
        item.name = NULL;
    }
    return item;
}

static gboolean is_setting(const char *name, const char *figure)
{
    if (!*name || cell_names_side(name))
        return FALSE;
    return text_says(name, "(?:timeout|delay|interval|naptime|duration|limit|version|commit)\\W*$|"
                           "^\\W*(?:set|export|let|duration)\\b") ||
           ((text_says(name, "^\\w+ ?= ?$") ||
             (name_is_parameter(name) && !strpbrk(name, G_CSET_DIGITS))) &&
            !cell_is_measured(figure) && !title_read_words(name).metric);
}

/* In "21.4, 20.9, 21.1 ms" the unit is that of all three. */
static void share_unit(GPtrArray *figures)
{
    g_autofree char *last = cell_without_remark(figures->pdata[figures->len - 1]);
    const char *unit = last + strspn(last, G_CSET_DIGITS ".,");
    ARRAY_FOREACH(const char, figure,
                  cell_is_measured(last) && !strpbrk(unit, G_CSET_DIGITS) ? figures : NULL)
        if (!figure[strspn(figure, G_CSET_DIGITS ".,")])
            figures->pdata[figure_index] = (gpointer)text_intern("%s%s", figure, unit);
}

/* The figures that TEXT consists of, or NULL. After a side's, words may follow as a remark. */
static GPtrArray *read_figures(const char *text, gboolean is_of_side)
{
    /* Of "2210 TPS (runs: 2195, 2231)", the runs are the figures. */
    g_autofree char *runs =
        g_regex_replace(text_caseless_regex("^[~≈]?[\\d.,]+ ?(\\pL*) *\\(runs?:? +([\\d., ]+)\\)"),
                        text, -1, 0, "\\2 \\1", 0, NULL);
    g_autoptr(GPtrArray) cells = cells_split(without(runs, "[,;] | / |[.,;]\\s*$"), ' ');
    guint count = 0;
    while (count < cells->len && cell_is_figure(cells->pdata[count]))
        count++;
    if (count == 0)
        return NULL;
    if (count < cells->len) {
        const char *next = cells->pdata[count], *last = cells->pdata[count - 1];
        gboolean sums_up = cell_is_change(next) || value_is_summary_word(next);
        cells_join(cells, count, cells->len - count);
        const char *rest = g_ptr_array_remove_index(cells, count);
        if (!sums_up && !(is_of_side && cell_is_measured(last) && !strpbrk(rest, G_CSET_DIGITS)))
            return NULL;
        if (!cell_remark(last))
            cells->pdata[count - 1] = (gpointer)text_intern("%s (%s)", last, rest);
    }
    share_unit(cells);
    return g_steal_pointer(&cells);
}

static gboolean add_figures(GArray *items, int line, const char *name, const char *text)
{
    g_auto(GStrv) halves = g_regex_split(text_caseless_regex(" *" ARROW " *(?=[~≈]?\\d)"), text, 0);
    gboolean is_pair = g_strv_length(halves) == 2;
    g_autofree char *joined = is_pair ? g_strjoinv("  ", halves) : g_strdup(text);
    g_autoptr(GPtrArray) figures = read_figures(joined, is_pair || cell_names_side(name));
    if (!figures || (is_pair && figures->len != 2) || is_setting(name, figures->pdata[0]))
        return FALSE;
    Item item = read_name(name, line);
    item.count = is_pair ? 1 : figures->len;
    ARRAY_FOREACH(const char, figure, figures) {
        const char *remark = cell_remark(figure);
        item.figure = figure;
        item.place = is_pair ? 0 : figure_index;
        item.side = !is_pair ? NULL : text_intern_string(figure_index ? "after" : "before");
        item.aside = remark && !is_pair && text_says(remark, "^[^%±]*\\pL{2}[^%]*$") &&
                             !text_says(remark, "\\d ?x|\\d\\.\\d")
                         ? without(remark, "[][()]")
                         : NULL;
        g_array_append_val(items, item);
    }
    return TRUE;
}

/* "sort base= 120ms patch= 80ms", or "master: tps=100 latency=5ms". Returns how many. */
static guint add_pairs(GArray *items, int line, const char *text, gboolean *is_whole)
{
    g_auto(GStrv) parts = g_regex_split(
        text_caseless_regex("(?<![^\\s,;])(?|(\\pL[\\w.+-]*) *[=:] "
                            "*|(master|head|patched|before|after|old|new) +)(?=[~≈]?\\d)"),
        text, 0);
    g_autoptr(GString) lead = g_string_new(parts[0]);
    guint pairs = 0;
    for (char **part = parts + 1; parts[0] && part[0] && part[1]; part += 2) {
        gboolean is_side = cell_names_side(part[0]);
        if (!is_side && !title_read_words(part[0]).metric && pairs == 0) {
            g_string_append_printf(lead, "%s=%s", part[0], part[1]);
            continue;
        }
        guint first = items->len;
        if (cells_read_as_prose(without(lead->str, "^$")) ||
            !add_figures(items, line,
                         is_side ? lead->str : text_intern("%s %s", lead->str, part[0]), part[1]))
            return pairs;
        for (guint i = first; is_side && i < items->len; i++)
            ITEM_AT(items, i)->side = text_intern_string(part[0]);
        pairs++;
    }
    *is_whole = TRUE;
    return pairs;
}

static gboolean may_end_name(const char *name, const char *rest)
{
    if (text_says(name, "^\\s*$|[:=]\\s*$|\\S(?: [-–] |\\t|  )\\s*$"))
        return TRUE;
    if (text_says(rest, "^\\S+(?: \\pL+)? ?" ARROW))
        return !cells_read_as_prose(name);
    if (!cell_names_side(name) &&
        !text_says(name, "^(?:(?:run|try|round|trial) ?#?\\d+|(?:\\pL+ ){1,2}) ?$"))
        return FALSE;
    Item item = read_name(name, 0);
    /* A side and one small number, as in "Patch 2", is a heading and not a result. */
    return !item.name || !*item.name ||
           (cell_names_side(item.name) && name_is_side(item.name) && !cells_read_as_prose(name) &&
            !text_says(rest, "^\\d\\d?\\s*$"));
}

/* The name ends at the first figure from which on the line is all figures. */
static gboolean add_item(GArray *items, int line, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(text_caseless_regex("(?:^|(?<=[\\s=])|(?<=\\D:))[~≈]?\\d"), text, 0, &match);
    for (int start; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, NULL);
        if (start > LONGEST_NAME)
            return FALSE;
        g_autofree char *name = g_strndup(text, start);
        /* "Run 2" and "pg 17" are names, and a name has no result in it. */
        if (text_says(name, "\\b(?:run|try|round|trial|pg) #?$"))
            continue;
        if (text_says(name, "[:=] *[~≈]?\\d[\\d.,]* ?(?:m?s|tps)\\b|[:=] +\\d[\\d.,]*[ ,]|" ARROW))
            return FALSE;
        if (may_end_name(name, text + start) && add_figures(items, line, name, text + start))
            return TRUE;
    }
    return FALSE;
}

/* The line without its bullet or number, and without Markdown's emphasis. */
static char *item_text(const Page *page, int line)
{
    return text_without(page_text(page, line),
                        "^\\s*(?:(?:--?|[*•+]|\\(?(?:\\d\\d?|[a-z])\\)|\\d\\d?\\.) +)?|\\*\\*|`");
}

static gboolean add_line(GArray *items, const Page *page, int line)
{
    const char *written = page_text(page, line);
    if (!strpbrk(written, G_CSET_DIGITS) || strlen(written) > LIMIT_TYPED_LINE_BYTES ||
        strchr(written, '|') || g_str_has_suffix(written, ";"))
        return FALSE;
    /* A member of a JSON object has its side and its case on other lines. */
    if (text_says(written, "^[\\s{[]*\"[^\"]*\" ?:"))
        return FALSE;
    if (!text_says(written, "[:=\\t→>]|\\S  |\\S [-–] ") && cells_read_as_prose(written))
        return FALSE;
    g_autofree char *text = item_text(page, line);
    guint before = items->len;
    gboolean is_whole = FALSE;
    guint pairs = !strpbrk(text, ":=") ? 0 : add_pairs(items, line, text, &is_whole);
    if (pairs > 1 && is_whole)
        return TRUE;
    g_array_set_size(items, before);
    return pairs < 2 && add_item(items, line, text);
}

static const char *key_of(const Item *item)
{
    return text_intern("%p %p %p %p", (void *)item->name, (void *)item->side, (void *)item->metric,
                       (void *)item->summary);
}

/*
 * Whether LINE, which is no item, looks like a mistyped one, as when it starts with a side or a
 * run.
 */
static gboolean is_meant_as_item(const Page *page, int line)
{
    g_autofree char *text = item_text(page, line);
    return text_says(text, "^\\d[\\w.,]*\\s*$|^(?:run|try|round) ?#?\\d+ *[:=]") ||
           (cell_names_side(text) && text_says(text, "[:=] *[~≈]?\\d")) ||
           text_says(text,
                     "\\b(?:master|head|base|before|old) ?[:=] *\\d|\\d\\pL* ?" ARROW " ?\\d");
}

static void refuse_line(const Page *page, Sheet *sheet, int line, const char *lines)
{
    sheet_doubt(sheet, line,
                text_intern("\"%s\" does not read as the lines beside it do",
                            text_excerpt(text_skip_spaces(page_text(page, line))).text),
                text_intern("Mend the line, or read the others with %s.", lines));
}

typedef enum { NAMELESS, OF_SIDE, OF_CASE } Kind;

static Kind kind_of(const Item *item)
{
    if (item->side || cell_names_side(item->name))
        return OF_SIDE;
    return *item->name ? OF_CASE : NAMELESS;
}

/* Reads the items from FIRST on, and returns the line of the last, or 0. */
static int gather(GArray *items, const Page *page, int first)
{
    g_autoptr(GHashTable) earlier = g_hash_table_new(NULL, NULL); /* keys above the last gap */
    guint known = 0;
    int last = 0;
    for (int line = first; line; last = line, line = page_line_below(page, line)) {
        guint before = items->len;
        if (!add_line(items, page, line))
            break;
        gboolean is_after_gap = last && line > last + 1;
        for (; is_after_gap && known < before; known++)
            g_hash_table_add(earlier, (gpointer)key_of(ITEM_AT(items, known)));
        const Item *item = ITEM_AT(items, before);
        gboolean is_numbered = text_says(page_text(page, line), "\\b(?:run|try) ?#?[2-9]");
        gboolean changes_subject = is_after_gap && item->name && ITEM_AT(items, 0)->name &&
                                   kind_of(item) != kind_of(ITEM_AT(items, 0));
        if (changes_subject ||
            (is_after_gap && !is_numbered && g_hash_table_contains(earlier, key_of(item)))) {
            g_array_set_size(items, before);
            break;
        }
    }
    return last;
}

/* "(cold)" and "(warm)" after the figures of one name make two cases, and not two runs. */
static void name_by_asides(GArray *items)
{
    g_autoptr(GHashTable) asides = g_hash_table_new(NULL, NULL);
    gboolean tell_apart = FALSE;
    for (guint i = 0; i < items->len; i++) {
        const Item *item = ITEM_AT(items, i);
        gpointer key = (gpointer)key_of(item), other;
        if (item->count > 1)
            continue;
        tell_apart |=
            g_hash_table_lookup_extended(asides, key, NULL, &other) && other != item->aside;
        g_hash_table_insert(asides, key, (gpointer)item->aside);
    }
    for (guint i = 0; tell_apart && i < items->len; i++) {
        Item *item = ITEM_AT(items, i);
        if (item->aside && item->name)
            item->name = without(text_intern("%s %s", item->name, item->aside), "^$");
    }
}

/* Whether the line above could be the titles of COUNT figures, or lists what they stand for. */
static gboolean may_be_header(const Page *page, int first, guint count)
{
    int above = page_line_above(page, first);
    const char *text = page_text(page, above);
    g_autoptr(GPtrArray) words = cells_split_titles(text);
    return text_says(text,
                     "\\d(?:, |/| and )\\d|\\w ?/ ?\\w+ ?/ ?\\w|\\w / \\w|\\bmin\\b.*\\bmax\\b") ||
           (above == first - 1 && !text_says(text, "[:.]\\W*$") &&
            (words->len == count || words->len == count + 1));
}

static void doubt_runs(const Page *page, Sheet *sheet, const Item *item, const Item *first)
{
    /* "1234 tps, 5.6 ms" are two metrics. */
    if (item == first || sheet->doubt.cause ||
        text_says(item->figure, "[tq]ps|/") != text_says(first->figure, "[tq]ps|/"))
        return;
    if (cells_are_alike(cell_size(item->figure), cell_size(first->figure)) &&
        (item->count == 1 || !may_be_header(page, sheet->line, item->count)))
        return;
    const char *hint = "If they are runs, say --columns value.";
    if (item->count > 1) {
        g_autoptr(GPtrArray) cells = table_loose_cells(page_text(page, item->line));
        g_autoptr(GString) runs = g_string_new(cell_is_figure(cells->pdata[0]) ? "" : "variant,");
        for (guint i = 1; i <= item->count; i++)
            g_string_append_printf(runs, "%srun%u", i > 1 ? "," : "", i);
        hint = text_intern("%s If they are runs, say %s --columns %s.",
                           page_columns_hint(page, sheet->line, sheet->last_line, cells),
                           page_lines_option(page, sheet->line, sheet->last_line), runs->str);
    }
    sheet_doubt(sheet, item->line, "these figures could be runs, or be of different cases", hint);
}

static void add_rows(const Page *page, Sheet *sheet, const GArray *items)
{
    g_autoptr(GHashTable) with_runs = g_hash_table_new(NULL, NULL); /* the metric, by name */
    for (guint i = 0; i < items->len; i++)
        if (!ITEM_AT(items, i)->summary)
            g_hash_table_insert(with_runs, (gpointer)ITEM_AT(items, i)->name,
                                (gpointer)ITEM_AT(items, i)->metric);
    int last_line = sheet->last_line;
    for (guint i = 0; i < items->len; i++) {
        const Item *item = ITEM_AT(items, i);
        gpointer metric;
        gboolean has_runs = g_hash_table_lookup_extended(with_runs, item->name, NULL, &metric) &&
                            (!metric || !item->metric || metric == item->metric);
        gboolean sums_up =
            item->summary && (!item->name || has_runs ||
                              (!*item->name && !item->metric && g_hash_table_size(with_runs)));
        const char *row[] = {[LIST_RUN] = sums_up ? item->summary : NULL,
                             [LIST_VARIANT] = item->side,
                             [LIST_CASE] = item->name,
                             [LIST_METRIC] = item->metric,
                             [LIST_UNIT] = cell_is_measured(item->figure) ? NULL : item->unit,
                             [LIST_VALUE] = item->figure};
        g_autoptr(GPtrArray) cells = g_ptr_array_new();
        for (size_t k = 0; k < G_N_ELEMENTS(row); k++)
            g_ptr_array_add(cells, (gpointer)text_intern_string(row[k] ? row[k] : ""));
        if (!sums_up)
            doubt_runs(page, sheet, item,
                       item->is_bare && item->count == 1 && ITEM_AT(items, 0)->is_bare
                           ? ITEM_AT(items, 0)
                           : item - item->place);
        sheet_add_row(sheet, item->line, cells, sums_up);
        sheet->last_line = last_line;
    }
}

Sheet *list_at(const Page *page, int line)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    int last = gather(items, page, line);
    if (!last)
        return NULL;
    Sheet *sheet = sheet_new(
        line, WIDE_GAP, text_array(WORDS("run", "variant", "case", "metric", "unit", "value")));
    sheet->is_list = sheet->is_of_records = TRUE;
    sheet->last_line = last;
    const PageLine *above = page_line(page, line - 1);
    if (above && !above->is_in_table && !above->is_in_list && is_meant_as_item(page, line - 1))
        refuse_line(page, sheet, line - 1, text_intern("--lines %d-%d", line, last));
    if (page_line_below(page, last) == last + 1 && is_meant_as_item(page, last + 1))
        refuse_line(page, sheet, last + 1, page_lines_option(page, line, last));
    name_by_asides(items);
    add_rows(page, sheet, items);
    return sheet;
}
