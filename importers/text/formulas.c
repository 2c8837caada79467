#include "importers/text/formulas.h"

#include "base/text.h"

/* "patched/master" and "new - old" say what they are, however wrong their cells. */
static gboolean title_is_formula(const Casting *casting, guint index)
{
    g_auto(GStrv) parts = g_strsplit_set(casting_title(casting, index), "/-", 3);
    return g_strv_length(parts) == 2 && casting_has_title(casting, g_strstrip(parts[0])) &&
           casting_has_title(casting, g_strstrip(parts[1])) && *parts[0] && *parts[1];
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
        if (!column_is_unnamed_result(column))
            continue;
        Derivation found = derivation_of(casting, i);
        if (derivation_is_sure(found) &&
            (of_alike_columns ? evidence_alike(casting->sheet, found.a, found.b)
                              : MAX(found.a, found.b) < i))
            *column = (WideColumn){.kind = COLUMN_SUMMARY, .derivation = found};
    }
}

void formulas_cast(const Casting *casting)
{
    for (guint i = 0; i < casting->columns->len; i++) {
        WideColumn *column = COLUMN_AT(casting->columns, i);
        if (column->kind == COLUMN_FIGURES && !column->is_declared && title_is_formula(casting, i))
            *column = (WideColumn){.kind = COLUMN_SUMMARY};
    }
    if (casting->columns->len > DERIVED_MOST_COLUMNS)
        return;
    /*
     * Where one of three columns is the ratio of the others, any of them could be the derived one.
     * The two of similar size are taken as measured, or failing that the first two.
     */
    cast_by_arithmetic(casting, TRUE);
    cast_by_arithmetic(casting, FALSE);
    for (guint i = 0; i < casting->columns->len; i++) {
        WideColumn *column = COLUMN_AT(casting->columns, i);
        if (column->kind == COLUMN_SUMMARY && column->derivation.formula == FORMULA_NONE)
            column->derivation = derivation_of(casting, i);
    }
}
