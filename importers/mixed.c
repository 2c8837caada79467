/*
 * Only a program's importer knows that program's lines, and only the whole text shows what the
 * headings mean. So each importer in turn reads the lines that the earlier ones left (the "rest")
 * into results of its own (a "trial"). The final rest has the headings and the tables, and the runs
 * are then moved to where those put them.
 */
#include "importers/mixed.h"

#include "base/error.h"
#include "base/limits.h"
#include "importers/found_runs.h"
#include "importers/text/page.h"
#include "importers/text/repeats.h"
#include "importers/text/sides.h"
#include "importers/text/sift.h"

#include <string.h>

enum { MOST_LISTED = 20 };

typedef struct {
    Sink *sink;
    GPtrArray *trials; /* Results, which own the runs */
    GArray *runs;      /* FoundRun */
    Blocks *rest;
    const Importer *first; /* the first program that has runs */
} Mixed;

typedef struct {
    const Importer *program;
    Blocks *lines;
} Leftovers;

static void notice(const Mixed *mixed, int line, const char *text)
{
    results_notice(mixed->sink->results, "%s:%d: %s", mixed->sink->source->name, line, text);
}

static void notice_failure(const Mixed *mixed, const GError *failure)
{
    results_notice(mixed->sink->results, "%.*s; that part is left out",
                   (int)strcspn(failure->message, "\n"), failure->message);
}

static gboolean parse_text(const Importer *importer, const char *text, Sink *sink, GError **error)
{
    g_autoptr(Stream) stream = stream_open_memory(sink->source->name, text, strlen(text));
    g_autoptr(Reader) reader = reader_new(stream, NULL, NULL);
    return importer->parse(reader, sink, error) && reader_check(reader, error);
}

static Sink *begin_trial(Mixed *mixed)
{
    Sink *trial = sink_new_trial(mixed->sink);
    g_ptr_array_add(mixed->trials, trial->results);
    return trial;
}

static gboolean is_abridged(const Blocks *rest)
{
    return rest->bytes > LIMIT_MIXED_BYTES;
}

/* A server's messages, as in "LOG:  text", are most of what a long log has beside its runs. */
static gboolean is_server_message(const char *line)
{
    const char *colon = strstr(line, ":  ");
    return colon && colon - line >= 3 && strspn(colon - 3, G_CSET_A_2_Z) == 3 && colon[3] != ' ' &&
           !g_ascii_isdigit(colon[3]);
}

static void keep_leftover(gpointer data, int number, const char *line)
{
    const Leftovers *leftovers = data;
    const char *words = blocks_words(line), *own = leftovers->program->other_lines;
    if (*words && !is_server_message(words) &&
        (!is_abridged(leftovers->lines) || outline_may_need(line)) &&
        !(own && text_says(words, own)))
        blocks_add(leftovers->lines, number, line);
}

/* Takes the lines of RUN out of the rest. */
static FoundRun claim_run(Mixed *mixed, const Importer *program, const Run *run)
{
    FoundRun found = {.run = run, .program = program, .has_failed = !run_is_ok(run)};
    found.labels = labels_merge(
        mixed->sink->place.case_is_declared ? NULL : run_facts(run, NULL, FACTS_PARAMETERS),
        run->labels);
    if (program != mixed->first)
        found.labels = labels_with(found.labels, "program", program->name);
    int first = G_MAXINT, last = 0;
    FIGURES_FOREACH(figure, run) {
        if (!found.headline && figure->metric->primary)
            found.headline = figure;
        first = MIN(first, figure->line);
        last = MAX(last, figure->line);
    }
    blocks_erase(mixed->rest, first, last);
    return found;
}

/*
 * Returns a trial sink with the runs of PROGRAM. If it has any, the lines that PROGRAM did not
 * claim become the rest.
 */
static Sink *try_program(Mixed *mixed, const Importer *program, Reader *reader, GError **error)
{
    g_autoptr(Sink) trial = begin_trial(mixed);
    g_autoptr(Blocks) lines = blocks_new();
    reader_report_unclaimed(reader, keep_leftover, &(Leftovers){program, lines});
    gboolean is_read = program->parse(reader, trial, error);
    reader_report_unclaimed(reader, NULL, NULL);
    if (!is_read)
        return NULL;
    if (trial->runs_seen > 0) {
        mixed->first = mixed->first ? mixed->first : program;
        g_clear_pointer(&mixed->rest, blocks_free);
        mixed->rest = g_steal_pointer(&lines);
        g_ptr_array_extend(mixed->sink->results->notices, trial->results->notices, NULL, NULL);
    }
    return g_steal_pointer(&trial);
}

static gboolean add_runs(Mixed *mixed, const Importer *program, Sink *trial, GError **error)
{
    guint before = mixed->runs->len;
    g_array_set_size(mixed->runs, before + trial->results->runs->len);
    ARRAY_FOREACH(const Run, run, trial->results->runs)
        g_array_index(mixed->runs, FoundRun, before + run_index) = claim_run(mixed, program, run);
    return sink_finish(trial, error);
}

static gboolean find_runs(Mixed *mixed, const Importer *program, Reader *reader, GError **error)
{
    g_autoptr(Sink) trial = try_program(mixed, program, reader, error);
    return trial && add_runs(mixed, program, trial, error);
}

/*
 * Whether the file has nothing but the finished RUNS of its first program, as the longest files do,
 * so that there is no heading, table or repeated run to look for. A TEXT that is short enough to
 * have been typed must also show no sign of a repeat: no quoting, no run with fewer figures, and no
 * headline that could be looked for in the text.
 */
static gboolean is_bare(const Mixed *mixed, const GPtrArray *runs, const char *text)
{
    if (!mixed->first || mixed->rest->lines->len > 0 ||
        (text && (!mixed->first->converts_headline || strchr(text, '>'))))
        return FALSE;
    guint figures = run_figure_count(runs->pdata[0]);
    ARRAY_FOREACH(const Run, run, runs)
        if (!run->figures || !run->figures->metric->primary ||
            (text && run_figure_count(run) != figures))
            return FALSE;
    return TRUE;
}

/*
 * TEXT is the whole file. It is searched until some program has claimed lines, and the rest after
 * that.
 */
static void find_other_programs(Mixed *mixed, const Importer *tried, const char *text)
{
    g_autofree char *rest = mixed->rest ? blocks_text(mixed->rest) : g_strdup(text);
    for (const Importer *const *program = importers; *program; program++) {
        if (*program == tried || !(*program)->is_program ||
            !(*program)->probe(rest, mixed->sink->options))
            continue;
        g_autoptr(GError) failure = NULL;
        g_autoptr(Stream) stream =
            stream_open_memory(mixed->sink->source->name, rest, strlen(rest));
        g_autoptr(Reader) reader = reader_new(stream, NULL, NULL);
        if (mixed->rest && is_abridged(mixed->rest))
            results_notice(mixed->sink->results,
                           "%s: the output of %s is left out, since there are over %d MiB of other "
                           "text; --input-format %s reads it",
                           mixed->sink->source->name, (*program)->name,
                           LIMIT_MIXED_BYTES / MEBIBYTE, (*program)->name);
        else if (!find_runs(mixed, *program, reader, &failure))
            notice_failure(mixed, failure);
        if (mixed->rest) {
            g_free(rest);
            rest = blocks_text(mixed->rest);
        }
    }
}

/* Drops the runs that are keys of ORIGINALS, which maps each repeat to the line of its original. */
static void drop_repeats(Mixed *mixed, GHashTable *originals)
{
    if (g_hash_table_size(originals) == 0)
        return;
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    FoundRun first = {0};
    guint kept = 0;
    FOUND_FOREACH(one, mixed->runs)
    if (!g_hash_table_contains(originals, one->run))
        g_array_index(mixed->runs, FoundRun, kept++) = *one;
    else if (first.run)
        g_ptr_array_add(others, (gpointer)text_intern("%d", one->headline->line));
    else
        first = *one;
    g_array_set_size(mixed->runs, kept);
    g_autofree char *list = text_list(others, "and", MOST_LISTED);
    if (first.run)
        notice(mixed, first.headline->line,
               text_intern("this figure is also at line %d, and counts once%s%s",
                           GPOINTER_TO_INT(g_hash_table_lookup(originals, first.run)),
                           others->len ? "; likewise at " : "", list));
}

/* Erases each paragraph that ends as a query's result does, with a line such as "(3 rows)". */
static void erase_query_results(Blocks *rest)
{
    for (guint i = 0, first = 0; i < rest->lines->len; i++) {
        const BlockLine *lines = (gpointer)rest->lines->data;
        const char *words = blocks_words(lines[i].text);
        if (i > 0 && (lines[i - 1].number + 1 < lines[i].number || !*lines[i - 1].text))
            first = i;
        if (*words != '(' || !text_says(words, "^\\(\\d+ \\pL+\\)$"))
            continue;
        /* A script may have echoed a heading right above the titles of the columns. */
        guint rule = first;
        while (rule < i && !text_says(lines[rule].text, "^[> ]*[-─═+]{3}"))
            rule++;
        blocks_erase(rest, lines[rule < i && rule > first ? rule - 1 : first].number,
                     lines[i].number);
    }
}

/*
 * Logs have tables of all sorts, such as vmstat's. Only one that names sides is taken for results.
 */
static gboolean names_sides(const Sheet *sheet)
{
    int in_titles = 0, in_rows = 0;
    ARRAY_FOREACH(const char, title, sheet->titles)
        in_titles += sides_count_names(title, TRUE) + sides_count_names(title, FALSE);
    ARRAY_FOREACH(const SheetRow, row, sheet->rows)
        for (guint i = 0; i < MIN(2, row->cells->len); i++)
            in_rows += sides_count_names(row->cells->pdata[i], TRUE);
    return in_titles > 1 || in_rows >= MAX(2, (int)sheet->rows->len);
}

static const char *hint_at_lines(int first, int last)
{
    return text_intern("and is left out; --lines %d-%d reads it", first, last);
}

/* Whether a line from FIRST to LAST has digits, and is no heading such as "clients: 8". */
static gboolean has_figures(const Blocks *rest, int first, int last)
{
    for (int number = first; number <= last; number++) {
        const char *words = blocks_words(blocks_line(rest, number));
        if (strpbrk(words, G_CSET_DIGITS) && !sides_is_heading(words))
            return TRUE;
    }
    return FALSE;
}

/*
 * Takes the tables out of the rest. Returns the text with those that name sides, or NULL, and the
 * lines of the first in *LINES.
 */
static char *take_tables(Mixed *mixed, LineRange *lines)
{
    if (is_abridged(mixed->rest) || !has_figures(mixed->rest, 1, blocks_last_line(mixed->rest)))
        return NULL;
    g_autofree char *text = blocks_text(mixed->rest);
    g_autoptr(Page) page = page_read(text, NULL);
    g_autoptr(Blocks) tables = blocks_copy(mixed->rest);
    const FoundRun *next = (gpointer)mixed->runs->data, *end = next + mixed->runs->len;
    ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
        while (next < end && next->run->origin.line < sheet->line)
            next++;
        gboolean is_among_runs = next < end && next->run->origin.line < sheet->last_line;
        if (!is_among_runs && names_sides(sheet))
            *lines = lines->first ? *lines : (LineRange){sheet->line, sheet->last_line};
        else
            blocks_erase(tables, sheet->line, sheet->last_line);
        if (is_among_runs ||
            (!names_sides(sheet) && !has_figures(mixed->rest, sheet->line, sheet->last_line)))
            continue;
        if (!names_sides(sheet))
            notice(mixed, sheet->line,
                   text_intern("this table names no sides, %s",
                               hint_at_lines(sheet->line, sheet->last_line)));
        for (int number = sheet->line; number <= sheet->last_line; number++)
            if (!sides_is_heading(blocks_words(blocks_line(mixed->rest, number))) &&
                !outline_is_average(blocks_words(blocks_line(mixed->rest, number))))
                blocks_erase(mixed->rest, number, number);
    }
    if (!lines->first)
        page_name_the_rest(page, mixed->sink);
    return lines->first ? blocks_text(tables) : NULL;
}

/*
 * The runs of the TABLES at LINES, or NULL if the tables are left out. Drops the programs' runs
 * that the tables have too.
 */
static const GPtrArray *try_tables(Mixed *mixed, const char *tables, LineRange lines)
{
    g_autoptr(Sink) trial = begin_trial(mixed);
    g_autoptr(GError) failure = NULL;
    const GPtrArray *rows = trial->results->runs;
    if (!parse_text(importer_named("wide"), tables, trial, &failure)) {
        notice_failure(mixed, failure);
        return NULL;
    }
    /* Each cell is looked for in each run, so the product of the two must be limited. */
    gboolean is_feasible = (guint64)rows->len * mixed->runs->len <= LIMIT_TABLE_CELLS;
    g_autoptr(GHashTable) samples = is_feasible ? repeats_in_table(rows, mixed->runs) : NULL;
    if (!samples) {
        notice(mixed, lines.first,
               text_intern("this table %s figures of the logs, %s",
                           is_feasible ? "repeats" : "may repeat",
                           hint_at_lines(lines.first, lines.last)));
        return NULL;
    }
    drop_repeats(mixed, samples);
    if (mixed->runs->len == 1 && mixed->sink->place.variant_is_guessed) {
        notice(mixed, g_array_index(mixed->runs, FoundRun, 0).run->origin.line,
               "this run is of no side of the table, and is left out");
        g_array_set_size(mixed->runs, 0);
    }
    return rows;
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
    return ((const FoundRun *)a)->run->origin.line - ((const FoundRun *)b)->run->origin.line;
}

/* TEXT is the whole file, or NULL if that is too long to have been typed. */
static const Importer *read_all(Mixed *mixed, const Importer *importer, Reader *reader,
                                const char *text, GError **error)
{
    Sink *sink = mixed->sink;
    const Importer *wide = importer_named("wide");
    gboolean is_one_format = sink->options->format != NULL;
    g_autoptr(GError) failure = NULL;
    g_autoptr(Sink) trial = try_program(mixed, importer, reader, &failure);
    if (trial && is_bare(mixed, trial->results->runs, text))
        return found_runs_move_bare(sink, trial->results->runs, error) ? importer : NULL;
    if ((trial && add_runs(mixed, importer, trial, &failure)) ||
        failure->code == ERROR_UNRECOGNISED) {
        if (!is_one_format)
            find_other_programs(mixed, importer, text ? text : "");
        if (!mixed->first && text && !is_one_format && wide->probe(text, sink->options))
            return parse_text(wide, text, sink, error) ? wide : NULL;
    }
    if (!mixed->first && !failure)
        return importer;
    if (!mixed->first) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    if (mixed->trials->len > 1)
        g_array_sort(mixed->runs, compare_lines);
    if (text && !is_one_format && mixed->runs->len > 1) {
        g_autoptr(GHashTable) repeated = repeats_among_runs(text, mixed->runs);
        drop_repeats(mixed, repeated);
    }
    erase_query_results(mixed->rest);
    LineRange lines = {0};
    g_autofree char *tables = is_one_format ? NULL : take_tables(mixed, &lines);
    outline_place_runs(mixed->rest, mixed->runs);
    const GPtrArray *rows = tables ? try_tables(mixed, tables, lines) : NULL;
    if (!found_runs_move(sink, mixed->runs, mixed->first, rows, error) ||
        (rows && !parse_text(wide, tables, sink, error)))
        return NULL;
    return mixed->runs->len ? mixed->first : wide;
}

const Importer *mixed_read(const Importer *importer, Reader *reader, Sink *sink, GError **error)
{
    if (!importer->is_program || sink->place.run || sink->place.is_one_program)
        return importer->parse(reader, sink, error) ? importer : NULL;
    const char *start = reader_peek(reader, LIMIT_MIXED_BYTES);
    const char *text = strnlen(start, LIMIT_MIXED_BYTES) < LIMIT_MIXED_BYTES ? start : NULL;
    g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(FoundRun));
    Mixed mixed = {.sink = sink, .trials = trials, .runs = runs};
    const Importer *format = read_all(&mixed, importer, reader, text, error);
    g_clear_pointer(&mixed.rest, blocks_free);
    return format;
}
