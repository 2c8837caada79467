/*
 * Keeps the run folders beside a DATABASE up to date with what is stored after their runs, so that
 * a database that is rebuilt from them has that too. A folder is never moved, since the stored
 * figures cite their logs by path. So an experiment's runs may be under one of its earlier names.
 */
#pragma once

#include "store/store.h"

/*
 * Copies the date and the facts that STORE has for the revision with REVISION's experiment and
 * name.
 */
gboolean folders_amend(const char *database, Store *store, const Revision *revision,
                       GError **error);

gboolean folders_rename(const char *database, const char *experiment, const char *name,
                        GError **error);

/* Copies the exclusion, or the lack of one, of each of RUNS, which are of REVISION. */
gboolean folders_exclude(const char *database, const Revision *revision, const GPtrArray *runs,
                         GError **error);

/* The folder beside DATABASE for the new executions of EXPERIMENT. */
char *folders_of_experiment(const char *database, const char *experiment);
