#include "plan/yaml_tree.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

#include <string.h>
#include <yaml.h>

typedef struct {
    const char *file;
    char **lines;
    guint line_count;
    const char *cursor; /* where the last plain text ended, since one line may have thousands */
    yaml_mark_t cursor_mark;
    yaml_parser_t parser;
    GHashTable *anchors; /* of the nodes that are complete, so none can hold itself */
    GPtrArray *nodes;
} Builder;

gboolean yaml_error(const Yaml *node, GError **error, const char *format, ...)
{
    g_autofree char *message = TEXT_FORMAT_ARGUMENTS(format);
    return error_at(error, node->file, node->line, "%s", message);
}

static void node_free(gpointer data)
{
    Yaml *node = data;
    g_clear_pointer(&node->items, g_ptr_array_unref);
    g_clear_pointer(&node->keys, g_ptr_array_unref);
    g_free(node);
}

/* libyaml calls most tabs "a character that cannot start any token", and they cannot be seen. */
static gboolean is_at_tab(const Builder *builder, yaml_mark_t mark)
{
    if (mark.line >= builder->line_count)
        return FALSE;
    const char *line = builder->lines[mark.line];
    if (line[strspn(line, " ")] == '\t')
        return TRUE;
    return (glong)mark.column < g_utf8_strlen(line, -1) &&
           *g_utf8_offset_to_pointer(line, (glong)mark.column) == '\t';
}

static gboolean next_event(Builder *builder, yaml_event_t *event, GError **error)
{
    const yaml_parser_t *parser = &builder->parser;
    if (yaml_parser_parse(&builder->parser, event))
        return TRUE;
    int line = (int)parser->problem_mark.line + 1;
    if (is_at_tab(builder, parser->problem_mark)) {
        error_at(error, builder->file, line, "this is not valid YAML: the line has a tab");
        return error_hint(error, "Indent with spaces.");
    }
    error_at(error, builder->file, line, "this is not valid YAML: %s",
             parser->problem ? parser->problem : "out of memory");
    return error_hint(
        error, "Text with \": \" in it, or that starts with a symbol, needs quotes or a | block.");
}

static const char *advance_to(Builder *builder, yaml_mark_t mark)
{
    yaml_mark_t *at = &builder->cursor_mark;
    if (!builder->cursor || at->line != mark.line || at->column > mark.column) {
        builder->cursor = builder->lines[mark.line];
        *at = (yaml_mark_t){.line = mark.line};
    }
    for (; at->column < mark.column && *builder->cursor; at->column++)
        builder->cursor = g_utf8_find_next_char(builder->cursor, NULL);
    return builder->cursor;
}

/* YAML reads `a #> b` as "a" and a comment, which would silently change a query. */
static gboolean check_tail(Builder *builder, const yaml_event_t *event, const Yaml *node,
                           GError **error)
{
    if (event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE ||
        event->end_mark.line >= builder->line_count)
        return TRUE;
    const char *rest = text_skip_spaces(advance_to(builder, event->end_mark));
    gsize quotes = 0;
    for (const char *c = node->text; *c; c++)
        quotes += *c == '\'';
    if (*rest != '#' || !(rest[1] == '>' || (rest[1] == '-' && rest[2] != '-') || quotes % 2))
        return TRUE;
    yaml_error(node, error, "YAML takes \"%s\" for a comment", text_excerpt(rest).text);
    return error_hint(error, "Put the text in quotes, or in a | block.");
}

static const Yaml *build(Builder *builder, const yaml_event_t *event, int depth, GError **error);

static gboolean add_child(Yaml *node, const Yaml *child, GHashTable *seen, GError **error)
{
    node->size += child->size;
    if (node->size > LIMIT_YAML_NODES)
        return yaml_error(node, error,
                          "the file has more than %d values once its aliases are expanded",
                          LIMIT_YAML_NODES);
    gboolean is_key = node->keys && node->keys->len == node->items->len;
    if (is_key && (child->kind != YAML_TEXT || !*child->text))
        return yaml_error(child, error, "a key must be a name");
    if (is_key && !g_hash_table_add(seen, (gpointer)child->text))
        return yaml_error(child, error, "\"%s\" is given twice", text_excerpt(child->text).text);
    g_ptr_array_add(is_key ? node->keys : node->items, (gpointer)child);
    return TRUE;
}

/* A key keeps the place of its first mention, since the first variant is the baseline. */
static void put_entry(Yaml *map, GHashTable *places, Yaml *key, Yaml *value, gboolean wins)
{
    gpointer place;
    if (!g_hash_table_lookup_extended(places, key->text, NULL, &place)) {
        g_hash_table_insert(places, (gpointer)key->text, GUINT_TO_POINTER(map->keys->len));
        g_ptr_array_add(map->keys, key);
        g_ptr_array_add(map->items, value);
    } else if (wins) {
        map->keys->pdata[GPOINTER_TO_UINT(place)] = key;
        map->items->pdata[GPOINTER_TO_UINT(place)] = value;
    }
}

static gboolean merge_map(Yaml *map, GHashTable *places, const Yaml *merge_key, const Yaml *source,
                          GError **error)
{
    if (source->kind != YAML_MAP)
        return yaml_error(merge_key, error, "<< must be given a map, or a list of maps");
    ARRAY_FOREACH(Yaml, key, source->keys)
        put_entry(map, places, key, source->items->pdata[key_index], FALSE);
    return TRUE;
}

/*
 * Under <<, the map's own keys win, and then those of the earlier source. The map's size already
 * counts all the sources.
 */
static gboolean resolve_merge_key(Yaml *map, GError **error)
{
    g_autoptr(GPtrArray) keys = map->keys;
    g_autoptr(GPtrArray) values = map->items;
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    map->keys = g_ptr_array_new();
    map->items = g_ptr_array_new();
    ARRAY_FOREACH(Yaml, key, keys) {
        Yaml *value = values->pdata[key_index];
        if (!key->is_merge_key) {
            put_entry(map, places, key, value, TRUE);
        } else if (value->kind == YAML_LIST) {
            ARRAY_FOREACH(const Yaml, source, value->items)
                if (!merge_map(map, places, key, source, error))
                    return FALSE;
        } else if (!merge_map(map, places, key, value, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean build_children(Builder *builder, Yaml *node, int depth, GError **error)
{
    if (depth >= LIMIT_NESTING)
        return yaml_error(node, error, "values are nested more than %d deep", LIMIT_NESTING);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    node->items = g_ptr_array_new();
    node->keys = node->kind == YAML_MAP ? g_ptr_array_new() : NULL;
    for (yaml_event_t event; next_event(builder, &event, error);) {
        gboolean is_end =
            event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
        const Yaml *child = is_end ? NULL : build(builder, &event, depth + 1, error);
        yaml_event_delete(&event);
        if (!child || !add_child(node, child, seen, error))
            return is_end;
    }
    return FALSE;
}

static const Yaml *build(Builder *builder, const yaml_event_t *event, int depth, GError **error)
{
    Yaml *node = g_new(Yaml, 1);
    *node = (Yaml){.kind = YAML_TEXT,
                   .file = builder->file,
                   .line = (int)event->start_mark.line + 1,
                   .text = "",
                   .size = 1};
    g_ptr_array_add(builder->nodes, node);
    const yaml_char_t *anchor;
    if (event->type == YAML_ALIAS_EVENT) {
        const Yaml *target = g_hash_table_lookup(builder->anchors, event->data.alias.anchor);
        if (!target)
            yaml_error(node, error, "alias *%s refers to nothing before it",
                       text_excerpt((char *)event->data.alias.anchor).text);
        return target;
    }
    if (event->type == YAML_SCALAR_EVENT) {
        anchor = event->data.scalar.anchor;
        node->text = text_intern_string((const char *)event->data.scalar.value);
        node->is_merge_key =
            event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && text_equal(node->text, "<<");
        node->size += event->data.scalar.length / LIMIT_YAML_VALUE_BYTES;
        if (!check_tail(builder, event, node, error))
            return NULL;
    } else {
        node->kind = event->type == YAML_MAPPING_START_EVENT ? YAML_MAP : YAML_LIST;
        anchor = node->kind == YAML_MAP ? event->data.mapping_start.anchor
                                        : event->data.sequence_start.anchor;
        if (!build_children(builder, node, depth, error) ||
            (node->kind == YAML_MAP && !resolve_merge_key(node, error)))
            return NULL;
    }
    if (anchor)
        g_hash_table_insert(builder->anchors, g_strdup((const char *)anchor), node);
    return node;
}

static const Yaml *build_document(Builder *builder, GError **error)
{
    const Yaml *root = NULL;
    for (yaml_event_t event; next_event(builder, &event, error);) {
        yaml_event_type_t type = event.type;
        gboolean is_node = type >= YAML_ALIAS_EVENT, is_second = is_node && root;
        if (is_second)
            error_at(error, builder->file, (int)event.start_mark.line + 1,
                     "a file holds one experiment");
        else if (is_node)
            root = build(builder, &event, 0, error);
        yaml_event_delete(&event);
        if (is_second || (is_node && !root))
            return NULL;
        if (type == YAML_STREAM_END_EVENT && !root)
            error_at(error, builder->file, 0, "the file is empty");
        if (type == YAML_STREAM_END_EVENT)
            return root;
    }
    return NULL;
}

YamlTree *yaml_tree_new(const char *file, const char *text, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GHashTable) anchors = text_table_new();
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(node_free);
    Builder builder = {.file = text_intern_string(file),
                       .lines = lines,
                       .line_count = g_strv_length(lines),
                       .anchors = anchors,
                       .nodes = nodes};
    yaml_parser_initialize(&builder.parser);
    yaml_parser_set_input_string(&builder.parser, (const unsigned char *)text, strlen(text));
    const Yaml *root = build_document(&builder, error);
    yaml_parser_delete(&builder.parser);
    return root ? g_memdup2(&(YamlTree){.root = root, .nodes = g_steal_pointer(&nodes)},
                            sizeof(YamlTree))
                : NULL;
}

void yaml_tree_free(YamlTree *tree)
{
    g_ptr_array_unref(tree->nodes);
    g_free(tree);
}

const Yaml *yaml_get(const Yaml *map, const char *key)
{
    ARRAY_FOREACH(const Yaml, name, map ? map->keys : NULL)
        if (text_equal(name->text, key))
            return map->items->pdata[name_index];
    return NULL;
}

gboolean yaml_expect(const Yaml *node, YamlKind kind, const char *what, GError **error)
{
    static const char *const kinds[] = {"a single value", "a list", "a map of names to values"};
    if (!node || node->kind == kind || (node->kind == YAML_TEXT && !*node->text))
        return TRUE;
    return yaml_error(node, error, "%s must be %s", what, kinds[kind]);
}

gboolean yaml_expect_keys(const Yaml *node, const char *what, const char *const *keys,
                          GError **error)
{
    if (!yaml_expect(node, YAML_MAP, what, error))
        return FALSE;
    ARRAY_FOREACH(const Yaml, key, node ? node->keys : NULL)
        if (!g_strv_contains(keys, key->text)) {
            g_autoptr(GPtrArray) choices = text_array(keys);
            yaml_error(key, error, "unknown key \"%s\" in %s", text_excerpt(key->text).text, what);
            return error_suggest(error, key->text, choices);
        }
    return TRUE;
}

GPtrArray *yaml_texts(const Yaml *node, const char *what, GError **error)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    if (node && node->kind == YAML_TEXT && *node->text)
        g_ptr_array_add(texts, (gpointer)node->text);
    else if (!yaml_expect(node, YAML_LIST, what, error))
        return NULL;
    g_autofree char *each = g_strconcat("each of ", what, NULL);
    ARRAY_FOREACH(const Yaml, item, node ? node->items : NULL) {
        if (!yaml_expect(item, YAML_TEXT, each, error))
            return NULL;
        g_ptr_array_add(texts, (gpointer)item->text);
    }
    return g_steal_pointer(&texts);
}
