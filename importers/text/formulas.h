/* Columns that were worked out from two others, and so are no results. */
#pragma once

#include "importers/text/casting.h"

/* Makes summaries of those whose title is a formula, or whose cells follow one. */
void formulas_cast(const Casting *casting);
