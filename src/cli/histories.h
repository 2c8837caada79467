/* The history of each experiment in a database. */
#pragma once

#include "analysis/history/history.h"
#include "cli/command.h"
#include "cli/output.h"

typedef struct {
    GPtrArray *results;   /* the Results that each of `histories` borrows */
    GPtrArray *histories; /* with their steps found */
} Histories;

/*
 * Experiments that have no history in WINDOW, or lack the metric or the labels that ARGS ask for,
 * are passed over. Fails with the reason for one of those if none is left.
 */
Histories *histories_load(Args *args, HistoryWindow window, Format format, GError **error);
void histories_free(Histories *all);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Histories, histories_free)
