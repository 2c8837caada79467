/* The options of the commands that build and run, and showing their progress. */
#pragma once

#include "cli/command.h"
#include "execution/options.h"

extern const Option harness_options[], build_cache_options[];

/* PATH from the command line as an absolute one, or NULL for NULL. */
const char *running_path(const char *path);

/* Reads what `run` and `bisect` have in common. OPTIONS borrow from ARGS. */
gboolean running_parse_options(const Args *args, ExecutionOptions *options, GError **error);
