/* Writes a document as plain text: for a terminal, or as Markdown that reads well in a mail. */
#pragma once

#include "reports/document/document.h"
#include "reports/document/plain_text.h"

enum { MAIL_WIDTH = 72 };

void plain_write(GString *out, const Document *document, PlainStyle style);
