/* Where the time went: the functions that moved, and what each variant waited for. */
#pragma once

#include "analysis/profiles.h"
#include "reports/document/document.h"

/* "patched against head with clients=8 on pub" */
const char *profiles_title(const ProfilePair *pair);

/* Up to MOST functions. */
void profiles_add_table(Document *document, const ProfilePair *pair, guint most);

void profiles_add_waits(Document *document, const Study *study);

/* The functions and the waits in short, for the mail. */
void profiles_add_section(Document *document, const Study *study);
