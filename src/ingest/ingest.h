/* Reads files and folders into Results, with whichever importer knows each file. */
#pragma once

#include "importers/importer.h"
#include "ingest/walk.h"

typedef struct {
    const char *path;
    const char *variant; /* or NULL */
} IngestPath;

typedef struct {
    ImportOptions import;
    Placement place;         /* for every file, unless it or its path says otherwise */
    const char *pattern;     /* or NULL */
    gboolean names_variants; /* after their files, where nothing else names them */
    gboolean keeps_sources;  /* so that they can be stored */
    WalkProgress progress;   /* or NULL */
} IngestOptions;

/* Fails at the first bad file. Files in folders that hold no results become notices. */
gboolean ingest_paths(Results *results, const IngestPath *paths, guint count,
                      const IngestOptions *options, GError **error);
