/*
 * A title's words give a node, a metric, a unit and a run. What is left is a variant, unless it
 * only qualifies the metric, as in "avg latency" or "p99". A rate that has no short name, such as
 * "head_rows_per_sec", is all that stands beside the side.
 *
 * The other titles then have their say. Beside a column of variants or of commits, beside a plain
 * metric, or beside another unit, a title that names no side is a metric. A suffix that the sides
 * share is a case. Numbers are runs if they count from one, and otherwise cases.
 */
#include "importers/text/titles.h"

#include "base/number.h"
#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/values.h"
#include "importers/text/captions.h"
#include "importers/text/cells.h"
#include "model/measure.h"
#include "model/names.h"

#include <string.h>

#define NUMBERED_CASE "^\\d+[km]? \\pL+$|^\\w+ ?= ?\\d\\w*$"

gboolean title_is_summary(const char *title)
{
    static GRegex *regex;
    text_regex(
        &regex,
        "(?i)%|±|(?:^|[\\W_])(?:diff|difference|change|delta|ratio|speed-?up|gain|loss|regression|"
        "improvement|reduction|overhead|stdd?ev|sd|cv|pct|percent|vs)(?:$|[\\W_])|"
        "^(?:notes?|comments?|remarks?|winner|error)$");
    return value_is_summary_word(title) || g_regex_match(regex, title, 0, NULL);
}

gboolean title_is_run(const char *title)
{
    return text_says(title, "^[# ]*(?:runs?(?: ?#| no\\.?)?|iteration|iter|trial|rep|try)$");
}

gboolean title_is_label(const char *title)
{
    const char *name = title + strspn(title, "# ");
    if (text_after(title, "label:") || title_is_run(title) || text_equal(title, "#"))
        return TRUE;
    return !cell_names_side(name) && !title_names_measure(name) &&
           !text_says(name, NUMBERED_CASE) &&
           (name_is_parameter(name) || text_says(name, "version$") ||
            (name_is_reserved(name) && !text_says(name, "^value$")));
}

gboolean title_is_side(const char *title)
{
    const char *variant = title_read(title).variant;
    return variant && (cell_names_side(variant) || name_is_side(variant));
}

gboolean title_is_known(const char *title)
{
    WideColumn column = title_read(title);
    return column.metric || column.unit || column.run || title_is_side(title) ||
           title_is_label(title) || title_is_summary(title) ||
           text_says(title, "^value$|" NUMBERED_CASE);
}

gboolean title_names_measure(const char *cell)
{
    return strpbrk(cell, "tTsS") &&
           (text_says(cell, "(?<![\\pL-])(?:tps|qps|nopm|latency|throughput|time|duration|per.sec(?"
                            ":ond)?)(?![\\pL-])|\\pL/s(?:ec)?\\b") ||
            (strpbrk(cell, "([") && caption_unit_in(cell)));
}

static const char *trimmed(const char *text)
{
    g_autofree char *rest = text_without(text, "\\( *\\)|\\[ *\\]|^[\\s_:,-]+|[\\s_:,-]+$");
    g_strstrip(rest);
    if (text_says(rest, "^\\([^()]*\\)$"))
        return text_intern_span(rest + 1, strlen(rest) - 2);
    return *rest ? text_intern_string(rest) : NULL;
}

/* Moves the words of NAME that are a node, a well-known metric or TIME_UNIT into COLUMN. */
static const char *take_words(WideColumn *column, const char *name, const char *time_unit)
{
    g_auto(GStrv) parts = g_regex_split(text_caseless_regex("([\\s_()\\[\\],:-]+)"), name, 0);
    g_autoptr(GString) rest = g_string_new(NULL);
    for (guint i = 0; parts[i]; i++) {
        g_autofree char *lower = g_ascii_strdown(parts[i], -1);
        if (metric_is_well_known(lower) && !column->metric)
            column->metric = text_intern_string(lower);
        else if (name_is_node(lower) && !column->node)
            column->node = text_intern_string(lower);
        else if (text_equal(parts[i], time_unit))
            column->unit = time_unit;
        else {
            g_string_append(rest, parts[i]);
            continue;
        }
        if (g_str_has_suffix(rest->str, "in "))
            g_string_truncate(rest, rest->len - strlen("in "));
        if (rest->len && strchr("_ -", rest->str[rest->len - 1]))
            g_string_truncate(rest, rest->len - 1);
    }
    return trimmed(rest->str);
}

/* For "head_rows_per_sec" or "ms/op (patched)". */
static void take_side(WideColumn *column, const char *name)
{
    g_auto(GStrv) first = g_regex_split(text_caseless_regex("^([\\pL\\d.+]+)[\\s_:-]+"), name, 0);
    g_auto(GStrv) last =
        g_regex_split(text_caseless_regex("[\\s_(-]+([\\pL\\d.+]+)\\)?$"), name, 0);
    column->metric = text_intern_string(name);
    column->variant = NULL;
    if (first[1] && first[2] && name_is_side(first[1])) {
        column->variant = text_intern_string(first[1]);
        column->metric = trimmed(first[2]);
    } else if (last[1] && name_is_side(last[1])) {
        column->variant = text_intern_string(last[1]);
        column->metric = trimmed(last[0]);
    }
}

WideColumn title_read_words(const char *title)
{
    WideColumn column = {0};
    if (!*title || metric_is_well_known(title))
        return (WideColumn){.metric = *title ? text_intern_string(title) : NULL};
    /* "master (MB/s)" and "TPS (thousands)" are master and TPS. */
    const char *bracket = strpbrk(title + 1, "([");
    const char *unit = bracket ? caption_unit_in(bracket) : NULL;
    column.multiple = bracket ? caption_multiple_in(bracket) : NULL;
    column.unit = unit && quantity_time_unit(unit) == 0 ? unit : NULL;
    g_autofree char *name = column.unit || column.multiple
                                ? g_strchomp(g_strndup(title, bracket - title))
                                : g_strdup(title);
    Measure measure = measure_of(name);
    gboolean is_per_something = text_says(name, "\\pL/\\pL|(?<!\\pL)per(?!\\pL)");
    column.variant = take_words(&column, name, is_per_something ? NULL : measure.time_unit);
    gboolean is_long_name = !column.metric && !column.unit
                                ? measure.kind != MEASURE_UNKNOWN
                                : !column.metric && measure.kind == MEASURE_RATE;
    if (is_long_name && column.variant) {
        take_side(&column, column.variant);
    } else if (column.variant && (column.metric || column.unit) && measure.kind == MEASURE_RATE &&
               text_says(
                   column.variant,
                   "^(?:over|at|for|in|during|per|with(?:out)?(?! patch)|incl\\w*|excl\\w*) ")) {
        column.variant = NULL;
    }
    return column;
}

WideColumn title_read(const char *title)
{
    /* "pg 17" is a version, and "v3-0002" a patch of a series. */
    gboolean is_version =
        text_says(title, "^(pg|postgres(ql)?|v|version)[ _-]\\d+$|(?<!run)[ _+-]00\\d\\d$");
    int run = 0;
    WideColumn column = title_read_words(is_version ? title : name_without_run_number(title, &run));
    column.run = run;
    const char *rest = column.variant;
    if (!rest && !column.metric && !run && column.unit && quantity_time_unit(column.unit) > 0)
        column.metric = text_intern_string("time");
    if (rest && text_says(rest, "^(?:p\\d\\d+(?:\\.\\d+)?|\\d\\d(?:th|%)(?: "
                                "p\\w+)?|avg\\.?|average|mean|median|min|max|total)$")) {
        column.metric = !column.metric ? rest
                        : text_says(rest, "^(?:av|me|total)")
                            ? column.metric
                            : text_intern("%s %s", rest, column.metric);
        column.variant = NULL;
    }
    return column;
}

/* The 8 of "8", "8 clients" or "clients=8", or NULL. Sets *KEY if the title has one. */
static const char *number_in_title(const char *title, const char **key)
{
    const GRegex *regex = text_caseless_regex(
        "(?J)^(?:(?<n>\\d+[km]?) (?<key>\\w+)|(?<key>\\w+) ?= ?(?<n>\\d\\w*))$");
    g_autoptr(GMatchInfo) match = NULL;
    if (cell_is_figure(title) || !g_regex_match(regex, title, 0, &match))
        return cell_is_figure(title) ? title : NULL;
    g_autofree char *name = g_match_info_fetch_named(match, "key");
    g_autofree char *number = g_match_info_fetch_named(match, "n");
    /* "1 client" stands beside "8 clients". */
    if (!*key || strlen(name) > strlen(*key))
        *key = text_intern_string(name);
    return name_is_parameter(name) ? text_intern_string(number) : NULL;
}

/* Titles that are all numbers are either runs, or the values of the label in the corner. */
static void settle_numbered_titles(const Sheet *sheet, GArray *columns)
{
    const char *corner = sheet->titles->pdata[0], *key = NULL;
    gboolean count_from_one = TRUE;
    int count = 0;
    for (guint i = 0; i < columns->len; i++)
        if (COLUMN_AT(columns, i)->kind == COLUMN_FIGURES) {
            const char *number = number_in_title(sheet->titles->pdata[i], &key);
            if (!number)
                return;
            count_from_one &= text_equal(number, text_intern("%d", ++count));
        }
    gboolean has_sides = text_equal(COLUMN_AT(columns, 0)->key, "variant");
    if (!key && count_from_one && !(has_sides && name_is_parameter(corner)))
        return;
    if (!key)
        key = has_sides && name_is_parameter(corner) ? corner + strspn(corner, "# ") : "column";
    for (guint i = 0; i < columns->len; i++)
        if (COLUMN_AT(columns, i)->kind == COLUMN_FIGURES)
            *COLUMN_AT(columns, i) = (WideColumn){
                .kind = COLUMN_FIGURES,
                .labels = labels_with(
                    NULL, key, number_in_title(sheet->titles->pdata[i], &(const char *){0}))};
}

/* Where each row is a commit, the columns are what was measured of it, unless they name sides. */
static gboolean is_of_commits(const GArray *columns)
{
    gboolean has_commits = FALSE;
    for (guint i = 0; i < columns->len; i++) {
        const WideColumn *column = COLUMN_AT(columns, i);
        has_commits |= text_equal(column->key, "commit") || column->is_moment;
        if (column->variant ? name_is_side(column->variant) || column->is_declared : column->run)
            return FALSE;
    }
    return has_commits;
}

/* head_1, head_2 and head_3 are runs, but head_8 and head_16 are names. */
static void settle_run_numbers(const Sheet *sheet, GArray *columns)
{
    gboolean are_runs = !is_of_commits(columns);
    for (guint i = 0; i < columns->len; i++) {
        const WideColumn *column = COLUMN_AT(columns, i);
        gboolean follows = column->run <= 1;
        for (guint k = 0; k < columns->len; k++)
            follows |= COLUMN_AT(columns, k)->run == column->run - 1 &&
                       COLUMN_AT(columns, k)->variant == column->variant;
        are_runs = are_runs && follows;
    }
    for (guint i = 0; i < columns->len; i++) {
        WideColumn *column = COLUMN_AT(columns, i);
        if (column->run && column->variant && !are_runs) {
            column->variant = title_read_words(sheet->titles->pdata[i]).variant;
            column->run = 0;
        }
    }
}

static guint count_ending_in(const GArray *columns, const char *suffix)
{
    guint count = 0;
    for (guint i = 0; i < columns->len; i++)
        count += COLUMN_AT(columns, i)->variant &&
                 g_str_has_suffix(COLUMN_AT(columns, i)->variant, suffix);
    return count;
}

/* head_ro, patched_ro, head_rw and patched_rw are two cases, not four variants. */
static void settle_suffixes(GArray *columns)
{
    g_autoptr(GPtrArray) suffixes = g_ptr_array_new();
    for (guint i = 0; i < columns->len; i++) {
        const char *name = COLUMN_AT(columns, i)->variant;
        size_t length = name ? strcspn(name, "_ -") : 0;
        if (length && name[length] && !name_is_side(name + length + 1) &&
            name_is_baseline(text_intern_span(name, length)) &&
            count_ending_in(columns, name + length) > 1)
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

/* Whether the sides are in the rows, or some column is plainly a metric and no variant. */
static gboolean are_of_metrics(const Sheet *sheet, const GArray *columns)
{
    const char *unit = NULL;
    for (guint i = 0; i < columns->len; i++) {
        const WideColumn *column = COLUMN_AT(columns, i);
        gboolean has_twin = FALSE; /* "build time" is a variant's time only beside another's */
        for (guint k = 0; column->metric && k < columns->len; k++)
            has_twin |= k != i && COLUMN_AT(columns, k)->metric == column->metric;
        gboolean is_metric =
            column->metric &&
            (!column->variant || (!has_twin && !title_is_side(sheet->titles->pdata[i])));
        gboolean has_other_unit =
            unit && column->unit && unit != column->unit &&
            !(quantity_time_unit(unit) > 0 && quantity_time_unit(column->unit) > 0);
        if (text_equal(column->key, "variant") || is_metric || has_other_unit)
            return TRUE;
        unit = column->unit ? column->unit : unit;
    }
    return FALSE;
}

/*
 * In a table of metrics, a title that names no side is a metric too. If a table has only one
 * metric, all its columns get it.
 */
static void settle_metrics(const Sheet *sheet, GArray *columns)
{
    gboolean are_metrics = is_of_commits(columns) || are_of_metrics(sheet, columns);
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    for (guint i = 0; i < columns->len; i++)
        if (COLUMN_AT(columns, i)->metric)
            array_add_once(metrics, COLUMN_AT(columns, i)->metric);
    for (guint i = 0; i < columns->len; i++) {
        WideColumn *column = COLUMN_AT(columns, i);
        const char *title = sheet->titles->pdata[i];
        if (column->kind != COLUMN_FIGURES)
            continue;
        if (are_metrics && column->variant && !name_is_side(column->variant) &&
            !column->is_declared) {
            size_t length = column->unit ? strcspn(title, "([") : strlen(title);
            column->metric =
                trimmed(column->metric ? text_intern_span(title, length) : column->variant);
            column->variant = NULL;
        } else if (!column->metric && metrics->len == 1) {
            column->metric = metrics->pdata[0];
        }
    }
}

/* The first column may say what was measured: in its title for all rows, or in each row's cell. */
static void settle_first_column(const Sheet *sheet, GArray *columns)
{
    WideColumn *first = COLUMN_AT(columns, 0), corner = title_read(sheet->titles->pdata[0]);
    if (first->kind != COLUMN_KEY || first->is_declared || sheet->is_of_records ||
        (name_is_reserved(first->key) && !text_equal(first->key, "variant") &&
         !text_equal(first->key, "metric")))
        return;
    for (guint i = 1; i < columns->len; i++)
        if (COLUMN_AT(columns, i)->metric || text_equal(COLUMN_AT(columns, i)->key, "metric"))
            return;
    const SheetRow *top = array_at(sheet->rows, 0);
    for (guint i = 1; top && !cell_is_figure(sheet_cell(top, 0)) && i < columns->len; i++) {
        WideColumn *column = COLUMN_AT(columns, i);
        if (column->kind == COLUMN_FIGURES && !column->unit && (!corner.variant || corner.unit)) {
            column->metric = corner.metric;
            column->unit = corner.unit;
        }
    }
    ARRAY_FOREACH(const SheetRow, row, text_equal(first->key, "variant") ? NULL : sheet->rows)
        if (!row->is_summary && title_names_measure(sheet_cell(row, 0)) &&
            !cell_is_figure(sheet_cell(top, 0)) &&
            !(strchr(",;", sheet->delimiter) && name_is_parameter(first->key)))
            *first = (WideColumn){.kind = COLUMN_KEY, .key = "metric", .has_units = TRUE};
}

void titles_settle(const Sheet *sheet, GArray *columns)
{
    settle_numbered_titles(sheet, columns);
    settle_run_numbers(sheet, columns);
    settle_suffixes(columns);
    settle_metrics(sheet, columns);
    settle_first_column(sheet, columns);
}
