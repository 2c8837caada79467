#include "run/postgres/row_hash.h"

#include "base/json.h"
#include "base/number.h"
#include "base/text.h"
#include "model/source.h"
#include "run/postgres/float_round.h"

#include <string.h>

/* Most rows are a few bytes, for which the call would cost more than the hash. */
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MOST_TRACED_ROWS = 1000000 };

/* Another plan adds up in another order, which changes the last digits of a sum. */
enum { FLOAT8_BITS = 27, FLOAT4_BITS = 10 };

/* Unicode folds no character to over three times its bytes. The frame is a mark, a float, a NUL. */
enum { MOST_FOLDED_GROWTH = 3, FRAME_BYTES = sizeof(double) + 2 };

/* From pg_type.dat. */
enum { FLOAT4_OID = 700, FLOAT8_OID = 701, NUMERIC_OID = 1700 };
enum { OID_OID = 26, TID_OID = 27, XID_OID = 28, PG_LSN_OID = 3220, XID8_OID = 5069 };

/* Values of these types follow from a cluster's history, so two correct builds need not agree. */
static gboolean is_place(Oid type)
{
    return type == OID_OID || type == TID_OID || type == XID_OID || type == PG_LSN_OID ||
           type == XID8_OID;
}

void row_hash_start_trace(RowHash *hash, char **keys)
{
    hash->keys = keys;
    hash->trace = g_array_new(FALSE, FALSE, sizeof(RowPrefix));
}

void row_hash_clear(RowHash *hash)
{
    if (hash->bytes)
        g_string_free(hash->bytes, TRUE);
    g_clear_pointer(&hash->key_columns, g_array_unref);
    g_clear_pointer(&hash->trace, g_array_unref);
}

/* Each write_ function writes at OUT, and returns the end of what it wrote. */

static char *write_rounded(char *out, Field field)
{
    double rounded = float_round_text(field.value, field.length,
                                      field.type == FLOAT8_OID ? FLOAT8_BITS : FLOAT4_BITS);
    memcpy(out, &rounded, sizeof rounded);
    return out + sizeof rounded;
}

/* Writes FIELD without what a sort may ignore: zeros after the point, and letter case. */
static char *write_as_sorted(char *out, Field field)
{
    const char *value = field.value;
    int length = field.length;
    if (field.type == NUMERIC_OID && memchr(value, '.', length)) {
        while (value[length - 1] == '0')
            length--;
        length -= value[length - 1] == '.';
    }
    char all_bits = 0;
    for (int i = 0; i < length; i++) {
        all_bits |= value[i];
        out[i] = (char)(value[i] >= 'A' && value[i] <= 'Z' ? value[i] - 'A' + 'a' : value[i]);
    }
    if (!(all_bits & 0x80) || !g_utf8_validate_len(value, length, NULL))
        return out + length;
    g_autofree char *folded = g_utf8_casefold(value, length);
    return g_stpcpy(out, folded);
}

static char *write_field(char *out, Field field, gboolean as_sorted)
{
    *out++ = field.value ? 'v' : 'n';
    if (!field.value || is_place(field.type))
        field = (Field){"", 0, field.type};
    if (field.type == FLOAT4_OID || field.type == FLOAT8_OID)
        out = write_rounded(out, field);
    else if (as_sorted)
        out = write_as_sorted(out, field);
    else
        out = (char *)memcpy(out, field.value, field.length) + field.length;
    *out++ = '\0';
    return out;
}

/* Of the COLUMNS of ROW, or for NULL of all. */
static XXH128_hash_t hash_row(GString *room, const Row *row, const GArray *columns,
                              gboolean as_sorted)
{
    gsize used = 0;
    for (int i = 0; i < (columns ? (int)columns->len : row->count); i++) {
        Field field = row->fields[columns ? g_array_index(columns, int, i) : i];
        gsize most = (gsize)field.length * (as_sorted ? MOST_FOLDED_GROWTH : 1) + FRAME_BYTES;
        if (used + most > room->len)
            g_string_set_size(room, 2 * used + most);
        used = write_field(room->str + used, field, as_sorted) - room->str;
    }
    return XXH3_128bits(room->str, used);
}

/* NULL unless all KEYS are columns of RESULT. */
static GArray *find_columns(char **keys, const PGresult *result)
{
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(int));
    for (; *keys; keys++) {
        int number;
        int column = number_parse_int(*keys, 1, PQnfields(result), &number)
                         ? number - 1
                         : PQfnumber(result, *keys);
        if (column < 0)
            return NULL;
        g_array_append_val(columns, column);
    }
    return g_steal_pointer(&columns);
}

/* Call this before the row, whose hash is EXACT, is added to the sums in HASH. */
static void trace_row(RowHash *hash, const Row *row, guint64 exact)
{
    if (hash->rows == 0 && hash->keys)
        hash->key_columns = find_columns(hash->keys, row->columns);
    guint64 as_sorted = hash_row(hash->bytes, row, hash->key_columns, TRUE).low64;
    hash->sequence = XXH3_64bits_withSeed(&as_sorted, sizeof as_sorted, hash->sequence);
    GArray *trace = hash->trace;
    if (hash->key_columns) {
        if (as_sorted != hash->last_key)
            hash->settled = hash->low;
        hash->last_key = as_sorted;
    } else if (trace->len < MOST_TRACED_ROWS) {
        RowPrefix prefix =
            trace->len ? g_array_index(trace, RowPrefix, trace->len - 1) : (RowPrefix){0};
        prefix.exact += exact;
        prefix.as_sorted += as_sorted;
        g_array_append_val(trace, prefix);
    }
}

/* A sum, since under XOR two equal rows would cancel out. */
static void add_hash(RowHash *hash, XXH128_hash_t row)
{
    hash->low += row.low64;
    hash->high += row.high64;
    hash->rows++;
}

void row_hash_add_row(const Row *row, gpointer hash)
{
    RowHash *sum = hash;
    if (!sum->bytes)
        sum->bytes = g_string_new(NULL);
    XXH128_hash_t of_row = hash_row(sum->bytes, row, NULL, FALSE);
    if (sum->trace)
        trace_row(sum, row, of_row.low64);
    add_hash(sum, of_row);
    sum->columns = row->count;
}

void row_hash_add_line(const char *line, size_t length, gpointer hash)
{
    add_hash(hash, XXH3_128bits(line, length));
}

gboolean row_hash_add_last(RowHash *hash, PGresult *result)
{
    /* libpq knows nothing of rows that were streamed past it. */
    if (PQresultStatus(result) == PGRES_TUPLES_OK || hash->columns > 0) {
        rows_take_all(result, row_hash_add_row, hash);
        return !g_strv_contains(WORDS("EXPLAIN", "SHOW"), PQcmdStatus(result));
    }
    hash->rows = g_ascii_strtoll(PQcmdTuples(result), NULL, 10);
    return !text_is_empty(PQcmdTuples(result));
}

const char *row_hash_text(const RowHash *hash)
{
    g_autofree char *text =
        g_strdup_printf("%" G_GINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT, hash->rows,
                        hash->low, hash->high);
    return source_hash(text, strlen(text));
}

/* Only what is listed counts, so that a patch or a release may add to what EXPLAIN says. */
static json_t *shape_of(const json_t *node)
{
    const char *const *properties =
        WORDS("Node Type", "Strategy", "Partial Mode", "Operation", "Command", "Join Type",
              "Parallel Aware", "Workers Planned", "Relation Name", "Alias", "Index Name",
              "Scan Direction", "Custom Plan Provider", "Sort Key", "Presorted Key", "Group Key",
              "Grouping Sets");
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

const char *plan_shape_hash(const char *explained)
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
