/* What `run --dry-run` shows. */
#pragma once

#include "cli/output.h"
#include "experiment/schedule.h"

/* The most disk that the data directories of BLOCKS take at once. */
double dry_run_disk_bytes(const Plan *plan, const GPtrArray *blocks);

gboolean dry_run_print(const Plan *plan, const GPtrArray *blocks, const Revision *revision,
                       Format format, GError **error);
