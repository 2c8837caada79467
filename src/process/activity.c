#include "process/activity.h"

#include <stdatomic.h>

static const char *_Atomic current;

void activity_set(const char *what)
{
    current = what;
}

const char *activity_get(void)
{
    return current;
}
