/*
 * Gives each column its role. What the user declared counts first, then what the cells show, then
 * the title. Where two roles remain that would give different verdicts, the column has a doubt.
 */
#include "importers/text/columns.h"

#include "base/date.h"
#include "base/text.h"
#include "importers/common/picks.h"
#include "importers/text/evidence.h"
#include "importers/text/titles.h"
#include "model/names.h"

#include <math.h>
#include <string.h>

enum {
    FURTHEST_OPERAND = 8, /* in columns, from one that is derived from it */
    UNLIKE = 5,           /* the factor past which two columns are hardly sides of one test */
    TELLING_DIGITS = 2,   /* that must agree with a formula, for chance to be unlikely */
};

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

static double distance_of(const Casting *casting, guint index, guint other)
{
    return evidence_distance(casting->sheet, index, other, casting->mark);
}

static guint count_results(const Casting *casting, guint end)
{
    guint count = 0;
    for (guint i = 0; i < end; i++)
        count += COLUMN_AT(casting->columns, i)->kind == COLUMN_FIGURES;
    return count;
}

/* The first column from FROM on whose title names the baseline or a run, or -1. */
static int named_result(const Casting *casting, guint from)
{
    for (guint i = from; i < casting->columns->len; i++) {
        const WideColumn *column = COLUMN_AT(casting->columns, i);
        if (column->run || (column->variant && name_is_baseline(column->variant)))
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

static const char *key_of(const char *title, Contents contents, guint index)
{
    g_autofree char *plain = g_strstrip(g_strdup(title + strspn(title, "# ")));
    g_autofree char *lower = g_ascii_strdown(plain, -1);
    if (text_find_word(lower, WORDS("run", "runs", "run#", "run #", "run no", "run no.",
                                    "iteration", "iter", "trial", "rep", "try")) >= 0 &&
        !contents.has_baseline)
        return "run";
    if (contents.has_baseline)
        return "variant";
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
        return own.typical > 1e9 && own.typical < 4e9 &&
               text_says(title_at(casting, index), "^(?:time|ts|time ?stamp|epoch)$");
    return own.all_dates;
}

/* Whether the table starts as Otava's do, with a time, and has commits. */
static gboolean is_history(const Casting *casting)
{
    return has_title(casting, "commit") && holds_moments(casting, 0);
}

/* Without a title to go by, a label's numbers are whole or round, and nothing like the results. */
static gboolean looks_like_labels(const Casting *casting, guint index)
{
    const Contents *contents = casting->contents, *own = &contents[index];
    guint last = casting->columns->len - 1;
    while (last > index && (!contents[last].figures || title_is_summary(title_at(casting, last))))
        last--;
    if (last == index)
        return FALSE;
    int named = named_result(casting, index + 1);
    guint result = named < 0 ? last : (guint)named;
    double distance = distance_of(casting, index, result);
    gboolean is_rounder = own->all_round && !contents[result].all_round;
    if (!own->all_whole && named >= 0 && result < last)
        return (own->all_round && distance > UNLIKE) || (is_rounder && distance > 2);
    if (!own->all_whole)
        return is_rounder && distance > UNLIKE;
    if (named >= 0)
        return distance > 2 || (is_rounder && distance > 1.25) || own->counts_rows ||
               COLUMN_AT(casting->columns, result)->run;
    double ratio = own->typical / contents[last].typical;
    return !contents[last].all_whole || !(ratio > 1.0 / UNLIKE && ratio < UNLIKE);
}

/* A column of numbers is a label if its title says so, or it leads the results and looks it. */
static gboolean holds_labels(const Casting *casting, guint index)
{
    const char *title = title_at(casting, index);
    const WideColumn *column = COLUMN_AT(casting->columns, index);
    Contents own = casting->contents[index];
    if (g_ascii_strcasecmp(title, "value") == 0)
        return FALSE;
    if (has_title(casting, "value") || name_is_reserved(title + strspn(title, "# ")))
        return TRUE;
    gboolean is_measured = column->metric || column->unit || column->run || name_is_side(title);
    gboolean is_last = index + 1 == casting->columns->len;
    gboolean follows_results = count_results(casting, index) > 0;
    if (name_is_parameter(title) && !is_measured)
        return follows_results ? own.all_whole && !strchr(title, '_') : !is_last;
    if (is_measured || column->node || is_last || follows_results)
        return FALSE;
    if (text_equal(key_of(title, own, index), "run") || !title[strspn(title, "#")])
        return TRUE;
    if (is_history(casting) && named_result(casting, index) < 0)
        return FALSE;
    return looks_like_labels(casting, index);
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

static void cast_column(const Casting *casting, guint index, const char *metric)
{
    const char *title = title_at(casting, index);
    WideColumn *column = COLUMN_AT(casting->columns, index);
    Contents own = casting->contents[index];
    if (text_equal(title, SKIPPED_TITLE) || own.figures + own.changes + own.words == 0)
        *column = (WideColumn){.kind = COLUMN_SKIPPED};
    else if (take_declared(casting, index, metric))
        return;
    else if (own.changes > own.figures + own.words || (index > 0 && title_is_summary(title)))
        *column = (WideColumn){.kind = COLUMN_SUMMARY};
    else if ((own.words > own.figures && !name_is_side(title)) || holds_labels(casting, index))
        *column = (WideColumn){.kind = COLUMN_KEY, .key = key_of(title, own, index)};
    else
        column->kind = *title ? COLUMN_FIGURES : COLUMN_SKIPPED;
    if (column->kind == COLUMN_KEY && !column->key)
        column->kind = COLUMN_SKIPPED;
    if (column->kind == COLUMN_FIGURES && g_ascii_strcasecmp(title, "value") == 0)
        column->variant = NULL;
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

/* The pairs of results near INDEX that measure the same thing, in either order. */
static GArray *operands_for(const Casting *casting, guint index)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Derivation));
    guint from = index - MIN(index, FURTHEST_OPERAND);
    guint end = MIN(casting->columns->len, index + FURTHEST_OPERAND + 1);
    /* A derived column usually follows its two, so those come first and win a tie. */
    for (guint i = 0; i < end - from; i++)
        for (guint k = 0; k < end - from; k++) {
            Derivation pair = {.a = i < index - from ? index - 1 - i : from + i,
                               .b = k < index - from ? index - 1 - k : from + k};
            const WideColumn *a = COLUMN_AT(casting->columns, pair.a),
                             *b = COLUMN_AT(casting->columns, pair.b);
            if (a != b && pair.a != index && pair.b != index && a->kind == COLUMN_FIGURES &&
                b->kind == COLUMN_FIGURES && a->metric == b->metric && a->unit == b->unit)
                g_array_append_val(pairs, pair);
        }
    return pairs;
}

/* "patched/master" and "new - old" say what they are, however wrong their cells. */
static gboolean title_is_formula(const Casting *casting, guint index)
{
    g_auto(GStrv) parts = g_strsplit_set(title_at(casting, index), "/-", 3);
    return g_strv_length(parts) == 2 && has_title(casting, g_strstrip(parts[0])) &&
           has_title(casting, g_strstrip(parts[1])) && *parts[0] && *parts[1];
}

/* If c is b / a, then a is b / c, so a column that is plainly measured is never the derived one. */
static gboolean is_plainly_measured(const WideColumn *column)
{
    if (column->is_declared || column->run || !column->variant)
        return TRUE;
    return name_is_baseline(column->variant) ||
           text_says(column->variant, "^(?:(?:with )?patch(?:ed)?|new|after|fix(?:ed)?|v\\d+)$");
}

static gboolean is_convincing(const Casting *casting, guint index, Derivation derivation)
{
    if (derivation.formula == FORMULA_NONE || derivation.misses > 1 + derivation.fits / 4)
        return FALSE;
    /* Among counters that are mostly 0 or 1, some formula always fits. */
    if (distance_of(casting, derivation.a, derivation.b) > UNLIKE &&
        derivation.evidence < derivation.fits)
        return FALSE;
    /* Small changes have few digits, but then they are nothing like the figures beside them. */
    if (distance_of(casting, index, derivation.a) > UNLIKE &&
        distance_of(casting, index, derivation.b) > UNLIKE) {
        gboolean always_fits = derivation.fits >= 2 && derivation.misses == 0;
        return derivation.evidence > (always_fits ? 0 : 0.75 * TELLING_DIGITS);
    }
    return derivation.evidence >= TELLING_DIGITS && derivation.fits > derivation.misses;
}

/* Takes out the derived column whose two are most alike. Returns whether there was one. */
static gboolean cast_one_derived(const Casting *casting)
{
    WideColumn *chosen = NULL;
    Derivation best = {0};
    double closest = INFINITY;
    for (guint i = 0; i < casting->columns->len; i++) {
        WideColumn *column = COLUMN_AT(casting->columns, i);
        if (column->kind != COLUMN_FIGURES || is_plainly_measured(column))
            continue;
        g_autoptr(GArray) pairs = operands_for(casting, i);
        Derivation found = derivation_find(casting->sheet, i, pairs, casting->mark);
        if (!is_convincing(casting, i, found))
            continue;
        double distance = distance_of(casting, found.a, found.b);
        if (distance <= closest) {
            chosen = column;
            best = found;
            closest = distance;
        }
    }
    if (chosen)
        *chosen = (WideColumn){.kind = COLUMN_SUMMARY, .derivation = best};
    return chosen != NULL;
}

static void cast_derived(const Casting *casting)
{
    for (guint i = 0; i < casting->columns->len; i++) {
        WideColumn *column = COLUMN_AT(casting->columns, i);
        if (column->kind == COLUMN_FIGURES && !column->is_declared && title_is_formula(casting, i))
            *column = (WideColumn){.kind = COLUMN_SUMMARY};
    }
    /* Each search reads every column, so a table of hundreds goes by its titles alone. */
    if (casting->columns->len > 4 * FURTHEST_OPERAND)
        return;
    while (cast_one_derived(casting))
        continue;
    for (guint i = 0; i < casting->columns->len; i++) {
        WideColumn *column = COLUMN_AT(casting->columns, i);
        if (column->kind != COLUMN_SUMMARY || column->derivation.formula != FORMULA_NONE)
            continue;
        g_autoptr(GArray) pairs = operands_for(casting, i);
        column->derivation = derivation_find(casting->sheet, i, pairs, casting->mark);
    }
}

/* Numbers that might be a setting: taken for results, they would pool cases or make up a side. */
static void doubt_setting(const Casting *casting, guint index)
{
    const WideColumn *column = COLUMN_AT(casting->columns, index);
    const char *title = title_at(casting, index);
    guint results = count_results(casting, casting->columns->len);
    if (column->kind != COLUMN_FIGURES || column->is_declared || column->doubt.cause ||
        column->run || column->labels || column->unit || title_read(title).metric ||
        name_is_side(title) || results < 2)
        return;
    gboolean splits_cases = casting->contents[index].all_round &&
                            !text_says(title, "err|fail|retr|skip") &&
                            evidence_splits_cases(casting->sheet, casting->columns, index);
    if (!column->variant) {
        if (splits_cases)
            doubt(casting, index, "could be a result, or a setting whose runs must not be pooled",
                  "metric");
        return;
    }
    int named = named_result(casting, 0);
    gboolean leads = results > 2 && count_results(casting, index) == 0;
    if (named >= 0 && (leads || splits_cases) && !name_is_side(column->variant) &&
        distance_of(casting, index, named) > 4 * UNLIKE)
        doubt(casting, index, "could be a label or a variant", "variant");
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
    cast_derived(&casting);
    for (guint i = 0; i < columns->len; i++)
        cast_time(&casting, i);
    titles_settle(&picked, columns);
    for (guint i = 0; i < columns->len; i++)
        doubt_setting(&casting, i);
    return columns;
}
