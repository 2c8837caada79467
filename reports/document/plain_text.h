/* Keeps text from being taken for markup, in a terminal or in Markdown. */
#pragma once

#include <glib.h>

typedef struct {
    gboolean markdown;
    int width; /* of paragraphs, and in Markdown of tables too */
    gboolean colour;
} PlainStyle;

void plain_append_text(GString *out, const char *text, PlainStyle style);
