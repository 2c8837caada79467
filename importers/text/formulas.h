/* Columns that were worked out from two others, and so are no results. */
#pragma once

#include "importers/text/casting.h"

/*
 * Gives the role COLUMN_SUMMARY to each column whose title is a formula, or whose cells follow one.
 */
void formulas_cast(const Casting *casting);
