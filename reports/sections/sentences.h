/*
 * Words a Story as a sentence. src/audit/own/highlight_forms.c parses these sentences, so change
 * both together.
 */
#pragma once

#include "reports/sections/stories.h"

/* WITH_ADVICE is for the author, and not for the readers of a mail. */
char *sentences_tell(const Story *story, gboolean with_advice);
