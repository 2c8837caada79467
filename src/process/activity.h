/* What the harness is busy with, for a display of progress. Any thread may call these. */
#pragma once

/* WHAT is a static or interned phrase such as "query q3", or NULL. It costs one store. */
void activity_set(const char *what);
const char *activity_get(void);
