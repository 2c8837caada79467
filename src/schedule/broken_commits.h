/* The value of FACT_BROKEN: the full ids of commits that do not build. NULL is the empty list. */
#pragma once

#include "base/text.h"

#include <string.h>

/* The longer list, interned. */
static inline const char *broken_commits_add(const char *list, const char *commit)
{
    return text_intern("%s%s\n", list ? list : "", commit);
}

static inline gboolean broken_commits_have(const char *list, const char *commit)
{
    return list && strstr(list, commit);
}
