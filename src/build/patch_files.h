/* Reading patches from wherever people keep them. */
#pragma once

#include "build/patch.h"

/* Adds to PATCHES, in order, those of a file, a saved mail, a folder, a wildcard or "-". */
gboolean patch_files_read(const char *pattern, GPtrArray *patches, GError **error);

/* The Patches of all PATTERNS, in order. */
GPtrArray *patch_files_read_all(const GPtrArray *patterns, GError **error);
