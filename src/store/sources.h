/*
 * Decides, inside a transaction, whether an incoming source is new to a revision, or repeats,
 * extends or rewrites a stored one.
 */
#pragma once

#include "store/db.h"

typedef enum {
    SOURCE_NEW,
    SOURCE_KNOWN,    /* stored as it is */
    SOURCE_GROWN,    /* stored, and has had more added to its end */
    SOURCE_APPENDED, /* rewritten, and kept beside its earlier versions */
} SourceState;

typedef struct {
    const Source *source;
    SourceState state;
    gint64 id;           /* 0 until sources_id() stores it */
    GArray *earlier;     /* gint64: the ids of the stored sources whose runs this one may repeat */
    gboolean lacks_hash; /* it was stored while it was still being read */
} IncomingSource;

typedef struct Sources Sources;

Sources *sources_new(Store *store, gint64 revision_id, RewritePolicy policy);
void sources_free(Sources *sources);

/*
 * Sets the store's error for a rewritten source, unless the policy allows it or IDENTIFIED says
 * that its runs carry their UUIDs.
 */
IncomingSource *sources_classify(Sources *sources, const Source *source, gboolean identified);

/* The row of an incoming source, which is added when first asked for. */
gint64 sources_id(Sources *sources, IncomingSource *incoming);

/* Stores the hashes and bytes of the sources that were added while they were still being read. */
void sources_complete(Sources *sources);
