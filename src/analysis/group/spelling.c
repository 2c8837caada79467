/*
 * Only "N.0" is ever read as "N", since 9.1 and 9.10, or 1.0 and 1.00, may be different versions.
 * Not even that is done if one side uses both spellings, since it then means different things by
 * them.
 */
#include "analysis/group/spelling.h"

#include "analysis/group/axes.h"
#include "base/text.h"

#include <string.h>

/* "12" for "12.0"; otherwise NULL. */
static const char *whole_number(const char *value)
{
    size_t digits = strspn(value, "0123456789");
    return digits && text_equal(value + digits, ".0") ? text_intern_span(value, digits) : NULL;
}

/* The sets of labels among RUNS that have a value ending in ".0". */
static GPtrArray *find_decimals(const GPtrArray *runs)
{
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Run, run, runs)
        if (labels_have_point_zero(run->labels) && g_hash_table_add(seen, (gpointer)run->labels))
            g_ptr_array_add(found, (gpointer)run->labels);
    return found;
}

/* From each label among RUNS, as a set of one, to the set of the sides that use it. */
static GHashTable *find_users(const GPtrArray *by, const GPtrArray *runs)
{
    GHashTable *users = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    ARRAY_FOREACH(const Run, run, runs) {
        const char *side =
            text_intern("%p %p", (void *)run->variant, (const void *)axes_side_of(by, run));
        LABELS_FOREACH(label, run->labels) {
            const Labels *pair = labels_with(NULL, label.key, label.value);
            GHashTable *sides = g_hash_table_lookup(users, pair);
            if (!sides) {
                sides = g_hash_table_new(NULL, NULL);
                g_hash_table_insert(users, (gpointer)pair, sides);
            }
            g_hash_table_add(sides, (gpointer)side);
        }
    }
    return users;
}

static gboolean is_in(gpointer side, gpointer value G_GNUC_UNUSED, gpointer sides)
{
    return g_hash_table_contains(sides, side);
}

/* Whether some sides write LABEL's value as WHOLE, and none of them also writes it with ".0". */
static gboolean is_respelt(GHashTable *users, Label label, const char *whole)
{
    GHashTable *plain = g_hash_table_lookup(users, labels_with(NULL, label.key, whole));
    GHashTable *decimal = g_hash_table_lookup(users, labels_with(NULL, label.key, label.value));
    return plain && !g_hash_table_find(plain, is_in, decimal);
}

char *spelling_reconcile(const GPtrArray *runs, const GPtrArray *by, GHashTable *respelt)
{
    g_autoptr(GPtrArray) decimals = find_decimals(runs);
    if (decimals->len == 0)
        return NULL;
    char *note = NULL;
    g_autoptr(GHashTable) users = find_users(by, runs);
    ARRAY_FOREACH(const Labels, written, decimals) {
        const Labels *meant = written;
        LABELS_FOREACH(label, written) {
            const char *whole = whole_number(label.value);
            if (!whole || (by && g_ptr_array_find((GPtrArray *)by, label.key, NULL)) ||
                !is_respelt(users, label, whole))
                continue;
            meant = labels_with(meant, label.key, whole);
            g_free(note);
            note =
                g_strdup_printf("The sides write whole numbers differently: %s=%s is read as %s.",
                                label.key, label.value, whole);
        }
        if (meant != written)
            g_hash_table_insert(respelt, (gpointer)written, (gpointer)meant);
    }
    return note;
}
