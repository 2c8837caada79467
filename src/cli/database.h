/* --db and -e: which database, and which experiment in it. */
#pragma once

#include "cli/command.h"
#include "store/store.h"

extern const Option database_options[], experiment_options[];

const char *database_path(const Args *args);
Store *database_open(const Args *args, StoreAccess access, GError **error);

typedef struct {
    const char *experiment;
    const char *revision; /* or NULL */
} Address;

/* Reads NAME or NAME@REVISION. */
gboolean address_parse(const char *text, Address *address, GError **error);

/* The address that -e gives, which the command needs. */
gboolean database_address(const Args *args, Address *address, GError **error);

/* Loads what -e names. */
Results *database_load(const Args *args, LoadFlags flags, GError **error);

/* Adds to RESULTS what TEXT, an address, names. */
gboolean database_load_into(const Args *args, const char *text, LoadFlags flags, Results *results,
                            GError **error);

/* Every revision of EXPERIMENT, oldest first. */
Results *database_load_history(const Args *args, const char *experiment, GError **error);

/* Among those, the one called NAME, or the newest if that is NULL. */
Revision *database_find_revision(const Results *results, const char *name, GError **error);
