/* Figures that need no header, because the names of the sides stand among them. */
#pragma once

#include "importers/text/sheets.h"

/* Lines such as "sort  base= 120ms  patch= 80ms" from LINE on, or NULL. */
Sheet *listing_of_pairs(const Page *page, int line);

/* Sides from LINE on, each with its runs after its name or under it, or NULL. */
Sheet *listing_of_runs(const Page *page, int line);
