#include "reports/sections/wording.h"

#include "base/text.h"
#include "reports/document/figures.h"

#include <string.h>

enum { MOST_LISTED_VALUES = 8, MOST_LISTED_CASES = 3 };

static const char *place_of(const Study *study, const Comparison *comparison)
{
    const Subject *subject = &comparison->subject;
    if (!study->has_several_machines)
        return subject->node;
    return text_intern("%s%smachine %s", subject->node, *subject->node ? " of " : "",
                       subject->machine ? subject->machine->name : "unknown");
}

static GPtrArray *distinct_places(const Study *study, const GPtrArray *comparisons)
{
    GPtrArray *places = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Comparison, comparison, comparisons) {
        gpointer place = (gpointer)place_of(study, comparison);
        if (place != array_at(places, places->len - 1) && g_hash_table_add(seen, place))
            g_ptr_array_add(places, place);
    }
    return places;
}

/* One comparison for each distinct case. */
static GPtrArray *distinct_cases(const GPtrArray *comparisons)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *cases = g_ptr_array_new();
    ARRAY_FOREACH(Comparison, comparison, comparisons)
        if (g_hash_table_add(seen, (gpointer)comparison->subject.labels))
            g_ptr_array_add(cases, comparison);
    return cases;
}

/* "with 1, 2 and 5 pairs" where the label counts something, else "with protocol simple". */
static char *describe_values(const char *key, const GPtrArray *values)
{
    gboolean counts =
        g_str_has_suffix(key, "s") && !g_str_has_suffix(key, "ss") && !strchr(key, '_');
    double number;
    ARRAY_FOREACH(const char, value, values)
        counts = counts && number_parse(value, &number);
    g_autofree char *list = text_list(values, "and", G_MAXINT);
    if (!counts)
        return g_strdup_printf(" with %s %s", key, list);
    gboolean is_one =
        values->len == 1 && text_equal(values->pdata[0], "1") && !g_str_has_suffix(key, "es");
    return g_strdup_printf(" with %s %.*s", list, (int)strlen(key) - is_one, key);
}

static char *describe_all(guint count)
{
    return count == 2 ? g_strdup(" in both cases") : g_strdup_printf(" in all %u cases", count);
}

/* The labels that all of several CASES have, if no other of EVERY case has them; else NULL. */
static const Labels *telling_labels(const GPtrArray *cases, const GPtrArray *every)
{
    if (cases->len < 2 || cases->len == every->len)
        return NULL;
    const Labels *common = ((const Comparison *)cases->pdata[0])->subject.labels;
    ARRAY_FOREACH(const Comparison, comparison, cases)
        common = labels_common(common, comparison->subject.labels);
    guint count = 0;
    ARRAY_FOREACH(const Comparison, comparison, common ? every : NULL)
        count += labels_common(common, comparison->subject.labels) == common;
    return count == cases->len ? common : NULL;
}

static char *describe_slice(guint count, const Labels *labels)
{
    g_autofree char *all = describe_all(count);
    return g_strdup_printf("%s with %s", all, text_excerpt(labels_text(labels)).text);
}

static char *describe_cases(const GPtrArray *cases, guint every, const Labels *shared)
{
    if (cases->len == every && every > 1)
        return describe_all(every);
    if (cases->len > MOST_LISTED_VALUES)
        return g_strdup_printf(" in %u of %u cases", cases->len, every);

    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    ARRAY_FOREACH(const Comparison, comparison, cases) {
        const Labels *own = NULL;
        LABELS_FOREACH(label, labels_except(comparison->subject.labels, shared)) {
            own = labels_with(own, label.key, text_excerpt(label.value).text);
            array_add_once(keys, label.key);
            g_ptr_array_add(values, (gpointer)text_intern_string(text_excerpt(label.value).text));
        }
        g_ptr_array_add(texts, (gpointer)(own ? labels_text(own) : "no labels"));
    }
    if (keys->len == 0 && every == 1)
        return g_strdup("");
    if (keys->len == 1 && values->len == cases->len)
        return describe_values(keys->pdata[0], values);
    if (cases->len > MOST_LISTED_CASES)
        return g_strdup_printf(" in %u of %u cases", cases->len, every);
    g_autofree char *joined = text_join(texts, "; and with ");
    return g_strdup_printf(" with %s", joined);
}

char *wording_describe(const Study *study, const GPtrArray *some, const GPtrArray *all)
{
    g_autoptr(GPtrArray) places = distinct_places(study, some);
    g_autoptr(GPtrArray) every_place = distinct_places(study, all);
    g_autoptr(GPtrArray) cases = distinct_cases(some);
    g_autoptr(GHashTable) candidates = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Comparison, comparison, some)
        g_hash_table_add(candidates, (gpointer)comparison->candidate->name);
    if (some->len != places->len * cases->len * g_hash_table_size(candidates))
        return g_strdup_printf(" in %u of %u comparisons", some->len, all->len);

    g_autoptr(GPtrArray) every = distinct_cases(all);
    const Labels *telling = labels_except(telling_labels(cases, every), study->shared);
    g_autofree char *which = telling ? describe_slice(cases->len, telling)
                                     : describe_cases(cases, every->len, study->shared);
    if (places->len == 1 && !*(const char *)places->pdata[0])
        return g_steal_pointer(&which);
    g_autofree char *list = text_list(places, "and", G_MAXINT);
    const char *where = list;
    if (places->len == every_place->len && places->len > 1 && !study->has_several_machines)
        where = places->len == 2 ? "both nodes" : "all nodes";
    return g_strdup_printf("%s%s on %s", which, *which ? "," : "", where);
}

char *wording_describe_one(const Study *study, const Comparison *one, const GPtrArray *all)
{
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, (gpointer)one);
    const char *place = place_of(study, one);
    guint other = 0;
    while (other < all->len &&
           ((const Comparison *)all->pdata[other])->subject.labels == one->subject.labels)
        other++;
    g_autofree char *which = describe_cases(alone, 1 + (other < all->len), study->shared);
    return g_strconcat(*place ? " on " : "", place, which, NULL);
}

char *wording_count_verdicts(const guint counts[VERDICT_COUNT])
{
    GString *list = g_string_new(NULL);
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (counts[verdict])
            g_string_append_printf(list, "%s%u %s", list->len ? ", " : "", counts[verdict],
                                   verdict == VERDICT_TOO_FEW_RUNS ? "without a verdict"
                                                                   : verdict_name(verdict));
    return g_string_free(list, FALSE);
}

const char *wording_side(const Study *study, const char *side)
{
    if (array_length(study->options.by) > 1) {
        GHashTable *settings = study->grouping->side_labels;
        const Labels *own = labels_except(g_hash_table_lookup(settings, side),
                                          g_hash_table_lookup(settings, study_baseline(study)));
        g_autoptr(GString) text = g_string_new(NULL);
        ARRAY_FOREACH(const char, key, study->options.by)
            if (labels_get(own, key))
                g_string_append_printf(text, "%s%s=%s", text->len ? " plus " : "", key,
                                       labels_get(own, key));
        return own ? text_intern_string(text->str) : "the baseline";
    }
    /* Some sides' names would be read as an ordinary word of the sentence, or as an address. */
    const char *name = display_side(study, side);
    return text_says(name, "^(?:on|off|yes|no|true|false|with|without|before|after|none|all|both|"
                           "[\\d.]+)$|@")
               ? text_intern("\"%s\"", name)
               : name;
}
