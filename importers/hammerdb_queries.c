/* HammerDB's log of TPROC-H tests. Each query is a case, and the virtual users' lines are mixed. */
#include "base/regex.h"
#include "base/text.h"
#include "importers/common/program.h"
#include "importers/importer.h"

#include <string.h>

enum { USER = 1, STARTED, COMPLETED, SECONDS, FAILED };

typedef struct {
    Sink *sink;
    GPtrArray *users;    /* ProgramRun: the query that each virtual user is at */
    GHashTable *by_name; /* the same runs, by the virtual user's number */
    const Labels *parameters;
} Streams;

static const char event_pattern[] = "Vuser (\\d+):(?:Executing Query (\\d+) \\(|"
                                    "query (\\d+) completed in (\\d+(?:\\.\\d+)?) seconds|"
                                    "(Query Failed|Query Error|ERROR:|FINISHED FAILED))";

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return strstr(start, "Vuser ") &&
           regex_matches(start, "Vuser \\d+:(?:Executing Query \\d+ \\(|query \\d+ completed in )");
}

static void user_free(gpointer run)
{
    program_clear(run);
    g_free(run);
}

static ProgramRun *user_named(Streams *streams, const char *name)
{
    ProgramRun *run = g_hash_table_lookup(streams->by_name, name);
    if (!run) {
        run = g_new(ProgramRun, 1);
        *run = (ProgramRun){.sink = streams->sink};
        g_ptr_array_add(streams->users, run);
        g_hash_table_insert(streams->by_name, g_strdup(name), run);
    }
    return run;
}

static gboolean read_event(Streams *streams, GStrv event, int line, GError **error)
{
    ProgramRun *run = user_named(streams, event[USER]);
    /* Unless told to stop, HammerDB goes on to time a query that has failed. */
    if (*event[FAILED]) {
        if (run->line)
            run->failure = "the query failed";
        return TRUE;
    }
    const Labels *labels = labels_with(NULL, "query", event[*event[STARTED] ? STARTED : COMPLETED]);
    if ((*event[STARTED] || run->labels != labels) && !program_emit(run, error))
        return FALSE;
    program_start(run, line);
    run->labels = labels;
    run->parameters = streams->parameters;
    if (*event[STARTED])
        return TRUE;
    program_figure(run, HEADLINE_DURATION("time"), 1000 * program_number(event[SECONDS]), line);
    return program_emit(run, error);
}

/* A query takes longer beside others, so a throughput test must not be pooled with a power test. */
static void read_user_count(Streams *streams, const char *text)
{
    g_auto(GStrv) count = regex_groups(text, "(\\d+) Virtual Users Created");
    if (count)
        streams->parameters =
            labels_with(NULL, "virtual_users", text_equal(count[1], "1") ? NULL : count[1]);
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    g_autoptr(GPtrArray) users = g_ptr_array_new_with_free_func(user_free);
    g_autoptr(GHashTable) by_name = text_table_new();
    Streams streams = {.sink = sink, .users = users, .by_name = by_name};
    for (const char *text; (text = reader_line(reader));) {
        g_auto(GStrv) event = regex_groups(text, event_pattern);
        if (!event)
            read_user_count(&streams, text);
        else if (!read_event(&streams, event, reader_line_number(reader), error))
            return FALSE;
    }
    for (guint i = 0; i < users->len; i++)
        if (!program_emit(users->pdata[i], error))
            return FALSE;
    return TRUE;
}

const Importer hammerdb_queries_importer = {.name = "hammerdb-tproch",
                                            .probe = probe,
                                            .parse = parse,
                                            .is_program = TRUE,
                                            .other_lines = HAMMERDB_LINES};
