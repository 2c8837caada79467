/* The options of the commands that run a whole plan in rounds: `run` and `watch`. */
#pragma once

#include "cli/command.h"
#include "schedule/options.h"

extern const Option round_options[];

/* Adds them to what running_parse_options() gave. */
void round_options_parse(Args *args, ExecutionOptions *into);
