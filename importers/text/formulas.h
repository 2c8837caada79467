/* Columns that were worked out from two others, and so are no results. */
#pragma once

#include "importers/text/casting.h"

void formulas_cast(const Casting *casting);
