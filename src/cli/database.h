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
