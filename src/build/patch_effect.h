/* Whether patches can change a program at all, which is known without building one. */
#pragma once

#include "build/apply.h"

/* Sets *HAS_CODE unless SERIES changes only tests, documents, translations and C's comments. */
gboolean patch_effect_has_code(const char *repository, const char *commit,
                               const PatchSeries *series, gboolean *has_code, GError **error);
