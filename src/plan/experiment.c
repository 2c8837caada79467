#include "plan/experiment.h"

#include "base/embedded.h"
#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/reader.h"
#include "model/names.h"

#include <fnmatch.h>
#include <string.h>

#define BUILTIN_FOLDER "workloads/"

GPtrArray *experiment_builtin_names(void)
{
    GPtrArray *names = g_ptr_array_new();
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        const char *name = text_after(file->path, BUILTIN_FOLDER);
        if (name && !strchr(name, '/'))
            g_ptr_array_add(names, (gpointer)text_intern_span(name, strcspn(name, ".")));
    }
    return names;
}

const char *experiment_builtin_text(const char *name)
{
    g_autofree char *path = g_strdup_printf(BUILTIN_FOLDER "%s.yaml", name);
    return embedded_text(path);
}

GPtrArray *experiment_builtin_files(const char *experiment)
{
    g_autofree char *folder = g_strconcat(experiment, "/", NULL);
    GPtrArray *names = g_ptr_array_new();
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        const char *name = text_after(file->path, BUILTIN_FOLDER);
        if (name && text_after(name, folder))
            g_ptr_array_add(names, (gpointer)text_intern_string(name));
    }
    return names;
}

const char *experiment_builtin_file(const char *name)
{
    g_autofree char *path = g_strconcat(BUILTIN_FOLDER, name, NULL);
    return embedded_text(path);
}

GPtrArray *experiment_find_files(const Experiment *experiment, const char *pattern)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GPtrArray) builtin =
        experiment->is_builtin ? experiment_builtin_files(experiment->file) : NULL;
    ARRAY_FOREACH(char, name, builtin)
        if (fnmatch(pattern, name, FNM_PATHNAME) == 0)
            g_ptr_array_add(names, name);
    if (text_after(pattern, "~/"))
        pattern = experiment_path(experiment, pattern);
    g_autoptr(GPtrArray) paths = names->len ? NULL : file_glob(experiment->folder, pattern);
    ARRAY_FOREACH(const char, path, paths) {
        const char *inner = text_after(path, experiment->folder);
        g_ptr_array_add(names,
                        (gpointer)text_intern_string(inner && *inner == '/' ? inner + 1 : path));
    }
    array_sort(names, (GCompareFunc)text_compare_naturally);
    return names;
}

const char *experiment_path(const Experiment *experiment, const char *path)
{
    g_autofree char *absolute = file_absolute_name(path, experiment->folder);
    return text_pool_keep(experiment->texts, absolute);
}

guint experiment_variant_index(const Experiment *experiment, const PlanVariant *variant)
{
    guint index = G_MAXUINT;
    g_ptr_array_find(experiment->variants, variant, &index);
    g_assert(index < experiment->variants->len);
    return index;
}

PlanVariant *experiment_baseline(const Experiment *experiment)
{
    PlanVariant *baseline = experiment->variants->pdata[0];
    ARRAY_FOREACH(PlanVariant, variant, experiment->variants)
        if (name_is_better_baseline(variant->name, baseline->name))
            baseline = variant;
    return baseline;
}

void experiment_free(Experiment *experiment)
{
    g_clear_pointer(&experiment->tree, yaml_tree_free);
    g_clear_pointer(&experiment->decide, g_ptr_array_unref);
    g_clear_pointer(&experiment->primary, g_ptr_array_unref);
    g_clear_pointer(&experiment->compare, g_ptr_array_unref);
    g_clear_pointer(&experiment->build.options, g_ptr_array_unref);
    g_clear_pointer(&experiment->build.extensions, g_ptr_array_unref);
    g_ptr_array_unref(experiment->variants);
    g_ptr_array_unref(experiment->cases);
    g_ptr_array_unref(experiment->nodes);
    g_hash_table_unref(experiment->metrics);
    g_clear_pointer(&experiment->sql_files, g_hash_table_unref);
    g_clear_pointer(&experiment->workloads, g_hash_table_unref);
    g_free(experiment->text);
    text_pool_free(experiment->texts);
    g_free(experiment);
}

GPtrArray *experiments_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)experiment_free);
}

char *experiment_read_file(const char *path, GError **error)
{
    g_autoptr(Stream) stream = stream_open_file(path, path, error);
    if (!stream)
        return NULL;
    g_autoptr(Reader) reader = reader_new(stream, NULL, NULL);
    const char *text = reader_peek(reader, LIMIT_EXPERIMENT_BYTES);
    if (!reader_check(reader, error))
        return NULL;
    if (strlen(text) < LIMIT_EXPERIMENT_BYTES)
        return g_strdup(text);
    error_at(error, path, 0, "the file is larger than %d MiB", LIMIT_EXPERIMENT_BYTES / MEBIBYTE);
    return NULL;
}

PlanVariant *plan_variant_new(const char *name)
{
    return g_memdup2(&(PlanVariant){.name = text_intern_string(name), .patches = g_ptr_array_new()},
                     sizeof(PlanVariant));
}

void plan_variant_free(gpointer data)
{
    g_ptr_array_unref(((PlanVariant *)data)->patches);
    g_free(data);
}

PlanVariant *experiment_find_variant(const Experiment *experiment, const char *name)
{
    ARRAY_FOREACH(PlanVariant, variant, experiment->variants)
        if (text_equal(variant->name, name))
            return variant;
    return NULL;
}

PlanVariant *experiment_ensure_variant(Experiment *experiment, const char *name)
{
    PlanVariant *variant = experiment_find_variant(experiment, name);
    if (!variant)
        g_ptr_array_add(experiment->variants, variant = plan_variant_new(name));
    return variant;
}

void plan_variant_act_as(PlanVariant *variant, const PlanVariant *from)
{
    variant->yaml = from->yaml;
    variant->variables = from->variables;
    variant->cflags = from->cflags;
    variant->acts_as = from->acts_as ? from->acts_as : from->name;
}

PlanVariant *experiment_add_twin(Experiment *experiment, const PlanVariant *like, const char *name)
{
    PlanVariant *twin = experiment_ensure_variant(experiment, name);
    plan_variant_act_as(twin, like);
    twin->git = like->git;
    return twin;
}

const Labels *experiment_variables(const Experiment *experiment, const PlanVariant *variant,
                                   const PlanCase *plan_case)
{
    const Labels *variables = labels_merge(experiment->variables, variant->variables);
    return labels_merge(labels_merge(variables, plan_case->variables), experiment->set);
}
