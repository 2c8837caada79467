#include "model/counts.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>

/*
 * Functions with less than this share of a count are not stored. They are the majority, and far too
 * small to be reported as having moved.
 */
#define LEAST_KEPT_SHARE 0.00005

Instructions *instructions_new(void)
{
    Instructions *instructions = g_new0(Instructions, 1);
    instructions->functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return instructions;
}

void instructions_free(Instructions *instructions)
{
    g_hash_table_unref(instructions->functions);
    g_free(instructions);
}

static void add_to_function(Instructions *instructions, const char *function, double count)
{
    double *sum = g_hash_table_lookup(instructions->functions, function);
    if (sum)
        *sum += count;
    else
        g_hash_table_insert(instructions->functions, g_strdup(function),
                            g_memdup2(&count, sizeof count));
}

void instructions_add(Instructions *instructions, const char *function, double count)
{
    instructions->total += count;
    if (function)
        add_to_function(instructions, function, count);
}

void instructions_add_scaled(Instructions *instructions, const Instructions *more, double factor)
{
    instructions->total += factor * more->total;
    GHashTableIter each;
    g_hash_table_iter_init(&each, more->functions);
    for (gpointer name, count; g_hash_table_iter_next(&each, &name, &count);)
        add_to_function(instructions, name, factor * *(const double *)count);
}

double instructions_in(const Instructions *instructions, const char *function)
{
    const double *count = g_hash_table_lookup(instructions->functions, function);
    return count ? *count : 0;
}

char *instructions_to_text(const Instructions *instructions)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(instructions->functions), (GCompareFunc)g_strcmp0);
    for (const GList *name = names; name; name = name->next) {
        double count = rint(instructions_in(instructions, name->data));
        if (count >= fmax(1, LEAST_KEPT_SHARE * instructions->total))
            g_string_append_printf(text, "%.0f %s\n", count, (const char *)name->data);
    }
    return g_string_free(text, FALSE);
}

Instructions *instructions_from_text(const char *text)
{
    Instructions *instructions = instructions_new();
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        double count;
        const char *end = number_scan(*line, &count);
        if (end && end[0] == ' ' && end[1] && count > 0 && count <= (double)G_MAXINT64)
            instructions_add(instructions, end + 1, count);
    }
    return instructions;
}

gboolean counts_agree(double least, double most)
{
    return most <= least * (1 + COUNT_TOLERANCE / 100);
}
