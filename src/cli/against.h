/* --against and --variant: a variant of one stored revision beside a variant of another. */
#pragma once

#include "cli/command.h"
#include "store/store.h"

extern const Option against_options[];

/* Adds to the empty RESULTS what ADDRESS names, crossed with what --against names if it is given.
 */
gboolean against_load_into(Args *args, const char *address, LoadFlags flags, Results *results,
                           GError **error);
