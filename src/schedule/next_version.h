/*
 * A series of patches that is given with --resume is either one that the revision has, or the next
 * version of that.
 */
#pragma once

#include "model/results.h"

/*
 * GIVEN has the paths of SERIES as the patches for all variants. This moves them to the one variant
 * that they are for: the variant of EARLIER that has these Patches, or else a new one, of which
 * NOTES then tells. If the series is uncommitted work, HEAD is the commit under it, which must be
 * the revision's. Otherwise HEAD is NULL.
 */
gboolean next_version_place(const Revision *earlier, const GPtrArray *series, const char *head,
                            json_t *given, GPtrArray *notes, GError **error);

/*
 * Whether a variant called NAME could be a next version: EARLIER lacks it, and has a series that it
 * could replace.
 */
gboolean next_version_could_be(const Revision *earlier, const char *name);

/* The interned sentence that says that NAME is a next version. */
const char *next_version_note(const char *name);
