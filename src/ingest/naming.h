/* Variants named after files, for a comparison in which the user has named none. */
#pragma once

#include "importers/common/sink.h"

/*
 * Given the paths of all the files, says for each one its variant, its run number, and the
 * labels `folder` and `file` where those tell cases apart. Returns a table from path to Placement.
 */
GHashTable *naming_place_files(const GPtrArray *paths);

/* The name of a file or folder without its extensions, interned. */
const char *naming_stem(const char *path);
