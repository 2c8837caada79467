/* pgverdict history --all */
#pragma once

#include "cli/histories.h"

ExitStatus history_all_run(Args *args, HistoryWindow window, Format format, GError **error);
