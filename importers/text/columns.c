/*
 * Gives each column its role, by "Wide tables" in docs/reference/tables.md. What the user
 * declared counts first, then a title that is known, and only then the figures. A column that they
 * leave open gets a doubt, which refuses the table and says how to declare it.
 */
#include "importers/text/columns.h"

#include "base/text.h"
#include "importers/common/picks.h"
#include "importers/text/doubts.h"
#include "importers/text/formulas.h"
#include "importers/text/moments.h"
#include "importers/text/titles.h"
#include "model/names.h"

#include <string.h>

static gboolean has_sides_across(const Casting *casting)
{
    int named = casting_named_result(casting, 0);
    return named >= 0 && title_is_side(casting_title(casting, named));
}

/* Under "Run", people also write what was run, such as "cold" or "m=16". */
static gboolean describes_cases(const Casting *casting, guint index)
{
    Contents own = casting->contents[index];
    return own.slip && own.words > own.figures && !own.names_runs && !own.all_dates &&
           !casting_has_title(casting, "value") &&
           !text_says(sheet_cell(own.slip, index),
                      "^(?:\\pL|(?:\\pL|#|run |try )?\\d+[.):]?|first|1st)(?: run| try)?$");
}

static const char *key_of(const Casting *casting, guint index)
{
    const char *title = casting_title(casting, index);
    Contents contents = casting->contents[index];
    g_autofree char *plain = g_strstrip(g_strdup(title + strspn(title, "# ")));
    g_autofree char *lower = g_ascii_strdown(plain, -1);
    if ((contents.has_baseline || contents.all_sides) && !casting_has_title(casting, "variant") &&
        !casting_has_key(casting, "variant") && !has_sides_across(casting))
        return "variant";
    if (title_is_run(title))
        return describes_cases(casting, index) ? "run name" : "run";
    if (contents.names_runs && !name_is_reserved(lower))
        return "run";
    if (!*plain && index > 0)
        return NULL;
    if (!*plain)
        return *title == '#' || contents.counts_rows ? "run" : "row";
    return text_intern_string(name_is_reserved(lower) ? lower : plain);
}

typedef enum { IS_RESULT, IS_LABEL, IS_EITHER } Role;

/* For numbers under an unknown title, with no result before them. */
static Role role_by_figures(const Casting *casting, guint index)
{
    int other = casting_result_after(casting, index);
    gboolean leads_sides = casting_named_result(casting, index + 1) >= 0;
    if (other < 0 ||
        (!leads_sides && (moments_start_history(casting) || casting_has_key(casting, "variant"))))
        return IS_RESULT;
    Contents own = casting->contents[index], results = casting->contents[other];
    gboolean lacks_unit = own.unit && !*own.unit && *results.unit;
    gboolean are_plainly_results = lacks_unit || title_is_known(casting_title(casting, other));
    if (index > 0 && !are_plainly_results)
        return IS_RESULT;
    /* A column that counts 1, 2, 3, or has words such as "8+" among its numbers, is a label. */
    if ((own.counts_rows && own.figures > 1) || (own.words > 0 && are_plainly_results))
        return IS_LABEL;
    if (own.unit == results.unit && own.has_sizes == results.has_sizes &&
        evidence_alike(casting->sheet, index, other))
        return leads_sides && own.all_round && !results.all_round ? IS_EITHER : IS_RESULT;
    if (own.all_round || own.rises || (own.all_whole && lacks_unit))
        return IS_LABEL;
    return index > 0 && !leads_sides && !lacks_unit ? IS_RESULT : IS_EITHER;
}

/* Cells such as "3.4 ms or so" are mistyped results, and must not make their column a label. */
static gboolean has_slipped_results(const Casting *casting, guint index)
{
    const SheetRow *slip = casting->contents[index].slip;
    return slip && casting_count_results(casting, index) > 0 &&
           text_says(sheet_cell(slip, index), "^\\d[\\d.,]* ?(?:[mµun]?s|tps)\\b");
}

static Role role_of(const Casting *casting, guint index)
{
    const char *title = casting_title(casting, index);
    const WideColumn *column = COLUMN_AT(casting->columns, index);
    Contents own = casting->contents[index];
    gboolean follows_results = casting_count_results(casting, index) > 0;
    if (g_ascii_strcasecmp(title, "value") == 0)
        return IS_RESULT;
    if (casting_has_title(casting, "value") || name_is_reserved(title + strspn(title, "# ")))
        return IS_LABEL;
    if ((title_is_side(title) && own.figures > 0) || (index > 0 && name_is_side(title)))
        return IS_RESULT;
    if (own.words + own.changes > own.figures)
        return has_slipped_results(casting, index) ? IS_RESULT : IS_LABEL;
    /* A metric in the top left corner names the whole table, and its column holds the cases. */
    gboolean is_corner =
        index == 0 && !column->variant && !column->run && has_sides_across(casting);
    if ((column->metric || column->unit || column->run) && !is_corner)
        return IS_RESULT;
    /* Times that are not round were measured, though the title has a word such as "threshold". */
    if (index > 0 && text_equal(own.unit, "ms") && !own.all_round)
        return IS_RESULT;
    /* After the results, "clients" is still a setting, but "table_size" was measured. */
    if (follows_results)
        return title_is_label(title) && own.all_whole && !strchr(title, '_') ? IS_LABEL : IS_RESULT;
    if (index + 1 == casting->columns->len)
        return IS_RESULT;
    if (title_is_label(title) || !*title)
        return IS_LABEL;
    return column->node ? IS_RESULT : role_by_figures(casting, index);
}

/* Whether the title gives the role outright, as "label:rows" does, or --metric names it. */
static gboolean take_declared(const Casting *casting, guint index, const char *metric)
{
    const char *title = casting_title(casting, index);
    const char *name = text_intern_string(title_without_role(title));
    WideColumn *column = COLUMN_AT(casting->columns, index);
    gboolean is_asked_for = metric && g_ascii_strcasecmp(title, metric) == 0 &&
                            casting->contents[index].figures > casting->contents[index].words &&
                            !casting_has_title(casting, "value") && !name_is_side(title);
    if (text_after(title, "label:")) {
        *column = (WideColumn){.kind = COLUMN_KEY, .key = name};
    } else if (text_after(title, "variant:")) {
        *column = (WideColumn){.kind = COLUMN_FIGURES, .variant = name};
    } else if (text_after(title, "metric:") || is_asked_for) {
        *column = (WideColumn){.kind = COLUMN_FIGURES,
                               .metric = is_asked_for ? metric : name,
                               .unit = title_read(name).unit};
    } else {
        return FALSE;
    }
    column->is_declared = TRUE;
    return TRUE;
}

/* In a drawn table, a "Status" is as often "peak" or "saturated" as that of a run. */
static gboolean is_comment(const Casting *casting, guint index)
{
    const SheetRow *row = casting->contents[index].slip;
    return row && casting->sheet->delimiter == '|' &&
           text_says(casting_title(casting, index), "^status$") &&
           text_find_word(sheet_cell(row, index), WORDS("ok", "failed", "excluded")) < 0;
}

static void cast_column(const Casting *casting, guint index, const char *metric)
{
    const char *title = casting_title(casting, index);
    WideColumn *column = COLUMN_AT(casting->columns, index);
    Contents own = casting->contents[index];
    gboolean has_changes = own.changes > own.figures + own.words;
    gboolean may_be_derived = casting_count_results(casting, index) > 0 ||
                              (index > 0 && !has_changes && title_is_summary(title) &&
                               text_says(title, "^\\W*(?:me[ad]|av|min|max|std|sd|total|error)"));
    if (text_equal(title, SKIPPED_TITLE) || own.figures + own.changes + own.words == 0) {
        *column = (WideColumn){.kind = COLUMN_SKIPPED};
    } else if (take_declared(casting, index, metric)) {
        return;
    } else if (may_be_derived &&
               (has_changes || title_is_summary(title) || is_comment(casting, index))) {
        *column = (WideColumn){.kind = COLUMN_SUMMARY};
        if (has_changes && name_is_side(title) && !title_is_summary(title))
            column->doubt =
                (SheetDoubt){.line = casting->sheet->line,
                             .cause = text_intern("the side \"%s\" has percentages, and no figures",
                                                  text_excerpt(title).text),
                             .hint = text_intern("Read the other columns with %s.",
                                                 picks_option(title, SKIPPED_TITLE))};
    } else {
        Role role = role_of(casting, index);
        const char *key = role == IS_LABEL ? key_of(casting, index) : NULL;
        if (role == IS_LABEL)
            *column = (WideColumn){.kind = key ? COLUMN_KEY : COLUMN_SKIPPED, .key = key};
        else
            column->kind = *title ? COLUMN_FIGURES : COLUMN_SKIPPED;
        if (role == IS_EITHER)
            casting_doubt_label(casting, index);
        if (g_ascii_strcasecmp(title, "value") == 0)
            column->variant = NULL;
    }
}

/* Where a table has no runs, its mean or median is the result. */
static void cast_centre(const Casting *casting)
{
    for (guint i = 0;
         i < casting->columns->len && !casting_count_results(casting, casting->columns->len); i++)
        if (COLUMN_AT(casting->columns, i)->kind == COLUMN_SUMMARY &&
            title_is_centre(casting_title(casting, i)))
            *COLUMN_AT(casting->columns, i) = (WideColumn){
                .kind = COLUMN_FIGURES, .unit = title_read(casting_title(casting, i)).unit};
}

GArray *columns_classify(const Sheet *sheet, const ImportOptions *options)
{
    g_autoptr(GPtrArray) titles = picks_retitle(options->picks, sheet->titles);
    Sheet picked = *sheet;
    picked.titles = titles;
    GArray *columns = g_array_sized_new(FALSE, FALSE, sizeof(WideColumn), titles->len);
    g_autofree Contents *contents = g_new0(Contents, titles->len);
    Casting casting = {.sheet = &picked,
                       .written_titles = sheet->titles,
                       .columns = columns,
                       .contents = contents,
                       .mark = options->decimal_mark};
    if (!casting.mark)
        casting.mark = evidence_mark(sheet);
    ARRAY_FOREACH(const char, title, titles) {
        WideColumn column = title_read(title);
        g_array_append_val(columns, column);
        if (!text_equal(title, SKIPPED_TITLE))
            contents[title_index] = evidence_contents(sheet, title_index, casting.mark);
    }
    for (guint i = 0; i < columns->len; i++)
        cast_column(&casting, i, text_intern_string(options->metric));
    cast_centre(&casting);
    formulas_cast(&casting);
    for (guint i = 0; i < columns->len; i++)
        moments_cast(&casting, i);
    titles_settle(&picked, columns);
    for (guint i = 0; i < columns->len; i++)
        doubts_cast_other_quantity(&casting, i);
    for (guint i = 0; i < columns->len; i++)
        doubts_find_setting(&casting, i);
    doubts_find_in_cells(&casting);
    return columns;
}
