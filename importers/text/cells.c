#include "importers/text/cells.h"

#include "base/number.h"
#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/grid.h"
#include "model/metric.h"
#include "model/names.h"

#include <string.h>

enum { LONGEST_ROW = 64 * 1024, LONGEST_REMARK = 12 /* words */, MOST_ALIGNED = 40, TAB_STOP = 8 };

gboolean cells_is_rule(const char *line)
{
    static GRegex *regex;
    text_regex(&regex,
               "^(?:```\\w*|[-=+|:~_ \\t\\x{2500}-\\x{257f}]*[-=~_\\x{2500}\\x{2550}]{2}[-=+|:~_ "
               "\\t\\x{2500}-\\x{257f}]*"
               "|[ |:]*\\|[ :]*-[-|: ]*)$");
    const char *start = text_skip_spaces(line);
    if (g_ascii_isalnum(*start) || (*start != '`' && strpbrk(start, G_CSET_DIGITS)))
        return FALSE;
    return strlen(start) < 2000 && g_regex_match(regex, start, 0, NULL);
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
    const char *per = strrchr(word, '/');
    return metric_is_well_known(word) || is_size_unit(word) ||
           (per && quantity_time_unit(per + 1) > 0);
}

static gboolean is_bare_figure(const char *text)
{
    Quantity quantity = parse_either_way(text);
    /* A duration with a slip in it still shows where the figures are, and is then refused by line.
     */
    return quantity.is_duration ||
           (!quantity.problem && (!*quantity.unit || is_unit(quantity.unit)));
}

const char *cell_remark(const char *text)
{
    static GRegex *regex;
    if (!g_ascii_isdigit(text[strspn(text, "+-.")]) || !text[strspn(text, G_CSET_DIGITS ".,")])
        return NULL;
    text_regex(&regex, "\\s*(?:[(\\[].*[)\\]]$|±|\\+/?-|<[-=]|[*†]+$)|\\s+[-+−]?[\\d.,]+ ?[%x×]$");
    g_autoptr(GMatchInfo) match = NULL;
    int start;
    if (!g_regex_match(regex, text, 0, &match) || !g_match_info_fetch_pos(match, 0, &start, NULL))
        return NULL;
    g_autofree char *figure = g_strndup(text, start);
    return is_bare_figure(figure) ? text + start : NULL;
}

gboolean cell_is_figure(const char *text)
{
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

gboolean cell_names_side(const char *text)
{
    static GRegex *regex;
    text_regex(
        &regex,
        "(?i)^(?:(?:w/o?|with(?:out)?|no)[ _-]?(?:the )?)?(?:(?:un)?patch(?:ed)?|head|"
        "master|base(?:line)?|before|old|vanilla|new|after|fix(?:ed)?|v\\d+)(?:$|[\\W_\\d])");
    return name_is_baseline(text) || g_regex_match(regex, text, 0, NULL);
}

guint cells_count_figures(const GPtrArray *cells, guint from)
{
    guint count = 0;
    for (guint i = from; i < cells->len; i++)
        count += cell_is_figure(cells->pdata[i]);
    return count;
}

static gboolean has_only_numbers(const char *line)
{
    size_t length = strspn(line, G_CSET_DIGITS ". \t");
    return length > 0 && !line[length] && g_ascii_isdigit(line[length - 1]);
}

gboolean cells_read_as_prose(const char *line)
{
    static GRegex *regex;
    text_regex(&regex,
               "(?i)[:.!?,]\\s*$|\\b(?:the|is|are|was|were|we|i|here|these|this|and|for|on|to)\\s");
    return !has_only_numbers(line) && g_regex_match(regex, line, 0, NULL);
}

gboolean cells_all_failed(const char *line)
{
    /* "failed" and "error" may be titles too, but not of two columns. */
    return strlen(line) < 200 && !has_only_numbers(line) &&
           text_says(line,
                     "(?:\\b(failed|error)\\W+\\1|(?:\\b(?:n/a|timeout|timed out|crash(?:ed)?|oom|"
                     "dnf)\\b\\W*){2})\\W*$");
}

gboolean cells_start_with_bar(const char *line)
{
    return *text_skip_spaces(line) == '|' || text_after(text_skip_spaces(line), "│");
}

gboolean cell_is_change(const char *text)
{
    static GRegex *regex;
    text_regex(&regex, "^[~≈(]?\\s*(?:[-+−]?\\d[\\d.,]*\\s*(?:[-–]\\s*\\d[\\d.,]*)?\\s*[%x×]|[x×]"
                       "\\d[\\d.,]*)\\)?$");
    return strpbrk(text, "%x×") && g_regex_match(regex, text, 0, NULL);
}

/* Without the emphasis that Markdown and HTML put round a cell, or the "~" of "~100". */
static const char *plain_cell(const char *start, gsize length)
{
    const char *text = text_intern_span(start, length);
    const char *rough = *text == '~' ? text + 1 : text_after(text, "≈");
    if (rough && is_bare_figure(text_skip_spaces(rough)))
        return text_intern_string(text_skip_spaces(rough));
    static GRegex *regex;
    text_regex(&regex, "^(?:\\*\\*|`|<\\w+>)+|(?:\\*\\*|`|</\\w+>)+$");
    g_autofree char *plain =
        strpbrk(text, "*`<") ? g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL) : NULL;
    return plain ? text_intern_string(g_strstrip(plain)) : text;
}

static GPtrArray *split_delimited(const char *line, char delimiter)
{
    GPtrArray *cells = g_ptr_array_new();
    g_autoptr(GString) text = g_string_new(line);
    if (delimiter == '|') {
        g_string_replace(text, "│", "|", 0);
        g_string_assign(text, text_intern_string(text_skip_spaces(text->str) +
                                                 (*text_skip_spaces(text->str) == '|')));
    }
    g_autoptr(Grid) grid = grid_parse(text->str, text->len, delimiter, 1);
    const Row *row = array_at(grid->rows, 0);
    for (guint i = 0; row && i < row->count; i++)
        g_ptr_array_add(cells, (gpointer)plain_cell(row->cells[i], strlen(row->cells[i])));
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

void cells_join_to_previous(GPtrArray *words, guint index)
{
    words->pdata[index - 1] = (gpointer)text_intern("%s %s", (char *)words->pdata[index - 1],
                                                    (char *)words->pdata[index]);
    g_ptr_array_remove_index(words, index);
}

/* "2min 42sec" is one duration, but "2min 3min" is two. */
static gboolean continues(const char *before, const char *word)
{
    if (!g_ascii_isdigit(before[strspn(before, "+-~")]) || strlen(before) > 60)
        return FALSE;
    if (cell_is_plain_number(before) && cell_is_plain_number(word))
        return FALSE;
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
        return MIN(LONGEST_REMARK, words->len - first);
    if (text_find_word(word, WORDS("±", "+-", "+/-")) >= 0)
        return MIN(2, words->len - first);
    if (text_after(word, "±") || text_after(word, "+-") || text_after(word, "+/-"))
        return 1;
    for (guint last = first;
         (*word == '(' || *word == '[') && last < MIN(words->len, first + LONGEST_REMARK); last++)
        if (g_str_has_suffix(words->pdata[last], *word == '(' ? ")" : "]"))
            return last - first + 1;
    return 0;
}

static GPtrArray *join_remarks(GPtrArray *words)
{
    for (guint i = 1; i < words->len;) {
        guint length = remark_length(words, i);
        if (length == 0 || strlen(words->pdata[i - 1]) > 60 || !cell_is_figure(words->pdata[i - 1]))
            i++;
        else
            while (length-- > 0)
                cells_join_to_previous(words, i);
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
            cells_join_to_previous(words, i);
        else
            i++;
    }
    return join_remarks(words);
}

GPtrArray *cells_split(const char *line, char delimiter)
{
    if (strlen(line) >= LONGEST_ROW)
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
    if (cells->len < 2 || cells->len >= titles->len || titles->len > MOST_ALIGNED)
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
            cells_join_to_previous(words, i);
        else
            i++;
    }
    return words;
}
