#include "harness/postgres/digests.h"

#include "base/json.h"
#include "base/text.h"
#include "model/source.h"

#include <string.h>
#include <xxhash.h>

void digest_add_rows(const PGresult *result, gpointer digest)
{
    RowDigest *sum = digest;
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (int row = 0; row < PQntuples(result); row++) {
        g_string_truncate(bytes, 0);
        for (int column = 0; column < PQnfields(result); column++) {
            g_string_append_c(bytes, PQgetisnull(result, row, column) ? 'n' : 'v');
            g_string_append(bytes, PQgetvalue(result, row, column));
            g_string_append_c(bytes, '\0');
        }
        /* A sum, since under XOR two equal rows would cancel out. */
        XXH128_hash_t hash = XXH3_128bits(bytes->str, bytes->len);
        sum->low += hash.low64;
        sum->high += hash.high64;
        sum->rows++;
    }
}

const char *digest_of_rows(const RowDigest *digest)
{
    g_autofree char *text =
        g_strdup_printf("%" G_GINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT,
                        digest->rows, digest->low, digest->high);
    return source_hash(text, strlen(text));
}

/* Only what is listed counts, so that a patch or a release may add to what EXPLAIN says. */
static json_t *shape_of(const json_t *node)
{
    const char *const *properties =
        WORDS("Node Type", "Strategy", "Partial Mode", "Operation", "Command", "Join Type",
              "Parallel Aware", "Workers Planned", "Relation Name", "Alias", "Index Name",
              "Scan Direction", "Custom Plan Provider", "Sort Key", "Presorted Key", "Group Key");
    /* Where a condition is applied counts, but not its wording, which varies between releases. */
    const char *const *conditions = WORDS("Index Cond", "Filter", "Join Filter", "Run Condition");
    json_t *shape = json_object(), *children = json_array();
    for (const char *const *key = properties; *key; key++)
        if (json_object_get(node, *key))
            json_object_set(shape, *key, json_object_get(node, *key));
    for (const char *const *key = conditions; *key; key++)
        if (json_object_get(node, *key))
            json_object_set_new(shape, *key, json_true());
    JSON_FOREACH(child, json_object_get(node, "Plans"))
        json_array_append_new(children, shape_of(child));
    json_object_set_new(shape, "Plans", children);
    return shape;
}

const char *digest_of_plan(const char *explained)
{
    g_autoptr(json_t) plans = json_loads(explained, JSON_DECODE_INT_AS_REAL, NULL);
    g_autoptr(json_t) shapes = json_array();
    JSON_FOREACH(plan, plans)
        if (json_object_get(plan, "Plan"))
            json_array_append_new(shapes, shape_of(json_object_get(plan, "Plan")));
    if (json_array_size(shapes) == 0)
        return NULL;
    g_autofree char *text = json_dumps(shapes, JSON_COMPACT | JSON_SORT_KEYS);
    return source_hash(text, strlen(text));
}
