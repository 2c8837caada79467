/* The verdicts in plain sentences, worst news first. */
#pragma once

#include "analysis/study.h"
#include "reports/document.h"

void highlights_add(Document *document, const Study *study, BlockKind kind);
