#include "model/manifest.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "model/facts.h"
#include "model/interchange.h"
#include "model/stored_plan_json.h"

#include <string.h>

/* The only member of a set of facts that is written as its differences from the defaults. */
#define DIFFERENCES_KEY "differences_from_defaults"

struct ExecutionFile {
    char *path;
    json_t *contents; /* all of the revision but its jobs and runs, and a server's "defaults" */
    json_t *written;
};

static json_t *load(const char *path, GHashTable *members)
{
    if (members) {
        const GString *content = g_hash_table_lookup(members, path);
        return content ? json_parse(content->str, content->len, 0, NULL) : NULL;
    }
    gsize length;
    g_autofree char *text =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, &length, NULL) : NULL;
    return text ? json_parse(text, length, 0, NULL) : NULL;
}

static gboolean save(const json_t *document, const char *path, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    json_append(text, document);
    return file_write(path, text->str, -1, error);
}

json_t *manifest_load(const char *run_folder, GHashTable *members)
{
    g_autofree char *path = g_build_filename(run_folder, MANIFEST_NAME, NULL);
    return load(path, members);
}

gboolean manifest_save(const json_t *manifest, const char *run_folder, GError **error)
{
    g_autofree char *path = g_build_filename(run_folder, MANIFEST_NAME, NULL);
    return save(manifest, path, error);
}

ExecutionFile *execution_file_new(const char *folder)
{
    /* With a name of its own, a run that is moved cannot take another execution's file for it. */
    g_autofree char *uuid = g_uuid_string_random();
    ExecutionFile *file = g_new(ExecutionFile, 1);
    *file = (ExecutionFile){
        .path = g_strdup_printf("%s/" EXECUTION_FILE_PREFIX "%s.json", folder, uuid),
        .contents = json_object(),
    };
    return file;
}

void execution_file_free(ExecutionFile *file)
{
    g_free(file->path);
    json_decref(file->contents);
    json_decref(file->written);
    g_free(file);
}

static gboolean save_changes(ExecutionFile *file, GError **error)
{
    if (json_equal(file->contents, file->written))
        return TRUE;
    if (!save(file->contents, file->path, error))
        return FALSE;
    json_decref(file->written);
    file->written = json_deep_copy(file->contents);
    return TRUE;
}

gboolean execution_file_update(ExecutionFile *file, const StoredPlan *plan, GError **error)
{
    g_assert(file->written);
    stored_plan_write_common(plan, file->contents);
    return save_changes(file, error);
}

json_t *execution_file_identify(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *own = g_path_get_basename(path);
    g_autoptr(GPtrArray) names = file_list(folder, NULL);
    ARRAY_FOREACH(const char, name, names) {
        g_autofree char *run_folder = g_build_filename(folder, name, NULL);
        g_autoptr(json_t) manifest = manifest_load(run_folder, NULL);
        if (text_equal(json_get_text(manifest, INTERCHANGE_REST_KEY), own) &&
            manifest_complete(manifest, run_folder, NULL, NULL))
            return json_incref(json_array_get(json_object_get(manifest, "revisions"), 0));
    }
    return NULL;
}

static json_t *load_to_change(const char *path, GError **error)
{
    json_t *contents = load(path, NULL);
    if (!contents)
        error_system(error, "could not read \"%s\"", path);
    return contents;
}

gboolean execution_file_rename(const char *path, const char *experiment, GError **error)
{
    g_autoptr(json_t) contents = load_to_change(path, error);
    json_object_set_new(contents, "experiment", json_from_text(experiment));
    return contents && save(contents, path, error);
}

static void add_facts(json_t *owner, const Labels *facts)
{
    const Labels *written = labels_from_json(json_object_get(owner, "facts"));
    if (facts)
        json_object_set_new(owner, "facts", labels_to_json(labels_merge(written, facts)));
}

gboolean execution_file_amend(const char *path, const Revision *revision, GError **error)
{
    g_autoptr(json_t) contents = load_to_change(path, error);
    json_object_set_new(contents, "date", json_from_text(revision->date));
    add_facts(contents, revision->facts);
    json_t *variants = json_object_get(contents, "variants");
    JSON_FOREACH(written, variants) {
        const Variant *variant = revision_variant(revision, json_get_text(written, "name"));
        add_facts(json_array_get(variants, written_index), variant ? variant->facts : NULL);
    }
    return contents && save(contents, path, error);
}

/* A server has hundreds of defaults, of which few differ between runs. A null removes one. */
static void shorten_sets(json_t *sets, json_t *defaults)
{
    JSON_FOREACH(set, sets) {
        g_autoptr(json_t) differences = json_deep_copy(set);
        const char *key;
        json_t *value;
        json_object_foreach(defaults, key, value) {
            if (!json_object_get(set, key))
                json_object_set_new(differences, key, json_null());
            else if (json_equal(json_object_get(set, key), value))
                json_object_del(differences, key);
        }
        if (json_object_size(differences) < json_object_size(set))
            json_array_set_new(sets, set_index, json_pack("{s:O}", DIFFERENCES_KEY, differences));
    }
}

static void restore_sets(json_t *sets, json_t *defaults)
{
    JSON_FOREACH(set, sets) {
        json_t *differences = json_object_get(set, DIFFERENCES_KEY);
        if (json_is_object(differences)) {
            json_object_update_missing(differences, defaults);
            json_array_set(sets, set_index, differences);
        }
    }
}

static void move_member(json_t *from, json_t *to, const char *key)
{
    json_object_set(to, key, json_object_get(from, key));
    json_object_del(from, key);
}

static void move_revision(json_t *from, json_t *to)
{
    move_member(from, to, "facts");
    move_member(from, to, "variants");
    for (const char *const *key = stored_plan_common_keys; *key; key++)
        move_member(from, to, *key);
}

gboolean manifest_write(json_t *manifest, const Labels *defaults, ExecutionFile *file,
                        const char *run_folder, GError **error)
{
    json_t *revision = json_array_get(json_object_get(manifest, "revisions"), 0),
           *common = file->contents;
    g_assert(json_array_size(json_object_get(revision, "runs")) == 1);
    move_revision(revision, common);
    move_member(manifest, common, "machines");
    if (defaults && !json_object_get(common, "defaults"))
        json_object_set_new(common, "defaults", labels_to_json(defaults));
    shorten_sets(json_object_get(manifest, "fact_sets"), json_object_get(common, "defaults"));
    json_object_set_new(manifest, INTERCHANGE_REST_KEY, json_string(strrchr(file->path, '/') + 1));
    /* In this order, a kill leaves no run without what it refers to. */
    if (!save_changes(file, error))
        return FALSE;
    return manifest_save(manifest, run_folder, error);
}

gboolean manifest_complete(json_t *manifest, const char *run_folder, GHashTable *members,
                           GError **error)
{
    const char *name = json_get_text(manifest, INTERCHANGE_REST_KEY);
    if (!name)
        return TRUE;
    /* A manifest may be someone else's, and must not lead to any other file. */
    gboolean is_plain = g_str_has_prefix(name, EXECUTION_FILE_PREFIX) && !strchr(name, '/');
    g_autofree char *parent =
        members ? g_path_get_dirname(run_folder) : g_build_filename(run_folder, "..", NULL);
    g_autofree char *path = g_build_filename(parent, name, NULL);
    g_autoptr(json_t) common = is_plain ? load(path, members) : NULL;
    if (!json_is_array(json_object_get(common, "variants"))) {
        error_at(error, run_folder, 0,
                 "this run needs \"%s\" beside its folder, and that is missing or damaged",
                 text_excerpt(name).text);
        return error_hint(error, "Copy it from the folder in which the run was made.");
    }
    json_t *revision = json_array_get(json_object_get(manifest, "revisions"), 0);
    move_revision(common, revision);
    /* The file has these only if they may have changed since the manifests were written. */
    for (const char *const *key = WORDS("experiment", "date"); *key; key++)
        if (json_get_text(common, *key))
            move_member(common, revision, *key);
    move_member(common, manifest, "machines");
    restore_sets(json_object_get(manifest, "fact_sets"), json_object_get(common, "defaults"));
    json_object_del(manifest, INTERCHANGE_REST_KEY);
    return TRUE;
}

char *manifest_folder_name(int sequence, const char *variant, const Labels *labels)
{
    g_autofree char *title = g_strdup_printf("%04d-%s-%s", sequence, variant, labels_text(labels));
    return text_slug(title);
}
