#include "analysis/group/grouping.h"

#include "analysis/group/axes.h"
#include "analysis/group/condition.h"
#include "analysis/group/spelling.h"
#include "base/text.h"
#include "model/facts.h"

#include <string.h>

/* A cap on the room reserved for a side, so that one case with many runs does not enlarge all. */
enum { MOST_RUNS_EXPECTED = 32 };

enum { MANY_SIDES = 16 };

static void cell_free(gpointer data)
{
    GroupCell *cell = data;
    g_ptr_array_unref(cell->sides);
    g_clear_pointer(&cell->by_name, g_hash_table_unref);
}

Side *cell_side(const GroupCell *cell, const char *name)
{
    if (cell->by_name)
        return g_hash_table_lookup(cell->by_name, name);
    ARRAY_FOREACH(Side, side, cell->sides)
        if (side->name == name)
            return side;
    return NULL;
}

const GroupCell *grouping_cell(const Grouping *grouping, const Subject *subject)
{
    return g_hash_table_lookup(grouping->index, subject);
}

static gboolean is_listed(GPtrArray *list, const char *word)
{
    return list && g_ptr_array_find_with_equal_func(list, word, g_str_equal, NULL);
}

gboolean study_options_share_noise(const StudyOptions *options, const Revision *revision)
{
    const char *stored = revision ? labels_get(revision->facts, FACT_NOISE) : NULL;
    return !text_equal(options->noise ? options->noise : stored, NOISE_OWN);
}

gboolean study_options_ignore(const StudyOptions *options, const char *key)
{
    return is_listed(options->ignore, key);
}

/* "head/q1.sql" is "{variant}/q1.sql" to the variant called head. */
static const char *script_without_variant(const char *script, const char *variant)
{
    g_autoptr(GString) text = g_string_new(script);
    if (*variant)
        g_string_replace(text, variant, "{variant}", 0);
    return text_intern_string(text->str);
}

Subject grouping_case_of(const Grouping *grouping, const Run *run)
{
    const StudyOptions *options = grouping->options;
    const Labels *respelt =
        grouping->spelling_note ? g_hash_table_lookup(grouping->respelt, run->labels) : NULL;
    const Labels *labels = respelt ? respelt : run->labels;
    const char *script = grouping->script_role ? labels_get(labels, "script") : NULL;
    if (script)
        labels = labels_with(labels, "script",
                             grouping->script_role == SCRIPT_NAMES_VARIANT
                                 ? script_without_variant(script, run->variant->name)
                                 : NULL);
    if (array_length(options->by) && grouping->has_several_variants)
        labels = labels_with(labels, "variant", run->variant->name);
    ARRAY_FOREACH(const char, key, options->by)
        labels = labels_with(labels, key, NULL);
    ARRAY_FOREACH(const char, key, options->ignore)
        labels = labels_with(labels, key, NULL);
    return (Subject){.labels = labels, .machine = grouping->ignores_machine ? NULL : run->machine};
}

/*
 * A patch often needs a script of its own, so when no two variants ran a script of the same name,
 * the name goes with the variant. Built-in scripts are different workloads, not different names.
 */
static void find_script_role(Grouping *grouping, const GPtrArray *runs)
{
    if (array_length(grouping->options->by) || is_listed(grouping->options->ignore, "script"))
        return;
    g_autoptr(GHashTable) users = g_hash_table_new(NULL, NULL); /* from script to variant */
    g_autoptr(GPtrArray) scripts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    guint builtins = 0, naming_variant = 0;
    ARRAY_FOREACH(const Run, run, runs) {
        const char *script = run_is_ok(run) ? labels_get(run->labels, "script") : NULL;
        const char *user = script ? g_hash_table_lookup(users, script) : NULL;
        if (user && user != run->variant->name)
            return;
        if (!script || user)
            continue;
        g_hash_table_insert(users, (gpointer)script, (gpointer)run->variant->name);
        g_ptr_array_add(scripts, g_strdup_printf("%s for %s", script, run->variant->name));
        array_add_once(variants, run->variant->name);
        builtins += text_find_word(script, WORDS("tpcb-like", "select-only", "simple-update")) >= 0;
        naming_variant += strstr(script, run->variant->name) != NULL;
    }
    if (variants->len < 2 || builtins > 1)
        return;
    if (scripts->len == variants->len)
        grouping->script_role = SCRIPT_GOES_WITH_VARIANT;
    else if (naming_variant == scripts->len)
        grouping->script_role = SCRIPT_NAMES_VARIANT;
    else
        return;
    g_autofree char *list = text_list(scripts, "and", 4);
    grouping->script_note = g_strdup_printf(
        "The variants ran different scripts (%s), which are taken to be the same workload.", list);
}

static void note_side(Grouping *grouping, const Run *run, const char *name)
{
    if (g_hash_table_contains(grouping->side_labels, name))
        return;
    const Labels *labels = NULL;
    ARRAY_FOREACH(const char, key, grouping->options->by)
        labels = labels_with(labels, key, axes_value(run, key));
    g_hash_table_insert(grouping->side_labels, (gpointer)name, (gpointer)labels);
    g_hash_table_insert(grouping->side_names, (gpointer)labels, (gpointer)name);
    if (array_length(grouping->options->by))
        g_ptr_array_add(grouping->sides, (gpointer)name);
    else
        array_add_once(grouping->sides, name);
}

/*
 * Repetitions nearly always keep the order of the first, so the next cell is tried before the hash
 * table.
 */
static GroupCell *find_cell(const Grouping *grouping, const Subject *subject)
{
    GroupCell *next = array_at(grouping->cells, grouping->last_cell + 1);
    return next && subject_equal(&next->subject, subject)
               ? next
               : g_hash_table_lookup(grouping->index, subject);
}

static void add_side(GroupCell *cell, Side *added)
{
    g_ptr_array_add(cell->sides, added);
    if (cell->sides->len == MANY_SIDES)
        cell->by_name = g_hash_table_new(NULL, NULL);
    if (!cell->by_name)
        return;
    for (guint i = g_hash_table_size(cell->by_name); i < cell->sides->len; i++) {
        Side *side = cell->sides->pdata[i];
        g_hash_table_insert(cell->by_name, (gpointer)side->name, side);
    }
}

static void add_run(Grouping *grouping, const Run *run, const char *side_name)
{
    Subject subject = grouping_case_of(grouping, run);
    FIGURES_FOREACH(figure, run) {
        subject.metric = figure->metric;
        subject.node = figure->node;
        GroupCell *cell = find_cell(grouping, &subject);
        if (!cell) {
            cell = arena_new(&grouping->arena, GroupCell);
            *cell = (GroupCell){.subject = subject,
                                .sides = g_ptr_array_sized_new(2),
                                .index = grouping->cells->len};
            g_hash_table_add(grouping->index, cell);
            g_ptr_array_add(grouping->cells, cell);
        }
        grouping->last_cell = cell->index;
        Side *side = cell_side(cell, side_name);
        if (!side) {
            side = side_new(&grouping->arena, side_name, grouping->usual_runs);
            add_side(cell, side);
        }
        side_add(side, run, figure->value);
    }
}

static guint kind_hash(gconstpointer run)
{
    const Run *one = run;
    return (g_direct_hash(one->labels) * 31 + g_direct_hash(one->variant)) * 31 +
           g_direct_hash(one->machine);
}

static gboolean kind_equal(gconstpointer a, gconstpointer b)
{
    const Run *x = a, *y = b;
    return x->labels == y->labels && x->variant == y->variant && x->machine == y->machine &&
           run_is_ok(x) == run_is_ok(y);
}

/*
 * One run for each combination of labels, variant, machine and success. Repetitions say nothing new
 * about how cases are labelled.
 */
static GPtrArray *one_of_each_kind(const GPtrArray *runs)
{
    GPtrArray *kinds = g_ptr_array_new();
    /* Maps a run to the index of its kind in `kinds`, plus one. */
    g_autoptr(GHashTable) places = g_hash_table_new(kind_hash, kind_equal);
    guint place = 0;
    ARRAY_FOREACH(Run, run, runs) {
        if (place < kinds->len && kind_equal(kinds->pdata[place], run))
            place++;
        else
            place = GPOINTER_TO_UINT(g_hash_table_lookup(places, run));
        if (place == 0) {
            g_ptr_array_add(kinds, run);
            place = kinds->len;
            g_hash_table_insert(places, run, GUINT_TO_POINTER(place));
        }
    }
    return kinds;
}

Grouping *grouping_new(const GPtrArray *runs, const GPtrArray *variants,
                       const StudyOptions *options)
{
    Grouping *grouping = g_new(Grouping, 1);
    *grouping = (Grouping){
        .cells = g_ptr_array_new_with_free_func(cell_free),
        .sides = g_ptr_array_new(),
        .left_out = g_ptr_array_new(),
        .side_labels = g_hash_table_new(NULL, NULL),
        .side_names = g_hash_table_new(NULL, NULL),
        .options = options,
        .has_several_variants = variants->len > 1,
        .ignores_machine =
            is_listed(options->ignore, "machine") || is_listed(options->by, "machine"),
        .index = g_hash_table_new(subject_hash, subject_equal),
        .respelt = g_hash_table_new(NULL, NULL),
    };
    if (array_length(options->by) == 0)
        g_ptr_array_extend(grouping->sides, (GPtrArray *)variants, NULL, NULL);
    g_autoptr(GPtrArray) kinds = one_of_each_kind(runs);
    grouping->usual_runs = MIN(runs->len / MAX(kinds->len, 1), MOST_RUNS_EXPECTED);
    find_script_role(grouping, kinds);
    grouping->spelling_note = spelling_reconcile(kinds, options->by, grouping->respelt);
    const char *last_side = NULL;
    ARRAY_FOREACH(const Run, run, runs) {
        const char *side = axes_side_of(options->by, run);
        if (side && side != last_side)
            note_side(grouping, run, side);
        last_side = side;
        if (!run_is_ok(run))
            g_ptr_array_add(grouping->left_out, (gpointer)run);
        else if (side)
            add_run(grouping, run, side);
    }
    return grouping;
}

void grouping_free(Grouping *grouping)
{
    g_hash_table_unref(grouping->index);
    g_hash_table_unref(grouping->respelt);
    g_hash_table_unref(grouping->side_labels);
    g_hash_table_unref(grouping->side_names);
    g_ptr_array_unref(grouping->cells);
    g_ptr_array_unref(grouping->sides);
    g_ptr_array_unref(grouping->left_out);
    arena_clear(&grouping->arena);
    g_free(grouping->script_note);
    g_free(grouping->spelling_note);
    g_free(grouping);
}

static gboolean satisfies(Condition condition, const Subject *subject, const char *side)
{
    const char *key = condition.key, *actual = labels_get(subject->labels, key);
    if (actual)
        return condition_holds(condition, actual);
    if (text_equal(key, "node"))
        return !subject->node || condition_holds(condition, subject->node);
    if (text_equal(key, "machine"))
        return condition_holds(condition, subject_machine_name(subject));
    if (text_equal(key, "variant"))
        return !side || condition_holds(condition, side);
    /* A label that is compared along is part of the side's name. */
    g_autofree char *wanted = g_strdup_printf(",%s=", key);
    g_autofree char *have = g_strdup_printf(",%s,", side ? side : "");
    const char *rest = text_after_first(have, wanted);
    g_autofree char *value = rest ? g_strndup(rest, strcspn(rest, ",")) : NULL;
    return condition_holds(condition, value);
}

/* Values for one key are alternatives. Ranges, and conditions on different keys, must all hold. */
gboolean grouping_is_wanted(const StudyOptions *options, const Subject *subject, const char *side)
{
    ARRAY_FOREACH(const char, text, options->where) {
        Condition condition = condition_parse(text);
        gboolean holds = satisfies(condition, subject, side);
        ARRAY_FOREACH(const char, other_text,
                      condition_is_range(condition) ? NULL : options->where) {
            Condition other = condition_parse(other_text);
            holds |= other.key == condition.key && !condition_is_range(other) &&
                     satisfies(other, subject, side);
        }
        if (!holds)
            return FALSE;
    }
    return TRUE;
}
