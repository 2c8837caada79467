/* Reads the titles of a table's results, one by one and then together. */
#include "importers/text/titles.h"

#include "base/number.h"
#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/values.h"
#include "importers/text/captions.h"
#include "model/names.h"

#include <string.h>

gboolean title_is_summary(const char *title)
{
    static GRegex *regex;
    text_regex(
        &regex,
        "(?i)%|±|(?:^|[\\W_])(?:diff|difference|change|delta|ratio|speed-?up|gain|loss|regression|"
        "improvement|reduction|overhead|stdd?ev|sd|cv|pct|percent|vs)(?:$|[\\W_])");
    return value_is_summary_word(title) || g_regex_match(regex, title, 0, NULL);
}

static void read_words(WideColumn *column, const char *title)
{
    static GRegex *regex;
    text_regex(&regex, "[^\\s_()\\[\\],:-]+");
    /* "pg 17" is a version, and "v3-0002" a patch of a series. */
    gboolean is_numbered_version =
        text_says(title, "^(pg|postgres(ql)?|v|version)[ _-]\\d+$|(?<!run)[ _+-]00\\d\\d$");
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

WideColumn title_read(const char *title)
{
    WideColumn column = {0};
    const char *bracket = strpbrk(title, "([");
    if (!bracket || bracket == title) {
        read_words(&column, title);
        return column;
    }
    /* "master (MB/s)" and "TPS (thousands)" are master and TPS. */
    g_autofree char *name = g_strchomp(g_strndup(title, bracket - title));
    const char *multiple = caption_multiple_in(bracket), *unit = caption_unit_in(bracket);
    gboolean is_side_in_unit = unit && quantity_time_unit(unit) == 0 && name_is_side(name);
    read_words(&column, is_side_in_unit ? name : title);
    if (multiple) {
        const char *metric = column.metric;
        column = (WideColumn){.metric = metric, .multiple = multiple};
        read_words(&column, name);
    }
    if (is_side_in_unit)
        column.unit = unit;
    return column;
}

/* Titles that are all numbers are either runs, or the values of the label in the corner. */
static void settle_numbered_titles(const Sheet *sheet, GArray *columns)
{
    const char *corner = sheet->titles->pdata[0];
    gboolean counts_from_one = TRUE;
    int expected = 1, number;
    for (guint i = 0; i < columns->len; i++)
        if (COLUMN_AT(columns, i)->kind == COLUMN_FIGURES) {
            if (!number_parse_int(sheet->titles->pdata[i], 0, G_MAXINT, &number))
                return;
            counts_from_one = counts_from_one && number == expected;
            expected++;
        }
    gboolean corner_names_titles = text_equal(COLUMN_AT(columns, 0)->key, "variant") &&
                                   (name_is_parameter(corner) || !counts_from_one) && *corner;
    if (counts_from_one && !corner_names_titles)
        return;
    const char *key =
        corner_names_titles && !name_is_reserved(corner) ? corner + strspn(corner, "# ") : "column";
    for (guint i = 0; i < columns->len; i++)
        if (COLUMN_AT(columns, i)->kind == COLUMN_FIGURES)
            *COLUMN_AT(columns, i) = (WideColumn){
                .kind = COLUMN_FIGURES, .labels = labels_with(NULL, key, sheet->titles->pdata[i])};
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
        if (length && name[length] && !name_is_side(name + length + 1) &&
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

/* Beside a variant column, or one that is plainly a metric, the other titles are metrics too. */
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
        if (are_metrics && column->variant && !name_is_side(column->variant) &&
            !column->is_declared) {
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

/* Where each row is a commit, the columns are what was measured of it, unless they name sides. */
static void settle_history(const Sheet *sheet, GArray *columns)
{
    gboolean has_commits = FALSE;
    for (guint i = 0; i < columns->len; i++) {
        const WideColumn *column = COLUMN_AT(columns, i);
        has_commits |= text_equal(column->key, "commit") || column->is_moment;
        if (column->variant && (name_is_side(column->variant) || column->is_declared))
            return;
        if (column->run && !column->variant)
            return;
    }
    for (guint i = 0; has_commits && i < columns->len; i++) {
        WideColumn *column = COLUMN_AT(columns, i);
        if (column->kind != COLUMN_FIGURES || !column->variant || column->metric)
            continue;
        column->metric = column->run ? sheet->titles->pdata[i] : column->variant;
        column->variant = NULL;
        column->run = 0;
    }
}

void titles_settle(const Sheet *sheet, GArray *columns)
{
    settle_history(sheet, columns);
    settle_numbered_titles(sheet, columns);
    settle_numbered_sides(columns);
    settle_suffixes(columns);
    settle_metrics(sheet, columns);
}
