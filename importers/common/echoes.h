/* The lines that a script echoes between its runs, as --label-regex finds them. */
#pragma once

#include "model/labels.h"

/* What --label-regex has found in a script's output, up to and including `line`. */
typedef struct {
    int line;
    const Labels *labels;
    const char *variant, *node;
} Echo;

/* Adds an Echo for each line of TEXT and each of the user's PATTERNS that it matches. */
gboolean echoes_find(GArray *echoes, const char *text, const GPtrArray *patterns, GError **error);

/* The last of ECHOES up to and including LINE, or NULL. */
const Echo *echoes_last_before(const GArray *echoes, int line);
