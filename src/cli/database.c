#include "cli/database.h"

#include "base/text.h"

#include <string.h>

const Option database_options[] = {
    {"db", 0, "FILE", "the database; by default $PGVERDICT_DB, or else ./pgverdict.db"},
    {NULL},
};

const Option experiment_options[] = {
    {"experiment", 'e', "NAME[@REV]", "the experiment, at its newest revision unless one is named"},
    {NULL},
};

const char *database_path(const Args *args)
{
    const char *path = args_has(args, "db") ? args_get(args, "db") : g_getenv("PGVERDICT_DB");
    return text_is_empty(path) ? "pgverdict.db" : path;
}

Store *database_open(const Args *args, StoreAccess access, GError **error)
{
    return store_open(database_path(args), access, error);
}

gboolean address_parse(const char *text, Address *address, GError **error)
{
    const char *at = strchr(text, '@');
    if (at == text || (at && !at[1]) || !g_utf8_validate(text, -1, NULL))
        return error_input(error, "\"%s\" is not of the form NAME or NAME@REVISION", text);
    *address = (Address){text_intern_span(text, strcspn(text, "@")),
                         at ? text_intern_string(at + 1) : NULL};
    return TRUE;
}

gboolean database_address(const Args *args, Address *address, GError **error)
{
    if (args_has(args, "experiment"))
        return address_parse(args_get(args, "experiment"), address, error);
    error_input(error, "no experiment is named");
    error_hint(error, "Name it with -e; \"pgverdict list\" shows those that are stored.");
    return FALSE;
}

gboolean database_load_into(const Args *args, const char *text, LoadFlags flags, Results *results,
                            GError **error)
{
    Address address = {0};
    g_autoptr(Store) store =
        address_parse(text, &address, error) ? database_open(args, STORE_READ, error) : NULL;
    return store && store_load(store, address.experiment, address.revision, flags, results, error);
}

Results *database_load(const Args *args, LoadFlags flags, GError **error)
{
    g_autoptr(Results) results = results_new();
    if (!database_address(args, &(Address){0}, error) ||
        !database_load_into(args, args_get(args, "experiment"), flags, results, error))
        return NULL;
    return g_steal_pointer(&results);
}

Results *database_load_history(const Args *args, const char *experiment, GError **error)
{
    LoadFlags flags = LOAD_ALL_REVISIONS | (args_has(args, "skip-warmup") ? LOAD_SERIES : 0);
    g_autoptr(Results) results = results_new();
    return database_load_into(args, experiment, flags, results, error) ? g_steal_pointer(&results)
                                                                       : NULL;
}

Revision *database_find_revision(const Results *results, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(Revision, revision, results->revisions) {
        if (name ? revision->name == name : revision_index + 1 == results->revisions->len)
            return revision;
        g_ptr_array_add(names, (gpointer)revision->name);
    }
    error_input(error, "the experiment has no revision \"%s\"", name ? name : "");
    error_suggest(error, name ? name : "", names);
    return NULL;
}
