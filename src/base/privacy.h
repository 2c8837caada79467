/* What must stay out of anything that goes to a public list. */
#pragma once

#include <glib.h>

/* TEXT without passwords, user names, host names and home folders. It need not be valid UTF-8. */
char *privacy_scrub(const char *text);
