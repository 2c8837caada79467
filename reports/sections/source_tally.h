/* What was read from where, as `import --dry-run` shows it. */
#pragma once

#include "model/results.h"
#include "model/table.h"

typedef struct SourceTallies SourceTallies;

SourceTallies *source_tallies_new(void);
void source_tallies_free(SourceTallies *tallies);

/* Counts RUNS, which may be freed afterwards. Their sources and variants must stay. */
void source_tallies_add(SourceTallies *tallies, const GPtrArray *runs);

/* A row for each source and variant. */
Table *source_tallies_table(const SourceTallies *tallies);
