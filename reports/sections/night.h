/* What a night of a watch changed, and the commit that each change is put down to. */
#pragma once

#include "analysis/study.h"
#include "base/json.h"
#include "reports/document/document.h"

/* Adds nothing unless STUDY is of such a night. */
void night_add_culprits(Document *document, const Study *study);

/* An object with `first_bad` and `culprits`. STUDY may be NULL. */
json_t *night_to_json(const Study *study);
