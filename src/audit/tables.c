/* The arithmetic within tables. */
#include "audit/auditor.h"

#include "base/number.h"
#include "base/text.h"
#include "importers/text/captions.h"
#include "importers/text/cells.h"
#include "importers/text/columns.h"
#include "model/names.h"

#include <math.h>
#include <string.h>

/* Fewer digits than this can be the same in two runs by chance. */
enum { TELLING_DIGITS = 7 };

/* A percentage of the right size, whose sign is judged once the mail's habit is known. */
typedef struct {
    int line;
    const char *title, *text;
    double stated, actual;
    gboolean is_rate;
} SignedChange;

typedef struct {
    const Auditor *auditor;
    const Sheet *sheet;
    const GArray *columns;
    gboolean is_rate;
    GArray *changes; /* SignedChange, of the whole page */
} TableCheck;

typedef struct {
    Written median, mean;
    guint count;
} Centres;

static Centres centres_of(const Auditor *auditor, const GPtrArray *cells)
{
    g_autofree double *values = g_new(double, cells->len + 1);
    Centres centres = {0};
    double step = INFINITY;
    Written written;
    ARRAY_FOREACH(const char, cell, cells)
        if (auditor_read(auditor, cell, &written)) {
            values[centres.count++] = written.value;
            step = fmin(step, written.step);
        }
    centres.median = (Written){sample_median_unsorted(values, centres.count), step};
    centres.mean = (Written){sample_mean(values, centres.count), step};
    return centres;
}

static void check_centre(const TableCheck *check, int line, const char *title, const char *text,
                         Centres centres, const char *of)
{
    gboolean is_median = text_says(title, "^\\W*med");
    Written stated, actual = is_median ? centres.median : centres.mean;
    if (!(is_median || text_says(title, "^\\W*(mean|avg|average)")) || centres.count < 2 ||
        !cell_is_figure(text) || !auditor_read(check->auditor, text, &stated))
        return;
    check->auditor->audit->checks++;
    if (fabs(stated.value - actual.value) > stated.step + actual.step)
        auditor_report(
            check->auditor, line, "wrong-median", "The %s of %s comes to %s, where this has %s.",
            is_median ? "median" : "mean", of,
            number_fixed(actual.value, number_decimals(fmin(stated.step, actual.step) * 1.5, 1))
                .text,
            text);
}

/* TEXT may be the change within any of PAIRS. If it is of none, the first pair is quoted. */
static void check_change(const TableCheck *check, int line, const char *title, const char *text,
                         const Written (*pairs)[2], guint count, const char *of)
{
    g_autofree char *number = g_strstrip(g_strdelimit(g_strdup(text), "%~()", ' '));
    Written stated;
    if (!(strchr(text, '%') || strchr(title, '%')) || text_says(title, "dev|sd|cv|var|noise|±") ||
        !auditor_read(check->auditor, number, &stated) || !cell_is_figure(number) ||
        !(pairs[0][0].value > 0 && pairs[0][1].value > 0))
        return;
    check->auditor->audit->checks++;
    for (guint i = 0; i < count; i++)
        if (auditor_size_fits(stated, pairs[i][0], pairs[i][1])) {
            double actual = 100 * (pairs[i][1].value / pairs[i][0].value - 1);
            if (stated.value != 0 &&
                fabs(fabs(stated.value) - fabs(actual)) < 0.5 * fabs(stated.value))
                g_array_append_vals(check->changes,
                                    &(SignedChange){.line = line,
                                                    .title = title,
                                                    .text = text,
                                                    .stated = stated.value,
                                                    .actual = actual,
                                                    .is_rate = check->is_rate},
                                    1);
            return;
        }
    auditor_report(check->auditor, line, "wrong-percent",
                   "The change for %s comes to %s%%, where this has %s.", of,
                   number_signed(100 * (pairs[0][1].value / pairs[0][0].value - 1), 1).text, text);
}

/* The column that COLUMN is compared with, or -1 if it is a baseline or holds no side. */
static int baseline_of(const GArray *columns, guint index)
{
    const WideColumn *column = COLUMN_AT(columns, index);
    int baseline = -1;
    for (guint i = 0;
         column->kind == COLUMN_FIGURES && column->variant && !column->run && i < columns->len;
         i++) {
        const WideColumn *other = COLUMN_AT(columns, i);
        if (other->kind == COLUMN_FIGURES && other->variant && other->node == column->node &&
            other->metric == column->metric && other->labels == column->labels &&
            (baseline < 0 ||
             name_is_better_baseline(other->variant, COLUMN_AT(columns, baseline)->variant)))
            baseline = (int)i;
    }
    return baseline == (int)index ? -1 : baseline;
}

/* Which column each of a summary row's cells is under, when spaces have been collapsed too. */
static GPtrArray *cells_by_column(const TableCheck *check, const SheetRow *row, const char **title)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    *title = NULL;
    ARRAY_FOREACH(const char, cell, row->cells)
        if (*title && (cell_is_figure(cell) || cell_is_change(cell)))
            g_ptr_array_add(cells, (gpointer)cell);
        else if (!*title && *cell && !cell_is_figure(cell))
            *title = cell;
    guint figures = 0, candidates = 0, next = 0;
    for (guint i = 0; i < check->columns->len; i++) {
        figures += COLUMN_AT(check->columns, i)->kind == COLUMN_FIGURES;
        candidates += baseline_of(check->columns, i) >= 0;
    }
    GPtrArray *placed = g_ptr_array_new();
    gboolean under_candidates =
        cells->len == candidates && cells->len && cell_is_change(cells->pdata[0]);
    for (guint i = 0; i < check->columns->len; i++) {
        gboolean takes_change = under_candidates && baseline_of(check->columns, i) >= 0;
        gboolean takes_figure =
            cells->len == figures && COLUMN_AT(check->columns, i)->kind == COLUMN_FIGURES;
        const char *cell = "";
        if (!under_candidates && row->cells->len == check->columns->len)
            cell = sheet_cell(row, i);
        else if (takes_change || takes_figure)
            cell = cells->pdata[next++];
        g_ptr_array_add(placed, (gpointer)cell);
    }
    return placed;
}

/* STATED keeps the medians as written, since a percentage below may follow from a wrong one. */
static void check_summary_row(const TableCheck *check, const SheetRow *row, const GPtrArray *runs,
                              Written *stated)
{
    const char *title;
    g_autoptr(GPtrArray) placed = cells_by_column(check, row, &title);
    g_autofree Centres *centres = g_new0(Centres, placed->len);
    for (guint i = 0; i < placed->len; i++) {
        g_autoptr(GPtrArray) cells = g_ptr_array_new();
        ARRAY_FOREACH(const SheetRow, run, runs)
            g_ptr_array_add(cells, (gpointer)sheet_cell(run, i));
        centres[i] = centres_of(check->auditor, cells);
    }
    ARRAY_FOREACH(const char, cell, title ? placed : NULL) {
        int baseline = baseline_of(check->columns, cell_index);
        const char *of = check->sheet->titles->pdata[cell_index];
        if (COLUMN_AT(check->columns, cell_index)->kind != COLUMN_FIGURES)
            continue;
        check_centre(check, row->line, title, cell, centres[cell_index], of);
        if (cell_is_figure(cell) && !strchr(title, '%') && !(stated[cell_index].value > 0))
            auditor_read(check->auditor, cell, &stated[cell_index]);
        if (baseline < 0)
            continue;
        const Written pairs[][2] = {{centres[baseline].median, centres[cell_index].median},
                                    {centres[baseline].mean, centres[cell_index].mean},
                                    {stated[baseline], stated[cell_index]}};
        check_change(check, row->line, title, cell, pairs,
                     stated[baseline].value > 0 && stated[cell_index].value > 0 ? 3 : 2, of);
    }
}

/* Returns whether the cell follows DERIVATION. One that does not is reported, if IS_FINAL. */
static gboolean check_formula(const TableCheck *check, const SheetRow *row, guint column,
                              Derivation derivation, gboolean is_final)
{
    static const char *const names[] = {[FORMULA_RATIO] = "ratio",
                                        [FORMULA_CHANGE] = "change in percent",
                                        [FORMULA_SHARE] = "ratio in percent",
                                        [FORMULA_FRACTION] = "relative change",
                                        [FORMULA_DIFFERENCE] = "difference"};
    DerivedCell cell;
    if (!derivation_try(derivation, row, column, check->auditor->mark, &cell))
        return TRUE;
    check->auditor->audit->checks += cell.fits || is_final;
    if (!cell.fits && is_final)
        auditor_report(check->auditor, row->line, "wrong-percent",
                       "The %s of %s and %s comes to %s, where this has %s.",
                       names[derivation.formula], sheet_cell(row, derivation.b),
                       sheet_cell(row, derivation.a),
                       number_fixed(cell.actual, number_decimals(cell.stated.step * 1.5, 1)).text,
                       sheet_cell(row, column));
    return cell.fits;
}

/* A percentage may be of either side, row by row; any other formula must hold throughout. */
static void check_derived(const TableCheck *check, const SheetRow *row, guint column,
                          Derivation derivation)
{
    const char *title = check->sheet->titles->pdata[column], *text = sheet_cell(row, column);
    guint before = derivation.a, after = derivation.b;
    if (baseline_of(check->columns, before) == (int)after) {
        before = derivation.b;
        after = derivation.a;
    }
    Written pair[1][2];
    if (strchr(text, '%') || strchr(title, '%')) {
        if (auditor_read(check->auditor, sheet_cell(row, before), &pair[0][0]) &&
            auditor_read(check->auditor, sheet_cell(row, after), &pair[0][1]))
            check_change(check, row->line, title, text, pair, 1,
                         check->sheet->titles->pdata[after]);
    } else if (derivation.formula != FORMULA_NONE) {
        check_formula(check, row, column, derivation, TRUE);
    } else if (text_says(text, "\\d ?[x×]$") || text_says(title, "ratio|factor|/")) {
        Derivation ratio = {.formula = FORMULA_RATIO, .a = before, .b = after};
        Derivation inverse = {.formula = FORMULA_RATIO, .a = after, .b = before};
        if (!check_formula(check, row, column, inverse, FALSE))
            check_formula(check, row, column, ratio, TRUE);
    }
}

/* "1210 ms (-20%)" is set against the baseline in its row. */
static void check_remarks(const TableCheck *check, const SheetRow *row)
{
    for (guint i = 0; i < check->columns->len; i++) {
        int baseline = baseline_of(check->columns, i);
        Written pair[1][2];
        /*
         * A percentage without a sign, or one on the baseline too, may well be a spread and no
         * change.
         */
        if (baseline >= 0 && text_says(sheet_remark(row, i), "^\\(?[-+][\\d.,]+ ?%\\)?$") &&
            !*sheet_remark(row, baseline) &&
            auditor_read(check->auditor, sheet_cell(row, baseline), &pair[0][0]) &&
            auditor_read(check->auditor, sheet_cell(row, i), &pair[0][1]))
            check_change(check, row->line, "change", sheet_remark(row, i), pair, 1,
                         check->sheet->titles->pdata[i]);
    }
}

/* A median or a change at the end of a row is of the figures since the last such column. */
static void check_summary_columns(const TableCheck *check, const SheetRow *row)
{
    guint from = 0, changes = 0;
    for (guint i = 0; i < check->columns->len; i++) {
        const char *title = check->sheet->titles->pdata[i];
        if (COLUMN_AT(check->columns, i)->kind == COLUMN_FIGURES && i > 0 &&
            COLUMN_AT(check->columns, i - 1)->kind == COLUMN_SUMMARY) {
            from = i;
            changes = 0;
        }
        if (COLUMN_AT(check->columns, i)->kind != COLUMN_SUMMARY)
            continue;
        g_autoptr(GPtrArray) runs = g_ptr_array_new();
        int candidate = -1;
        guint candidates = 0;
        for (guint k = from; k < i; k++) {
            const WideColumn *column = COLUMN_AT(check->columns, k);
            if (column->run && column->variant == COLUMN_AT(check->columns, i - 1)->variant)
                g_ptr_array_add(runs, (gpointer)sheet_cell(row, k));
            if (baseline_of(check->columns, k) < 0)
                continue;
            if (candidates == 0)
                candidate = (int)k;
            candidates++;
        }
        check_centre(check, row->line, title, sheet_cell(row, i), centres_of(check->auditor, runs),
                     "this row");
        Derivation derivation = COLUMN_AT(check->columns, i)->derivation;
        gboolean is_plain = candidates == 1 && changes == 0;
        changes += candidates == 1;
        if (is_plain && derivation.formula == FORMULA_NONE)
            derivation = (Derivation){.a = baseline_of(check->columns, candidate), .b = candidate};
        /* Among several sides, one row that fits by chance is no reason to fault the other. */
        gboolean is_sure = is_plain || derivation_is_sure(derivation);
        if (is_sure &&
            !text_says(title, "dev|\\bsd\\b|\\bcv\\b|±|^\\W*(?:med|mean|avg|average|min|max)") &&
            (!row->is_summary || is_plain))
            check_derived(check, row, i, derivation);
    }
}

static void check_repeats(const TableCheck *check, const SheetRow *row, GHashTable *seen)
{
    ARRAY_FOREACH(const char, cell, row->cells) {
        Written written;
        if (cell_index >= check->columns->len ||
            COLUMN_AT(check->columns, cell_index)->kind != COLUMN_FIGURES ||
            !auditor_read(check->auditor, cell, &written))
            continue;
        double digits = fabs(written.value) / written.step;
        if (digits < pow(10, TELLING_DIGITS - 1) || fmod(round(digits), 100) == 0)
            continue;
        int first = GPOINTER_TO_INT(g_hash_table_lookup(seen, cell));
        if (first)
            auditor_report(check->auditor, row->line, "repeated-value",
                           "%s is also a run on line %d. Two runs rarely agree to so many digits, "
                           "so one may be a slip in copying.",
                           cell, first);
        else
            g_hash_table_insert(seen, (gpointer)cell, GINT_TO_POINTER(row->line));
    }
}

static gboolean keys_differ(const GArray *columns, const GPtrArray *rows)
{
    ARRAY_FOREACH(const SheetRow, row, rows)
        for (guint i = 0; i < columns->len; i++) {
            const WideColumn *column = COLUMN_AT(columns, i);
            if (column->kind == COLUMN_KEY && !text_equal(column->key, "run") &&
                !text_equal(column->key, "round") && *sheet_cell(row, i) &&
                sheet_cell(row, i) != sheet_cell(rows->pdata[0], i))
                return TRUE;
        }
    return FALSE;
}

static void check_sheet(const TableCheck *check, GHashTable *seen)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_autofree Written *stated = g_new0(Written, check->columns->len);
    gboolean after_summary = FALSE;
    ARRAY_FOREACH(SheetRow, row, check->sheet->rows) {
        if (!row->is_summary && after_summary) {
            g_ptr_array_set_size(runs, 0);
            memset(stated, 0, check->columns->len * sizeof *stated);
        }
        after_summary = row->is_summary;
        if (row->is_summary && runs->len && !keys_differ(check->columns, runs))
            check_summary_row(check, row, runs, stated);
        if (!row->is_summary) {
            g_ptr_array_add(runs, row);
            check_repeats(check, row, seen);
            check_remarks(check, row);
        }
        if (row->cells->len == check->columns->len)
            check_summary_columns(check, row);
    }
}

/* People write both "regression 7%" and "regression -7%", so only the odd one out is wrong. */
static void check_signs(const Auditor *auditor, const GArray *changes)
{
    for (guint i = 0; i < changes->len; i++) {
        const SignedChange *one = &g_array_index(changes, SignedChange, i);
        gboolean follows = (one->stated > 0) == (one->actual > 0), any_is_signed = FALSE;
        guint alike = 0, unlike = 0;
        for (guint k = 0; k < changes->len; k++) {
            const SignedChange *other = &g_array_index(changes, SignedChange, k);
            any_is_signed |= other->title == one->title && !g_ascii_isdigit(*other->text);
            if (k != i && other->title == one->title && other->is_rate == one->is_rate)
                *(((other->stated > 0) == (other->actual > 0)) == follows ? &alike : &unlike) += 1;
        }
        gboolean says_loss = text_says(one->title, "regress|loss|drop|reduc|degrad|overhead");
        gboolean says_gain = text_says(one->title, "improv|gain|speed");
        gboolean is_odd_one = any_is_signed && unlike >= 2 && unlike > 2 * alike;
        gboolean is_plainly_wrong = one->is_rate && (alike == 0 || !any_is_signed) &&
                                    (says_loss ? !any_is_signed && one->actual > 0
                                               : !follows && (says_gain || any_is_signed));
        if (is_odd_one || is_plainly_wrong)
            auditor_report(auditor, one->line, "wrong-direction",
                           "The figure went %s by %s%%, but \"%s %s\" reads as the opposite.",
                           one->actual > 0 ? "up" : "down", number_fixed(fabs(one->actual), 1).text,
                           one->title, one->text);
    }
}

void check_tables(const Auditor *auditor)
{
    g_autoptr(GArray) captions = captions_read(auditor->page);
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(SignedChange));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Sheet, sheet, auditor->page->sheets) {
        const Caption *caption = &g_array_index(captions, Caption, sheet_index);
        g_autoptr(GArray) columns = columns_classify(sheet, auditor->options);
        gboolean has_figures = FALSE, is_rate = TRUE, has_runs = FALSE;
        for (guint i = 0; i < columns->len; i++) {
            const WideColumn *column = COLUMN_AT(columns, i);
            const char *metric = column->metric ? column->metric : caption->metric;
            has_figures |= column->kind == COLUMN_FIGURES;
            has_runs |=
                column->run || text_equal(column->key, "run") || text_equal(column->key, "round");
            if (column->kind == COLUMN_FIGURES)
                is_rate =
                    is_rate && metric &&
                    metric_from_user(metric, column->unit, &(double){0}).better == BETTER_HIGHER;
        }
        if (!has_figures || caption->is_repeat)
            continue;
        auditor->audit->tables++;
        /* A table without runs may well be one of medians, which repeat runs by their nature. */
        g_autoptr(GHashTable) own = g_hash_table_new(NULL, NULL);
        check_sheet(&(TableCheck){.auditor = auditor,
                                  .sheet = sheet,
                                  .columns = columns,
                                  .is_rate = is_rate,
                                  .changes = changes},
                    has_runs ? seen : own);
    }
    check_signs(auditor, changes);
}
