/* The effects of the settings of a matrix, alone and together. */
#pragma once

#include "analysis/compare/study.h"
#include "reports/document/document.h"

void interplay_add_tables(Document *document, const Study *study, const Panel *panel);

/* A sentence for each pair of settings that does something. */
void interplay_add_sentences(Document *document, const Study *study, BlockKind kind);
