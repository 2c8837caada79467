#include "importers/common/long_rows.h"

#include "base/date.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "model/facts.h"
#include "model/grounds.h"
#include "model/names.h"

#include <math.h>

static const char *const export_names[] = {"primary",   "session", "sequence", "failure",
                                           "exclusion", "note",    "exact",    NULL};

const char *long_rows_value_unit(const char *title)
{
    if (g_ascii_strncasecmp(title, "value", strlen("value")) != 0)
        return NULL;
    const char *rest = text_skip_spaces(title + strlen("value"));
    size_t length = strlen(rest);
    if (length > 2 && strchr("([", rest[0]) && strchr(")]", rest[length - 1]))
        return text_intern_span(rest + 1, length - 2);
    return length == 0 ? "" : NULL;
}

/*
 * Our CSV output, like a spreadsheet's, guards text that looks like a formula with an apostrophe.
 */
static const char *unguarded(const char *text)
{
    const char *first = text + strspn(text, "'");
    return first > text && *first && strchr("=+-@\t\r", *first) ? text + 1 : text;
}

/* The interned cell, or OTHERWISE where it is empty or there is no such column. */
static const char *cell(const LongTable *table, const Row *row, Role role, const char *otherwise)
{
    const char *exact =
        table->exact ? json_get_text(table->exact, row_cell(table->header, table->columns[role]))
                     : NULL;
    if (exact)
        return exact;
    const char *text = row_cell(row, table->columns[role]);
    return *text ? text_intern_string(unguarded(text)) : otherwise;
}

const char *long_rows_run_id(const LongTable *table, const Row *row)
{
    const char *id = row_cell(row, table->columns[RUN_ID]);
    return *id ? id : NULL;
}

gboolean long_rows_read_header(LongTable *table, GError **error)
{
    const Row *header = table->header;
    if (header->count > LIMIT_TABLE_COLUMNS)
        return sink_error(table->sink, error, header->line, "a table may have at most %d columns",
                          LIMIT_TABLE_COLUMNS);
    memset(table->columns, -1, sizeof table->columns);
    for (int i = 0; i < (int)header->count; i++) {
        const char *title = header->cells[i], *unit = long_rows_value_unit(title);
        int role = unit ? VALUE : text_find_word(title + strspn(title, "# "), reserved_names);
        const char *own = text_after(title, EXPORT_COLUMN_PREFIX);
        if (own && text_find_word(own, export_names) >= 0)
            role = PRIMARY + text_find_word(own, export_names);
        /*
         * If an export's titles were changed, its own columns would become labels, and each run a
         * case of its own.
         */
        if (role < 0 && text_says(title, "^pgverdict.exact$")) {
            sink_error(table->sink, error, header->line,
                       "this is an export, but its titles have been changed");
            return error_hint(error, "Write them in lower case, with underscores between words.");
        }
        gboolean repeated = role >= 0 && table->columns[role] >= 0;
        for (int k = 0; k < i && *title; k++)
            repeated |= g_ascii_strcasecmp(title, header->cells[k]) == 0;
        if (repeated)
            return sink_error(table->sink, error, header->line, "two columns are called \"%s\"",
                              text_excerpt(title).text);
        if (role >= 0)
            table->columns[role] = i;
        else if (*title) /* An untitled column is the row number that pandas and R write. */
            g_array_append_val(table->label_columns, i);
        if (!text_is_empty(unit))
            table->unit = unit;
    }
    return TRUE;
}

gboolean long_rows_holds_a_run(const LongTable *table, const Row *row)
{
    const char *first = row->cells[0];
    if (is_export(table))
        return !long_rows_value_unit(row_cell(row, table->columns[VALUE]));
    if (long_rows_value_unit(row_cell(row, table->columns[VALUE])) ||
        (*first == '#' && (row->count < table->header->count || first[1] == ' ')))
        return FALSE;
    /*
     * "avg" may well be a query's name, so it marks a footer only with its other cells left blank.
     */
    guint blanks = 0, words = 0;
    for (int i = 1; i < table->columns[VALUE]; i++) {
        blanks += !*row_cell(row, i);
        words += *row_cell(row, i) && !number_parse(row_cell(row, i), &(double){0});
    }
    if (blanks > 0 && words == 0 && table->columns[METRIC] != 0 && value_is_summary_word(first)) {
        results_notice(table->sink->results,
                       "%s:%d: the \"%s\" row is taken for a summary, not a run",
                       table->sink->source->name, row->line, first);
        return FALSE;
    }
    return !value_is_summary_word(row_cell(row, table->columns[RUN])) &&
           !value_is_summary_word(row_cell(row, table->columns[ROUND]));
}

/* The "labels" or the "facts" of the part of a run that an export's row is about, or NULL. */
static const Labels *part_member(const LongTable *table, const char *key)
{
    return labels_from_json(json_object_get(json_object_get(table->exact, "part"), key));
}

static void place_exactly(const LongTable *table, const Row *row)
{
    Placement *place = &table->sink->place;
    const json_t *labels = json_object_get(table->exact, "labels");
    place->session = cell(table, row, SESSION, NULL);
    LABELS_FOREACH(own, part_member(table, "labels"))
        place->labels =
            labels_with(place->labels, own.key, labels_get(table->given.labels, own.key));
    if (labels)
        place->labels = labels_merge(table->given.labels, labels_from_json(labels));
    Results *results = table->sink->results;
    results_enter(results, place->experiment);
    if (place->revision && grounds_have_revision(table->exact))
        grounds_read_revision(
            table->exact, results,
            results_revision(results, place->experiment, place->revision, place->date));
}

static gboolean have_same_labels(const LongTable *table, const Row *a, const Row *b)
{
    for (guint i = 0; i < table->label_columns->len; i++) {
        int column = g_array_index(table->label_columns, int, i);
        if (strcmp(row_cell(a, column), row_cell(b, column)) != 0)
            return FALSE;
    }
    return TRUE;
}

static const Labels *labels_of(LongTable *table, const Row *row)
{
    if (table->labelled_row && have_same_labels(table, table->labelled_row, row))
        return table->labels;
    table->labelled_row = row;
    table->labels = table->given.labels;
    for (guint i = 0; i < table->label_columns->len; i++) {
        int column = g_array_index(table->label_columns, int, i);
        if (*row_cell(row, column))
            table->labels = labels_with(table->labels, unguarded(table->header->cells[column]),
                                        unguarded(row->cells[column]));
    }
    return table->labels;
}

static gboolean place_row(LongTable *table, const Row *row, GError **error)
{
    Sink *sink = table->sink;
    Placement *place = &sink->place;
    *place = table->given;
    place->experiment = cell(table, row, EXPERIMENT, place->experiment);
    place->revision = cell(table, row, REVISION, place->revision);
    place->variant = cell(table, row, VARIANT, place->variant);
    place->commit = cell(table, row, COMMIT, place->commit);
    place->machine = cell(table, row, MACHINE, place->machine);
    place->node = cell(table, row, NODE, place->node);
    place->labels = labels_of(table, row);

    const char *date = cell(table, row, DATE, NULL), *round = cell(table, row, ROUND, NULL);
    if (date && date != table->date_cell) {
        table->date_cell = date;
        table->date = date_parse(date);
    }
    if (date)
        place->date = table->date;
    if (date && !place->date) {
        sink_error(sink, error, row->line, "\"%s\" is not a date that reads only one way",
                   text_excerpt(date).text);
        return error_hint(error, "Write dates as YYYY-MM-DD.");
    }
    if (round && !number_parse_int(round, 1, G_MAXINT, &place->round))
        return sink_error(sink, error, row->line, "round \"%s\" is not a whole number from 1 up",
                          text_excerpt(round).text);
    const char *run = cell(table, row, RUN, NULL), *id = long_rows_run_id(table, row);
    if (run && !number_parse_int(run, 0, G_MAXINT, &place->number))
        name_without_run_number(run, &place->number);
    if (round)
        place->session = table->key;
    if (is_export(table))
        place_exactly(table, row);
    if (id || run || round)
        place->join_key = id ? sink_id_key(sink, id)
                             : text_intern("%s %s %d", table->key, run ? run : "", place->round);
    return TRUE;
}

static gboolean read_status(LongTable *table, const Row *row, Run *run, GError **error)
{
    const char *status = cell(table, row, STATUS, "ok"), *id = long_rows_run_id(table, row);
    Sink *sink = table->sink;
    int index = text_find_word(status, WORDS("ok", "failed", "excluded"));
    if (index < 0)
        return sink_error(sink, error, row->line, "status \"%s\" is not ok, failed or excluded",
                          text_excerpt(status).text);
    if (index == 1 || (index == 2 && cell(table, row, FAILURE, NULL)))
        sink_fail(sink, run, cell(table, row, FAILURE, "marked as failed in the table"));
    if (cell(table, row, NOTE, NULL))
        sink_note(sink, run, cell(table, row, NOTE, NULL));
    if (*row_cell(row, table->note_column))
        sink_note(sink, run,
                  text_intern("Line %d of %s has the remark \"%s\".", row->line, sink->source->name,
                              row_cell(row, table->note_column)));
    int sequence;
    if (number_parse_int(cell(table, row, SEQUENCE, ""), 1, G_MAXINT, &sequence))
        results_edit_run(sink->results, run)->sequence = sequence;
    if (index == 2)
        results_edit_run(sink->results, run)->exclusion =
            cell(table, row, EXCLUSION, text_intern_string("marked as excluded in the table"));
    if (id && g_uuid_string_is_valid(id))
        results_identify_run(sink->results, run, id);
    return TRUE;
}

/* Points the run's newest figure at the source and line that the table cites for it. */
static void cite_source(const LongTable *table, const Row *row, Run *run)
{
    const char *name = cell(table, row, SOURCE, NULL);
    if (!name)
        return;
    Figure *figure = run->figures;
    while (figure->next)
        figure = figure->next;
    figure->source = results_cited_source(table->sink->results, figure->source, name);
    if (!number_parse_int(row_cell(row, table->columns[LINE]), 1, G_MAXINT, &figure->line))
        figure->line = 0;
}

/* An export's metrics are already as stored, so nothing is guessed from their names. */
static gboolean record_exactly(const LongTable *table, const Row *row, Run *run, TypedValue value,
                               GError **error)
{
    const Labels *own = part_member(table, "labels");
    double number = NAN;
    gboolean is_read =
        value.metric && (value_is_missing(value.text) || number_parse(value.text, &number));
    if (!is_read && own)
        return sink_error(table->sink, error, row->line,
                          "the row needs a metric and a plain number");
    if (!is_read)
        return value_record(table->sink, run, value, table->marks_seen.mark, error);
    Metric metric = {.name = value.metric,
                     .unit = value.unit ? value.unit : "",
                     .better = value.better,
                     .primary = !text_equal(cell(table, row, PRIMARY, NULL), "no")};
    Part part = {.metric = sink_metric(table->sink, metric),
                 .labels = own,
                 .facts = part_member(table, "facts")};
    if (own)
        return sink_part(table->sink, run, part, number, row->line, error);
    return sink_figure(table->sink, run, part.metric, number, row->line, error);
}

gboolean long_rows_refuse_cut(const Sink *sink, int line, GError **error)
{
    sink_error(sink, error, line, "the row is cut short");
    return error_hint(
        error,
        "Write or copy the file again. If the row is whole, give it all its cells and a line end.");
}

gboolean long_rows_read(LongTable *table, const Row *row, GError **error)
{
    Sink *sink = table->sink;
    if (row->count > table->header->count) {
        sink_error(sink, error, row->line, "the row has %u cells, but the header has %u",
                   row->count, table->header->count);
        return error_hint(error, "A cell with the delimiter in it, such as a number with a decimal "
                                 "comma, needs double quotes.");
    }
    if (is_export(table) && row->width && row->width < table->header->count)
        return long_rows_refuse_cut(sink, row->line, error);
    TypedValue value = {.text = row_cell(row, table->columns[VALUE]),
                        .metric = cell(table, row, METRIC, NULL),
                        .unit = cell(table, row, UNIT, table->unit),
                        .line = row->line};
    gboolean missing = value_is_missing(value.text);
    if (missing && !is_export(table) &&
        g_ascii_strcasecmp(cell(table, row, STATUS, "ok"), "ok") == 0) {
        if (table->empty_rows++ == 0)
            table->first_empty_line = row->line;
        return TRUE;
    }
    const char *better = cell(table, row, BETTER, NULL);
    if (better && !better_parse(better, &value.better))
        return sink_error(sink, error, row->line, "better is \"%s\", not higher, lower or neither",
                          text_excerpt(better).text);

    if (!place_row(table, row, error))
        return FALSE;
    Run *run = sink_run(sink, row->line, NULL, NULL, error);
    if (!run || !read_status(table, row, run, error))
        return FALSE;
    if (table->exact)
        grounds_read_run(table->exact, sink->results, run);
    if (missing && part_member(table, "labels"))
        return record_exactly(table, row, run, value, error);
    if (missing)
        return TRUE;
    if (!(is_export(table) ? record_exactly(table, row, run, value, error)
                           : value_record(sink, run, value, table->marks_seen.mark, error)))
        return FALSE;
    cite_source(table, row, run);
    return TRUE;
}
