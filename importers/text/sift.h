/* Which of a page's blocks hold results, and what is said of the others. */
#pragma once

#include "importers/common/sink.h"
#include "importers/text/sheets.h"

/*
 * Drops the sheets that hold no results, and lists in `passed` those that the user should hear of.
 * IS_ASKED_FOR says that an option shows that the user expects a table.
 */
void page_sift(Page *page, gboolean is_asked_for);

/* Names the blocks that were passed over, and the paragraphs that have a rate or a duration. */
void page_name_the_rest(const Page *page, const Sink *sink);
