/*
 * Gives each column its role, by "Wide tables" in docs/reference/tables.md. What the user
 * declared counts first, then a title that is known, and only then the figures. A column that they
 * leave open gets a doubt, which refuses the table and says how to declare it.
 */
#include "importers/text/columns.h"

#include "base/date.h"
#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/picks.h"
#include "importers/text/cells.h"
#include "importers/text/evidence.h"
#include "importers/text/titles.h"
#include "model/names.h"

#include <string.h>

typedef struct {
    const Sheet *sheet; /* with the titles that --pick gives */
    const GPtrArray *written_titles;
    GArray *columns;
    const Contents *contents;
    char mark;
} Casting;

static const char *title_at(const Casting *casting, guint index)
{
    return casting->sheet->titles->pdata[index];
}

static gboolean has_title(const Casting *casting, const char *wanted)
{
    ARRAY_FOREACH(const char, title, casting->sheet->titles)
        if (g_ascii_strcasecmp(title, wanted) == 0)
            return TRUE;
    return FALSE;
}

static gboolean has_key(const Casting *casting, const char *key)
{
    for (guint i = 0; i < casting->columns->len; i++)
        if (text_equal(COLUMN_AT(casting->columns, i)->key, key))
            return TRUE;
    return FALSE;
}

static guint count_results(const Casting *casting, guint end)
{
    guint count = 0;
    for (guint i = 0; i < end; i++)
        count += COLUMN_AT(casting->columns, i)->kind == COLUMN_FIGURES;
    return count;
}

/* Whether it is a variant only for want of a title that says what it is. */
static gboolean is_unnamed_result(const WideColumn *column)
{
    return column->kind == COLUMN_FIGURES && column->variant && !name_is_side(column->variant) &&
           !column->run && !column->is_declared;
}

/* The first column from FROM on whose title names a side or a run, or -1. */
static int named_result(const Casting *casting, guint from)
{
    for (guint i = from; i < casting->columns->len; i++) {
        const WideColumn *column = COLUMN_AT(casting->columns, i);
        if (casting->contents[i].figures > casting->contents[i].words &&
            column->kind != COLUMN_SUMMARY && (column->run || title_is_side(title_at(casting, i))))
            return (int)i;
    }
    return -1;
}

static void doubt(const Casting *casting, guint index, const char *cause, const char *other_role)
{
    const char *title = title_without_role(casting->written_titles->pdata[index]);
    COLUMN_AT(casting->columns, index)->doubt = (SheetDoubt){
        .line = casting->sheet->line,
        .cause = text_intern("column \"%s\" %s", text_excerpt(title).text, cause),
        .hint = text_intern("Say which with %s or %s, or leave it out with %s.",
                            picks_option(title, text_intern("label:%s", title)),
                            picks_option(title, text_intern("%s:%s", other_role, title)),
                            picks_option(title, SKIPPED_TITLE))};
}

static gboolean has_sides_across(const Casting *casting)
{
    int named = named_result(casting, 0);
    return named >= 0 && title_is_side(title_at(casting, named));
}

/* Results are variants beside sides, and metrics beside metrics. */
static void doubt_label(const Casting *casting, guint index)
{
    gboolean are_metrics = FALSE;
    for (guint i = 0; i < casting->columns->len; i++)
        are_metrics |=
            COLUMN_AT(casting->columns, i)->metric && !COLUMN_AT(casting->columns, i)->variant;
    const char *role = are_metrics ? "metric" : "variant";
    doubt(casting, index, text_intern("could be a label or a %s", role), role);
}

/* Under "Run", people also write what was run, such as "cold" or "m=16". */
static gboolean describes_cases(const Casting *casting, guint index)
{
    Contents own = casting->contents[index];
    return own.slip && own.words > own.figures && !own.names_runs && !own.all_dates &&
           !has_title(casting, "value") &&
           !text_says(sheet_cell(own.slip, index),
                      "^(?:\\pL|(?:\\pL|#|run |try )?\\d+[.):]?|first|1st)(?: run| try)?$");
}

static const char *key_of(const Casting *casting, guint index)
{
    const char *title = title_at(casting, index);
    Contents contents = casting->contents[index];
    g_autofree char *plain = g_strstrip(g_strdup(title + strspn(title, "# ")));
    g_autofree char *lower = g_ascii_strdown(plain, -1);
    if ((contents.has_baseline || contents.all_sides) && !has_title(casting, "variant") &&
        !has_key(casting, "variant") && !has_sides_across(casting))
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

static gboolean is_time_title(const char *title)
{
    return text_says(title, "^\\W*(?:t|ts|time ?stamp|epoch|clock|when|(?:elapsed|wall|run|start)?"
                            "[_ ]?time|elapsed|duration|secs?|seconds?|minutes?)(?:$|[\\W_])");
}

/* Whether the column says when each row was run, as a date or in seconds since 1970. */
static gboolean holds_moments(const Casting *casting, guint index)
{
    Contents own = casting->contents[index];
    if (own.figures + own.words == 0 || !is_time_title(title_at(casting, index)))
        return FALSE;
    if (own.all_whole)
        return own.digits == strlen("1700000000") &&
               text_says(title_at(casting, index), "^(?:time|ts|time ?stamp|epoch)$");
    return own.all_dates;
}

/* Whether the table starts as Otava's do, with a time, and has commits. */
static gboolean is_history(const Casting *casting)
{
    return has_title(casting, "commit") && holds_moments(casting, 0);
}

static gboolean is_centre(const char *title)
{
    return text_says(title, "^\\W*(?:mean|med|avg|average)");
}

typedef enum { IS_RESULT, IS_LABEL, IS_EITHER } Role;

/* The column after INDEX that is surest to hold results: a side's or a run's, or the next. Or -1.
 */
static int result_after(const Casting *casting, guint index)
{
    int found = named_result(casting, index + 1);
    for (guint i = index + 1; found < 0 && i < casting->columns->len; i++) {
        const char *title = title_at(casting, i);
        if (casting->contents[i].figures && !title_is_label(title) &&
            (!title_is_summary(title) || is_centre(title)))
            found = (int)i;
    }
    return found;
}

/* For numbers under an unknown title, with no result before them. */
static Role role_by_figures(const Casting *casting, guint index)
{
    int other = result_after(casting, index);
    gboolean leads_sides = named_result(casting, index + 1) >= 0;
    if (other < 0 || (!leads_sides && (is_history(casting) || has_key(casting, "variant"))))
        return IS_RESULT;
    Contents own = casting->contents[index], results = casting->contents[other];
    gboolean lacks_unit = own.unit && !*own.unit && *results.unit;
    gboolean are_plainly_results = lacks_unit || title_is_known(title_at(casting, other));
    if (index > 0 && !are_plainly_results)
        return IS_RESULT;
    /* Nobody measures 1, 2, 3, or has "8+" among the runs. */
    if ((own.counts_rows && own.figures > 1) || (own.words > 0 && are_plainly_results))
        return IS_LABEL;
    if (own.unit == results.unit && own.has_sizes == results.has_sizes &&
        evidence_alike(casting->sheet, index, other))
        return leads_sides && own.all_round && !results.all_round ? IS_EITHER : IS_RESULT;
    if (own.all_round || own.rises || (own.all_whole && lacks_unit))
        return IS_LABEL;
    return index > 0 && !leads_sides && !lacks_unit ? IS_RESULT : IS_EITHER;
}

/* Cells such as "3.4 ms or so" are slips among the results, and must not pass for a label. */
static gboolean has_slipped_results(const Casting *casting, guint index)
{
    const SheetRow *slip = casting->contents[index].slip;
    return slip && count_results(casting, index) > 0 &&
           text_says(sheet_cell(slip, index), "^\\d[\\d.,]* ?(?:[mµun]?s|tps)\\b");
}

static Role role_of(const Casting *casting, guint index)
{
    const char *title = title_at(casting, index);
    const WideColumn *column = COLUMN_AT(casting->columns, index);
    Contents own = casting->contents[index];
    gboolean follows_results = count_results(casting, index) > 0;
    if (g_ascii_strcasecmp(title, "value") == 0)
        return IS_RESULT;
    if (has_title(casting, "value") || name_is_reserved(title + strspn(title, "# ")))
        return IS_LABEL;
    if ((title_is_side(title) && own.figures > 0) || (index > 0 && name_is_side(title)))
        return IS_RESULT;
    if (own.words + own.changes > own.figures)
        return has_slipped_results(casting, index) ? IS_RESULT : IS_LABEL;
    /* "TPS" may stand in the corner, over the cases. */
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
    const char *title = title_at(casting, index);
    const char *name = text_intern_string(title_without_role(title));
    WideColumn *column = COLUMN_AT(casting->columns, index);
    gboolean is_asked_for = metric && g_ascii_strcasecmp(title, metric) == 0 &&
                            casting->contents[index].figures > casting->contents[index].words &&
                            !has_title(casting, "value") && !name_is_side(title);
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
           text_says(title_at(casting, index), "^status$") &&
           text_find_word(sheet_cell(row, index), WORDS("ok", "failed", "excluded")) < 0;
}

static void cast_column(const Casting *casting, guint index, const char *metric)
{
    const char *title = title_at(casting, index);
    WideColumn *column = COLUMN_AT(casting->columns, index);
    Contents own = casting->contents[index];
    gboolean has_changes = own.changes > own.figures + own.words;
    gboolean may_be_derived = count_results(casting, index) > 0 ||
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
            doubt_label(casting, index);
        if (g_ascii_strcasecmp(title, "value") == 0)
            column->variant = NULL;
    }
}

/* Where a table has no runs, its mean or median is the result. */
static void cast_centre(const Casting *casting)
{
    for (guint i = 0; i < casting->columns->len && !count_results(casting, casting->columns->len);
         i++)
        if (COLUMN_AT(casting->columns, i)->kind == COLUMN_SUMMARY &&
            is_centre(title_at(casting, i)))
            *COLUMN_AT(casting->columns, i) =
                (WideColumn){.kind = COLUMN_FIGURES, .unit = title_read(title_at(casting, i)).unit};
}

static gboolean has_several_variants(const Casting *casting)
{
    for (guint i = 0; i < casting->columns->len; i++)
        if (text_equal(COLUMN_AT(casting->columns, i)->key, "variant"))
            return evidence_distinct(casting->sheet, i) > 1;
    return FALSE;
}

/* A row with a commit or a day of its own is a revision, unless the rows are the sides of one. */
static gboolean names_revisions(const Casting *casting, guint index)
{
    if (has_key(casting, "date") || has_key(casting, "revision") || has_several_variants(casting))
        return FALSE;
    if (has_key(casting, "commit"))
        return TRUE;
    g_autoptr(GHashTable) days = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const SheetRow, row, casting->sheet->rows)
        if (date_parse(sheet_cell(row, index)))
            g_hash_table_add(days, (gpointer)date_day(date_parse(sheet_cell(row, index))));
    return g_hash_table_size(days) == evidence_distinct(casting->sheet, index) &&
           named_result(casting, 0) < 0;
}

/* Time is also when a test was run, what it was given, or how far it has got. None is a result. */
static void cast_time(const Casting *casting, guint index)
{
    WideColumn *column = COLUMN_AT(casting->columns, index);
    Contents own = casting->contents[index];
    if (column->is_declared || column->run || !is_time_title(title_at(casting, index)))
        return;
    guint others = count_results(casting, casting->columns->len) - (column->kind == COLUMN_FIGURES);
    if (others > 0 && holds_moments(casting, index) && names_revisions(casting, index))
        *column = (WideColumn){.kind = COLUMN_KEY, .key = "date", .is_moment = TRUE};
    if (column->kind != COLUMN_FIGURES || others == 0 ||
        (column->variant && name_is_side(column->variant)))
        return;
    gboolean ticks = evidence_ticks(casting->sheet, index, casting->mark);
    /* Two runs may take the same whole seconds by chance. */
    gboolean is_fixed =
        own.all_whole && own.figures > 2 && evidence_distinct(casting->sheet, index) == 1;
    if (is_fixed || (ticks && named_result(casting, index) >= 0))
        *column = (WideColumn){.kind = COLUMN_KEY, .key = title_at(casting, index)};
    else if (ticks)
        doubt(casting, index,
              "goes up like a clock, so the rows may be moments of one run, and not runs",
              "metric");
    else if (holds_moments(casting, index))
        doubt(casting, index, "may hold moments since 1970, or durations", "metric");
}

/* "patched/master" and "new - old" say what they are, however wrong their cells. */
static gboolean title_is_formula(const Casting *casting, guint index)
{
    g_auto(GStrv) parts = g_strsplit_set(title_at(casting, index), "/-", 3);
    return g_strv_length(parts) == 2 && has_title(casting, g_strstrip(parts[0])) &&
           has_title(casting, g_strstrip(parts[1])) && *parts[0] && *parts[1];
}

/* The formula over two other results of one kind that the column at INDEX follows best. */
static Derivation derivation_of(const Casting *casting, guint index)
{
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Derivation));
    guint count = casting->columns->len;
    /* Leftwards from the column, since it usually follows its two, and the first pair wins a tie.
     */
    for (guint i = count - 1; i > 0; i--)
        for (guint k = count - 1; k > 0; k--) {
            Derivation pair = {.a = (index + i) % count, .b = (index + k) % count};
            const WideColumn *a = COLUMN_AT(casting->columns, pair.a),
                             *b = COLUMN_AT(casting->columns, pair.b);
            if (a != b && a->kind == COLUMN_FIGURES && b->kind == COLUMN_FIGURES &&
                a->metric == b->metric && a->unit == b->unit &&
                casting->contents[pair.a].unit == casting->contents[pair.b].unit)
                g_array_append_val(pairs, pair);
        }
    return derivation_find(casting->sheet, index, pairs, casting->mark);
}

/* If c is b / a, then a is b / c, so only a column whose title says nothing can be the derived one.
 */
static void cast_by_arithmetic(const Casting *casting, gboolean of_alike_columns)
{
    for (guint i = casting->columns->len; i-- > 0;) {
        WideColumn *column = COLUMN_AT(casting->columns, i);
        if (!is_unnamed_result(column))
            continue;
        Derivation found = derivation_of(casting, i);
        if (derivation_is_sure(found) &&
            (of_alike_columns ? evidence_alike(casting->sheet, found.a, found.b)
                              : MAX(found.a, found.b) < i))
            *column = (WideColumn){.kind = COLUMN_SUMMARY, .derivation = found};
    }
}

static void cast_derived(const Casting *casting)
{
    for (guint i = 0; i < casting->columns->len; i++) {
        WideColumn *column = COLUMN_AT(casting->columns, i);
        if (column->kind == COLUMN_FIGURES && !column->is_declared && title_is_formula(casting, i))
            *column = (WideColumn){.kind = COLUMN_SUMMARY};
    }
    if (casting->columns->len > DERIVED_MOST_COLUMNS)
        return;
    /* Of three that make a ratio, the measured ones are the two that are alike, or the first two.
     */
    cast_by_arithmetic(casting, TRUE);
    cast_by_arithmetic(casting, FALSE);
    for (guint i = 0; i < casting->columns->len; i++) {
        WideColumn *column = COLUMN_AT(casting->columns, i);
        if (column->kind == COLUMN_SUMMARY && column->derivation.formula == FORMULA_NONE)
            column->derivation = derivation_of(casting, i);
    }
}

/* Numbers that might be a setting: taken for results, they would pool cases or make up a side. */
static void doubt_setting(const Casting *casting, guint index)
{
    const WideColumn *column = COLUMN_AT(casting->columns, index);
    const char *title = title_at(casting, index);
    if (column->kind != COLUMN_FIGURES || column->is_declared || column->doubt.cause ||
        column->run || column->labels || column->unit || title_read(title).metric ||
        title_is_side(title) || count_results(casting, casting->columns->len) < 2)
        return;
    int named = named_result(casting, 0);
    gboolean is_stranger = column->variant && !name_is_candidate(column->variant) && named >= 0 &&
                           named_result(casting, named + 1) >= 0 &&
                           !evidence_alike(casting->sheet, index, named);
    int next = result_after(casting, index);
    /* Small whole results repeat by chance, so a variant that is like the next one is spared. */
    gboolean may_be_setting = column->variant
                                  ? next >= 0 && !evidence_alike(casting->sheet, index, next)
                                  : !text_says(title, "err|fail|retr|skip");
    if (is_stranger)
        doubt_label(casting, index);
    else if (may_be_setting && evidence_splits_cases(casting->sheet, casting->columns, index))
        doubt(casting, index, "could be a result, or a setting whose runs must not be pooled",
              column->variant ? "variant" : "metric");
}

static guint count_in_unit(const Casting *casting, const char *unit)
{
    guint count = 0;
    for (guint i = 0; i < casting->columns->len; i++)
        count += COLUMN_AT(casting->columns, i)->kind == COLUMN_FIGURES &&
                 casting->contents[i].unit == unit;
    return count;
}

/*
 * A side has another in its unit, so the only column of times, sizes or plain numbers is a metric.
 * Two others beside it may be sides, as "flat" and "ivf" are, or metrics, as "dump" and "load" are.
 */
static void cast_other_quantity(const Casting *casting, guint index)
{
    WideColumn *column = COLUMN_AT(casting->columns, index);
    if (!is_unnamed_result(column) || column->unit || column->metric ||
        count_in_unit(casting, casting->contents[index].unit) > 1 ||
        count_results(casting, casting->columns->len) < 2)
        return;
    *column =
        (WideColumn){.kind = COLUMN_FIGURES, .metric = column->variant, .doubt = column->doubt};
    const char *title = title_without_role(casting->written_titles->pdata[index]);
    for (guint i = 0; named_result(casting, 0) < 0 && i < casting->columns->len; i++)
        if (is_unnamed_result(COLUMN_AT(casting->columns, i)) &&
            count_in_unit(casting, casting->contents[i].unit) > 1)
            column->doubt = (SheetDoubt){
                casting->sheet->line,
                text_intern("the columns beside \"%s\" could be metrics too, or variants",
                            text_excerpt(title).text),
                text_intern("Say %s for metrics, or %s for variants.",
                            picks_option(title, text_intern("metric:%s", title)),
                            picks_option(title, SKIPPED_TITLE))};
}

static SheetDoubt doubt_slip(const Casting *casting, guint index, const SheetRow *row)
{
    const char *title = title_without_role(casting->written_titles->pdata[index]);
    gboolean has_others = count_results(casting, casting->columns->len) > 1;
    return (SheetDoubt){
        .line = row->line,
        .cause = text_intern("could not read \"%s\": %s", text_excerpt(sheet_cell(row, index)).text,
                             quantity_parse(sheet_cell(row, index), casting->mark).problem),
        .hint = text_intern("Write - for a figure that is missing%s%s.",
                            has_others ? ", or leave the column out with " : "",
                            has_others ? picks_option(title, SKIPPED_TITLE) : "")};
}

/* A cell that is no figure, or "1.2m" where others are in thousands. */
static void doubt_cells(const Casting *casting)
{
    gboolean has_sizes = FALSE;
    for (guint i = 0; i < casting->columns->len; i++)
        has_sizes |= COLUMN_AT(casting->columns, i)->kind == COLUMN_FIGURES &&
                     casting->contents[i].has_sizes;
    for (guint i = 0; i < casting->columns->len; i++) {
        WideColumn *column = COLUMN_AT(casting->columns, i);
        Contents own = casting->contents[i];
        if (column->kind != COLUMN_FIGURES)
            continue;
        if (has_sizes && own.line_with_m)
            column->doubt = (SheetDoubt){own.line_with_m, "\"m\" could be minutes or millions",
                                         "Write min or M."};
        else if (own.slip)
            column->doubt = doubt_slip(casting, i, own.slip);
    }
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
    cast_derived(&casting);
    for (guint i = 0; i < columns->len; i++)
        cast_time(&casting, i);
    titles_settle(&picked, columns);
    for (guint i = 0; i < columns->len; i++)
        cast_other_quantity(&casting, i);
    for (guint i = 0; i < columns->len; i++)
        doubt_setting(&casting, i);
    doubt_cells(&casting);
    return columns;
}
