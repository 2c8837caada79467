/* Reads the tables of a page, each by rewriting it as a long one. */
#pragma once

#include "importers/common/sink.h"
#include "importers/text/page.h"

gboolean wide_tables_read(const Page *page, Sink *sink, GError **error);
