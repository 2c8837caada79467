#include "model/profile.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

/*
 * The most frames that a line may take from the one before, so that damaged or hostile lines cannot
 * make the stacks ever longer.
 */
enum { MOST_FRAMES = 1000 };

/*
 * The interned key of the fact for `seconds_per_unit`. Up to 1.1.0 the only unit was the
 * transaction.
 */
static const char *seconds_key(const char *unit)
{
    return text_intern("seconds_per_%s", unit ? unit : "transaction");
}

Profile *profile_new(void)
{
    return g_memdup2(&(Profile){.stacks = text_table_new(), .seconds_per_unit = NAN},
                     sizeof(Profile));
}

void profile_free(Profile *profile)
{
    g_hash_table_unref(profile->stacks);
    g_free(profile);
}

guint profile_count(const Profile *profile, const char *stack)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(profile->stacks, stack));
}

void profile_add(Profile *profile, const char *stack, guint count)
{
    guint sum = profile_count(profile, stack) + count;
    g_hash_table_insert(profile->stacks, g_strdup(stack), GUINT_TO_POINTER(sum));
    profile->samples += count;
}

void profile_add_all(Profile *profile, const Profile *more)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, more->stacks);
    for (gpointer stack, count; g_hash_table_iter_next(&iterator, &stack, &count);)
        profile_add(profile, stack, GPOINTER_TO_UINT(count));
}

/* The end of a frame sorts before any letter. */
static int compare_stacks(gconstpointer a, gconstpointer b)
{
    const guchar *x = a, *y = b;
    for (; *x && *x == *y; x++)
        y++;
    return (*x == ';' ? 1 : 2 * *x) - (*y == ';' ? 1 : 2 * *y);
}

GPtrArray *profile_sorted_stacks(const Profile *profile)
{
    GPtrArray *stacks = g_ptr_array_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, profile->stacks);
    for (gpointer stack; g_hash_table_iter_next(&iterator, &stack, NULL);)
        g_ptr_array_add(stacks, stack);
    array_sort(stacks, compare_stacks);
    return stacks;
}

const Labels *profile_to_facts(const Profile *profile)
{
    g_autoptr(GPtrArray) stacks = profile_sorted_stacks(profile);
    g_autoptr(GString) text = g_string_new(NULL);
    const char *previous = "";
    ARRAY_FOREACH(const char, stack, stacks) {
        guint shared = 0;
        const char *rest = stack;
        for (size_t i = 0;
             stack[i] && (stack[i] == previous[i] || (stack[i] == ';' && !previous[i])); i++) {
            if (stack[i] == ';') {
                shared++;
                rest = stack + i + 1;
            }
            if (!previous[i])
                break;
        }
        g_string_append_printf(text, "%u %u %s\n", profile_count(profile, stack), shared, rest);
        previous = stack;
    }
    double seconds = profile->seconds_per_unit;
    const Labels *facts =
        labels_with(labels_with(NULL, "stacks", text->str), "unit", profile->unit);
    return labels_with(facts, seconds_key(profile->unit),
                       isfinite(seconds) ? number_exact(seconds).text : NULL);
}

Profile *profile_from_facts(const Labels *facts)
{
    Profile *profile = profile_new();
    profile->unit = labels_get(facts, "unit");
    profile->seconds_per_unit = labels_get_number(facts, seconds_key(profile->unit));
    g_auto(GStrv) lines =
        g_strsplit(labels_get(facts, "stacks") ? labels_get(facts, "stacks") : "", "\n", -1);
    g_autoptr(GString) stack = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, " ", 3);
        int count, shared;
        if (g_strv_length(fields) < 3 || !number_parse_int(fields[0], 1, G_MAXINT, &count) ||
            !number_parse_int(fields[1], 0, MOST_FRAMES, &shared))
            continue;
        g_string_append_c(stack, ';');
        gsize kept = 0;
        for (; shared > 0 && kept < stack->len; shared--)
            kept += strcspn(stack->str + kept, ";") + 1;
        profile_add(profile, g_string_append(g_string_truncate(stack, kept), fields[2])->str,
                    (guint)count);
    }
    return profile;
}
