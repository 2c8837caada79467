#include "model/revision.h"

#include "base/text.h"
#include "model/facts.h"

#include <string.h>

/*
 * Whether LINES name METRIC. The benchmarks of one command are called "NAME (LABELS)", and NAME
 * lists them all.
 */
static gboolean lists_metric(const char *lines, const Metric *metric)
{
    g_auto(GStrv) names = g_strsplit(lines ? lines : "", "\n", -1);
    for (char **name = names; *name; name++) {
        size_t length = strlen(*name);
        if (g_ascii_strncasecmp(metric->name, *name, length) == 0 &&
            (!metric->name[length] || text_after(metric->name + length, " (")))
            return TRUE;
    }
    return FALSE;
}

gboolean revision_is_primary(const Revision *revision, const Metric *metric)
{
    const char *secondary = labels_get(revision->facts, FACT_SECONDARY);
    if (lists_metric(labels_get(revision->facts, FACT_PRIMARY), metric))
        return TRUE;
    return metric->primary && !text_equal(secondary, FACT_ALL_OTHERS) &&
           !lists_metric(secondary, metric);
}

int revision_count(const Revision *revision, const char *key)
{
    double count = labels_get_number(revision->facts, key);
    return count >= 0 && count <= G_MAXINT ? (int)count : 0;
}

gboolean revisions_differ_in_fingerprint(const Revision *a, const Revision *b)
{
    const char *one = labels_get(a->facts, FACT_FINGERPRINT),
               *other = labels_get(b->facts, FACT_FINGERPRINT);
    return one && other && one != other;
}

const Variant *revision_variant(const Revision *revision, const char *name)
{
    ARRAY_FOREACH(const Variant, variant, revision->variants)
        if (text_equal(variant->name, name))
            return variant;
    return NULL;
}

gboolean revision_is_control(const Revision *revision, const char *name)
{
    const Variant *variant = revision_variant(revision, name);
    return variant && labels_get(variant->facts, FACT_CONTROL_OF);
}

const char *revision_title(const Revision *revision)
{
    const char *name = revision->name ? revision->name : revision->date;
    if (revision->experiment && name)
        return text_intern("%s@%s", revision->experiment, name);
    return name ? name : revision->experiment;
}
