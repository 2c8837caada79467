/* The changes as text. No row has a run of spaces inside its plot, which archives would collapse.
 */
#pragma once

#include "analysis/compare/study.h"

/* At most WIDTH columns, without gnuplot. A WIDTH under 40 counts as 40. */
char *charts_ascii_changes(const Study *study, int width);
