/* A workload: a short psql script that times one thing. See docs/reference/workloads.md. */
#pragma once

#include "model/labels.h"
#include "plan/sql_split.h"

typedef enum {
    LINE_STATEMENT,
    LINE_GSET,  /* a query whose one row sets variables */
    LINE_GEXEC, /* a query whose values are statements */
    LINE_SET,
} ScriptLineKind;

/* Strings are interned. */
typedef struct {
    ScriptLineKind kind;
    const char *text;     /* the SQL, or the value that is set */
    const char *variable; /* only for LINE_SET */
    int line;
} ScriptLine;

#define WORKLOAD_SIZE "size"

/* Strings are interned. */
typedef struct {
    const char *name; /* SET/NAME */
    const char *file; /* for messages */
    const char *text;
    int required_version; /* as 15; 0 for any */
    const Labels *server; /* the settings that its server must be started with */
    int size;
    gsize size_offset;               /* of the command in `text` that sets it */
    GPtrArray *setup, *timed, *undo; /* ScriptLine; the size is set before them all */
} Workload;

Workload *workload_parse(const char *name, const char *file, const char *text, GError **error);
void workload_free(gpointer workload);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workload, workload_free)

/* Its text, with SIZE in place of its own. */
char *workload_text_at(const Workload *workload, int size);
