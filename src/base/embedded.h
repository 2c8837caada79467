/* Files built into the program, such as the schema, so that it needs nothing beside it. */
#pragma once

typedef struct {
    const char *path; /* from the top of the source tree */
    const char *text;
} EmbeddedFile;

/* Sorted by path; ends with a NULL path. */
extern const EmbeddedFile embedded_files[];

/* The text of the file at PATH, or NULL. */
const char *embedded_text(const char *path);
