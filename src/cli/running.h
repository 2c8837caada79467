/* The options of the commands that build and run. */
#pragma once

#include "cli/command.h"
#include "schedule/options.h"

extern const Option harness_options[], build_cache_options[];

/* The result borrows from ARGS, and GIVEN, an object to which the options of the plan are added. */
ExecutionOptions running_parse_options(Args *args, json_t *given);

/* Those that name a study and its noise, and the folders of workloads. */
void running_parse_plan(Args *args, PlanOptions *plan);
