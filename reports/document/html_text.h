/* Plain text into HTML, where it stays text. */
#pragma once

#include <glib.h>

/* Also fit for the value of an attribute. Line ends are kept, and other controls spelled out. */
void html_append_text(GString *out, const char *text);

/* CLASS may be NULL. */
void html_append_element(GString *out, const char *tag, const char *class, const char *text);

/* ADDRESS, as in a PhraseLink, for an attribute of the page at the path PAGE. */
void html_append_address(GString *out, const char *address, const char *page);
void html_append_link(GString *out, const char *text, const char *address, const char *page);
