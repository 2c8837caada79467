/*
 * A YAML document as a tree whose nodes know their line. It refuses what YAML would silently
 * misread.
 */
#pragma once

#include "base/array.h"

typedef enum { YAML_TEXT, YAML_LIST, YAML_MAP } YamlKind;

typedef struct Yaml {
    YamlKind kind;
    const char *file;
    int line;
    const char *text;      /* interned; "" for a list, a map or no value */
    GPtrArray *items;      /* the elements of a list, or the values of a map */
    GPtrArray *keys;       /* of a map */
    gsize size;            /* in nodes, with aliases expanded */
    gboolean is_merge_key; /* a bare <<, which no finished map has */
} Yaml;

typedef struct {
    const Yaml *root;
    GPtrArray *nodes;
} YamlTree;

/*
 * Resolves aliases and the merge key. Refuses duplicate keys, aliases that refer to themselves or
 * swell, and text cut off by a #.
 */
YamlTree *yaml_tree_new(const char *file, const char *text, GError **error);
void yaml_tree_free(YamlTree *tree);

/* The value under KEY, or NULL. MAP may be NULL. */
const Yaml *yaml_get(const Yaml *map, const char *key);

static inline const char *yaml_key(const Yaml *map, guint index)
{
    return ((const Yaml *)map->keys->pdata[index])->text;
}

/* Each of these fails with NODE's file and line. WHAT names it; a NULL NODE passes. */
gboolean yaml_error(const Yaml *node, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* A key with no value passes for an empty list or map. */
gboolean yaml_expect(const Yaml *node, YamlKind kind, const char *what, GError **error);

/* Fails unless NODE is a map whose keys are all among KEYS. */
gboolean yaml_expect_keys(const Yaml *node, const char *what, const char *const *keys,
                          GError **error);

/* The texts of a list, or the one text that stands for a list of one. NULL on error. */
GPtrArray *yaml_texts(const Yaml *node, const char *what, GError **error);
