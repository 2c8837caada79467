#include "importers/text/moments.h"

#include "base/date.h"
#include "base/text.h"
#include "model/names.h"

#include <string.h>

static gboolean is_time_title(const char *title)
{
    return text_says(title, "^\\W*(?:t|ts|time ?stamp|epoch|clock|when|(?:elapsed|wall|run|start)?"
                            "[_ ]?time|elapsed|duration|secs?|seconds?|minutes?)(?:$|[\\W_])");
}

/* Whether the column says when each row was run, as a date or in seconds since 1970. */
static gboolean holds_moments(const Casting *casting, guint index)
{
    Contents own = casting->contents[index];
    if (own.figures + own.words == 0 || !is_time_title(casting_title(casting, index)))
        return FALSE;
    if (own.all_whole)
        return own.digits == strlen("1700000000") &&
               text_says(casting_title(casting, index), "^(?:time|ts|time ?stamp|epoch)$");
    return own.all_dates;
}

gboolean moments_start_history(const Casting *casting)
{
    return casting_has_title(casting, "commit") && holds_moments(casting, 0);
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
    if (casting_has_key(casting, "date") || casting_has_key(casting, "revision") ||
        has_several_variants(casting))
        return FALSE;
    if (casting_has_key(casting, "commit"))
        return TRUE;
    g_autoptr(GHashTable) days = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const SheetRow, row, casting->sheet->rows)
        if (date_parse(sheet_cell(row, index)))
            g_hash_table_add(days, (gpointer)date_day(date_parse(sheet_cell(row, index))));
    return g_hash_table_size(days) == evidence_distinct(casting->sheet, index) &&
           casting_named_result(casting, 0) < 0;
}

void moments_cast(const Casting *casting, guint index)
{
    WideColumn *column = COLUMN_AT(casting->columns, index);
    Contents own = casting->contents[index];
    if (column->is_declared || column->run || !is_time_title(casting_title(casting, index)))
        return;
    guint others =
        casting_count_results(casting, casting->columns->len) - (column->kind == COLUMN_FIGURES);
    if (others > 0 && holds_moments(casting, index) && names_revisions(casting, index))
        *column = (WideColumn){.kind = COLUMN_KEY, .key = "date", .is_moment = TRUE};
    if (column->kind != COLUMN_FIGURES || others == 0 ||
        (column->variant && name_is_side(column->variant)))
        return;
    gboolean ticks = evidence_ticks(casting->sheet, index, casting->mark);
    /*
     * A time that never varies is a setting, but only from three rows on: two can be equal by
     * chance.
     */
    gboolean is_fixed =
        own.all_whole && own.figures > 2 && evidence_distinct(casting->sheet, index) == 1;
    if (is_fixed || (ticks && casting_named_result(casting, index) >= 0))
        *column = (WideColumn){.kind = COLUMN_KEY, .key = casting_title(casting, index)};
    else if (ticks)
        casting_doubt(casting, index,
                      "goes up like a clock, so the rows may be moments of one run, and not runs",
                      "metric");
    else if (holds_moments(casting, index))
        casting_doubt(casting, index, "may hold moments since 1970, or durations", "metric");
}
