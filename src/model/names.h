/* What the names that people give to variants and files mean. */
#pragma once

#include <glib.h>

/* Whether NAME is one that people give to the unpatched side, such as "head". */
gboolean name_is_baseline(const char *name);

/* Of several such names, the first with the highest rank is the baseline. Others have rank 0. */
int name_baseline_rank(const char *name);

/* Whether NAME, which is UTF-8, is one that people give to either side: "head", "with patch". */
gboolean name_is_side(const char *name);

/*
 * NAME without a separated run number, interned: "head" for "head_1" and "head-run2", but "v47"
 * for "v47". It is "" for "run3". Sets *NUMBER, which may be NULL, to the number or to 0.
 */
const char *name_without_run_number(const char *name, int *number);

/* The columns of a table that are not labels; NULL ends them. */
extern const char *const reserved_names[];

/* Whether NAME is one of those, and so cannot be a label. */
gboolean name_is_reserved(const char *name);

/* Whether NAME is that of something that benchmarks vary, such as "clients". */
gboolean name_is_parameter(const char *name);

/* Whether NAME is that of a server's role, such as "publisher" or "node2". */
gboolean name_is_node(const char *name);
