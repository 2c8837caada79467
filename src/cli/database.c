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
    *address =
        (Address){text_intern_span(text, strcspn(text, "@")), at ? g_intern_string(at + 1) : NULL};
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

Results *database_load(const Args *args, LoadFlags flags, GError **error)
{
    Address address = {0};
    g_autoptr(Store) store =
        database_address(args, &address, error) ? database_open(args, STORE_READ, error) : NULL;
    g_autoptr(Results) results = results_new();
    if (!store || !store_load(store, address.experiment, address.revision, flags, results, error))
        return NULL;
    return g_steal_pointer(&results);
}
