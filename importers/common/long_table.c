#include "importers/common/long_table.h"

#include "base/date.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "importers/common/picks.h"
#include "importers/common/remarks.h"
#include "importers/common/values.h"
#include "model/facts.h"
#include "model/grounds.h"
#include "model/names.h"

#include <math.h>
#include <string.h>

/* In the order of reserved_names. */
typedef enum {
    EXPERIMENT,
    REVISION,
    DATE,
    VARIANT,
    COMMIT,
    MACHINE,
    RUN,
    ROUND,
    RUN_ID,
    STATUS,
    NODE,
    METRIC,
    UNIT,
    BETTER,
    SOURCE,
    LINE,
    VALUE,
    /* The columns that only an export has, in the order of export_names. */
    PRIMARY,
    SESSION,
    SEQUENCE,
    FAILURE,
    EXCLUSION,
    NOTE,
    EXACT,
    ROLE_COUNT
} Role;

static const char *const export_names[] = {"primary",   "session", "sequence", "failure",
                                           "exclusion", "note",    "exact",    NULL};

/* The label column that --metric names, which the user may have taken for the figures. */
typedef struct {
    int column;         /* -1 if there is none, or if the table has a metric of that name too */
    GHashTable *values; /* its cell in each case, by the case's other labels */
    int varying_line;   /* where it first differs within a case, or 0 */
} NamedColumn;

typedef struct {
    Sink *sink;
    Placement given; /* what the user said of the whole file */
    const Row *header;
    int columns[ROLE_COUNT]; /* -1 where there is none */
    GArray *label_columns;   /* int */
    const char *unit;        /* from a header such as "value (ms)" */
    DecimalMark marks_seen;
    NamedColumn named;
    RemarkSurvey *remarks; /* NULL without such a column */
    int note_column;       /* -1 unless remarks were found to be no label */
    GString *last_id;      /* of the row before */
    const char *key;       /* keeps this table's runs and rounds apart from another's */
    /* Most rows repeat the labels and the date of the row above, which are slow to read. */
    const Row *labelled_row; /* NULL at the start of each Grid */
    const Labels *labels;
    const char *date_cell, *date;
    int empty_rows, first_empty_line;
    double rows, rows_exported; /* of all the exports, if several were joined */
    const json_t *exact;        /* of the current row: by title, what its cells cannot hold */
} Table;

static gboolean is_export(const Table *table)
{
    return table->columns[EXACT] >= 0;
}

/* The unit in "value (ms)" or "value [ms]", "" for plain "value", or NULL for another title. */
static const char *value_title_unit(const char *title)
{
    if (g_ascii_strncasecmp(title, "value", strlen("value")) != 0)
        return NULL;
    const char *rest = text_skip_spaces(title + strlen("value"));
    size_t length = strlen(rest);
    if (length > 2 && strchr("([", rest[0]) && strchr(")]", rest[length - 1]))
        return text_intern_span(rest + 1, length - 2);
    return length == 0 ? "" : NULL;
}

gboolean long_table_is_header(const Row *row)
{
    for (guint i = 0; i < row->count; i++)
        if (value_title_unit(row->cells[i]))
            return TRUE;
    return FALSE;
}

/* Our CSV output, like a spreadsheet's, guards text that looks like a formula with an apostrophe.
 */
static const char *unguarded(const char *text)
{
    const char *first = text + strspn(text, "'");
    return first > text && *first && strchr("=+-@\t\r", *first) ? text + 1 : text;
}

/* The interned cell, or OTHERWISE where it is empty or there is no such column. */
static const char *cell(const Table *table, const Row *row, Role role, const char *otherwise)
{
    const char *exact =
        table->exact ? json_get_text(table->exact, row_cell(table->header, table->columns[role]))
                     : NULL;
    if (exact)
        return exact;
    const char *text = row_cell(row, table->columns[role]);
    return *text ? text_intern_string(unguarded(text)) : otherwise;
}

/* The row's run_id, or NULL. Unlike other cells it is not interned, since ids are too many. */
static const char *run_id(const Table *table, const Row *row)
{
    const char *id = row_cell(row, table->columns[RUN_ID]);
    return *id ? id : NULL;
}

static gboolean read_header(Table *table, GError **error)
{
    const Row *header = table->header;
    if (header->count > LIMIT_TABLE_COLUMNS)
        return sink_error(table->sink, error, header->line, "a table may have at most %d columns",
                          LIMIT_TABLE_COLUMNS);
    memset(table->columns, -1, sizeof table->columns);
    for (int i = 0; i < (int)header->count; i++) {
        const char *title = header->cells[i], *unit = value_title_unit(title);
        int role = unit ? VALUE : text_find_word(title + strspn(title, "# "), reserved_names);
        const char *own = text_after(title, EXPORT_COLUMN_PREFIX);
        if (own && text_find_word(own, export_names) >= 0)
            role = PRIMARY + text_find_word(own, export_names);
        /* Under changed titles an export's own columns would be labels, and each run a case. */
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

static gboolean holds_a_run(const Table *table, const Row *row)
{
    const char *first = row->cells[0];
    if (is_export(table))
        return !value_title_unit(row_cell(row, table->columns[VALUE]));
    if (value_title_unit(row_cell(row, table->columns[VALUE])) ||
        (*first == '#' && (row->count < table->header->count || first[1] == ' ')))
        return FALSE;
    /* "avg" may well be a query's name, so it marks a footer only with its other cells left blank.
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
static const Labels *part_member(const Table *table, const char *key)
{
    return labels_from_json(json_object_get(json_object_get(table->exact, "part"), key));
}

static void place_exactly(const Table *table, const Row *row)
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

static gboolean have_same_labels(const Table *table, const Row *a, const Row *b)
{
    for (guint i = 0; i < table->label_columns->len; i++) {
        int column = g_array_index(table->label_columns, int, i);
        if (strcmp(row_cell(a, column), row_cell(b, column)) != 0)
            return FALSE;
    }
    return TRUE;
}

static const Labels *labels_of(Table *table, const Row *row)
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

static gboolean place_row(Table *table, const Row *row, GError **error)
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
    const char *run = cell(table, row, RUN, NULL), *id = run_id(table, row);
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

static gboolean read_status(Table *table, const Row *row, Run *run, GError **error)
{
    const char *status = cell(table, row, STATUS, "ok"), *id = run_id(table, row);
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
static void cite_source(const Table *table, const Row *row, Run *run)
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
static gboolean record_exactly(const Table *table, const Row *row, Run *run, TypedValue value,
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

static gboolean refuse_cut(const Sink *sink, int line, GError **error)
{
    sink_error(sink, error, line, "the row is cut short");
    return error_hint(
        error,
        "Write or copy the file again. If the row is whole, give it all its cells and a line end.");
}

static gboolean read_row(Table *table, const Row *row, GError **error)
{
    Sink *sink = table->sink;
    if (row->count > table->header->count) {
        sink_error(sink, error, row->line, "the row has %u cells, but the header has %u",
                   row->count, table->header->count);
        return error_hint(error, "A cell with the delimiter in it, such as a number with a decimal "
                                 "comma, needs double quotes.");
    }
    if (is_export(table) && row->width && row->width < table->header->count)
        return refuse_cut(sink, row->line, error);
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

static void survey_named_column(Table *table, const Row *row)
{
    NamedColumn *named = &table->named;
    const char *metric = table->sink->options->metric;
    if (g_ascii_strcasecmp(row_cell(row, table->columns[METRIC]), metric) == 0) {
        named->column = -1;
        return;
    }
    const Labels *others = NULL;
    for (guint i = 0; i < table->label_columns->len; i++) {
        int column = g_array_index(table->label_columns, int, i);
        if (column != named->column)
            others = labels_with(others, table->header->cells[column], row_cell(row, column));
    }
    const char *own = text_intern_string(row_cell(row, named->column));
    const char *before = g_hash_table_lookup(named->values, others);
    if (before && before != own && !named->varying_line)
        named->varying_line = row->line;
    g_hash_table_insert(named->values, (gpointer)others, (gpointer)own);
}

/* Gathers what must be known of the whole table before any row can be read. */
static void survey_rows(Table *table, const Grid *grid)
{
    ARRAY_FOREACH(const Row, row, grid->rows) {
        if (!holds_a_run(table, row))
            continue;
        decimal_mark_observe(&table->marks_seen, row_cell(row, table->columns[VALUE]), row->line);
        if (grid->delimiter != ',' && !is_export(table))
            decimal_mark_observe_metric(&table->marks_seen, row_cell(row, table->columns[VALUE]),
                                        row_cell(row, table->columns[METRIC]));
        if (table->named.column >= 0)
            survey_named_column(table, row);
        if (table->remarks)
            remark_survey_add(table->remarks, row);
    }
}

static gboolean finish_survey(Table *table, char delimiter, GError **error)
{
    if (table->named.column >= 0 && table->named.varying_line) {
        const char *title = table->header->cells[table->named.column];
        sink_error(table->sink, error, table->named.varying_line,
                   "--metric names the column \"%s\", which varies within a case, but the "
                   "figures are those of \"value\"",
                   title);
        return error_hint(
            error, "To measure \"%s\", add %s. If it is a label, give --metric another name.",
            title, picks_option("value", SKIPPED_TITLE));
    }
    table->note_column = table->remarks ? remark_survey_column(table->remarks) : -1;
    for (guint i = table->label_columns->len; i-- > 0;)
        if (g_array_index(table->label_columns, int, i) == table->note_column)
            g_array_remove_index(table->label_columns, i);
    return decimal_mark_settle(&table->marks_seen, table->sink, delimiter, error);
}

/* Whether each row is a whole run, whose revision no later row can change by naming a commit. */
static gboolean has_independent_rows(const Table *table)
{
    const int *columns = table->columns;
    return columns[RUN] < 0 && columns[ROUND] < 0 && columns[RUN_ID] < 0 && columns[COMMIT] < 0 &&
           !table->given.commit && !table->given.join_key && !table->given.run;
}

/* A batch may end between two runs, but never between two rows of one. */
static gboolean make_room_before(Table *table, const Row *row, GError **error)
{
    const char *id = run_id(table, row);
    if (is_export(table) && id && !text_equal(id, table->last_id->str))
        g_string_assign(table->last_id, id);
    else if (!has_independent_rows(table))
        return TRUE;
    return sink_make_room(table->sink, error);
}

static gboolean read_rows(Table *table, const Grid *grid, GError **error)
{
    table->labelled_row = NULL;
    ARRAY_FOREACH(const Row, row, grid->rows) {
        if (!holds_a_run(table, row))
            continue;
        if (!make_room_before(table, row, error))
            return FALSE;
        const char *text = row_cell(row, table->columns[EXACT]);
        g_autoptr(json_t) exact = *text ? json_parse(text, strlen(text), 0, NULL) : NULL;
        if (*text && !json_is_object(exact))
            return sink_error(table->sink, error, row->line,
                              EXPORT_COLUMN_PREFIX "exact is not a JSON object");
        table->exact = exact;
        table->rows++;
        table->rows_exported += json_number_value(json_object_get(exact, EXPORT_ROWS));
        if (!read_row(table, row, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean check_quotes(const Grid *grid, const Sink *sink, GError **error)
{
    if (grid->open_quote_line)
        return sink_error(sink, error, grid->open_quote_line, "a double quote is never closed");
    return TRUE;
}

static void table_clear(Table *table)
{
    if (!table->sink)
        return;
    g_array_unref(table->label_columns);
    g_hash_table_unref(table->named.values);
    g_string_free(table->last_id, TRUE);
    g_clear_pointer(&table->remarks, remark_survey_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_clear)

/* FIRST starts with the header, and must outlive TABLE. */
static gboolean begin_table(Table *table, const Grid *first, Sink *sink, GError **error)
{
    if (!check_quotes(first, sink, error))
        return FALSE;
    g_autofree char *key = g_uuid_string_random();
    *table = (Table){.sink = sink,
                     .given = sink->place,
                     .header = first->rows->pdata[0],
                     .label_columns = g_array_new(FALSE, FALSE, sizeof(int)),
                     .named = {.column = -1, .values = g_hash_table_new(NULL, NULL)},
                     .last_id = g_string_new(NULL),
                     .key = text_intern_string(key)};
    if (!read_header(table, error))
        return FALSE;
    /* An export has its labels as they were stored, and --pick says which columns are labels. */
    if (!is_export(table) && !sink->options->picks && !sink->options->columns)
        table->remarks = remark_survey_new(table->header, table->columns[VALUE]);
    for (guint i = 0; sink->options->metric && i < table->label_columns->len; i++) {
        int column = g_array_index(table->label_columns, int, i);
        if (g_ascii_strcasecmp(table->header->cells[column], sink->options->metric) == 0)
            table->named.column = column;
    }
    return TRUE;
}

static void notice_missing_rows(const Table *table)
{
    const Sink *sink = table->sink;
    /* This is no error, since people also take rows out of an export on purpose. */
    if (table->rows < table->rows_exported)
        results_notice(sink->results,
                       "%s has only %.0f of the %.0f rows that were exported; it was cut short, or "
                       "rows were taken out",
                       sink->source->name, table->rows, table->rows_exported);
    if (table->empty_rows)
        results_notice(sink->results, "%s:%d: no value in this row%s", sink->source->name,
                       table->first_empty_line,
                       table->empty_rows > 1 ? text_intern(" and %d more", table->empty_rows - 1)
                                             : "");
}

static gboolean survey_and_read(Table *table, const Grid *grid, GError **error)
{
    survey_rows(table, grid);
    return finish_survey(table, grid->delimiter, error) && read_rows(table, grid, error);
}

gboolean long_table_read(const Grid *grid, Sink *sink, GError **error)
{
    g_auto(Table) table = {0};
    if (!begin_table(&table, grid, sink, error) || !survey_and_read(&table, grid, error))
        return FALSE;
    notice_missing_rows(&table);
    return TRUE;
}

gboolean long_table_check_last_row(const Grid *grid, const Row *header, const Sink *sink,
                                   GError **error)
{
    const Row *last = array_at(grid->rows, grid->rows->len - 1);
    if (last && last->width < header->count && *last->cells[0] != '#')
        return refuse_cut(sink, last->line, error);
    return TRUE;
}

gboolean long_table_read_text(GridText text, gboolean lacks_line_end, Sink *sink, GError **error)
{
    g_autoptr(Grid) first = grid_parse_some(&text);
    const Row *header = first->rows->pdata[0];
    if (lacks_line_end && !text.length && !long_table_check_last_row(first, header, sink, error))
        return FALSE;
    g_auto(Table) table = {0};
    if (!begin_table(&table, first, sink, error))
        return FALSE;
    survey_rows(&table, first);
    for (GridText rest = text; rest.length;) {
        g_autoptr(Grid) grid = grid_parse_some(&rest);
        if (lacks_line_end && !rest.length && !long_table_check_last_row(grid, header, sink, error))
            return FALSE;
        if (!check_quotes(grid, sink, error))
            return FALSE;
        survey_rows(&table, grid);
    }
    if (!finish_survey(&table, text.delimiter, error))
        return FALSE;

    if (has_independent_rows(&table))
        sink_allow_batches(sink);
    if (!read_rows(&table, first, error))
        return FALSE;
    while (text.length) {
        g_autoptr(Grid) grid = grid_parse_some(&text);
        if (!read_rows(&table, grid, error))
            return FALSE;
    }
    notice_missing_rows(&table);
    return TRUE;
}

/* An export ends with a line end. Without it, any cell may be only the start of what it was. */
static gboolean check_line_end(const Reader *reader, const Sink *sink, GError **error)
{
    if (reader_line_is_cut(reader))
        return refuse_cut(sink, reader_line_number(reader), error);
    return TRUE;
}

gboolean long_table_read_export(Reader *reader, char delimiter, Sink *sink, GError **error)
{
    g_autoptr(Grid) first = grid_read_some(reader, delimiter);
    g_auto(Table) table = {0};
    if (!check_line_end(reader, sink, error) || !begin_table(&table, first, sink, error) ||
        !survey_and_read(&table, first, error))
        return FALSE;
    while (*reader_peek(reader, 1)) {
        g_autoptr(Grid) grid = grid_read_some(reader, delimiter);
        if (!check_line_end(reader, sink, error) || !check_quotes(grid, sink, error) ||
            !survey_and_read(&table, grid, error))
            return FALSE;
    }
    notice_missing_rows(&table);
    return TRUE;
}
