/* Whether patches can change a program at all, which is known without building one. */
#pragma once

#include <glib.h>

/*
 * Whether PATH in the patched TREE differs from COMMIT's. Tests, documents and the comments of C
 * files do not count.
 */
gboolean patch_effect_is_code(const char *repository, const char *commit, const char *tree,
                              const char *path);
