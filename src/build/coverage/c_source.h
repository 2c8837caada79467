/* A source file without its comments, and where each of its lines stands. */
#pragma once

#include <glib.h>

/* The lines from an #if, #elif or #else to the next of those, or to the #endif. */
typedef struct Branch {
    const char *condition; /* interned; "" for one that holds where something is missing */
    struct Branch *outer;  /* or NULL */
    gboolean has_code;     /* as the compiler has shown */
} Branch;

typedef enum {
    PLACE_DECLARATION, /* or an #include: what changes no code by itself */
    PLACE_DEFINITION,  /* of a macro, a type or data, which other code uses; or an #if */
    PLACE_FUNCTION,
} Place;

typedef struct {
    char *text; /* with single spaces, and none at its ends */
    Place place;
    gboolean continues;          /* it starts inside an expression */
    gboolean extends_definition; /* it is a later line of a macro or an #if */
    int body;                    /* which function it is part of, from 1; or 0 */
    gboolean is_head;            /* it stands before that function's brace */
    Branch *branch;              /* the innermost, or NULL */
    const char *function;        /* interned, once the compiler has shown that the line has code */
} SourceLine;

typedef struct {
    const char *path; /* in its tree; interned */
    GArray *lines;    /* SourceLine */
    GPtrArray *branches;
    gboolean is_compiled;
} CSource;

/* A grammar is read as C too, but all its lines count as definitions until they have code. */
CSource *c_source_new(const char *path, const char *text);
void c_source_free(CSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CSource, c_source_free)

/* NUMBER is from 1. NULL if there is no such line. */
SourceLine *c_source_line(const CSource *source, int number);

/* Notes that the compiler made code for a line. */
void c_source_note_code(CSource *source, int number, const char *function);

/*
 * The line whose executions stand for those of line NUMBER, or 0. Most lines stand for themselves,
 * but a `case` and the rest of a long statement may have no code of their own.
 */
int c_source_traced_line(const CSource *source, int number);

/*
 * For a line for which c_source_traced_line() gives 0 but which may still alter its function, such
 * as a declaration or a `break`. Returns the last line with code before it, or else the function's
 * first. For any other line it returns 0.
 */
int c_source_nearest_code(const CSource *source, int number);

/* The condition under which the preprocessor left line NUMBER out, or NULL if it did not. */
const char *c_source_unmet_condition(const CSource *source, int number);
