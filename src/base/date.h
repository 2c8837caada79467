/*
 * Dates are interned ISO 8601 text in UTC, which sorts by time: "2025-07-09" for a day, or
 * "2025-07-09T17:39:00Z" for a moment.
 */
#pragma once

#include <glib.h>

/*
 * Reads a date, with or without a time; a time without a zone is in UTC. Returns NULL for
 * anything else, and for a date such as 01/02/2025 that reads two ways.
 */
const char *date_parse(const char *text);

const char *date_now(void);

const char *date_day(const char *date);

/* Either bound may be NULL. A day includes its moments. */
gboolean date_is_within(const char *date, const char *since, const char *until);
