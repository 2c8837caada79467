/*
 * What a compiler writes under -S -g -fsanitize-coverage=trace-pc. Each basic block starts with a
 * call of BLOCK_HOOK, and ".loc" directives say which line each instruction comes from.
 */
#pragma once

#include <glib.h>

#define BLOCK_HOOK "__sanitizer_cov_trace_pc"

/* Says that a basic block holds code from a line of source. Strings are interned. */
typedef struct {
    guint block;      /* from 0, in the order of the text */
    const char *file; /* as the compiler named it */
    int line;
    const char *function;
} Location;

/* The Locations in TEXT, by block. */
GArray *assembly_locations(const char *text);

/* TEXT with other hooks. HOOKS has their names by the number of the block, or NULL for no change.
 */
char *assembly_replace_hooks(const char *text, const GPtrArray *hooks);
