/* Writes a document as a page: one that needs no other file, or one of a site. */
#pragma once

#include "reports/document/document.h"

/* NAME is for the browser's tab, where the document has no title. */
void html_write(GString *out, const Document *document, const char *name);

/* The pages of a site share these files. */
#define HTML_STYLE_PATH "site.css"
#define HTML_SCRIPT_PATH "site.js"
#define HTML_FEED_PATH "alarms.xml"

char *html_style(void);
char *html_script(void);

/* PATH is the page's own, from the top of the site. The document must have a title. */
void html_write_in_site(GString *out, const Document *document, const char *path);
