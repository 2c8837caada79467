/* What `run --dry-run` shows. */
#pragma once

#include "cli/output.h"
#include "experiment/schedule.h"

gboolean dry_run_print(const Plan *plan, const GPtrArray *blocks, const Revision *revision,
                       Format format, GError **error);
