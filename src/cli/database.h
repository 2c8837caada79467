/* --db and -e: which database, and which experiment in it. */
#pragma once

#include "cli/command.h"
#include "store/store.h"

extern const Option database_options[], experiment_options[];

/* What a Command that takes -e has among its groups. */
#define EXPERIMENT_GROUPS(title)                                                                   \
    {title, experiment_options},                                                                   \
    {                                                                                              \
        title, database_options                                                                    \
    }

const char *database_path(Args *args);

/* This, and all that open the database, first do args_check(). */
Store *database_open(Args *args, StoreAccess access, GError **error);

/* The address that -e gives, which the command needs. */
Address database_address(Args *args);

/* The names of all the experiments. Fails if there are none. */
GPtrArray *database_experiments(Args *args, GError **error);

/* Loads what -e names. */
Results *database_load(Args *args, LoadFlags flags, GError **error);

/* Adds to RESULTS what TEXT, an address, names. */
gboolean database_load_into(Args *args, const char *text, LoadFlags flags, Results *results,
                            GError **error);

/* Adds what each of TEXTS names. Many runs are left in the database, for a RunCursor to fetch. */
gboolean database_load_for_export(Args *args, const GPtrArray *texts, LoadFlags flags,
                                  Results *results, GError **error);

/* Every revision of EXPERIMENT, oldest first. */
Results *database_load_history(Args *args, const char *experiment, GError **error);

/* Stores what RESULTS say of revisions that are there already. */
gboolean database_update(Args *args, Results *results, GError **error);

/* Among the revisions of RESULTS, the one called or dated NAME; for NULL, the newest. */
Revision *database_find_revision(const Results *results, const char *name, GError **error);
