#include "plan/library.h"

#include "base/error.h"
#include "base/file.h"
#include "plan/load.h"
#include "plan/sql_file.h"
#include "plan/workload.h"
#include "plan/workload_files.h"

/*
 * Defaults for a workload that is an experiment. It has many rounds, to average out the luck of the
 * code's layout.
 */
static const char *const usual_keys[][2] = {{"variants", "{head: {}, patched: {}}"},
                                            {"rounds", "{min: 8, max: 20}"}};

/* These keep background work and the disk from slowing some workloads by chance. */
static const char *const usual_settings[][2] = {{"fsync", "off"},
                                                {"autovacuum", "off"},
                                                {"jit", "off"},
                                                {"checkpoint_timeout", "1d"},
                                                {"max_parallel_workers_per_gather", "0"},
                                                {"max_parallel_maintenance_workers", "0"},
                                                {"max_locks_per_transaction", "1024"}};

static gboolean is_script(const char *file)
{
    return sql_file_stem_length(file) >= 0;
}

gboolean library_is_named(const char *file, const PlanOptions *options)
{
    if (is_script(file))
        return TRUE;
    if (g_file_test(file, G_FILE_TEST_IS_REGULAR) || experiment_is_builtin(file))
        return FALSE;
    g_autoptr(GPtrArray) files = workload_files_list(options, NULL);
    ARRAY_FOREACH(const WorkloadFile, one, files)
        if (workload_file_matches(one, file))
            return TRUE;
    /* A folder that cannot be read is for library_load() to report. */
    return !files;
}

/* JSON is YAML too, and keeps any text as it is. Takes VALUE over. */
static void append_value(GString *text, const char *opening, json_t *value)
{
    g_autofree char *written = json_dumps(value, JSON_ENCODE_ANY);
    g_string_append_printf(text, "%s %s\n", opening, written);
    json_decref(value);
}

static gboolean has_key(const char *text, const char *key)
{
    g_autofree char *pattern = g_strdup_printf("^%s:", key);
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

/* The usual keys go last, so that the lines of TEXT keep their numbers. */
static gboolean add_experiment(const WorkloadFile *file, const char *text,
                               const PlanOptions *options, GPtrArray *experiments, GError **error)
{
    g_autoptr(GString) whole = g_string_new(text);
    if (!g_str_has_suffix(text, "\n"))
        g_string_append_c(whole, '\n');
    if (!has_key(text, "name"))
        append_value(whole, "name:", json_from_text(file->name));
    for (size_t i = 0; i < G_N_ELEMENTS(usual_keys); i++)
        if (!has_key(text, usual_keys[i][0]))
            g_string_append_printf(whole, "%s: %s\n", usual_keys[i][0], usual_keys[i][1]);
    g_autofree char *folder = g_path_get_dirname(file->path ? file->path : ".");
    Experiment *experiment =
        experiment_parse(workload_file_title(file), folder, whole->str, options, error);
    if (!experiment)
        return FALSE;
    experiment->is_optional = TRUE;
    g_ptr_array_add(experiments, experiment);
    return TRUE;
}

/* FILES are the scripts that want the settings of SERVER. */
static gboolean add_suite(const Labels *server, const GPtrArray *files, const PlanOptions *options,
                          GPtrArray *experiments, GError **error)
{
    const Labels *settings = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(usual_settings); i++)
        settings = labels_with(settings, usual_settings[i][0], usual_settings[i][1]);
    g_autoptr(GString) text = g_string_new("vars: {scale: 1}\nturns: 0.1\nnodes:\n  db:\n");
    append_value(text, "    settings:", labels_to_json(labels_merge(settings, server)));
    g_string_append(text, "steps:\n  - workloads:\n      scale: $(scale)\n      files:\n");
    ARRAY_FOREACH(const WorkloadFile, file, files)
        append_value(text, "        -", json_from_text(file->path ? file->path : file->name));
    if (server)
        append_value(text,
                     "cases:", json_pack("{s[o]}", "server", json_from_text(labels_text(server))));
    WorkloadFile suite = {.name = server ? text_intern("scripts with %s", labels_text(server))
                                         : "scripts",
                          .is_experiment = TRUE};
    return add_experiment(&suite, text->str, options, experiments, error);
}

/* The WorkloadFiles that NAMES stand for. */
static GPtrArray *choose_files(const GPtrArray *names, const PlanOptions *options, GError **error)
{
    g_autoptr(GPtrArray) files = workload_files_list(options, error);
    if (!files)
        return NULL;
    for (guint i = files->len; i-- > 0;) {
        gboolean is_named = FALSE;
        ARRAY_FOREACH(const char, name, names)
            is_named |= workload_file_matches(files->pdata[i], name);
        if (!is_named)
            g_ptr_array_remove_index(files, i);
    }
    ARRAY_FOREACH(const char, name, names) {
        if (!is_script(name))
            continue;
        g_autofree char *path = file_absolute_name(name, NULL);
        WorkloadFile *file = g_new0(WorkloadFile, 1);
        g_ptr_array_add(files, file);
        if (!workload_file_at(path, file, error))
            return NULL;
    }
    return g_steal_pointer(&files);
}

gboolean library_load(const GPtrArray *names, const PlanOptions *options, GPtrArray *experiments,
                      GError **error)
{
    g_autoptr(GPtrArray) files = choose_files(names, options, error);
    g_autoptr(GPtrArray) servers = g_ptr_array_new(), others = experiments_new();
    g_autoptr(GHashTable) by_server = array_groups_new();
    ARRAY_FOREACH(WorkloadFile, file, files) {
        g_autofree char *text = workload_file_read(file, error);
        if (!text)
            return FALSE;
        if (file->is_experiment) {
            if (!add_experiment(file, text, options, others, error))
                return FALSE;
            continue;
        }
        g_autoptr(Workload) script =
            workload_parse(file->name, workload_file_title(file), text, error);
        if (!script)
            return FALSE;
        /* The empty set of settings is NULL, which ARRAY_FOREACH would stop at. */
        if (script->server)
            array_add_once(servers, script->server);
        g_ptr_array_add(array_under(by_server, script->server), file);
    }
    const GPtrArray *usual = g_hash_table_lookup(by_server, NULL);
    if (!files || (usual && !add_suite(NULL, usual, options, experiments, error)))
        return FALSE;
    ARRAY_FOREACH(const Labels, server, servers)
        if (!add_suite(server, array_under(by_server, server), options, experiments, error))
            return FALSE;
    g_ptr_array_extend_and_steal(experiments, g_steal_pointer(&others));
    return TRUE;
}
