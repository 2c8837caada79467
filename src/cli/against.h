/* --against and --variant: a variant of one stored revision beside a variant of another. */
#pragma once

#include "cli/command.h"
#include "store/store.h"

extern const Option against_options[];

/* Loads ADDRESS into the empty RESULTS, crossed with the revision of --against if there is one. */
gboolean against_load_into(Args *args, const char *address, LoadFlags flags, Results *results,
                           GError **error);
