/*
 * Shows how an execution is getting on. From each thing that it says until the next, a terminal has
 * a line with a running clock, and a log gets a line now and then. Printing a result or an error
 * ends that, as does terminal_progress(NULL).
 */
#pragma once

#include "schedule/options.h"

/* A quiet one passes on only notes and warnings. */
const Listener *progress_listener(gboolean is_quiet);

/* A log that was told of a step after SECONDS, or 0, hears of it again after this many. */
int progress_next_in_log(int seconds);
