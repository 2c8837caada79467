/* Gathers the roles that a file's columns were given, and words them. */
#include "importers/text/account.h"

#include "base/text.h"
#include "model/names.h"

enum { MOST_NAMES = 5 };

struct Account {
    const Sink *sink;
    guint tables, lists, runs_before;
    gboolean has_revisions;
    GPtrArray *variants, *labels, *derived, *summaries, *repeats; /* interned */
};

Account *account_new(const Sink *sink)
{
    Account account = {.sink = sink,
                       .runs_before = sink->results->runs->len,
                       .variants = g_ptr_array_new(),
                       .labels = g_ptr_array_new(),
                       .derived = g_ptr_array_new(),
                       .summaries = g_ptr_array_new(),
                       .repeats = g_ptr_array_new()};
    return g_memdup2(&account, sizeof account);
}

void account_free(Account *account)
{
    g_ptr_array_unref(account->variants);
    g_ptr_array_unref(account->labels);
    g_ptr_array_unref(account->derived);
    g_ptr_array_unref(account->summaries);
    g_ptr_array_unref(account->repeats);
    g_free(account);
}

/* Keeps one name more than is shown, which tells that the list was cut short. */
static void add_name(GPtrArray *names, const char *name)
{
    if (names->len <= MOST_NAMES && *name)
        array_add_once(names, name);
}

void account_add_sheet(Account *account, const Sheet *sheet, const GArray *columns)
{
    gboolean has_figures = FALSE;
    for (guint i = 0; i < columns->len; i++) {
        const WideColumn *column = COLUMN_AT(columns, i);
        has_figures |= column->kind == COLUMN_FIGURES;
        account->has_revisions |= column->is_moment;
        if (column->kind == COLUMN_SUMMARY)
            add_name(account->derived, sheet->titles->pdata[i]);
    }
    /* Each row that was left out as a summary is named, since it may be a query called "sum". */
    ARRAY_FOREACH(const SheetRow, row, sheet->rows)
        if (row->is_summary)
            add_name(account->summaries, sheet_cell(row, 0));
    *(sheet->is_list ? &account->lists : &account->tables) += has_figures;
    if (!has_figures && !account->sink->options->picks)
        results_notice(account->sink->results,
                       "%s:%d: this table is left out, since no column of it holds results",
                       account->sink->source->name, sheet->line);
}

void account_add_repeat(Account *account, const Sheet *sheet)
{
    add_name(account->repeats, text_intern("%d", sheet->line));
}

void account_add_figure(Account *account, const Labels *cells)
{
    LABELS_FOREACH(cell, cells)
        if (text_equal(cell.key, "variant"))
            add_name(account->variants, cell.value);
        else if (!name_is_reserved(cell.key))
            add_name(account->labels, cell.key);
}

static void add_part(GString *line, const char *noun, const GPtrArray *names)
{
    if (names->len == 0)
        return;
    g_string_append_printf(line, "; %s%s ", noun, text_plural(names->len));
    for (guint i = 0; i < names->len; i++)
        g_string_append_printf(line, "%s%s", i ? ", " : "",
                               text_excerpt(i < MOST_NAMES ? names->pdata[i] : "...").text);
}

void account_give(const Account *account)
{
    Results *results = account->sink->results;
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    for (guint i = account->runs_before; i < results->runs->len; i++) {
        const Run *run = results->runs->pdata[i];
        for (const Figure *figure = run->figures; figure; figure = figure->next)
            add_name(metrics, figure->metric->name);
    }
    GString *line = g_string_new(NULL);
    g_string_printf(line, "%s: read", account->sink->source->name);
    if (account->tables)
        g_string_append_printf(line, " %u table%s%s", account->tables, text_plural(account->tables),
                               account->lists ? " and" : "");
    if (account->lists)
        g_string_append_printf(line, " %u list%s", account->lists, text_plural(account->lists));
    g_string_append(line, account->has_revisions ? ", a revision a row" : "");
    add_part(line, "variant", account->variants);
    add_part(line, "label", account->labels);
    add_part(line, "metric", metrics);
    add_part(line, "left out as derived: column", account->derived);
    add_part(line, "left out as a summary: row", account->summaries);
    add_part(line, "left out as a repeat: the table at line", account->repeats);
    g_ptr_array_add(results->accounts, g_string_free(line, FALSE));
}
