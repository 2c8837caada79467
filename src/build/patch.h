/* The text of a patch. It is read once, so what was hashed is applied even if its file changes. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;   /* interned, and fit to be a file's */
    const char *digest; /* its SHA-256, interned */
    char *file;         /* a file that holds only this patch, perhaps compressed; or NULL */
    GString *text;
} Patch;

/* An array that owns its Patches. */
GPtrArray *patches_new(void);

/* Adds one with a copy of TEXT. */
Patch *patches_add(GPtrArray *patches, const char *name, const char *text, gsize length);

/* As in FACT_PATCHES, interned; NULL if there are none. */
const char *patches_describe(const GPtrArray *patches);

/* Whether TEXT has a diff of any kind in it. */
gboolean patch_is_in(const char *text);

/* Whether it has lines to change, as a mere header or a diff of binary files does not. */
gboolean patch_has_hunk(const char *text);

/* The interned paths that it may touch, and some more if its headers can be read in two ways. */
GPtrArray *patch_paths(const Patch *patch);

/* Its commit's subject, without "[PATCH]", interned; or NULL if it is a bare diff. */
const char *patch_subject(const Patch *patch);

/* What `git format-patch` would call the patch of a commit with SUBJECT. Interned. */
const char *patch_name_for(int number, const char *subject);
