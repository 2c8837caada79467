/* A story in plain words. src/audit/own/highlights.c reads them back, so the two change together.
 */
#pragma once

#include "reports/sections/stories.h"

/* WITH_ADVICE is for the author, and not for the readers of a mail. */
char *sentences_tell(const Story *story, gboolean with_advice);
