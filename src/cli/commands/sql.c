/* pgverdict sql: query the database, read-only. */
#include "base/limits.h"
#include "base/stream.h"
#include "base/text.h"
#include "cli/database.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "reports/document/plain.h"
#include "reports/export/sql_tables.h"
#include "store/questions.h"

#include <string.h>

static const Option options[] = {
    {"set", 0, "NAME=VALUE", "the value of the query's parameter :NAME", TRUE},
    {"list", 0, NULL, "list the named queries, with their parameters"},
    {NULL},
};

static const char *read_standard_input(GError **error)
{
    g_autoptr(Stream) stream = stream_open_file("-", "standard input", error);
    gsize length = 0;
    const char *text = stream ? stream_peek(stream, LIMIT_QUERY_BYTES + 1, &length, error) : NULL;
    if (!text)
        return NULL;
    if (length > LIMIT_QUERY_BYTES)
        error_at(error, "standard input", 0, "the query is over %d MiB",
                 LIMIT_QUERY_BYTES / MEBIBYTE);
    else if (memchr(text, '\0', length))
        error_at(error, "standard input", 0, "the query is not UTF-8 text");
    else
        return text_intern_span(text, length);
    return NULL;
}

static gboolean choose_question(const char *operand, Question *question, GError **error)
{
    /* No query is a single word. */
    gsize word = strspn(operand, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.");
    if (word > 0 && !operand[word] && !text_equal(operand, "-"))
        return question_find(operand, question, error);
    *question = (Question){.sql = text_equal(operand, "-") ? read_standard_input(error) : operand};
    return question->sql != NULL;
}

/* Takes TABLE over. */
static void print_rows(Table *table, const char *key, const char *note, Format format,
                       GError **error)
{
    if (!format_is_for_people(format)) {
        if (output_table(table, key, format, error) && note)
            terminal_say("%s", note);
        return;
    }
    g_autoptr(Document) document = document_new(NULL);
    document_add_table(document, table);
    if (note)
        document_add(document, BLOCK_PARAGRAPH, "%s", note);
    if (format == FORMAT_TEXT) {
        output_document(document, format, error);
        return;
    }
    /* A query's rows have no key by which to match the parts of a table split to fit a mail. */
    g_autoptr(GString) text = g_string_new(NULL);
    plain_write(text, document, (PlainStyle){.markdown = TRUE, .width = G_MAXINT / 2});
    terminal_print(text, error);
}

static ExitStatus run(Args *args, GError **error)
{
    Format format = output_format(args);
    guint operands = args_has(args, "list") ? 0 : 1;
    args_expect_operands(args, operands, operands);
    const Labels *values = operands ? args_labels(args, "set") : NULL;
    if (!args_check(args, error))
        return EXIT_BAD_INPUT;
    if (args_has(args, "list")) {
        print_rows(questions_list(), "queries", NULL, format, error);
        return EXIT_DONE;
    }

    Question question;
    if (!choose_question(args_operands(args)->pdata[0], &question, error) ||
        !question_complete(&question, &values, error))
        return EXIT_BAD_INPUT;
    g_autoptr(Store) store = database_open(args, STORE_READ, error);
    Table *table = store ? store_query(store, question.sql, values, sql_tables, error) : NULL;
    if (table)
        print_rows(table, "rows", question.note, format, error);
    return EXIT_DONE;
}

const Command sql_command = {
    .name = "sql",
    .summary = "query the database, read-only",
    .usage = "QUERY [OPTION...]\nNAME [--set NAME=VALUE]... [OPTION...]\n--list",
    .description =
        "Runs one SQLite query, or the named query NAME. A QUERY of - is read from "
        "standard input.\n"
        "The views results, medians, series, runs and settings are stable; the tables "
        "behind them are not. The tables verdicts and steps have what compare and history find. "
        "Beside SQLite's own aggregates there are median(x), percentile(x, P) with P "
        "from 0 to 100, geomean(x) and stddev(x).",
    .examples = "sql \"SELECT variant, median(value) FROM results GROUP BY 1\"\n"
                "sql \"SELECT * FROM steps WHERE verdict = 'regression'\"\n"
                "sql regressions --set limit=5\n"
                "sql commit --set commit=3f2a9c1 --format csv\n"
                "sql - <question.sql",
    .most_operands = G_MAXUINT,
    .operands = "a query, or the name of one",
    .groups = (const OptionGroup[]){{"Options", options},
                                    {"Options", database_options},
                                    {"Options", format_options},
                                    {NULL}},
    .run = run,
};
