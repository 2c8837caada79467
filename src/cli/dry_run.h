/* What --dry-run prints. */
#pragma once

#include "cli/output.h"
#include "execution/execution.h"

gboolean dry_run_print(const Execution *execution, Format format, GError **error);
