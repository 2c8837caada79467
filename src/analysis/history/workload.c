#include "analysis/history/workload.h"

#include "analysis/group/parts.h"
#include "base/text.h"
#include "model/facts.h"

static const char *joined(const GPtrArray *phrases)
{
    g_autofree char *text = text_join(phrases, "; ");
    return phrases->len ? text_intern_string(text) : NULL;
}

static void add_phrase(GPtrArray *phrases, const char *name, const char *before, const char *after)
{
    if (before != after)
        array_add_once(phrases, text_intern("%s is %s, not %s", name, after ? after : "unset",
                                            before ? before : "unset"));
}

static const char *stem_of(const char *path)
{
    g_autofree char *name = g_path_get_basename(path), *stem = text_without(name, "\\.sql$");
    return text_intern_string(stem);
}

/* Whether RUN, which may be NULL, is one member of a suite, and the file NAME is another's. */
static gboolean is_of_another_member(const Run *run, const char *name)
{
    const Part *own = run ? run_details(run)->part : NULL;
    gboolean is_member = FALSE;
    ARRAY_FOREACH(const Part, part, own ? run_details(parts_whole_run(run))->parts : NULL)
        LABELS_FOREACH(label, part->labels) {
            if (stem_of(label.value) != stem_of(name))
                continue;
            if (part == own)
                return FALSE;
            is_member = TRUE;
        }
    return is_member;
}

static void add_files(GPtrArray *phrases, json_t *before, json_t *after, const Run *run)
{
    const char *name;
    json_t *text;
    json_object_foreach(after, name, text) {
        if (json_object_get(before, name) && !json_equal(json_object_get(before, name), text) &&
            !is_of_another_member(run, name))
            g_ptr_array_add(phrases, (gpointer)text_intern("%s differs", name));
    }
}

/* Releases differ in how they indent the same commands. */
static gboolean differ_beyond_indents(const char *a, const char *b)
{
    g_autofree char *x = text_without(a, "(?m)^\\s+"), *y = text_without(b, "(?m)^\\s+");
    return !text_equal(x, y);
}

/*
 * Adds how the revisions' experiments differ. Given a RUN of LATER, only what affects that run
 * counts.
 */
static void add_declared(GPtrArray *phrases, const Revision *earlier, const Revision *later,
                         const Run *run)
{
    const Labels *before = earlier->facts, *after = later->facts;
    static const struct {
        const char *key, *phrase;
    } parts[] = {{FACT_TOPOLOGY, "the nodes differ"},
                 {FACT_SETUP, "the setup differs"},
                 {FACT_STEPS, "the steps differ"}};
    /*
     * The stored commands are those of one example case, so they are compared only if that is the
     * same.
     */
    gboolean is_same_case =
        labels_get(before, FACT_EXAMPLE_CASE) == labels_get(after, FACT_EXAMPLE_CASE);
    for (size_t i = 0; is_same_case && i < G_N_ELEMENTS(parts); i++) {
        const char *a = labels_get(before, parts[i].key), *b = labels_get(after, parts[i].key);
        if (a && b && a != b && differ_beyond_indents(a, b))
            g_ptr_array_add(phrases, (gpointer)parts[i].phrase);
    }
    if (earlier->plan && later->plan)
        add_files(phrases, earlier->plan->files, later->plan->files, run);
}

const char *revisions_workload_difference(const Revision *before, const Revision *after)
{
    g_autoptr(GPtrArray) phrases = g_ptr_array_new();
    add_declared(phrases, before, after, NULL);
    return joined(phrases);
}

const char *cause_name(Cause cause)
{
    static const char *const names[] = {"code", "build", "workload", "settings", "machine"};
    return names[cause];
}

/* What is unknown on one side is no difference. */
static void add_facts(GPtrArray *phrases, const Labels *before, const Labels *after)
{
    if (before && after && before != after)
        LABELS_FOREACH(fact, labels_merge(before, after))
            add_phrase(phrases, fact.key, labels_get(before, fact.key),
                       labels_get(after, fact.key));
}

static const char *setting_of(const Run *run, const char *node, const char *name)
{
    const char *chosen = labels_get(run_facts(run, node, FACTS_SETTINGS), name);
    return chosen ? chosen : labels_get(run_facts(run, node, FACTS_DEFAULTS), name);
}

/*
 * Settings count on every node, since one node can slow another. A changed default does not count,
 * since it is part of the code under test.
 */
static void add_settings(GPtrArray *phrases, const Run *before, const Run *after)
{
    ARRAY_FOREACH(const RunFacts, facts, run_details(after)->facts) {
        const char *node = facts->node;
        const Labels *old = run_facts(before, node, FACTS_SETTINGS),
                     *new = run_facts(after, node, FACTS_SETTINGS);
        if (old == new || !(old || run_facts(before, node, FACTS_DEFAULTS)) ||
            !(text_equal(facts->kind, FACTS_SETTINGS) || text_equal(facts->kind, FACTS_DEFAULTS)))
            continue;
        LABELS_FOREACH(setting, labels_merge(old, new))
            add_phrase(phrases, *node ? text_intern("%s on %s", setting.key, node) : setting.key,
                       setting_of(before, node, setting.key), setting_of(after, node, setting.key));
    }
}

/* A built-in workload is in no stored file, and may change from one release to the next. */
static void add_script(GPtrArray *phrases, const Part *before, const Part *after)
{
    const char *earlier = before ? labels_get(before->facts, PART_SCRIPT) : NULL;
    const char *later = after ? labels_get(after->facts, PART_SCRIPT) : NULL;
    if (earlier && later && earlier != later)
        g_ptr_array_add(phrases, (gpointer) "its script differs");
}

/* A recipe also covers the source of the extensions, which is code like any other. */
static void add_recipe(GPtrArray *phrases, const Run *before, const Run *after)
{
    const char *earlier = run_provenance(before)->build.recipe,
               *later = run_provenance(after)->build.recipe;
    if (earlier && later && earlier != later &&
        labels_get(before->variant->facts, FACT_EXTENSIONS) ==
            labels_get(after->variant->facts, FACT_EXTENSIONS))
        g_ptr_array_add(phrases, (gpointer) "the compiler or the way of building differs");
}

Difference runs_difference(const Run *before, const Run *after, const char *node,
                           const char *declared)
{
    Difference difference = {0};
    if (!declared && run_details(before) == run_details(after) && before->machine == after->machine)
        return difference;
    g_autoptr(GPtrArray) phrases = g_ptr_array_new();
    guint ends[CAUSE_MACHINE + 1] = {0};
    if (before->machine && after->machine)
        add_phrase(phrases, "the machine", before->machine->name, after->machine->name);
    ends[CAUSE_MACHINE] = phrases->len;
    add_settings(phrases, before, after);
    ends[CAUSE_SETTINGS] = phrases->len;
    add_facts(phrases, run_facts(before, node, FACTS_PARAMETERS),
              run_facts(after, node, FACTS_PARAMETERS));
    if (declared)
        add_declared(phrases, before->variant->revision, after->variant->revision, after);
    add_script(phrases, run_details(before)->part, run_details(after)->part);
    ends[CAUSE_WORKLOAD] = phrases->len;
    add_recipe(phrases, before, after);
    ends[CAUSE_BUILD] = phrases->len;
    for (Cause cause = CAUSE_BUILD; cause <= CAUSE_MACHINE; cause++)
        difference.cause = ends[cause] ? cause : difference.cause;
    difference.text = joined(phrases);
    return difference;
}

const char *runs_workload_difference(const Run *before, const Run *after, const char *node)
{
    const char *declared =
        revisions_workload_difference(before->variant->revision, after->variant->revision);
    const char *text = runs_difference(before, after, node, declared).text;
    /* A benchmark's parameter may be a label as well, and is named once. */
    g_autoptr(GPtrArray) phrases = text_split(text, "; ");
    add_facts(phrases, before->labels, after->labels);
    return joined(phrases);
}
