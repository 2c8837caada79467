/*
 * An immutable set of key=value pairs, sorted by key: the labels of a case, or facts about
 * something. Sets are interned, so equal sets are equal pointers and nobody frees one. NULL is
 * the empty set. Keys and values that come out are interned too.
 */
#pragma once

#include "base/json.h"

typedef struct Labels Labels;

typedef struct {
    const char *key, *value;
    const char *rest;
} Label;

/* Runs the statement with LABEL.key and LABEL.value set to each pair. */
#define LABELS_FOREACH(label, labels)                                                              \
    for (Label label = {.rest = (const char *)(labels)}; labels_next(&(label));)

gboolean labels_next(Label *label);

/* The value under KEY, or NULL. */
const char *labels_get(const Labels *labels, const char *key);

/* The number under KEY, or NaN. */
double labels_get_number(const Labels *labels, const char *key);

guint labels_count(const Labels *labels);

/* Whether some value ends in ".0". Much quicker than going through them. */
gboolean labels_have_point_zero(const Labels *labels);

/* LABELS with KEY set to VALUE. A NULL VALUE removes the key. */
const Labels *labels_with(const Labels *labels, const char *key, const char *value);

/* Only for labels_merge(). */
const Labels *labels_merge_distinct(const Labels *labels, const Labels *overrides);

/* Both sets; where they share a key, OVERRIDES wins. */
static inline const Labels *labels_merge(const Labels *labels, const Labels *overrides)
{
    if (!labels || !overrides || labels == overrides)
        return overrides ? overrides : labels;
    return labels_merge_distinct(labels, overrides);
}

/* The pairs that A and B both have. */
const Labels *labels_common(const Labels *a, const Labels *b);

/* The pairs of LABELS that are not in OTHERS. */
const Labels *labels_except(const Labels *labels, const Labels *others);

/* Key by key, with values in natural order. */
int labels_compare(const Labels *a, const Labels *b);

/* "clients=4, scale=10", interned. */
const char *labels_text(const Labels *labels);

json_t *labels_to_json(const Labels *labels);

/* From an object; members that are not strings are left out. */
const Labels *labels_from_json(const json_t *object);
