/* Which lines of SQL or of shell are inside a string, and so must be shown just as they are. */
#pragma once

/*
 * What closes the string that is open after LINE, or NULL if none is. CLOSER is the result for the
 * line before, and NULL for the first. Both are interned.
 */
const char *open_quote_after(const char *closer, const char *line);
