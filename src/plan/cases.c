#include "plan/cases.h"

#include "base/limits.h"
#include "base/text.h"
#include "model/names.h"
#include "model/suite.h"
#include "plan/variables.h"

static gboolean check_variable_name(const Yaml *key, GError **error)
{
    if (text_find_word(key->text, WORDS("variant", "round", "i", "bindir")) >= 0)
        return yaml_error(key, error, "\"%s\" is a built-in variable", key->text);
    if (!g_regex_match_simple("^[A-Za-z_][\\w.-]*$", key->text, G_REGEX_RAW, 0))
        return yaml_error(key, error, "\"%s\" cannot be the name of a variable",
                          text_excerpt(key->text).text);
    return TRUE;
}

static gboolean check_label_name(const Yaml *key, GError **error)
{
    if (!check_variable_name(key, error))
        return FALSE;
    if (name_is_reserved(key->text))
        return yaml_error(key, error, "\"%s\" has a meaning of its own, and cannot be a label",
                          key->text);
    return TRUE;
}

gboolean cases_read_variables(const Yaml *node, const Labels **variables, GError **error)
{
    if (!yaml_expect(node, YAML_MAP, "vars", error))
        return FALSE;
    g_autoptr(json_t) pairs = json_object();
    ARRAY_FOREACH(const Yaml, key, node ? node->keys : NULL) {
        const Yaml *value = node->items->pdata[key_index];
        if (!check_variable_name(key, error) || !yaml_expect(value, YAML_TEXT, key->text, error))
            return FALSE;
        json_object_set_new(pairs, key->text, json_from_text(value->text));
    }
    *variables = labels_from_json(pairs);
    return TRUE;
}

static void add_case(GPtrArray *cases, const Labels *labels, const Labels *variables)
{
    g_ptr_array_add(cases, g_memdup2(&(PlanCase){.labels = labels,
                                                 .variables = labels_merge(variables, labels)},
                                     sizeof(PlanCase)));
}

static gboolean check_size(const Experiment *experiment, const Yaml *place, GError **error)
{
    return variables_check_size(&(Variables){.error = error, .experiment = experiment}, place);
}

/* Replaces each case by one for each of VALUES. */
static gboolean multiply(Experiment *experiment, const Yaml *key, const GPtrArray *values,
                         GError **error)
{
    if (values->len == 0)
        return yaml_error(key, error, "\"%s\" has no values", key->text);
    if ((guint64)experiment->cases->len * values->len > LIMIT_CASES)
        return yaml_error(key, error, "the experiment has more than %d cases", LIMIT_CASES);
    g_autoptr(GPtrArray) before = g_steal_pointer(&experiment->cases);
    experiment->cases = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH(const PlanCase, one, before)
        ARRAY_FOREACH(const char, value, values) {
            add_case(experiment->cases, labels_with(one->labels, key->text, value), one->variables);
            if (!check_size(experiment, key, error))
                return FALSE;
        }
    return TRUE;
}

static gboolean read_axes(Experiment *experiment, const Yaml *node, GError **error)
{
    if (!yaml_expect(node, YAML_MAP, "cases", error))
        return FALSE;
    add_case(experiment->cases, NULL, NULL);
    ARRAY_FOREACH(const Yaml, key, node ? node->keys : NULL) {
        const char *replacement = labels_get(experiment->set, key->text);
        g_autoptr(GPtrArray) values =
            replacement ? text_split(replacement, ",")
                        : yaml_texts(node->items->pdata[key_index], key->text, error);
        if (!values || !check_label_name(key, error) || !multiply(experiment, key, values, error))
            return FALSE;
        experiment->set = labels_with(experiment->set, key->text, NULL);
    }
    return TRUE;
}

static gboolean read_row(Experiment *experiment, const Yaml *row, GPtrArray *keys, GError **error)
{
    const Labels *labels = NULL, *variables = NULL;
    if (!yaml_expect(row, YAML_MAP, "a row of cases", error) ||
        !cases_read_variables(yaml_get(row, "vars"), &variables, error))
        return FALSE;
    ARRAY_FOREACH(const Yaml, key, row->keys) {
        const Yaml *value = row->items->pdata[key_index];
        if (text_equal(key->text, "vars"))
            continue;
        if (!check_label_name(key, error) || !yaml_expect(value, YAML_TEXT, key->text, error) ||
            !check_size(experiment, key, error))
            return FALSE;
        labels = labels_with(labels, key->text, value->text);
        if (labels_get(experiment->set, key->text))
            g_ptr_array_add(keys, (gpointer)key);
    }
    add_case(experiment->cases, labels, variables);
    if (experiment->cases->len > LIMIT_CASES)
        return yaml_error(row, error, "the experiment has more than %d cases", LIMIT_CASES);
    return TRUE;
}

/* A row's values belong together, so --set picks among the rows if they have all its values. */
static gboolean pick_rows(Experiment *experiment, const Yaml *key, GError **error)
{
    g_autoptr(GPtrArray) values = text_split(labels_get(experiment->set, key->text), ",");
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    ARRAY_FOREACH(const PlanCase, one, experiment->cases)
        if (g_ptr_array_find(values, labels_get(one->labels, key->text), NULL))
            array_add_once(found, labels_get(one->labels, key->text));
    experiment->set = labels_with(experiment->set, key->text, NULL);
    if (found->len < values->len || values->len == 0)
        return multiply(experiment, key, values, error);
    for (guint i = experiment->cases->len; i-- > 0;)
        if (!g_ptr_array_find(
                values, labels_get(((PlanCase *)experiment->cases->pdata[i])->labels, key->text),
                NULL))
            g_ptr_array_remove_index(experiment->cases, i);
    return TRUE;
}

/*
 * --set can make two rows the same case, and then one is dropped. Two equal cases in the file
 * itself are a mistake, since their runs would be pooled.
 */
static gboolean drop_repeats(Experiment *experiment, const Yaml *node, gboolean were_set,
                             GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < experiment->cases->len; i++) {
        const PlanCase *one = experiment->cases->pdata[i];
        const PlanCase *twin = g_hash_table_lookup(seen, one->labels);
        if (twin && !(were_set && twin->variables == one->variables))
            return yaml_error(node, error, "two cases have the same labels: %s",
                              labels_text(one->labels));
        if (twin)
            g_ptr_array_remove_index(experiment->cases, i--);
        else
            g_hash_table_insert(seen, (gpointer)one->labels, (gpointer)one);
    }
    return TRUE;
}

gboolean cases_read(Experiment *experiment, const Yaml *node, GError **error)
{
    if (!node || node->kind != YAML_LIST) {
        if (!read_axes(experiment, node, error))
            return FALSE;
        return drop_repeats(experiment, node, FALSE, error);
    }
    g_autoptr(GPtrArray) set_keys = g_ptr_array_new();
    ARRAY_FOREACH(const Yaml, row, node->items)
        if (!read_row(experiment, row, set_keys, error))
            return FALSE;
    ARRAY_FOREACH(const Yaml, key, set_keys)
        if (labels_get(experiment->set, key->text) && !pick_rows(experiment, key, error))
            return FALSE;
    if (experiment->cases->len == 0)
        return yaml_error(node, error, "there are no cases");
    return drop_repeats(experiment, node, set_keys->len > 0, error);
}

static gboolean has_key(const Yaml *node, const char *key)
{
    ARRAY_FOREACH(const Yaml, item, node ? node->items : NULL)
        if ((node->kind == YAML_MAP && text_equal(yaml_key(node, item_index), key)) ||
            has_key(item, key))
            return TRUE;
    return FALSE;
}

gboolean cases_label_as_workload(Experiment *experiment, GError **error)
{
    g_autofree char *folder = text_file_name(experiment->name);
    experiment->stored_folder = text_intern("%s/", folder);
    /* A workloads step gives its own figures that label. */
    if (has_key(yaml_get(experiment->tree->root, "steps"), "workloads"))
        return TRUE;
    ARRAY_FOREACH(PlanCase, one, experiment->cases) {
        if (labels_get(one->labels, LABEL_WORKLOAD))
            return yaml_error(yaml_get(experiment->tree->root, "cases"), error,
                              "among several files, no case may have the label \"%s\"",
                              LABEL_WORKLOAD);
        one->labels = labels_with(one->labels, LABEL_WORKLOAD, experiment->name);
    }
    return TRUE;
}

void cases_keep_stored(Experiment *experiment, const StoredPlan *stored)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const PlanCase, one, experiment->cases)
        g_hash_table_add(seen, (gpointer)one->labels);
    gboolean is_alone = !*experiment->stored_folder;
    if (is_alone != (json_object_size(stored->experiment_files) <= 1))
        return;
    gint kept = 0;
    ARRAY_FOREACH(const StoredJob, job, stored->jobs) {
        if ((!is_alone && labels_get(job->labels, LABEL_WORKLOAD) != experiment->name) ||
            !g_hash_table_add(seen, (gpointer)job->labels))
            continue;
        const Labels *own = is_alone ? job->labels : labels_with(job->labels, LABEL_WORKLOAD, NULL);
        PlanCase one = {.labels = job->labels,
                        .variables = labels_merge(job->variables, own),
                        .is_only_stored = TRUE};
        g_ptr_array_insert(experiment->cases, kept++, g_memdup2(&one, sizeof one));
    }
}
