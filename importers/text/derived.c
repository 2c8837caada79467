/* Finds the formula that a column follows, to the precision with which it is printed. */
#include "importers/text/derived.h"

#include "base/quantity.h"
#include "base/text.h"
#include "importers/text/cells.h"

#include <math.h>
#include <string.h>

/* More rows than this add nothing to the evidence. */
enum { SAMPLED_ROWS = 40 };

/* The usual level of significance. */
static const double MOST_CHANCE = 0.05;

gboolean written_read(const char *text, char mark, Written *written)
{
    Quantity quantity = quantity_parse(text, mark);
    if (quantity.problem)
        return FALSE;
    /* Changing the last digit and parsing again gives that digit's value, whatever the unit. */
    g_autofree char *other = g_strdup(text);
    gboolean has_exponent = strpbrk(text, "eE") && text_says(text, "^[-+\\d.,]+e[-+]?\\d");
    char *last = has_exponent ? strpbrk(other, "eE") : other + strlen(other);
    while (last > other && !g_ascii_isdigit(*--last))
        continue;
    *last = *last == '0' ? '1' : (char)(*last - 1);
    Quantity changed = quantity_parse(other, mark);
    *written =
        (Written){quantity.value, changed.problem ? 1 : fabs(changed.value - quantity.value)};
    return TRUE;
}

static double apply(Formula formula, double a, double b)
{
    switch (formula) {
    case FORMULA_RATIO:
        return b / a;
    case FORMULA_CHANGE:
        return 100 * (b - a) / a;
    case FORMULA_SHARE:
        return 100 * b / a;
    case FORMULA_FRACTION:
        return (b - a) / a;
    default:
        return b - a;
    }
}

/* A cell that could not be read is NaN, and so fits nothing. */
static void work_out(Formula formula, DerivedCell *cell)
{
    Written a = cell->a, b = cell->b;
    cell->actual = apply(formula, a.value, b.value);
    double furthest = apply(formula, a.value - a.step / 2, b.value + b.step / 2);
    /* Some people cut the last digit off, rather than round it. */
    cell->slack = cell->stated.step + fabs(furthest - cell->actual);
    cell->fits = fabs(fabs(cell->stated.value) - fabs(cell->actual)) < cell->slack;
}

/* Reads "1.25x", "~7%" and "(-20%)" as well as plain figures. */
static Written read_cell(const SheetRow *row, guint column, char mark)
{
    g_autofree char *text =
        g_strstrip(g_strdelimit(g_strdup(sheet_cell(row, column)), "%~()", ' '));
    for (const char *const *times = WORDS("x", "X", "×"); *times; times++)
        if (g_str_has_suffix(text, *times))
            text[strlen(text) - strlen(*times)] = '\0';
    Written written = {NAN, NAN};
    written_read(g_strchomp(text), mark, &written);
    return written;
}

static gboolean is_complete(const DerivedCell *cell)
{
    return isfinite(cell->stated.value) && isfinite(cell->actual);
}

gboolean derivation_try(Derivation derivation, const SheetRow *row, guint column, char mark,
                        DerivedCell *cell)
{
    *cell = (DerivedCell){.stated = read_cell(row, column, mark),
                          .a = read_cell(row, derivation.a, mark),
                          .b = read_cell(row, derivation.b, mark)};
    work_out(derivation.formula, cell);
    return is_complete(cell);
}

/*
 * How often a cell of this size would fit by chance. Beside 1.00 and 1.01 a third side's 1.01 is
 * their ratio anyway, and beside 0 any like figure is the difference.
 */
static double chance_of_fit(const DerivedCell *cell)
{
    double size = fabs(cell->stated.value);
    if (cell->a.value == 0 || cell->b.value == 0 ||
        (cells_are_alike(size, cell->a.value) && cells_are_alike(size, cell->b.value)))
        return 1;
    return fmin(cell->slack / size, 1);
}

gboolean derivation_is_sure(Derivation derivation)
{
    return derivation.fits > derivation.misses && derivation.chance < MOST_CHANCE;
}

static Derivation score(Derivation derivation, DerivedCell *cells, guint count)
{
    for (DerivedCell *cell = cells; cell < cells + count; cell++) {
        work_out(derivation.formula, cell);
        if (!is_complete(cell))
            continue;
        derivation.fits += cell->fits;
        derivation.misses += !cell->fits;
        derivation.chance *= cell->fits ? chance_of_fit(cell) : 1;
    }
    return derivation;
}

Derivation derivation_find(const Sheet *sheet, guint column, const GArray *pairs, char mark)
{
    Written written[SAMPLED_ROWS][DERIVED_MOST_COLUMNS];
    guint count = 0;
    for (guint k = 0; pairs->len > 0 && k < MIN(sheet->rows->len, SAMPLED_ROWS); k++) {
        const SheetRow *row = sheet->rows->pdata[k];
        for (guint i = 0; i < sheet->titles->len; i++)
            written[count][i] = read_cell(row, i, mark);
        count += !row->is_summary;
    }
    Derivation best = {0};
    for (guint i = 0; i < pairs->len; i++) {
        Derivation pair = g_array_index(pairs, Derivation, i);
        pair.chance = pairs->len; /* each pair that is tried is one more chance of a false fit */
        DerivedCell cells[SAMPLED_ROWS];
        for (guint k = 0; k < count; k++)
            cells[k] = (DerivedCell){
                .stated = written[k][column], .a = written[k][pair.a], .b = written[k][pair.b]};
        for (pair.formula = FORMULA_RATIO; pair.formula <= FORMULA_DIFFERENCE; pair.formula++) {
            Derivation scored = score(pair, cells, count);
            gboolean is_surer = derivation_is_sure(scored) && !derivation_is_sure(best);
            if (scored.fits >= scored.misses &&
                (scored.fits > best.fits || (scored.fits == best.fits && is_surer)))
                best = scored;
        }
    }
    return best;
}
