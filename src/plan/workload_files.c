#include "plan/workload_files.h"

#include "base/embedded.h"
#include "base/error.h"
#include "base/file.h"
#include "plan/experiment.h"

#include <fnmatch.h>
#include <string.h>

#define LIBRARY_FOLDER "workloads/" WHOLE_LIBRARY "/"

static gboolean is_experiment(const char *path)
{
    return g_str_has_suffix(path, ".yaml");
}

static const char *without_suffix(const char *path)
{
    return text_intern_span(path, strrchr(path, '.') - path);
}

gboolean workload_file_at(const char *path, WorkloadFile *file, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path), *base = g_path_get_basename(path);
    g_autofree char *set = g_path_get_basename(folder), *slug = text_slug(set);
    if (!text_says(base, "^[a-z0-9_][\\w.-]*\\.\\w+$") || !g_str_is_ascii(base))
        return error_at(error, path, 0,
                        "a workload's name can only have letters, digits, dots, _ and -");
    *file = (WorkloadFile){.name = text_intern("%s/%s", slug, without_suffix(base)),
                           .path = text_intern_string(path),
                           .is_experiment = is_experiment(path)};
    return TRUE;
}

static gboolean add_own(GHashTable *by_name, const char *path, GError **error)
{
    WorkloadFile file = {0};
    if (!workload_file_at(path, &file, error))
        return FALSE;
    const WorkloadFile *other = g_hash_table_lookup(by_name, file.name);
    if (other && other->path && other->path != file.path)
        return error_input(error, "\"%s\" and \"%s\" would both be the workload \"%s\"",
                           other->path, path, file.name);
    g_hash_table_insert(by_name, (gpointer)file.name, g_memdup2(&file, sizeof file));
    return TRUE;
}

/* FOLDER is a set, or has a folder for each set, or both. */
static gboolean add_folder(GHashTable *by_name, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) entries = file_list(folder, error);
    if (!entries)
        return FALSE;
    guint count = 0;
    const char *const *glob = WORDS("*.[sS][qQ][lL]", "*.yaml", "*/*.[sS][qQ][lL]", "*/*.yaml");
    for (; *glob; glob++) {
        g_autoptr(GPtrArray) paths = file_glob(folder, *glob);
        ARRAY_FOREACH(const char, path, paths)
            if (!add_own(by_name, path, error))
                return FALSE;
        count += paths->len;
    }
    return count > 0 || error_input(error, "\"%s\" has no workloads, as *.sql or *.yaml", folder);
}

/* Keeps those of FILES that are basic or match PATTERNS, or all for NULL. Takes FILES over. */
static GPtrArray *cut_down(GPtrArray *files, const json_t *patterns, GError **error)
{
    g_autoptr(GPtrArray) all = files;
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    JSON_FOREACH(item, patterns) {
        const char *pattern = json_string_value(item);
        gboolean is_found = FALSE;
        ARRAY_FOREACH(WorkloadFile, file, all)
            if (workload_file_matches(file, pattern)) {
                g_hash_table_add(wanted, file);
                is_found = TRUE;
            }
        if (is_found)
            continue;
        g_autoptr(GPtrArray) sets = workload_files_sets(all);
        error_input(error, "no workload matches \"%s\"", text_excerpt(pattern).text);
        error_suggest(error, pattern, sets);
        return NULL;
    }
    for (guint i = patterns ? all->len : 0; i-- > 0;)
        if (!g_hash_table_contains(wanted, all->pdata[i]) &&
            !workload_file_matches(all->pdata[i], BASIC_SET))
            g_ptr_array_remove_index(all, i);
    return g_steal_pointer(&all);
}

static int by_name_order(gconstpointer a, gconstpointer b)
{
    return strcmp(((const WorkloadFile *)a)->name, ((const WorkloadFile *)b)->name);
}

GPtrArray *workload_files_list(const PlanOptions *options, GError **error)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (const EmbeddedFile *embedded = embedded_files; embedded->path; embedded++) {
        const char *inner = text_after(embedded->path, LIBRARY_FOLDER);
        if (!inner)
            continue;
        WorkloadFile file = {.name = without_suffix(inner), .is_experiment = is_experiment(inner)};
        g_hash_table_insert(by_name, (gpointer)file.name, g_memdup2(&file, sizeof file));
    }
    const json_t *folders = options ? plan_option(options, "workloads") : NULL;
    JSON_FOREACH(folder, folders)
        if (!add_folder(by_name, json_string_value(folder), error))
            return NULL;
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter each;
    g_hash_table_iter_init(&each, by_name);
    for (gpointer file; g_hash_table_iter_next(&each, NULL, &file); g_hash_table_iter_steal(&each))
        g_ptr_array_add(files, file);
    array_sort(files, by_name_order);
    return cut_down(files, options ? plan_option(options, "library") : NULL, error);
}

gboolean workload_file_matches(const WorkloadFile *file, const char *pattern)
{
    const char *rest = text_after(file->name, pattern);
    if (rest && (!*rest || *rest == '/'))
        return TRUE;
    return text_equal(pattern, WHOLE_LIBRARY) ||
           (strpbrk(pattern, "*?[") && fnmatch(pattern, file->name, 0) == 0);
}

const char *workload_file_title(const WorkloadFile *file)
{
    if (file->path)
        return file->path;
    return text_intern("%s.%s", file->name, file->is_experiment ? "yaml" : "sql");
}

char *workload_file_read(const WorkloadFile *file, GError **error)
{
    if (file->path)
        return experiment_read_file(file->path, error);
    g_autofree char *path = g_strconcat(LIBRARY_FOLDER, workload_file_title(file), NULL);
    return g_strdup(embedded_text(path));
}

GPtrArray *workload_files_sets(const GPtrArray *files)
{
    GPtrArray *sets = g_ptr_array_new();
    ARRAY_FOREACH(const WorkloadFile, file, files)
        array_add_once(sets, text_intern_span(file->name, strcspn(file->name, "/")));
    return sets;
}
