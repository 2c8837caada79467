/*
 * The folder of a site, with its record of the files that we wrote there. No other file is ever
 * replaced or removed. A file is on record before it exists, and is trusted only while it has the
 * hash on record, so a write may be killed at any moment.
 */
#pragma once

#include "base/json.h"
#include "reports/site/options.h"

typedef struct SiteFolder SiteFolder;

/* PATHS are all that the site will have. Fails, and changes no file, if one is someone else's. */
SiteFolder *site_folder_open(const char *path, const GPtrArray *paths, GError **error);
void site_folder_close(SiteFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SiteFolder, site_folder_close)

/* Whether the file at PATH was written with this STAMP, and is still whole. */
gboolean site_folder_has(const SiteFolder *folder, const char *path, const char *stamp);

/* Leaves a file alone that has this TEXT already. STAMP and NOTES may be NULL. */
gboolean site_folder_put(SiteFolder *folder, const char *path, const GString *text,
                         const char *stamp, json_t *notes, GError **error);

/* The notes that site_folder_put() was given for PATH, or NULL. */
const json_t *site_folder_notes(const SiteFolder *folder, const char *path);

/* Removes the files that the site no longer has, and saves the record. */
gboolean site_folder_finish(SiteFolder *folder, SiteCounts *counts, GError **error);
