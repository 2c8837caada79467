#include "cli/database.h"

#include "base/date.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "schedule/folders.h"

#include <string.h>

const Option database_options[] = {
    {"db", 0, "FILE", "the database; by default $PGVERDICT_DB, or else ./pgverdict.db"},
    {NULL},
};

const Option experiment_options[] = {
    {"experiment", 'e', "NAME[@REV]",
     "the experiment, at its newest revision unless a name or a date picks one"},
    {NULL},
};

const char *database_path(Args *args)
{
    const char *path = args_has(args, "db") ? args_get(args, "db") : g_getenv("PGVERDICT_DB");
    return text_is_empty(path) ? "pgverdict.db" : path;
}

Store *database_open(Args *args, StoreAccess access, GError **error)
{
    return args_check(args, error) ? store_open(database_path(args), access, error) : NULL;
}

static Address parse_address(Args *args, const char *text)
{
    const char *at = strchr(text, '@');
    if (at == text || (at && !at[1]) || !g_utf8_validate(text, -1, NULL))
        error_input(args_error(args), "\"%s\" is not of the form NAME or NAME@REVISION", text);
    return (Address){.experiment = text_intern_span(text, strcspn(text, "@")),
                     .revision = at ? text_intern_string(at + 1) : NULL};
}

Address database_address(Args *args)
{
    if (args_has(args, "experiment"))
        return parse_address(args, args_get(args, "experiment"));
    GError **error = args_error(args);
    error_input(error, "no experiment is named");
    error_hint(error, "Name it with -e; \"pgverdict list\" shows those that are stored.");
    return (Address){0};
}

static void tell_of_date(const char *date, const char *name)
{
    terminal_say("The newest revision on %s was %s.", date, name);
}

/* A revision's own name comes first, since many are named after their day. */
static gboolean resolve_date(Store *store, Address *address, GError **error)
{
    const char *date = address->revision ? date_parse(address->revision) : NULL, *name;
    if (!date)
        return TRUE;
    if (!store_revision_as_of(store, *address, date, &name, error))
        return FALSE;
    if (name != address->revision)
        tell_of_date(date, name);
    address->revision = name;
    return TRUE;
}

GPtrArray *database_experiments(Args *args, GError **error)
{
    g_autoptr(Store) store = database_open(args, STORE_READ, error);
    g_autoptr(GPtrArray) names = store ? store_experiments(store, error) : NULL;
    if (!names || names->len)
        return g_steal_pointer(&names);
    error_input(error, "database \"%s\" has no experiment", database_path(args));
    return NULL;
}

gboolean database_load_into(Args *args, const char *text, LoadFlags flags, Results *results,
                            GError **error)
{
    Address address = parse_address(args, text);
    g_autoptr(Store) store = database_open(args, STORE_READ, error);
    if (!store || !resolve_date(store, &address, error))
        return FALSE;
    return store_load(store, address.experiment, address.revision, flags, results, error);
}

gboolean database_load_for_export(Args *args, const GPtrArray *texts, LoadFlags flags,
                                  Results *results, GError **error)
{
    enum { MOST_RUNS_HELD = 100000 };
    g_autofree Address *addresses = g_new0(Address, texts->len);
    ARRAY_FOREACH(const char, text, texts)
        addresses[text_index] = parse_address(args, text);
    g_autoptr(Store) store = database_open(args, STORE_READ, error);
    for (guint i = 0; store && i < texts->len; i++)
        if (!resolve_date(store, &addresses[i], error))
            return FALSE;
    return store && store_load_on_demand(g_steal_pointer(&store), addresses, texts->len, flags,
                                         MOST_RUNS_HELD, results, error);
}

Results *database_load(Args *args, LoadFlags flags, GError **error)
{
    g_autoptr(Results) results = results_new();
    database_address(args);
    if (!args_check(args, error) ||
        !database_load_into(args, args_get(args, "experiment"), flags, results, error))
        return NULL;
    return g_steal_pointer(&results);
}

Results *database_load_history(Args *args, const char *experiment, GError **error)
{
    LoadFlags flags = LOAD_ALL_REVISIONS | (args_has(args, "skip-warmup") ? LOAD_SERIES : 0);
    g_autoptr(Results) results = results_new();
    return database_load_into(args, experiment, flags, results, error) ? g_steal_pointer(&results)
                                                                       : NULL;
}

gboolean database_update(Args *args, Results *results, GError **error)
{
    g_autoptr(Store) store = database_open(args, STORE_UPDATE, error);
    if (!store)
        return FALSE;
    if (!store_save(store, results, REWRITE_REFUSE, NULL, error))
        return FALSE;
    g_autoptr(GError) failure = NULL;
    ARRAY_FOREACH(const Revision, revision, failure ? NULL : results->revisions)
        if (!folders_amend(database_path(args), store, revision, &failure))
            terminal_warn("only the database has the change, and not the run folders: %s",
                          failure->message);
    return TRUE;
}

Revision *database_find_revision(const Results *results, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(Revision, revision, results->revisions) {
        if (name ? revision->name == name : revision_index + 1 == results->revisions->len)
            return revision;
        g_ptr_array_add(names, (gpointer)revision->name);
    }
    const char *date = name ? date_parse(name) : NULL;
    Revision *newest = NULL;
    ARRAY_FOREACH(Revision, revision, date ? results->revisions : NULL)
        if (date_is_within(revision->date, NULL, date) &&
            (!newest || strcmp(revision->date, newest->date) >= 0))
            newest = revision;
    if (newest) {
        tell_of_date(date, newest->name);
        return newest;
    }
    error_input(error, "the experiment has no revision \"%s\"", name ? name : "");
    error_suggest(error, name ? name : "", names);
    return NULL;
}
