/* The lines of a file that no program printed, under the numbers that they have in the file. */
#pragma once

#include <glib.h>

typedef struct {
    int number;
    char *text; /* empty once it is erased */
} BlockLine;

typedef struct {
    GArray *lines; /* BlockLine, in order */
    GStringChunk *strings;
    gsize bytes;
} Blocks;

Blocks *blocks_new(void);
Blocks *blocks_copy(const Blocks *blocks);
void blocks_free(Blocks *blocks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Blocks, blocks_free)

/* NUMBER must be above those added before. */
void blocks_add(Blocks *blocks, int number, const char *text);

void blocks_erase(Blocks *blocks, int first, int last);

/* The text of line NUMBER, which is empty if it is not among them. */
const char *blocks_line(const Blocks *blocks, int number);

/* The number of the last line, or 0 if there is none. */
int blocks_last_line(const Blocks *blocks);

/*
 * All the lines as one text. Each line of the file that is not among them is left empty, so that
 * line numbers hold.
 */
char *blocks_text(const Blocks *blocks);

/* LINE past its indentation and the marks of quoting. */
const char *blocks_words(const char *line);
