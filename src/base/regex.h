/*
 * Matches the program's own patterns against text, where that is done for every line. They mean
 * what they mean to GRegex, which is the choice for a user's pattern or for the place of a match.
 *
 * PATTERN must be a literal, since its address is the key under which it is kept compiled. Text
 * that is not valid UTF-8 matches nothing. Any thread may call these.
 */
#pragma once

#include <glib.h>

gboolean regex_matches(const char *text, const char *pattern);
gboolean regex_matches_any_case(const char *text, const char *pattern);

/* The whole first match and then its groups, with "" for one that took no part; or NULL. */
GStrv regex_groups(const char *text, const char *pattern);

/* TEXT less all the matches; NULL if it cannot be searched. */
char *regex_remove_any_case(const char *text, const char *pattern);
