/*
 * Only a program's importer knows its lines, so each first reads the text on trial, into results
 * that are thrown away. That shows where the runs are; then the headings over them, the figures
 * that are given twice and the tables in between can be found, and the text is read in earnest.
 */
#include "importers/mixed.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "importers/pure_log.h"
#include "importers/text/page.h"
#include "importers/text/prose.h"
#include "importers/text/repeats.h"
#include "model/names.h"

#include <string.h>

#define WIDE_HINT "; --input-format wide reads it"

/* Each figure of a table is looked for in each run. */
enum { MOST_PAIRS_OF_RUNS = 10000000 };

enum { MOST_LISTED = 20 };

typedef struct {
    Sink *sink;
    Blocks *blocks;
    GPtrArray *trials;      /* Results, which own the runs */
    GPtrArray *programs;    /* Importer: those that have runs here */
    GPtrArray *runs;        /* of the trials, in the order of their lines */
    GHashTable *printer;    /* the Importer of each of those */
    const GPtrArray *table; /* the runs of the tables' trial, or NULL */
    gboolean is_edited;     /* whether lines were erased */
} Mixed;

static void pass_over(const Mixed *mixed, int line, const char *why)
{
    results_notice(mixed->sink->results, "%s:%d: %s", mixed->sink->source->name, line, why);
}

static gboolean parse_text(const Importer *importer, const char *text, Sink *sink, GError **error)
{
    /* A second reader must not take a carriage return for one more line's end. */
    g_autofree char *same_lines = g_strdelimit(g_strdup(text), "\r", ' ');
    g_autoptr(Stream) stream = stream_open_memory(sink->source->name, same_lines, strlen(text));
    g_autoptr(Reader) reader = reader_new(stream, NULL, NULL);
    if (!importer->parse(reader, sink, error))
        return FALSE;
    return reader_check(reader, error);
}

/* The runs that IMPORTER makes of TEXT, as far as it gets. */
static GPtrArray *try_importer(Mixed *mixed, const Importer *importer, const char *text,
                               GError **error)
{
    Results *results = results_new();
    g_ptr_array_add(mixed->trials, results);
    g_autoptr(Sink) sink = sink_new(results, mixed->sink->options);
    sink_begin_source(sink, mixed->sink->source, &(Placement){0});
    parse_text(importer, text, sink, error);
    return results->runs;
}

static void pass_over_failure(const Mixed *mixed, const GError *failure)
{
    results_notice(mixed->sink->results, "%.*s; that part is left out",
                   (int)strcspn(failure->message, "\n"), failure->message);
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
    return ((const Run *)a)->origin.line - ((const Run *)b)->origin.line;
}

/* Returns FALSE if the FIRST program has runs and a fault, which is then the file's. */
static gboolean find_runs(Mixed *mixed, const Importer *first, const char *text)
{
    for (const Importer *const *program = importers; *program; program++) {
        if (!(*program)->is_program || !(*program)->probe(text, mixed->sink->options))
            continue;
        g_autoptr(GError) failure = NULL;
        const GPtrArray *runs = try_importer(mixed, *program, text, &failure);
        if (failure && *program == first && (runs->len || failure->code != ERROR_UNRECOGNISED))
            return FALSE;
        if (failure)
            pass_over_failure(mixed, failure);
        if (failure || runs->len == 0)
            continue;
        g_ptr_array_add(mixed->programs, (gpointer)*program);
        ARRAY_FOREACH(Run, run, runs) {
            blocks_mark_run(mixed->blocks, run);
            g_ptr_array_add(mixed->runs, run);
            g_hash_table_insert(mixed->printer, run, (gpointer)*program);
        }
    }
    array_sort(mixed->runs, compare_lines);
    return TRUE;
}

/* Drops the runs that LINES gives the line of an original for. */
static void drop_repeats(Mixed *mixed, GHashTable *lines)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    const Run *first = NULL;
    guint kept = 0;
    ARRAY_FOREACH(Run, run, mixed->runs) {
        if (!g_hash_table_contains(lines, run)) {
            mixed->runs->pdata[kept++] = run;
            continue;
        }
        if (first)
            g_ptr_array_add(others, (gpointer)text_intern("%d", blocks_headline(run)->line));
        else
            first = run;
        blocks_erase_run(mixed->blocks, run);
    }
    g_ptr_array_set_size(mixed->runs, (int)kept);
    if (!first)
        return;
    mixed->is_edited = TRUE;
    g_autofree char *list = text_list(others, "and", MOST_LISTED);
    pass_over(mixed, blocks_headline(first)->line,
              text_intern("this figure is also at line %d, and counts once%s%s",
                          GPOINTER_TO_INT(g_hash_table_lookup(lines, first)),
                          others->len ? "; likewise at " : "", list));
}

/* Erases a paragraph of output, but for a table that was typed against it. */
static void erase_output(Blocks *rest, const Blocks *blocks, int first, int last)
{
    gboolean is_result = pure_log_is_row_count(blocks_line(blocks, last)->words), is_table = FALSE;
    for (int number = first; number <= last; number++) {
        const BlockLine *line = blocks_line(blocks, number);
        is_table =
            !line->is_printed && (is_table || sides_count_names(line->words, !is_result) > 1);
        if (!is_table)
            blocks_erase(rest, number, number);
    }
}

/* The text that no program printed. */
static Blocks *typed_blocks(const Mixed *mixed)
{
    g_autofree char *text = blocks_text(mixed->blocks, 1, G_MAXINT);
    Blocks *rest = blocks_new(text);
    for (int first = 1, last; blocks_line(mixed->blocks, first); first = last + 1) {
        last = blocks_paragraph_end(mixed->blocks, first);
        gboolean is_output = FALSE;
        for (int line = first; line <= last; line++)
            is_output |= blocks_line(mixed->blocks, line)->is_in_run;
        ARRAY_FOREACH(const Importer, program, mixed->programs)
            is_output = is_output || pure_log_has_paragraph(program, mixed->blocks, first, last,
                                                            mixed->sink->options);
        if (is_output)
            erase_output(rest, mixed->blocks, first, last);
    }
    return rest;
}

/* Logs have tables of all sorts, such as vmstat's. One of results tells what it compares. */
static gboolean holds_results(const Mixed *mixed, const Page *page, const Sheet *sheet)
{
    int in_titles = 0, in_rows = 0, above = page_line_above(page, sheet->line);
    ARRAY_FOREACH(const char, title, sheet->titles)
        in_titles += sides_count_names(title, TRUE) + sides_count_names(title, FALSE);
    ARRAY_FOREACH(const SheetRow, row, sheet->rows)
        for (guint i = 0; i < MIN(2, row->cells->len); i++)
            in_rows += sides_count_names(row->cells->pdata[i], TRUE);
    if (in_titles > 1 || in_rows >= MAX(2, (int)sheet->rows->len))
        return TRUE;
    /* Beside no more than a stray line of output, a case in the first column is evidence enough. */
    const char *first = sheet->titles->pdata[0];
    const PageLine *below = page_line(page, sheet->last_line + 1);
    return mixed->runs->len <= 1 && !(below && pure_log_is_row_count(below->text)) &&
           (name_is_parameter(first) || text_find_word(first, WORDS("run", "variant")) >= 0 ||
            (above && sides_count_names(page_line(page, above)->text, FALSE) == 1));
}

/* Erases from REST the tables that are not results. Returns the line of the first that is, or 0. */
static int sift_tables(const Mixed *mixed, Blocks *rest)
{
    g_autofree char *text = blocks_text(rest, 1, G_MAXINT);
    g_autoptr(Page) page = page_read(text, NULL);
    int first = 0;
    ARRAY_FOREACH(const Sheet, sheet, page->sheets) {
        if (holds_results(mixed, page, sheet)) {
            first = first ? first : sheet->line;
            continue;
        }
        pass_over(mixed, sheet->line, "this table names no sides, and is left out" WIDE_HINT);
        blocks_erase(rest, sheet->line, sheet->last_line);
    }
    for (guint i = 0; !first && i < page->untitled->len; i++)
        pass_over(mixed, g_array_index(page->untitled, int, i),
                  "these figures are left out, since no header fits them");
    if (!first)
        prose_notice_figures(page, mixed->sink);
    return first;
}

/*
 * Where a TABLE and the logs share figures, the one that says more stays. Returns FALSE if that is
 * the logs, and otherwise drops the runs that are only samples of the table.
 */
static gboolean settle_overlap(Mixed *mixed, const GPtrArray *table)
{
    gboolean is_sided;
    g_autoptr(GArray) headed = sides_find(mixed->blocks, mixed->runs, &is_sided);
    if ((is_sided || table->len < mixed->runs->len) && repeats_fill_table(table, headed))
        return FALSE;
    g_autoptr(GHashTable) lines = g_hash_table_new(NULL, NULL);
    int whole_reports = 0;
    ARRAY_FOREACH(Run, run, mixed->runs) {
        const Figure *cell = repeats_find_in_table(table, run);
        whole_reports += cell && run_figure_count(run) > 1;
        if (cell && cell->metric->name == blocks_headline(run)->metric->name)
            g_hash_table_insert(lines, run, GINT_TO_POINTER(cell->line));
    }
    if (whole_reports > 1)
        return FALSE;
    drop_repeats(mixed, lines);
    return TRUE;
}

/* The text with only the tables that are to be read, or NULL. Drops the runs that those repeat. */
static char *find_tables(Mixed *mixed)
{
    g_autoptr(Blocks) rest = typed_blocks(mixed);
    int first = sift_tables(mixed, rest);
    if (!first)
        return NULL;
    g_autofree char *text = blocks_text(rest, 1, G_MAXINT);
    g_autoptr(GError) failure = NULL;
    const GPtrArray *table = try_importer(mixed, importer_named("wide"), text, &failure);
    if (failure && mixed->runs->len > 1) {
        pass_over_failure(mixed, failure);
        return NULL;
    }
    if (!failure && (guint64)table->len * mixed->runs->len <= MOST_PAIRS_OF_RUNS &&
        !settle_overlap(mixed, table)) {
        pass_over(mixed, first,
                  "this table repeats figures of the logs, and is left out" WIDE_HINT);
        return NULL;
    }
    mixed->table = table;
    return g_steal_pointer(&text);
}

/* Says so where runs of one case are pooled although different headings stand over them. */
static void notice_pooling(const Mixed *mixed, const GArray *headed)
{
    for (guint i = 1; i < headed->len; i++) {
        const HeadedRun *one = &g_array_index(headed, HeadedRun, i), *above = one - 1;
        if (!above->side && one->side && sides_count_names(one->side, TRUE) > 0) {
            pass_over(mixed, one->run->origin.line,
                      text_intern("the runs above and below \"%s\" are taken for one side; if they "
                                  "are two, give the first a heading too",
                                  one->side));
            return;
        }
        if (!above->side || one->side == above->side || one->run->labels != above->run->labels)
            continue;
        pass_over(mixed, one->run->origin.line,
                  text_intern("the runs under \"%s\" and \"%s\" are pooled; if those are sides or "
                              "cases, say so with --label-regex",
                              above->side, one->side));
        return;
    }
}

/* psql's statements that are not shown go by position, which starts again under each heading. */
static const char *statement_under_heading(GHashTable *positions, const HeadedRun *one)
{
    const char *statement = labels_get(one->run->labels, "statement");
    if (!sides_goes_by_position(one->run))
        return NULL;
    gpointer heading = (gpointer)text_intern("%p %p %p", (void *)one->side, (void *)one->section,
                                             (void *)one->subsection);
    gpointer own = (gpointer)text_intern("%s %s", (char *)heading, statement);
    if (!g_hash_table_contains(positions, own)) {
        int position = GPOINTER_TO_INT(g_hash_table_lookup(positions, heading)) + 1;
        g_hash_table_insert(positions, heading, GINT_TO_POINTER(position));
        g_hash_table_insert(positions, own, GINT_TO_POINTER(position));
    }
    return text_intern("#%d", GPOINTER_TO_INT(g_hash_table_lookup(positions, own)));
}

/* "Master" over a log and "master" over a column are one side. */
static const char *as_tables_spell(const Mixed *mixed, const char *side)
{
    const Run *row = array_at(mixed->table, 0);
    ARRAY_FOREACH(const Variant, variant, row && side ? row->variant->revision->variants : NULL)
        if (g_ascii_strcasecmp(variant->name, side) == 0)
            return variant->name;
    return side;
}

/* Tells the sink what the headings say of the runs of PROGRAM, and what keeps them apart. */
static void place_runs(const Mixed *mixed, const Importer *program, const GArray *headed,
                       gboolean is_sided)
{
    Sink *sink = mixed->sink;
    const Importer *first = mixed->programs->pdata[0];
    const char *given = sink->place.variant;
    /* In head.log, "before" and "after" are cases. */
    gboolean has_side = given && (!sink->place.variant_is_guessed || sides_is_heading(given));
    const Labels *parameters = NULL;
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    sink_forget_echoes(sink);
    for (guint i = 0; i < headed->len; i++) {
        const HeadedRun *one = &g_array_index(headed, HeadedRun, i);
        const Importer *printer = g_hash_table_lookup(mixed->printer, one->run);
        if (printer == first)
            parameters = run_facts(one->run, NULL, FACTS_PARAMETERS);
        if (printer != program)
            continue;
        /* The report of time or perf is of the case that it follows. */
        const Labels *labels = program->is_wrapper && program != first
                                   ? labels_merge(parameters, one->run->labels)
                                   : NULL;
        if (program != first)
            labels = labels_with(labels, "program", program->name);
        if (is_sided) {
            labels = labels_with(labels, "statement", statement_under_heading(positions, one));
            labels = labels_with(labels, "section", one->section);
            labels = labels_with(labels, "subsection", one->subsection);
            labels = labels_with(labels, "heading", has_side ? one->side : NULL);
        }
        const char *side = is_sided && !has_side ? as_tables_spell(mixed, one->side) : NULL;
        sink_echo(sink, one->run->origin.line, side, labels);
    }
}

static gboolean read_programs(const Mixed *mixed, Reader *reader, GError **error)
{
    Sink *sink = mixed->sink;
    gboolean is_sided;
    g_autoptr(GArray) headed = sides_find(mixed->blocks, mixed->runs, &is_sided);
    if (!is_sided)
        notice_pooling(mixed, headed);
    g_autofree char *text = blocks_text(mixed->blocks, 1, G_MAXINT);
    Placement place = sink->place;
    ARRAY_FOREACH(const Importer, program, mixed->programs) {
        place_runs(mixed, program, headed, is_sided);
        sink->place.is_incidental = program_index > 0 && program->is_wrapper;
        /* Only the file's own reader knows whether its last line is cut short. */
        gboolean is_ok = program_index == 0 && !mixed->is_edited
                             ? program->parse(reader, sink, error)
                             : parse_text(program, text, sink, error);
        sink->place = place;
        sink->place.join_key = NULL; /* a file's run is the first program's */
        if (!is_ok)
            return FALSE;
    }
    sink_forget_echoes(sink);
    return TRUE;
}

static const Importer *read_alone(const Importer *importer, Reader *reader, Sink *sink,
                                  GError **error)
{
    return importer->parse(reader, sink, error) ? importer : NULL;
}

static const Importer *read_blocks(Mixed *mixed, const Importer *first, const char *text,
                                   Reader *reader, GError **error)
{
    Sink *sink = mixed->sink;
    const Importer *wide = importer_named("wide");
    if (!find_runs(mixed, first, text))
        return read_alone(first, reader, sink, error);
    if (mixed->runs->len == 0)
        return read_alone(wide->probe(text, sink->options) ? wide : first, reader, sink, error);

    g_autoptr(GHashTable) repeated = repeats_among_runs(mixed->blocks, mixed->runs);
    drop_repeats(mixed, repeated);
    g_autofree char *tables = find_tables(mixed);
    if (tables && mixed->runs->len == 1 && sink->place.variant_is_guessed) {
        const Run *sample = mixed->runs->pdata[0];
        pass_over(mixed, sample->origin.line,
                  "this run is of no side of the table, and is left out");
        return parse_text(wide, tables, sink, error) ? wide : NULL;
    }
    if (!read_programs(mixed, reader, error) || (tables && !parse_text(wide, tables, sink, error)))
        return NULL;
    return mixed->runs->len ? mixed->programs->pdata[0] : wide;
}

static void notice_other_programs(const Importer *program, const char *start, const Sink *sink)
{
    for (const Importer *const *other = importers; *other; other++)
        if ((*other)->is_program && !text_equal((*other)->name, program->name) &&
            (*other)->probe(start, sink->options))
            results_notice(sink->results,
                           "%s: the output of %s is left out, since a file of over %d MiB is read "
                           "as one program's; --input-format %s reads it",
                           sink->source->name, (*other)->name, LIMIT_MIXED_BYTES / MEBIBYTE,
                           (*other)->name);
}

const Importer *mixed_read(const Importer *importer, Reader *reader, Sink *sink, GError **error)
{
    if (!importer->is_program || sink->options->format || sink->place.run ||
        sink->place.is_one_program)
        return read_alone(importer, reader, sink, error);
    const char *text = reader_peek(reader, LIMIT_MIXED_BYTES);
    if (pure_log_is(importer, text, sink->options))
        return read_alone(importer, reader, sink, error);
    if (strnlen(text, LIMIT_MIXED_BYTES) == LIMIT_MIXED_BYTES) {
        notice_other_programs(importer, text, sink);
        return read_alone(importer, reader, sink, error);
    }

    g_autoptr(Blocks) blocks = blocks_new(text);
    g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    g_autoptr(GPtrArray) programs = g_ptr_array_new();
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_autoptr(GHashTable) printer = g_hash_table_new(NULL, NULL);
    Mixed mixed = {.sink = sink,
                   .blocks = blocks,
                   .trials = trials,
                   .programs = programs,
                   .runs = runs,
                   .printer = printer};
    return read_blocks(&mixed, importer, text, reader, error);
}
