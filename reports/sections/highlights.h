/* The verdicts in plain sentences, worst news first. */
#pragma once

#include "analysis/compare/study.h"
#include "reports/document/document.h"

/* Those from the verdict FIRST to LAST. */
void highlights_add(Document *document, const Study *study, BlockKind kind, Verdict first,
                    Verdict last);
