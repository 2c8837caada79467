#include "importers/text/casting.h"

#include "base/text.h"
#include "importers/common/picks.h"
#include "importers/text/titles.h"
#include "model/names.h"

const char *casting_title(const Casting *casting, guint index)
{
    return casting->sheet->titles->pdata[index];
}

gboolean casting_has_title(const Casting *casting, const char *wanted)
{
    ARRAY_FOREACH(const char, title, casting->sheet->titles)
        if (g_ascii_strcasecmp(title, wanted) == 0)
            return TRUE;
    return FALSE;
}

gboolean casting_has_key(const Casting *casting, const char *key)
{
    for (guint i = 0; i < casting->columns->len; i++)
        if (text_equal(COLUMN_AT(casting->columns, i)->key, key))
            return TRUE;
    return FALSE;
}

guint casting_count_results(const Casting *casting, guint end)
{
    guint count = 0;
    for (guint i = 0; i < end; i++)
        count += COLUMN_AT(casting->columns, i)->kind == COLUMN_FIGURES;
    return count;
}

gboolean column_is_unnamed_result(const WideColumn *column)
{
    return column->kind == COLUMN_FIGURES && column->variant && !name_is_side(column->variant) &&
           !column->run && !column->is_declared;
}

int casting_named_result(const Casting *casting, guint from)
{
    for (guint i = from; i < casting->columns->len; i++) {
        const WideColumn *column = COLUMN_AT(casting->columns, i);
        if (casting->contents[i].figures > casting->contents[i].words &&
            column->kind != COLUMN_SUMMARY &&
            (column->run || title_is_side(casting_title(casting, i))))
            return (int)i;
    }
    return -1;
}

gboolean title_is_centre(const char *title)
{
    return text_says(title, "^\\W*(?:mean|med|avg|average)");
}

int casting_result_after(const Casting *casting, guint index)
{
    int found = casting_named_result(casting, index + 1);
    for (guint i = index + 1; found < 0 && i < casting->columns->len; i++) {
        const char *title = casting_title(casting, i);
        if (casting->contents[i].figures && !title_is_label(title) &&
            (!title_is_summary(title) || title_is_centre(title)))
            found = (int)i;
    }
    return found;
}

void casting_doubt(const Casting *casting, guint index, const char *cause, const char *other_role)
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

void casting_doubt_label(const Casting *casting, guint index)
{
    gboolean are_metrics = FALSE;
    for (guint i = 0; i < casting->columns->len; i++)
        are_metrics |=
            COLUMN_AT(casting->columns, i)->metric && !COLUMN_AT(casting->columns, i)->variant;
    const char *role = are_metrics ? "metric" : "variant";
    casting_doubt(casting, index, text_intern("could be a label or a %s", role), role);
}
