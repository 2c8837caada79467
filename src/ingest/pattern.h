/* Path patterns such as '{pairs}/{variant}_{node}_{run}.log'. */
#pragma once

#include "importers/common/sink.h"

typedef struct Pattern Pattern;

/* Borrows TEXT. {NAME} is part of one name, {NAME:A|B} one of a choice, and * anything but /. */
Pattern *pattern_new(const char *text, GError **error);
void pattern_free(Pattern *pattern);

/* Adds to PLACE what the end of PATH says. Fails with ERROR_UNRECOGNISED if it does not match. */
gboolean pattern_apply(const Pattern *pattern, const char *path, Placement *place, GError **error);
