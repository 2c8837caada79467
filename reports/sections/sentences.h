/* A story in plain words. src/audit/own/highlight_forms.c reads them back, and must follow. */
#pragma once

#include "reports/sections/stories.h"

/* WITH_ADVICE is for the author, and not for the readers of a mail. */
char *sentences_tell(const Story *story, gboolean with_advice);
