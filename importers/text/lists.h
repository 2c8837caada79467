/* Results typed as a list: lines of `name: figures`. */
#pragma once

#include "importers/text/sheets.h"

/* The list that starts at LINE, or NULL. */
Sheet *list_at(const Page *page, int line);
