/* What the names that people give to variants and files mean. */
#pragma once

#include <glib.h>

/* Whether NAME is one that people give to the unpatched side, such as "head". */
gboolean name_is_baseline(const char *name);

/* Whether any word of NAME says that it has the change: "patched", "head+v2", "newHash". */
gboolean name_is_candidate(const char *name);

/* Whether NAME reads as a version: "9.6", "pg18beta1", "REL_17_STABLE", "v2". So does "8". */
gboolean name_is_version(const char *name);

/*
 * Compares two versions: 17.10 comes after 17.9, and 9.0 equals 9. Returns 0 unless both are
 * versions.
 */
int name_compare_versions(const char *a, const char *b);

/* An order for any names: the versions, and then the others, such as "master". */
int name_compare_releases(const char *a, const char *b);

/* Whether values of the label KEY such as 9.10 are to be read as versions, and not as decimals. */
gboolean name_is_version_label(const char *key);

/*
 * Compares two values of the label KEY in natural order, or as versions if KEY is a version label.
 */
int name_compare_values(const char *key, const char *a, const char *b);

/*
 * Whether NAME suits the baseline better than OTHER does; among equals, the first side is the
 * baseline. A name such as "head" beats a neutral one, which beats one such as "patched". An older
 * version beats a newer.
 */
gboolean name_is_better_baseline(const char *name, const char *other);

/* Sorts the versions among NAMES, oldest first, and leaves the other names where they are. */
void names_order_versions(GPtrArray *names);

/* Whether NAME, which is UTF-8, is one that people give to a side: "head", "with patch", "pg18". */
gboolean name_is_side(const char *name);

/*
 * NAME without a separated run number, interned: "head" for "head_1" and "head-run2", but "v47"
 * for "v47". It is "" for "run3". Sets *NUMBER, which may be NULL, to the number or to 0.
 */
const char *name_without_run_number(const char *name, int *number);

/* The columns of a table that are not labels; NULL ends them. */
extern const char *const reserved_names[];

/* Whether NAME is among reserved_names, and so cannot be a label. */
gboolean name_is_reserved(const char *name);

/* Whether NAME is that of something that benchmarks vary, such as "clients". */
gboolean name_is_parameter(const char *name);

/* Whether NAME is that of a server's role, such as "publisher" or "node2". */
gboolean name_is_node(const char *name);
