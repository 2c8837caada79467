#include "plan/steps/workloads.h"

#include "base/error.h"
#include "model/suite.h"
#include "plan/sql_file.h"
#include "plan/workload_files.h"

#include <string.h>

enum { LINE_WIDTH = 64, MOST_NAMED = 12 };

/* The experiment keeps it, since its steps are read again for each run. */
static const Workload *read_once(const WorkloadFile *file, const Variables *vars)
{
    GHashTable *known = vars->experiment->workloads;
    const char *title = workload_file_title(file);
    Workload *workload = g_hash_table_lookup(known, title);
    if (workload)
        return workload;
    g_autofree char *text = workload_file_read(file, variables_error(vars));
    workload = text ? workload_parse(file->name, title, text, variables_error(vars)) : NULL;
    if (workload)
        g_hash_table_insert(known, (gpointer)title, workload);
    return workload;
}

static void add_task(Step *step, const WorkloadFile *file, const Yaml *place, const Variables *vars)
{
    WorkloadsOptions *options = step->options;
    WorkloadTask task = {.workload = read_once(file, vars)};
    guint index = 0;
    if (!task.workload)
        return;
    if (g_ptr_array_find(step->members, file->name, &index)) {
        const Workload *other = ((const WorkloadTask *)options->tasks->pdata[index])->workload;
        if (other != task.workload)
            variables_fail(vars, place, "\"%s\" and \"%s\" would both be the workload \"%s\"",
                           other->file, task.workload->file, file->name);
        return;
    }
    task.size = (int)MIN((gint64)task.workload->size * options->scale, G_MAXINT);
    g_ptr_array_add(options->tasks, g_memdup2(&task, sizeof task));
    g_ptr_array_add(step->members, (gpointer)file->name);
}

/* Each returns whether PATTERN matched any. */
static gboolean add_own_files(Step *step, const char *pattern, const Yaml *place,
                              const Variables *vars)
{
    g_autoptr(GPtrArray) names = experiment_find_files(vars->experiment, pattern);
    ARRAY_FOREACH(const char, name, names) {
        WorkloadFile file = {0};
        if (workload_file_at(experiment_path(vars->experiment, name), &file, variables_error(vars)))
            add_task(step, &file, place, vars);
    }
    g_ptr_array_add(((WorkloadsOptions *)step->options)->suite.patterns, (gpointer)pattern);
    return names->len > 0;
}

static gboolean add_from_library(Step *step, const GPtrArray *library, const char *pattern,
                                 const Yaml *place, const Variables *vars)
{
    gboolean is_found = FALSE;
    ARRAY_FOREACH(const WorkloadFile, file, library)
        if (!file->is_experiment && workload_file_matches(file, pattern)) {
            add_task(step, file, place, vars);
            is_found = TRUE;
        }
    return is_found;
}

static void read_files(Step *step, const Yaml *place, const Variables *vars)
{
    g_autoptr(GPtrArray) written = yaml_texts(place, "files", variables_error(vars));
    g_autoptr(GPtrArray) library = workload_files_list(NULL, NULL);
    ARRAY_FOREACH(const char, text, written) {
        const char *pattern = variables_expand(vars, text, place);
        gboolean is_found = sql_file_stem_length(pattern) >= 0
                                ? add_own_files(step, pattern, place, vars)
                                : add_from_library(step, library, pattern, place, vars);
        if (!is_found)
            variables_fail(vars, place, "no workload matches \"%s\"", text_excerpt(pattern).text);
    }
}

static void read_workloads(Step *step, const Yaml *map, const Experiment *experiment,
                           const Variables *vars)
{
    WorkloadsOptions *options = step->options;
    options->tasks = g_ptr_array_new_with_free_func(g_free);
    queries_read_suite(step, map, WORDS("files", "warmup", "repeat", "timeout", "scale"), vars);
    if (!variables_is_ok(vars))
        return;
    options->scale = variables_int(vars, map, "scale", 1, 1);
    read_files(step, yaml_get(map, "files"), vars);
    if (options->tasks->len == 0)
        variables_fail(vars, map, "workloads needs files, such as planner or mine/*.sql");
    queries_check_label(step, map, experiment, vars);
}

static void clear(Step *step)
{
    WorkloadsOptions *options = step->options;
    g_clear_pointer(&options->suite.patterns, g_ptr_array_unref);
    g_clear_pointer(&options->tasks, g_ptr_array_unref);
}

/* A workload may be picked at several sizes. */
static void select_members(Step *step, const char *list)
{
    WorkloadsOptions *options = step->options;
    g_autoptr(GPtrArray) all = g_steal_pointer(&options->tasks), items = text_split(list, ",");
    options->tasks = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH(const char, item, items) {
        WorkloadPick pick = workload_pick_parse(item);
        guint index = 0;
        if (!g_ptr_array_find(step->members, pick.name, &index))
            continue;
        WorkloadTask *task = g_memdup2(all->pdata[index], sizeof *task);
        task->size = pick.size ? pick.size : task->size;
        task->is_resized = pick.size != 0;
        task->repeat = pick.repeat;
        g_ptr_array_add(options->tasks, task);
    }
}

static void describe(const Step *step, GString *out)
{
    const WorkloadsOptions *options = step->options;
    g_string_append_printf(out, "%u workload%s", step->members->len,
                           text_plural(step->members->len));
    if (options->scale > 1)
        g_string_append_printf(out, ", at %d times the size", options->scale);
    g_string_append_printf(out, "\n(the median of %d, after %d unmeasured)\n",
                           options->suite.repeat, options->suite.warmup);
    g_autofree char *list = text_list(step->members, "and", MOST_NAMED);
    text_append_wrapped(out, list, LINE_WIDTH, "", "");
}

static json_t *specify(const Step *step)
{
    const WorkloadsOptions *options = step->options;
    json_t *hashes = json_object();
    ARRAY_FOREACH(const WorkloadTask, task, options->tasks) {
        const char *text = task->workload->text;
        json_object_set_new(hashes, task->workload->name,
                            json_from_text(source_hash(text, strlen(text))));
    }
    return json_pack("{so si si si}", "workloads", hashes, "warmup", options->suite.warmup,
                     "repeat", options->suite.repeat, "scale", options->scale);
}

static gboolean may_record(const Step *step, const char *metric)
{
    return text_equal(metric, step->own_metric);
}

static void find_files(const Step *step, const char *bindir G_GNUC_UNUSED, GPtrArray *reads,
                       GPtrArray *writes G_GNUC_UNUSED)
{
    g_ptr_array_extend(reads, ((const QueriesOptions *)step->options)->patterns, NULL, NULL);
}

const Verb workloads_verb = {.name = "workloads",
                             .options_size = sizeof(WorkloadsOptions),
                             .member_label = LABEL_WORKLOAD,
                             .read = read_workloads,
                             .clear = clear,
                             .select_members = select_members,
                             .describe = describe,
                             .specify = specify,
                             .may_record = may_record,
                             .find_files = find_files,
                             .connects_anew = TRUE};
