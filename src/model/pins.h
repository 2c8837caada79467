/* What a revision's facts say of the files that its runs used. docs/fingerprints.md has the rules.
 */
#pragma once

#include "model/labels.h"

/* The name of a kept file of which the runs behind two sets of facts had other texts, or NULL. */
const char *pins_find_conflict(const Labels *one, const Labels *other);
