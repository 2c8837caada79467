/* JSON Lines, or a JSON array of records: a table whose columns are the keys. */
#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "importers/common/json_input.h"
#include "importers/common/program.h"
#include "importers/importer.h"
#include "importers/text/wide_table.h"

#include <string.h>

#define LEAST_CLOCK 1e9 /* a greater "time" is a Unix timestamp, and not a result */

typedef struct {
    Sink *sink;
    Sheet *sheet;
    GHashTable *columns; /* by interned title: the position, from 1 */
    gboolean has_result;
    int list_line; /* where a value is first a list, or 0 */
} Records;

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    static GRegex *regex;
    g_autofree char *first = g_strndup(start, strcspn(start, "\n"));
    if (strstr(first, "\"error_severity\"")) /* a server's jsonlog */
        return FALSE;
    return g_regex_match(text_regex(&regex, "\\A\\s*(?:\\[\\s*)?\\{\\s*\"(?!Plan\")"), start, 0,
                         NULL);
}

/* Settings and servers' logs are JSON too, and have numbers that nobody wants compared. */
static gboolean names_result(const char *key, const json_t *value, const ImportOptions *options)
{
    if (options->format || options->metric || options->unit || options->picks)
        return TRUE;
    if (metric_is_well_known(key))
        return json_number_value(value) < LEAST_CLOCK;
    g_auto(GStrv) words = g_strsplit_set(key, "_-. ()", -1);
    for (char **word = words; *word; word++)
        if (text_find_word(*word, WORDS("value", "tps", "qps", "latency", "throughput", "elapsed",
                                        "runtime", "ms", "us", "ns", "patched")) >= 0)
            return TRUE;
    return FALSE;
}

static const char *cell_text(const json_t *value)
{
    if (json_is_number(value))
        return text_intern_string(number_exact(json_number_value(value)).text);
    if (json_is_boolean(value))
        return text_intern_string(json_is_true(value) ? "true" : "false");
    return text_intern_string(json_is_string(value) ? json_string_value(value) : "");
}

static void set_cell(Records *records, SheetRow *row, const char *title, const json_t *value)
{
    GPtrArray *titles = records->sheet->titles;
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(records->columns, title));
    if (!position) {
        g_ptr_array_add(titles, (gpointer)title);
        position = titles->len;
        g_hash_table_insert(records->columns, (gpointer)title, GUINT_TO_POINTER(position));
    }
    while (row->cells->len < position)
        g_ptr_array_add(row->cells, (gpointer)cell_text(NULL));
    const char *text = cell_text(value);
    row->cells->pdata[position - 1] = (gpointer)text;
    if (!records->has_result && g_ascii_isdigit(text[*text == '-']))
        records->has_result = names_result(title, value, records->sink->options);
    if (json_is_array(value) && !records->list_line)
        records->list_line = row->line;
}

/* The members of an inner object are columns such as "latency.p99". OUTER is NULL at the top. */
static void set_cells(Records *records, SheetRow *row, json_t *object, const char *outer)
{
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        const char *title = outer ? text_intern("%.200s.%s", outer, key) : text_intern_string(key);
        if (json_is_object(value))
            set_cells(records, row, value, title);
        else
            set_cell(records, row, title, value);
    }
}

static gboolean add_record(Records *records, const char *text, gsize length, int line,
                           GError **error)
{
    Sheet *sheet = records->sheet;
    g_autoptr(json_t) record = json_input_parse(
        text, length, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, line, records->sink, error);
    if (!record)
        return FALSE;
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    sheet_add_row(sheet, line, cells, FALSE);
    set_cells(records, sheet->rows->pdata[sheet->rows->len - 1], record, NULL);
    if (sheet->titles->len > LIMIT_TABLE_COLUMNS ||
        (guint64)sheet->titles->len * sheet->rows->len > LIMIT_TABLE_CELLS)
        return sink_error(records->sink, error, line,
                          "a table may have at most %d columns and %d cells", LIMIT_TABLE_COLUMNS,
                          LIMIT_TABLE_CELLS);
    return sink_check_size(records->sink, line, error);
}

static void advance(const char **text, const char *end, int *line)
{
    for (; *text < end; (*text)++)
        *line += **text == '\n';
}

static gboolean read_records(Records *records, const char *text, GError **error)
{
    int line = 1;
    advance(&text, text + strspn(text, " \t\n"), &line);
    gboolean is_array = *text == '[';
    text += is_array;
    for (const char *end;; advance(&text, end, &line)) {
        advance(&text, text + strspn(text, " \t\n,"), &line);
        end = *text == '{' ? json_input_value_end(text) : NULL;
        if (!end)
            break;
        if (!add_record(records, text, end - text, line, error))
            return FALSE;
    }
    if (is_array ? *text == ']' && !text[1 + strspn(text + 1, " \t\n")] : !*text)
        return TRUE;
    if (is_array || *text != '{' || text[strcspn(text, "\n") + 1])
        return sink_error(records->sink, error, line, "this is not a whole JSON record");
    program_notice_cut(records->sink, line);
    return TRUE;
}

static void add_grid_row(Grid *grid, const GPtrArray *cells, int line)
{
    guint count = cells->len;
    while (grid->rows->len && count > 0 && !*(const char *)cells->pdata[count - 1])
        count--;
    if (count == 0)
        return;
    Row *row = arena_alloc(&grid->arena, sizeof(Row) + count * sizeof(char *));
    *row = (Row){.line = line, .count = count};
    memcpy(row->cells, cells->pdata, count * sizeof(char *));
    g_ptr_array_add(grid->rows, row);
}

static gboolean read_as_table(const Sheet *sheet, Sink *sink, GError **error)
{
    g_autoptr(Grid) grid = grid_parse("", 0, sheet->delimiter, 1);
    grid->is_of_records = TRUE;
    add_grid_row(grid, sheet->titles, sheet->line);
    ARRAY_FOREACH(const SheetRow, row, sheet->rows)
        add_grid_row(grid, row->cells, row->line);
    return any_table_read(grid, sink, error);
}

/* One object in a folder of logs is more often their settings or their summary than another run. */
static gboolean is_lone_object(const char *text, const Sink *sink)
{
    const char *end = json_input_value_end(text);
    return !sink->options->format && !strstr(sink->source->name, ".jsonl") && end &&
           !end[strspn(end, " \t\n")];
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    gsize length;
    const char *text = reader_table(reader, &length);
    g_autoptr(GPtrArray) owner = g_ptr_array_new_with_free_func(sheet_free);
    g_autoptr(GHashTable) columns = g_hash_table_new(NULL, NULL);
    Sheet *sheet = sheet_new(1, ',', g_ptr_array_new());
    g_ptr_array_add(owner, sheet);
    Records records = {.sink = sink, .sheet = sheet, .columns = columns};
    g_autoptr(GError) failure = NULL;
    if (!read_records(&records, text, &failure)) {
        /* In a folder, JSON that is not known to hold results is passed over, even if damaged. */
        failure->code = records.has_result ? failure->code : ERROR_UNRECOGNISED;
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    if (!records.has_result) {
        error_set(error, ERROR_UNRECOGNISED, "%s: no key of this JSON is known to be a result",
                  sink->source->name);
        return error_hint(error, "Say which is, with --metric or --pick.");
    }
    if (records.list_line) {
        error_set(error, ERROR_UNRECOGNISED, "%s:%d: this record holds a list, and so is not a row",
                  sink->source->name, records.list_line);
        return error_hint(error, "Write one record for each run.");
    }
    if (sheet->rows->len == 1 && is_lone_object(text, sink)) {
        error_set(error, ERROR_UNRECOGNISED, "%s: one JSON object is not taken for a table",
                  sink->source->name);
        return error_hint(error, "If it is a run, say --input-format json-records.");
    }
    return read_as_table(sheet, sink, error);
}

const Importer json_records_importer = {.name = "json-records", .probe = probe, .parse = parse};
