#include "importers/text/columns.h"

#include "base/number.h"
#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/values.h"
#include "importers/text/cells.h"
#include "model/metric.h"
#include "model/names.h"

#include <math.h>
#include <string.h>

#define COLUMN_AT(columns, index) (&g_array_index(columns, WideColumn, index))

typedef struct {
    guint figures, changes, words;
    gboolean all_whole, has_baseline;
    gboolean names_runs;  /* run1, run2 */
    gboolean counts_rows; /* 1, 2, 3, or from 0 as pandas does */
    double typical;       /* the size of its first figure */
} Contents;

static Contents contents_of(const Sheet *sheet, guint column)
{
    Contents contents = {.all_whole = TRUE, .names_runs = TRUE, .counts_rows = TRUE};
    ARRAY_FOREACH(const SheetRow, row, sheet->rows) {
        const char *cell = sheet_cell(row, column);
        if (row->is_summary || value_is_missing(cell))
            continue;
        if (cell_is_figure(cell) && contents.figures++ == 0)
            contents.typical = fabs(quantity_parse(cell, strchr(cell, '.') ? '.' : ',').value);
        else if (!cell_is_figure(cell))
            *(cell_is_change(cell) ? &contents.changes : &contents.words) += 1;
        contents.all_whole = contents.all_whole && !cell[strspn(cell, G_CSET_DIGITS)];
        contents.counts_rows =
            contents.counts_rows && contents.all_whole && contents.typical <= 1 &&
            g_ascii_strtod(cell, NULL) == contents.typical + contents.figures - 1;
        contents.names_runs =
            contents.names_runs && g_ascii_isalpha(*cell) && !*name_without_run_number(cell, NULL);
        contents.has_baseline |= name_is_baseline(cell);
    }
    return contents;
}

static gboolean is_summary_title(const char *title)
{
    static GRegex *regex;
    text_regex(
        &regex,
        "(?i)%|±|(?:^|[\\W_])(?:diff|difference|change|delta|ratio|speed-?up|gain|loss|regression|"
        "improvement|reduction|overhead|stdd?ev|sd|cv|pct|percent|vs)(?:$|[\\W_])");
    return value_is_summary_word(title) || g_regex_match(regex, title, 0, NULL);
}

/* Takes the metric, unit, node and run number out of a title such as pgHead_Node1_TPS. */
static void read_title(WideColumn *column, const char *title)
{
    static GRegex *regex;
    text_regex(&regex, "[^\\s_()\\[\\],:-]+");
    gboolean is_numbered_version = text_says(title, "^(pg|postgres(ql)?|v|version)[ _-]\\d+$");
    const char *name = is_numbered_version ? title : name_without_run_number(title, &column->run);
    if (metric_is_well_known(name)) {
        column->metric = name;
        return;
    }
    g_autoptr(GString) rest = g_string_new(name);
    g_autoptr(GMatchInfo) match = NULL;
    int removed = 0, kept_from = 0;
    for (g_regex_match(regex, name, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 0), *lower = g_ascii_strdown(word, -1);
        int start, end;
        g_match_info_fetch_pos(match, 0, &start, &end);
        gboolean in_brackets =
            start > 0 && strchr("([", name[start - 1]) && name[end] && strchr(")]", name[end]);
        if (metric_is_well_known(word) && !column->metric)
            column->metric = text_intern_string(lower);
        else if (name_is_node(word) && !column->node)
            column->node = text_intern_string(lower);
        else if (quantity_time_unit(word) > 0 && start > 0 &&
                 (in_brackets || strlen(word) > 1 || *word == 's'))
            column->unit = text_intern_string(word);
        else
            continue;
        start -= in_brackets;
        end += in_brackets;
        start -= start > kept_from && strchr("_ -", name[start - 1]);
        kept_from = end;
        g_string_erase(rest, start - removed, end - start);
        removed += end - start;
    }
    const char *trimmed = rest->str + strspn(rest->str, "_ -:,");
    g_autofree char *variant = g_strchomp(g_strdup(trimmed));
    column->variant = *variant ? text_intern_string(variant) : NULL;
}

static gboolean names_a_side(const char *name)
{
    return name &&
           (name_is_baseline(name) || text_says(name, "patch|^(new|after|fix(ed)?|v\\d+\\w*)$"));
}

static const char *key_of(const char *title, Contents contents, guint index)
{
    g_autofree char *plain = g_strstrip(g_strdup(title + strspn(title, "# ")));
    g_autofree char *lower = g_ascii_strdown(plain, -1);
    if (text_find_word(lower, WORDS("run", "runs", "run#", "run #", "run no", "run no.",
                                    "iteration", "iter", "trial", "rep", "try")) >= 0 &&
        !contents.has_baseline)
        return "run";
    if (contents.has_baseline)
        return "variant";
    if (contents.names_runs && !name_is_reserved(lower))
        return "run";
    if (!*plain)
        return index > 0 ? NULL : *title == '#' || contents.counts_rows ? "run" : "row";
    return text_intern_string(name_is_reserved(lower) ? lower : plain);
}

/*
 * A column of numbers may be a label. It is one if its title says so, or if it stands before the
 * figures and holds whole numbers that are nothing like them.
 */
static gboolean holds_labels(const Sheet *sheet, const GArray *columns, guint index,
                             const Contents *contents)
{
    const char *title = sheet->titles->pdata[index];
    const WideColumn *column = COLUMN_AT(columns, index);
    if (g_ascii_strcasecmp(title, "value") == 0)
        return FALSE;
    gboolean has_value_column = FALSE, has_figures_before = FALSE;
    ARRAY_FOREACH(const char, other, sheet->titles) {
        has_value_column |= g_ascii_strcasecmp(other, "value") == 0;
        has_figures_before |=
            other_index < index && COLUMN_AT(columns, other_index)->kind == COLUMN_FIGURES;
    }
    if (has_value_column || name_is_reserved(title + strspn(title, "# ")))
        return TRUE;
    gboolean is_measured = column->metric || column->unit || column->run || names_a_side(title);
    gboolean is_last = index + 1 == columns->len;
    if (name_is_parameter(title) && !is_measured)
        return has_figures_before ? contents[index].all_whole && !strchr(title, '_') : !is_last;
    if (is_measured || column->node || is_last || has_figures_before)
        return FALSE;
    if (text_equal(key_of(title, contents[index], index), "run") || !title[strspn(title, "#")])
        return TRUE;
    guint last = columns->len - 1;
    while (last > index &&
           (!contents[last].figures || is_summary_title(sheet->titles->pdata[last])))
        last--;
    double ratio = contents[index].typical / contents[last].typical;
    gboolean others_are_named = FALSE;
    for (guint i = index + 1; i < columns->len; i++)
        others_are_named |= name_is_baseline(sheet->titles->pdata[i]) || COLUMN_AT(columns, i)->run;
    return contents[index].all_whole && last > index &&
           (others_are_named || !contents[last].all_whole || !(ratio > 0.2 && ratio < 5));
}

/* Titles that are all numbers are either runs, or the values of the label in the corner. */
static void settle_numbered_titles(const Sheet *sheet, GArray *columns, const Contents *contents)
{
    const char *corner = sheet->titles->pdata[0];
    gboolean counts_from_one = TRUE;
    int expected = 1, number;
    for (guint i = 0; i < columns->len; i++)
        if (COLUMN_AT(columns, i)->kind == COLUMN_FIGURES) {
            if (!number_parse_int(sheet->titles->pdata[i], 0, G_MAXINT, &number))
                return;
            counts_from_one = counts_from_one && number == expected++;
        }
    gboolean corner_names_titles =
        contents[0].has_baseline && (name_is_parameter(corner) || !counts_from_one) && *corner;
    if (counts_from_one && !corner_names_titles)
        return;
    const char *key =
        corner_names_titles && !name_is_reserved(corner) ? corner + strspn(corner, "# ") : "column";
    for (guint i = 0; i < columns->len; i++)
        if (COLUMN_AT(columns, i)->kind == COLUMN_FIGURES)
            *COLUMN_AT(columns, i) = (WideColumn){
                COLUMN_FIGURES, .labels = labels_with(NULL, key, sheet->titles->pdata[i])};
}

/* head_8, patched_8, head_16 and patched_16 are two cases; head_1, head_2 and head_3 are runs. */
static void settle_numbered_sides(GArray *columns)
{
    gboolean are_runs = TRUE;
    for (guint i = 0; i < columns->len; i++) {
        const WideColumn *column = COLUMN_AT(columns, i);
        gboolean follows = column->run <= 1;
        for (guint k = 0; k < columns->len; k++)
            follows |= COLUMN_AT(columns, k)->run == column->run - 1 &&
                       COLUMN_AT(columns, k)->variant == column->variant;
        are_runs = are_runs && follows;
    }
    for (guint i = 0; !are_runs && i < columns->len; i++) {
        WideColumn *column = COLUMN_AT(columns, i);
        if (column->run && column->variant)
            column->labels = labels_with(column->labels, "column", text_intern("%d", column->run));
        column->run = column->variant ? 0 : column->run;
    }
}

/* head_ro, patched_ro, head_rw and patched_rw are two cases, not four variants. */
static void settle_suffixes(GArray *columns)
{
    g_autoptr(GPtrArray) suffixes = g_ptr_array_new();
    for (guint i = 0; i < columns->len; i++) {
        const char *name = COLUMN_AT(columns, i)->variant;
        size_t length = name ? strcspn(name, "_ -") : 0;
        if (length && name[length] && !names_a_side(name + length + 1) &&
            name_is_baseline(text_intern_span(name, length)))
            array_add_once(suffixes, text_intern_string(name + length));
    }
    for (guint i = 0; i < columns->len; i++)
        ARRAY_FOREACH(const char, suffix, suffixes) {
            WideColumn *column = COLUMN_AT(columns, i);
            if (!column->variant || !g_str_has_suffix(column->variant, suffix))
                continue;
            column->variant =
                text_intern_span(column->variant, strlen(column->variant) - strlen(suffix));
            column->labels = labels_with(column->labels, "column", suffix + 1);
        }
}

/* Beside a variant column, or a column that is plainly a metric, the other titles are metrics too.
 */
static void settle_metrics(const Sheet *sheet, GArray *columns)
{
    gboolean are_metrics = FALSE;
    const char *only_metric = NULL;
    guint named = 0;
    for (guint i = 0; i < columns->len; i++) {
        const WideColumn *column = COLUMN_AT(columns, i);
        are_metrics |= text_equal(column->key, "variant") || (column->metric && !column->variant);
        named += column->metric && column->metric != only_metric;
        only_metric = column->metric ? column->metric : only_metric;
    }
    for (guint i = 0; i < columns->len; i++) {
        WideColumn *column = COLUMN_AT(columns, i);
        if (column->kind != COLUMN_FIGURES)
            continue;
        if (are_metrics && column->variant && !names_a_side(column->variant)) {
            const char *title = sheet->titles->pdata[i];
            column->metric =
                !column->metric
                    ? column->variant
                    : text_intern_span(title, column->unit ? strcspn(title, "([") : strlen(title));
            g_autofree char *trimmed = g_strstrip(g_strdup(column->metric));
            column->metric =
                g_ascii_strcasecmp(trimmed, "value") == 0 ? NULL : text_intern_string(trimmed);
            column->variant = NULL;
        } else if (!column->metric && named == 1) {
            column->metric = only_metric;
        }
    }
}

GArray *columns_classify(const Sheet *sheet)
{
    GArray *columns =
        g_array_set_size(g_array_new(FALSE, TRUE, sizeof(WideColumn)), sheet->titles->len);
    g_autofree Contents *contents = g_new0(Contents, columns->len);
    ARRAY_FOREACH(const char, title, sheet->titles) {
        contents[title_index] = contents_of(sheet, title_index);
        read_title(COLUMN_AT(columns, title_index), title);
    }
    ARRAY_FOREACH(const char, title, sheet->titles) {
        WideColumn *column = COLUMN_AT(columns, title_index);
        Contents own = contents[title_index];
        const char *forced = text_after(title, "label:");
        if (text_equal(title, "-") || own.figures + own.changes + own.words == 0)
            *column = (WideColumn){COLUMN_SKIPPED};
        else if (forced)
            *column = (WideColumn){COLUMN_KEY, text_intern_string(forced)};
        else if (own.changes > own.figures + own.words ||
                 (title_index > 0 && is_summary_title(title)))
            *column = (WideColumn){COLUMN_SUMMARY};
        else if ((own.words > own.figures && !names_a_side(title)) ||
                 holds_labels(sheet, columns, title_index, contents))
            *column = (WideColumn){COLUMN_KEY, key_of(title, own, title_index)};
        else
            column->kind = *title ? COLUMN_FIGURES : COLUMN_SKIPPED;
        if (column->kind == COLUMN_KEY && !column->key)
            column->kind = COLUMN_SKIPPED;
        if (column->kind == COLUMN_FIGURES && g_ascii_strcasecmp(title, "value") == 0)
            column->variant = NULL;
    }
    settle_numbered_titles(sheet, columns, contents);
    settle_numbered_sides(columns);
    settle_suffixes(columns);
    settle_metrics(sheet, columns);
    return columns;
}
