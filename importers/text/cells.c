/*
 * A line is divided at a mark (a bar, tab, semicolon or comma), at gaps of two spaces or more, or
 * at every space. Between spaces, a number keeps the unit and the remark that follow it.
 *
 * A figure is a number, a duration, a rate or a size. A remark on one is anything in brackets, a
 * spread such as "± 9", or a change such as "-7%" or "1.2x faster".
 */
#include "importers/text/cells.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/grid.h"
#include "importers/common/values.h"
#include "model/measure.h"
#include "model/names.h"

#include <math.h>
#include <string.h>

enum { TAB_STOP = 8 };

#define CHANGE                                                                                     \
    "[~≈]? ?(?:[-+−]?\\d[\\d.,]* ?(?:[-–] ?\\d[\\d.,]*)? ?[%xX×]|[x×]\\d[\\d.,]*)(?: " SENSE ")?"
#define SENSE "(?:faster|slower|better|worse|improvement|regression|speedup|gain|loss|less|more)"

gboolean cells_is_rule(const char *line)
{
    static GRegex *regex;
    text_regex(&regex,
               "^(?:```.*|[-=+|:~_ \\t\\x{2500}-\\x{257f}]*[-=~_\\x{2500}\\x{2550}]{2}[-=+|:~_ "
               "\\t\\x{2500}-\\x{257f}]*"
               "|[ |:]*\\|[ :]*-[-|: ]*)$");
    const char *start = text_skip_spaces(line);
    if (g_ascii_isalnum(*start) || (*start != '`' && strpbrk(start, G_CSET_DIGITS)))
        return FALSE;
    return strlen(start) < LIMIT_TYPED_LINE_BYTES && g_regex_match(regex, start, 0, NULL);
}

gboolean cells_is_blank(const char *line)
{
    return !line[strspn(line, " \t,;|\"")];
}

gboolean cell_is_plain_number(const char *text)
{
    return number_parse(text, &(double){0});
}

static Quantity parse_either_way(const char *text)
{
    Quantity quantity = quantity_parse(text, '.');
    return quantity.problem ? quantity_parse(text, ',') : quantity;
}

static gboolean is_size_unit(const char *unit)
{
    return text_find_word(unit,
                          WORDS("bytes", "kB", "MB", "GB", "TB", "KiB", "MiB", "GiB", "TiB")) >= 0;
}

/* Other words after a number make it a name or a phrase, as in "8 clients". */
static gboolean is_unit(const char *word)
{
    return metric_is_well_known(word) || is_size_unit(word) ||
           (strchr(word, '/') && measure_of(word).kind != MEASURE_UNKNOWN);
}

static gboolean is_bare_figure(const char *text)
{
    Quantity quantity = parse_either_way(text);
    /*
     * A mistyped duration still counts as a figure here, so that the table is found and the error
     * can name its line.
     */
    return quantity.is_duration ||
           (!quantity.problem && (!*quantity.unit || is_unit(quantity.unit)));
}

const char *cell_remark(const char *text)
{
    static GRegex *regex;
    if (!g_ascii_isdigit(text[strspn(text, "+-.")]) || !text[strspn(text, G_CSET_DIGITS ".,")])
        return NULL;
    text_regex(&regex, "\\s*(?:[(\\[].*[)\\]]$|(?:±|\\+/?-) ?\\d|<[-=]|[*†]+$)|[:,]?\\s+" CHANGE
                       "(?: \\(.*\\))?$");
    g_autoptr(GMatchInfo) match = NULL;
    int start;
    if (!g_regex_match(regex, text, 0, &match) || !g_match_info_fetch_pos(match, 0, &start, NULL))
        return NULL;
    g_autofree char *figure = g_strndup(text, start);
    return is_bare_figure(figure) ? text + start : NULL;
}

gboolean cell_is_figure(const char *text)
{
    /* "0002" is a patch of a series. */
    if (text_after(text, "00") && !text[strspn(text, G_CSET_DIGITS)] &&
        strlen(text) == strlen("0002"))
        return FALSE;
    return cell_is_plain_number(text) || is_bare_figure(text) || cell_remark(text);
}

char *cell_without_remark(const char *text)
{
    const char *remark = cell_remark(text);
    return remark ? g_strndup(text, remark - text) : g_strdup(text);
}

gboolean cell_is_size(const char *text)
{
    g_autofree char *figure = cell_without_remark(text);
    Quantity quantity = parse_either_way(figure);
    return !quantity.problem && (quantity.multiple > 0 || is_size_unit(quantity.unit));
}

gboolean cell_is_measured(const char *text)
{
    g_autofree char *figure = cell_without_remark(text);
    Quantity quantity = parse_either_way(figure);
    return quantity.is_duration ||
           (!quantity.problem && is_unit(quantity.unit) && !is_size_unit(quantity.unit));
}

gboolean cell_is_number(const char *text)
{
    return cell_is_figure(text) || cell_is_change(text) || value_is_missing(text);
}

double cell_size(const char *text)
{
    g_autofree char *figure = cell_without_remark(text);
    Quantity quantity =
        quantity_parse(figure, quantity_mark_evidence(figure) == MARK_COMMA ? ',' : '.');
    return quantity.problem ? NAN : fabs(quantity.value);
}

gboolean cell_names_side(const char *text)
{
    if (!g_ascii_isalpha(*text))
        return FALSE;
    g_autofree char *first = g_strndup(text, strcspn(text, " _-+:,(["));
    return name_is_side(first) || name_is_baseline(text) ||
           text_says(text,
                     "^(?:(?:with(?:out)?|w/o?|no|pre|post)[ _-]?(?:the |this |my )?"
                     "(?:v\\d+ )?(?:patch|fix|change)|(?:pg|postgres(?:ql)?)[ _-]\\d|this pr)");
}

guint cells_count_figures(const GPtrArray *cells, guint from)
{
    guint count = 0;
    for (guint i = from; i < cells->len; i++)
        count += cell_is_figure(cells->pdata[i]);
    return count;
}

gboolean cells_read_as_prose(const char *line)
{
    return text_says(line, "[.!?,;]\\s*$|(?:^|\\s)(?:is|are|was|were|we|i|it|here|these|and|for|on|"
                           "to|from|vs\\.?|than|(?:the|this)(?! patch))\\s");
}

gboolean cells_start_with_bar(const char *line)
{
    return *text_skip_spaces(line) == '|' || text_after(text_skip_spaces(line), "│");
}

gboolean cell_is_change(const char *text)
{
    return strpbrk(text, "%xX×") && strpbrk(text, G_CSET_DIGITS) &&
           text_says(text, "^\\(?" CHANGE "\\)?$");
}

/* Without the emphasis that Markdown and HTML put round a cell, or the "~" of "~100". */
static const char *plain_cell(const char *start, gsize length)
{
    const char *text = text_intern_span(start, length);
    static GRegex *regex;
    text_regex(&regex, "\\*\\*|`|</?(?:b|i|em|strong|code|tt)>");
    g_autofree char *plain =
        strpbrk(text, "*`<") ? g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL) : NULL;
    text = plain ? text_intern_string(g_strstrip(plain)) : text;
    const char *rough = *text == '~' ? text + 1 : text_after(text, "≈");
    rough = rough ? text_skip_spaces(rough) : NULL;
    return rough && cell_is_figure(rough) ? text_intern_string(rough) : text;
}

static GPtrArray *split_delimited(const char *line, char delimiter)
{
    GPtrArray *cells = g_ptr_array_sized_new(cells_count_gaps(line, delimiter) + 1);
    g_autoptr(GString) text = g_string_new(line);
    if (delimiter == '|') {
        g_string_replace(text, "│", "|", 0);
        const char *start = text_skip_spaces(text->str);
        g_string_erase(text, 0, start - text->str + (*start == '|'));
    }
    /* Only quotes need the parser, which takes a third of a large table's time to set up. */
    if (delimiter != '|' && strchr(line, '"')) {
        g_autoptr(Grid) grid = grid_parse(text->str, text->len, delimiter, 1);
        const Row *row = array_at(grid->rows, 0);
        for (guint i = 0; row && i < row->count; i++)
            g_ptr_array_add(cells, (gpointer)plain_cell(row->cells[i], strlen(row->cells[i])));
        return cells;
    }
    guint count = 0;
    for (char *cell, *rest = text->str; (cell = strsep(&rest, (char[]){delimiter, '\0'}));) {
        g_ptr_array_add(cells, (gpointer)plain_cell(cell, strlen(g_strstrip(cell))));
        count = *cell ? cells->len : count;
    }
    g_ptr_array_set_size(cells, (int)count);
    return cells;
}

static const char *skip_any_spaces(const char *text)
{
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return text;
}

/* A tab, or two spaces of any kind. A regex would take a third of a large table's time. */
static gboolean is_at_wide_gap(const char *text)
{
    return *text == '\t' ||
           (!g_ascii_isgraph(*text) && skip_any_spaces(text) > g_utf8_next_char(text));
}

static GPtrArray *split_at_wide_gaps(const char *line)
{
    GPtrArray *words = g_ptr_array_new();
    while (*(line = skip_any_spaces(line))) {
        const char *start = line;
        while (*line && !is_at_wide_gap(line))
            line = g_utf8_next_char(line);
        gsize length = line - start - g_ascii_isspace(line[-1]);
        g_ptr_array_add(words, (gpointer)plain_cell(start, length));
    }
    return words;
}

static GPtrArray *split_words(const char *line)
{
    GPtrArray *words = g_ptr_array_new();
    for (size_t length; *(line = text_skip_spaces(line)); line += length) {
        length = strcspn(line, " \t");
        g_ptr_array_add(words, (gpointer)plain_cell(line, length));
    }
    return words;
}

void cells_join(GPtrArray *cells, guint first, guint count)
{
    g_autoptr(GString) text = g_string_new(cells->pdata[first]);
    for (guint i = 1; i < count; i++)
        g_string_append_printf(text, " %s", (char *)cells->pdata[first + i]);
    cells->pdata[first] = (gpointer)text_intern_string(text->str);
    g_ptr_array_remove_range(cells, first + 1, count - 1);
}

/* "2min 42sec" is one duration, but "2min 3min" is two. */
static gboolean continues(const char *before, const char *word)
{
    if (!g_ascii_isdigit(before[strspn(before, "+-~")]))
        return FALSE;
    if (cell_is_plain_number(before) && cell_is_plain_number(word))
        return FALSE;
    if (cell_is_change(before))
        return text_says(word, "^" SENSE "$");
    if (text_equal(word, "%") || (is_unit(word) && is_bare_figure(before)))
        return TRUE;
    g_autofree char *both = g_strconcat(before, " ", word, NULL);
    Quantity quantity = parse_either_way(both);
    if (quantity.multiple > 0 && !quantity.problem)
        return !*quantity.unit && g_ascii_isalpha(*word);
    return quantity.is_duration && !quantity.problem &&
           (quantity_time_unit(word) > 0 || parse_either_way(before).is_duration);
}

/* How many of the WORDS from FIRST on are a remark on the figure before them. */
static guint remark_length(const GPtrArray *words, guint first)
{
    const char *word = words->pdata[first];
    if (g_ascii_isdigit(*word))
        return 0;
    if (text_after(word, "<-") || text_after(word, "<="))
        return words->len - first;
    if (text_find_word(word, WORDS("±", "+-", "+/-")) >= 0)
        return MIN(2, words->len - first);
    if (text_after(word, "±") || text_after(word, "+-") || text_after(word, "+/-"))
        return 1;
    for (guint last = first; (*word == '(' || *word == '[') && last < words->len; last++)
        if (g_str_has_suffix(words->pdata[last], *word == '(' ? ")" : "]"))
            return last - first + 1;
    return 0;
}

static GPtrArray *join_remarks(GPtrArray *words)
{
    for (guint i = 1; i < words->len;) {
        guint length = remark_length(words, i);
        if (length > 0 && cell_is_figure(words->pdata[i - 1]))
            cells_join(words, i - 1, length + 1);
        else
            i++;
    }
    return words;
}

static GPtrArray *split_at_spaces(const char *line)
{
    GPtrArray *words = split_words(line);
    for (guint i = 1; i < words->len;) {
        const char *before = words->pdata[i - 1], *word = words->pdata[i];
        if (continues(before + (text_after(before, "±") ? strlen("±") : 0), word) ||
            (i == 1 && text_equal(word, ":")))
            cells_join(words, i - 1, 2);
        else
            i++;
    }
    return join_remarks(words);
}

GPtrArray *cells_split(const char *line, char delimiter)
{
    if (cells_are_spaced(delimiter) && strlen(line) >= LIMIT_TYPED_LINE_BYTES)
        return g_ptr_array_new();
    if (delimiter == ' ')
        return split_at_spaces(line);
    if (delimiter == WIDE_GAP)
        return join_remarks(split_at_wide_gaps(line));
    gboolean has_delimiter = strchr(line, delimiter) || (delimiter == '|' && strstr(line, "│"));
    return has_delimiter ? split_delimited(line, delimiter) : g_ptr_array_new();
}

guint cells_count_gaps(const char *line, char delimiter)
{
    guint count = 0;
    for (; *line; line++)
        count += cells_are_spaced(delimiter) ? g_ascii_isspace(*line) && g_ascii_isgraph(line[1])
                                             : *line == delimiter;
    return count;
}

/* The columns of the screen that a cell takes up. */
typedef struct {
    int start, end;
} Span;

/* Finds CELL in LINE from *OFFSET on, and moves that past it. */
static gboolean find_span(const char *line, const char *cell, size_t *offset, Span *span)
{
    const char *start = strstr(line + *offset, cell);
    if (!start)
        return FALSE;
    *offset = start - line + strlen(cell);
    span->start = 0;
    for (const char *c = line; c < start; c = g_utf8_next_char(c))
        span->start += *c == '\t' ? TAB_STOP - span->start % TAB_STOP : 1;
    span->end = span->start + text_width(cell);
    return TRUE;
}

GPtrArray *cells_align(const char *line, const char *header, const GPtrArray *titles)
{
    g_autoptr(GPtrArray) cells = cells_split(line, WIDE_GAP), placed = g_ptr_array_new();
    size_t in_line = 0, in_header = 0;
    if (cells->len < 2 || cells->len >= titles->len || !text_says(header, "  |\\t"))
        return NULL;
    ARRAY_FOREACH(const char, cell, cells) {
        Span own, title;
        if (!find_span(line, cell, &in_line, &own))
            return NULL;
        for (;; g_ptr_array_add(placed, "")) {
            const char *name = array_at(titles, placed->len);
            if (!name || !find_span(header, name, &in_header, &title))
                return NULL;
            if (own.start == title.start || own.end == title.end || (!*name && !placed->len))
                break;
        }
        g_ptr_array_add(placed, (gpointer)cell);
    }
    while (placed->len < titles->len)
        g_ptr_array_add(placed, "");
    return g_steal_pointer(&placed);
}

GPtrArray *cells_split_titles(const char *line)
{
    GPtrArray *words = split_words(line);
    for (guint i = 1; i < words->len;) {
        const char *before = words->pdata[i - 1], *word = words->pdata[i];
        gboolean binds_next = text_find_word(before, WORDS("#", "%", "no.", "# of", "no. of",
                                                           "with", "without", "w/", "w/o")) >= 0 ||
                              g_str_has_suffix(before, "+") ||
                              (strchr(before, '(') && !strchr(before, ')'));
        const char *after = array_at(words, i + 1);
        gboolean is_numbered_run = g_ascii_strcasecmp(before, "run") == 0 &&
                                   g_ascii_isdigit(*word) && !(after && g_ascii_isdigit(*after));
        if (binds_next || is_numbered_run || *word == '(' || *word == '[' || *word == '+')
            cells_join(words, i - 1, 2);
        else
            i++;
    }
    return words;
}
