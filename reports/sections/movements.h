/* A history by its revisions: at which of them many series moved, and which those were. */
#pragma once

#include "analysis/history/history.h"
#include "reports/document/document.h"

void movements_add(Document *document, const History *history);
