#include "importers/text/doubts.h"

#include "base/quantity.h"
#include "base/text.h"
#include "importers/common/picks.h"
#include "importers/text/titles.h"
#include "model/names.h"

void doubts_find_setting(const Casting *casting, guint index)
{
    const WideColumn *column = COLUMN_AT(casting->columns, index);
    const char *title = casting_title(casting, index);
    if (column->kind != COLUMN_FIGURES || column->is_declared || column->doubt.cause ||
        column->run || column->labels || column->unit || title_read(title).metric ||
        title_is_side(title) || casting_count_results(casting, casting->columns->len) < 2)
        return;
    int named = casting_named_result(casting, 0);
    gboolean is_stranger = column->variant && !name_is_candidate(column->variant) && named >= 0 &&
                           casting_named_result(casting, named + 1) >= 0 &&
                           !evidence_alike(casting->sheet, index, named);
    int next = casting_result_after(casting, index);
    /*
     * Small whole results repeat by chance, as a setting's values do. So a variant is not suspected
     * if its figures resemble those of the next.
     */
    gboolean may_be_setting = column->variant
                                  ? next >= 0 && !evidence_alike(casting->sheet, index, next)
                                  : !text_says(title, "err|fail|retr|skip");
    if (is_stranger)
        casting_doubt_label(casting, index);
    else if (may_be_setting && evidence_splits_cases(casting->sheet, casting->columns, index))
        casting_doubt(casting, index,
                      "could be a result, or a setting whose runs must not be pooled",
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

void doubts_cast_other_quantity(const Casting *casting, guint index)
{
    WideColumn *column = COLUMN_AT(casting->columns, index);
    if (!column_is_unnamed_result(column) || column->unit || column->metric ||
        count_in_unit(casting, casting->contents[index].unit) > 1 ||
        casting_count_results(casting, casting->columns->len) < 2)
        return;
    *column =
        (WideColumn){.kind = COLUMN_FIGURES, .metric = column->variant, .doubt = column->doubt};
    const char *title = title_without_role(casting->written_titles->pdata[index]);
    for (guint i = 0; casting_named_result(casting, 0) < 0 && i < casting->columns->len; i++)
        if (column_is_unnamed_result(COLUMN_AT(casting->columns, i)) &&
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
    gboolean has_others = casting_count_results(casting, casting->columns->len) > 1;
    return (SheetDoubt){
        .line = row->line,
        .cause = text_intern("could not read \"%s\": %s", text_excerpt(sheet_cell(row, index)).text,
                             quantity_parse(sheet_cell(row, index), casting->mark).problem),
        .hint = text_intern("Write - for a figure that is missing%s%s.",
                            has_others ? ", or leave the column out with " : "",
                            has_others ? picks_option(title, SKIPPED_TITLE) : "")};
}

void doubts_find_in_cells(const Casting *casting)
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
