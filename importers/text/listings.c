#include "importers/text/listings.h"

#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/values.h"
#include "importers/text/cells.h"
#include "model/metric.h"
#include "model/names.h"

#include <math.h>
#include <string.h>

enum { LONGEST_LINE = 1000, LONGEST_NAME = 40 };

/* Figures that differ by more are likelier to be of several cases than runs of one. */
static const double MOST_SPREAD_ACROSS = 1.5, MOST_SPREAD_DOWN = 3;

/* NULL where the listing that began at FIRST cannot go on. */
static const char *text_at(const Page *page, int line, int first)
{
    const PageLine *own = page_line(page, line);
    if (!own || own->depth != page_line(page, first)->depth || strlen(own->text) > LONGEST_LINE)
        return NULL;
    return text_skip_spaces(own->text);
}

static const char *trimmed(const char *text, size_t length)
{
    size_t start = MIN(length, strspn(text, " \t*#-"));
    while (length > start && strchr(" \t:,;*", text[length - 1]))
        length--;
    return text_intern_span(text + start, length - start);
}

/* Ending the listing at a line that was meant as part of it would lose figures unnoticed. */
static void doubt_line(Sheet *sheet, int line, const char *text)
{
    if (!sheet->doubt.cause)
        sheet->doubt = (SheetDoubt){
            .line = line,
            .cause = text_intern("\"%s\" does not read as the lines above it do",
                                 text_excerpt(text).text),
            .hint = "Mend or remove the line, or say where the figures are with --regex."};
}

/* Adds the words before the first name to CELLS, under the title "", and then each named cell. */
static gboolean read_pairs(const char *text, GPtrArray *titles, GPtrArray *cells)
{
    static GRegex *regex;
    text_regex(&regex, "(?<![^\\s,;])([A-Za-z][\\w.+-]*) *[=:] *(?=\\d)");
    if (!text || !strpbrk(text, "=:"))
        return FALSE;
    g_auto(GStrv) parts = g_regex_split(regex, text, 0);
    g_ptr_array_add(titles, "");
    g_ptr_array_add(cells, (gpointer)trimmed(parts[0], strlen(parts[0])));
    guint sides = 0;
    for (char **part = parts + 1; part[0] && part[1]; part += 2) {
        const char *cell = trimmed(part[1], strlen(part[1]));
        g_ptr_array_add(titles, (gpointer)text_intern_string(part[0]));
        if (!cell_is_figure(cell) && !cell_is_change(cell))
            return FALSE;
        sides += cell_names_side(part[0]);
        g_ptr_array_add(cells, (gpointer)cell);
    }
    return sides >= 2 && !cells_read_as_prose(cells->pdata[0]);
}

Sheet *listing_of_pairs(const Page *page, int first)
{
    Sheet *sheet = NULL;
    for (int line = first;; line++) {
        g_autoptr(GPtrArray) titles = g_ptr_array_new(), cells = g_ptr_array_new();
        const char *text = text_at(page, line, first);
        if (!read_pairs(text, titles, cells)) {
            if (sheet && text && titles->len > 1 && titles->pdata[1] == sheet->titles->pdata[1])
                doubt_line(sheet, line, text);
            return sheet;
        }
        if (!sheet)
            sheet = sheet_new(line, WIDE_GAP, g_ptr_array_ref(titles));
        g_autoptr(GPtrArray) placed = g_ptr_array_new();
        ARRAY_FOREACH(const char, title, sheet->titles) {
            guint index;
            if (titles->len != sheet->titles->len || !g_ptr_array_find(titles, title, &index))
                return sheet;
            g_ptr_array_add(placed, cells->pdata[index]);
        }
        sheet_add_row(sheet, line, placed, value_is_summary_word(cells->pdata[0]));
    }
}

/* One line of a listing of runs. Either part may be missing. */
typedef struct {
    const char *name;
    GPtrArray *figures;
} Entry;

/* In "21.4, 20.9, 21.1 ms" the unit is that of all three. */
static void share_unit(GPtrArray *figures)
{
    const char *last = array_at(figures, figures->len - 1);
    g_autofree char *bare = cell_without_remark(last ? last : "");
    const char *unit = bare + strspn(bare, G_CSET_DIGITS ".,");
    ARRAY_FOREACH(const char, figure, *unit && !strpbrk(unit, G_CSET_DIGITS) ? figures : NULL)
        if (!figure[strspn(figure, G_CSET_DIGITS ".,")])
            figures->pdata[figure_index] = (gpointer)text_intern("%s%s", figure, unit);
}

static gboolean read_entry(const char *text, Entry *entry)
{
    g_autoptr(GString) spaced = g_string_new(text + (text_after(text, "- ") ? 2 : 0));
    g_string_replace(spaced, ", ", " ", 0);
    g_string_replace(spaced, " / ", " ", 0);
    const char *colon = strpbrk(spaced->str, ":=");
    if (colon && colon > spaced->str && g_ascii_isdigit(colon[-1]) && g_ascii_isdigit(colon[1]))
        colon = NULL;
    g_autoptr(GPtrArray) cells = cells_split(colon ? colon + 1 : spaced->str, ' ');
    entry->name = colon ? trimmed(spaced->str, colon - spaced->str) : NULL;
    if (!colon && cells->len && !cell_is_figure(cells->pdata[0])) {
        while (cells->len > 1 && !cell_is_figure(cells->pdata[1]))
            cells_join_to_previous(cells, 1);
        const char *words = g_ptr_array_remove_index(cells, 0);
        entry->name = trimmed(words, strlen(words));
        if (g_ascii_isdigit(*words) || (cells->len == 0 && !cell_names_side(entry->name)))
            return FALSE;
    }
    g_ptr_array_set_size(entry->figures, 0);
    ARRAY_FOREACH(char, cell, cells) {
        if (cell_index > 0 && (value_is_summary_word(cell) || cell_is_change(cell)))
            break;
        if (!cell_is_figure(cell))
            return FALSE;
        g_ptr_array_add(entry->figures, cell);
    }
    share_unit(entry->figures);
    return !entry->name || (*entry->name && strlen(entry->name) <= LONGEST_NAME &&
                            (cell_names_side(entry->name) || !cells_read_as_prose(entry->name)));
}

static gboolean could_be_runs(const GPtrArray *figures, double most_spread)
{
    double least = INFINITY, most = 0;
    ARRAY_FOREACH(const char, text, figures) {
        g_autofree char *bare = cell_without_remark(text);
        double value =
            quantity_parse(bare, quantity_mark_evidence(bare) == MARK_COMMA ? ',' : '.').value;
        least = MIN(least, value);
        most = MAX(most, value);
    }
    return most <= least * most_spread;
}

static void doubt_runs(Sheet *sheet, int line)
{
    if (!sheet->doubt.cause)
        sheet->doubt = (SheetDoubt){
            .line = line,
            .cause = "no header says what these figures are, and they differ too much for runs",
            .hint = "Put them under a header, or name them with --columns, as in --columns "
                    "variant,run1,run2."};
}

static void add_run(Sheet *sheet, int line, const char *run, const char *side, const char *figure)
{
    g_autoptr(GPtrArray) cells = text_array(WORDS(run, side, figure));
    sheet_add_row(sheet, line, cells, !*side);
}

typedef struct {
    Sheet *sheet;
    GHashTable *runs;      /* so far, by side */
    const char *side;      /* the last that was named */
    const char *first_run; /* of that side */
    gboolean runs_are_below, is_after_gap;
} Listing;

/* Whether ENTRY belongs to the listing. */
static gboolean add_entry(Listing *listing, const Entry *entry, int line)
{
    const GPtrArray *figures = entry->figures;
    if (entry->name && value_is_summary_word(entry->name)) {
        if (listing->runs_are_below && figures->len == 1)
            add_run(listing->sheet, line, entry->name, "", figures->pdata[0]);
        return figures->len == 1;
    }
    if (entry->name && !text_says(entry->name, "^(run|try|round) ?#?\\d+$")) {
        /* "clients: 8" is a setting. */
        if (!cell_names_side(entry->name) &&
            (name_is_parameter(entry->name) || metric_is_well_known(entry->name) ||
             (figures->len == 1 && text_says(figures->pdata[0], "^\\d{1,3}$"))))
            return FALSE;
        /* A side that comes again after a break belongs to another case. */
        gboolean is_known = g_hash_table_contains(listing->runs, entry->name);
        gboolean follows_bare_name =
            listing->side && !g_hash_table_contains(listing->runs, listing->side);
        if (follows_bare_name || listing->runs_are_below != (figures->len == 0) ||
            (is_known && (listing->is_after_gap || listing->runs_are_below)) ||
            (listing->is_after_gap && !cell_names_side(entry->name)))
            return FALSE;
        listing->side = entry->name;
    } else if (!listing->runs_are_below || !listing->side) {
        return FALSE;
    }
    if (!could_be_runs(figures, MOST_SPREAD_ACROSS))
        doubt_runs(listing->sheet, line);
    ARRAY_FOREACH(const char, figure, figures) {
        guint run = GPOINTER_TO_UINT(g_hash_table_lookup(listing->runs, listing->side)) + 1;
        g_hash_table_insert(listing->runs, (gpointer)listing->side, GUINT_TO_POINTER(run));
        add_run(listing->sheet, line, text_intern("%u", run), listing->side, figure);
        if (run == 1)
            listing->first_run = figure;
        g_autoptr(GPtrArray) both = text_array(WORDS(listing->first_run, figure));
        if (listing->runs_are_below && !could_be_runs(both, MOST_SPREAD_DOWN))
            doubt_runs(listing->sheet, line);
    }
    return TRUE;
}

static gboolean looks_like_entry(const Listing *listing, const char *text)
{
    if (listing->runs_are_below)
        return g_ascii_isdigit(*text) && !strchr(text, ' ');
    return cell_names_side(text) && text_says(text, "[:=] *\\d") && !cells_read_as_prose(text);
}

Sheet *listing_of_runs(const Page *page, int first)
{
    const char *text = text_at(page, first, first);
    if (!text || !cell_names_side(text + strspn(text, "-*# ")))
        return NULL;
    g_autoptr(GPtrArray) figures = g_ptr_array_new();
    Entry entry = {.figures = figures};
    if (!read_entry(text, &entry) || !entry.name)
        return NULL;
    g_autoptr(GHashTable) runs = g_hash_table_new(NULL, NULL);
    Listing listing = {.sheet =
                           sheet_new(first, WIDE_GAP, text_array(WORDS("run", "variant", "value"))),
                       .runs = runs,
                       .runs_are_below = figures->len == 0};
    int line = first;
    for (; (text = text_at(page, line, first)); line++) {
        if (cells_is_blank(text) || cells_is_rule(text))
            listing.is_after_gap |= cells_is_blank(text);
        else if (read_entry(text, &entry) && add_entry(&listing, &entry, line))
            listing.is_after_gap = FALSE;
        else
            break;
    }
    if (text && !listing.is_after_gap && looks_like_entry(&listing, text))
        doubt_line(listing.sheet, line, text);
    if (g_hash_table_size(runs) >= 2)
        return listing.sheet;
    sheet_free(listing.sheet);
    return NULL;
}
