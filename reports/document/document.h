/* What is to be said, before it has a format. All text is plain: the writers do the escaping. */
#pragma once

#include "model/table.h"
#include "reports/redact/redact.h"

typedef enum {
    BLOCK_HEADING,
    BLOCK_SUBHEADING,
    BLOCK_PARAGRAPH,
    BLOCK_BULLET,
    BLOCK_NOTE, /* a footnote to the table above */
    BLOCK_CODE,
    BLOCK_COMMANDS, /* code that can still be pasted once wrapped */
    BLOCK_SQL, /* code that is never wrapped, since a break could fall in a string or comment */
    BLOCK_TABLE,
    BLOCK_CHART,
} BlockKind;

/* An address is interned. It is a URL, or a path from the top of a site. Only a page has links. */
typedef struct {
    char *phrase;
    const char *address;
} PhraseLink;

typedef struct {
    BlockKind kind;
    char *text;
    gboolean is_as_typed; /* the author wrote it, so its lines are not joined or escaped */
    Table *table;
    /* On a phone, the rows of this table wrap even if it has no column of verdicts. */
    gboolean folds;
    char *file, *svg;        /* of a chart; either may be NULL */
    gboolean is_fluid;       /* the chart takes any width, and its letters keep their size */
    GArray *links;           /* PhraseLink, in the order of the text; or NULL */
    const char **cell_links; /* an address or NULL for each cell of the table; or NULL */
} Block;

typedef struct {
    char *title;       /* or NULL */
    GPtrArray *blocks; /* Block */
    Block *trail;      /* the pages above this one in a site, or NULL */
} Document;

Document *document_new(const char *title);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

Block *document_add(Document *document, BlockKind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The author's own TEXT, which may be NULL. */
void document_add_as_typed(Document *document, const char *text);

/* Takes TABLE over. */
void document_add_table(Document *document, Table *table);

/* Links the next PHRASE in BLOCK's text. It stays plain if it is not found there. */
void block_link_phrase(Block *block, const char *phrase, const char *address);

/* The table must have all its rows. A NULL ADDRESS does nothing. */
void block_link_cell(Block *block, guint row, guint column, const char *address);

/* Adds a page to the trail, from the top down. */
void document_add_to_trail(Document *document, const char *name, const char *address);

/* Takes back the last block if it is a heading: a section with nothing to say is left out. */
void document_drop_empty_section(Document *document);

void document_redact(Document *document, Redactor *redactor);
