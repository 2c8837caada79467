#include "importers/text/cells.h"

#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/grid.h"
#include "model/metric.h"

#include <string.h>

gboolean cells_is_rule(const char *line)
{
    static GRegex *regex;
    text_regex(&regex,
               "^(?:```\\w*|[-=+|:~_ \\t\\x{2500}-\\x{257f}]*[-=~_\\x{2500}\\x{2550}]{2}[-=+|:~_ "
               "\\t\\x{2500}-\\x{257f}]*"
               "|[ |:]*\\|[ :]*-[-|: ]*)$");
    const char *start = text_skip_spaces(line);
    return !g_ascii_isalnum(*start) && strlen(start) < 2000 && g_regex_match(regex, start, 0, NULL);
}

gboolean cells_is_blank(const char *line)
{
    return !line[strspn(line, " \t,;|\"")];
}

static Quantity parse_either_way(const char *text)
{
    Quantity quantity = quantity_parse(text, '.');
    return quantity.problem ? quantity_parse(text, ',') : quantity;
}

gboolean cell_is_figure(const char *text)
{
    Quantity quantity = parse_either_way(text);
    /* A duration with a slip in it still shows where the figures are, and is then refused by line.
     */
    return quantity.is_duration ||
           (!quantity.problem && (!*quantity.unit || metric_is_well_known(quantity.unit)));
}

gboolean cell_is_change(const char *text)
{
    static GRegex *regex;
    text_regex(&regex, "^[~≈(]?\\s*(?:[-+−]?\\d[\\d.,]*\\s*(?:[-–]\\s*\\d[\\d.,]*)?\\s*[%x×]|[x×]"
                       "\\d[\\d.,]*)\\)?$");
    return strpbrk(text, "%x×") && g_regex_match(regex, text, 0, NULL);
}

/* Without the emphasis that Markdown and HTML put round a cell. */
static const char *plain_cell(const char *text)
{
    static GRegex *regex;
    text_regex(&regex, "^(?:\\*\\*|`|<\\w+>)+|(?:\\*\\*|`|</\\w+>)+$");
    g_autofree char *plain =
        strpbrk(text, "*`<") ? g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL) : NULL;
    return text_intern_string(plain ? g_strstrip(plain) : text);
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
        g_ptr_array_add(cells, (gpointer)plain_cell(row->cells[i]));
    return cells;
}

static GPtrArray *split_at(const char *line, const char *gap)
{
    GPtrArray *words = g_ptr_array_new();
    g_auto(GStrv) parts = g_regex_split(text_caseless_regex(gap), line, 0);
    for (char **part = parts; part && *part; part++)
        if (*g_strstrip(*part))
            g_ptr_array_add(words, (gpointer)plain_cell(*part));
    return words;
}

static GPtrArray *split_words(const char *line)
{
    GPtrArray *words = g_ptr_array_new();
    for (size_t length; *(line = text_skip_spaces(line)); line += length) {
        g_autofree char *word = g_strndup(line, length = strcspn(line, " \t"));
        g_ptr_array_add(words, (gpointer)plain_cell(word));
    }
    return words;
}

static void join_to_previous(GPtrArray *words, guint index)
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
    if (text_equal(word, "%") || (metric_is_well_known(word) && cell_is_figure(before)))
        return TRUE;
    g_autofree char *both = g_strconcat(before, " ", word, NULL);
    Quantity quantity = parse_either_way(both);
    return quantity.is_duration && !quantity.problem &&
           (quantity_time_unit(word) > 0 || parse_either_way(before).is_duration);
}

static GPtrArray *split_at_spaces(const char *line)
{
    GPtrArray *words = split_words(line);
    for (guint i = 1; i < words->len;) {
        const char *before = words->pdata[i - 1], *word = words->pdata[i];
        if (continues(before, word))
            join_to_previous(words, i);
        else if (cell_is_figure(before) &&
                 ((*word == '(' && g_str_has_suffix(word, ")")) || text_after(word, "±")))
            g_ptr_array_remove_range(words, i, 1 + (text_equal(word, "±") && i + 1 < words->len));
        else
            i++;
    }
    return words;
}

GPtrArray *cells_split(const char *line, char delimiter)
{
    if (delimiter == ' ')
        return split_at_spaces(line);
    return delimiter == WIDE_GAP ? split_at(line, "\\s{2,}|\\t") : split_delimited(line, delimiter);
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
            join_to_previous(words, i);
        else
            i++;
    }
    return words;
}
