/* A text as paragraphs, and which of its lines a program printed. */
#pragma once

#include "model/results.h"

typedef struct {
    char *text;          /* as it stands; emptied once it is known to repeat another */
    const char *words;   /* past the marks of quoting, and without surrounding spaces */
    int depth;           /* of quoting */
    int paragraph;       /* the line where that starts; 0 for a blank line */
    gboolean is_printed; /* a run starts here, or has a figure here */
    gboolean is_in_run;  /* between the start of a run and its last figure */
} BlockLine;

typedef struct {
    GArray *lines; /* BlockLine; line N is at index N - 1 */
    GStringChunk *strings;
} Blocks;

Blocks *blocks_new(const char *text);
void blocks_free(Blocks *blocks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Blocks, blocks_free)

/* NULL outside the text. */
static inline BlockLine *blocks_line(const Blocks *blocks, int line)
{
    return line >= 1 && (guint)line <= blocks->lines->len
               ? &g_array_index(blocks->lines, BlockLine, line - 1)
               : NULL;
}

/* The last line of the paragraph that LINE is in. */
int blocks_paragraph_end(const Blocks *blocks, int line);

/* The lines from FIRST to LAST, each with its end. */
char *blocks_text(const Blocks *blocks, int first, int last);

/* Empties those lines, so that the others keep their numbers. */
void blocks_erase(Blocks *blocks, int first, int last);

/* Marks the lines of a RUN that was read from the text. */
void blocks_mark_run(Blocks *blocks, const Run *run);
void blocks_erase_run(Blocks *blocks, const Run *run);

/* The first figure of a primary metric, or NULL. */
const Figure *blocks_headline(const Run *run);
