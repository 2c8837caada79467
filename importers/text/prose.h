/* Results that a text gives in sentences or lists. They are not read, but nor are they hidden. */
#pragma once

#include "importers/common/sink.h"
#include "importers/text/page.h"

/* Names the paragraphs outside the tables that have a rate or a duration. */
void prose_notice_figures(const Page *page, const Sink *sink);
