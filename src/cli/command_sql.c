#include "cli/database.h"
#include "cli/output.h"

static ExitStatus run(const Args *args, GError **error)
{
    Format format;
    if (!output_format(args, &format, error) || !args_expect_operands(args, 1, 1, "a query", error))
        return EXIT_BAD_INPUT;
    g_autoptr(Store) store = database_open(args, STORE_READ, error);
    Table *table = store ? store_query(store, args_operands(args)->pdata[0], error) : NULL;
    if (table)
        output_table(table, "rows", format, error);
    return EXIT_DONE;
}

const Command sql_command = {
    "sql",
    "query the database, read-only",
    "QUERY [OPTION...]",
    "Runs one SQLite query. The views results, series and runs are stable; the tables behind them "
    "are not.",
    "sql \"SELECT variant, avg(value) FROM results WHERE metric = 'tps' GROUP BY 1\"",
    (const OptionGroup[]){{"Options", database_options}, {"Options", format_options}, {NULL}},
    run,
};
