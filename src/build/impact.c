/*
 * make follows what the compiler saw a C file include, and what the makefiles say a generator
 * reads. It does not notice new compiler options, a changed generator, a file that has gone, or a
 * new header that hides another. So each kind of change that is safe is listed here, and any other
 * calls for a full build.
 */
#include "build/impact.h"

#include "base/array.h"
#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "build/git.h"
#include "build/tree_paths.h"

#include <string.h>

static gboolean matches(const char *pattern, const char *path)
{
    return g_regex_match_simple(pattern, path, G_REGEX_RAW, 0);
}

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The names, without folders, in the #include lines of a tree's source. NULL on failure. */
static GHashTable *find_included_names(const char *tree)
{
    g_autofree char *lines = git_own_output(
        tree, WORDS("grep", "-hIoE", "^[[:space:]]*#[[:space:]]*include[[:space:]]*[\"<][^\">]+"),
        NULL, NULL);
    if (!lines)
        return NULL;
    GHashTable *names = text_table_new();
    for (char *line, *rest = lines; (line = strsep(&rest, "\n")) && *line;)
        g_hash_table_add(names, g_strdup(last_part(line + strcspn(line, "\"<") + 1)));
    return names;
}

/* Whether the compiler has listed the header at PATH for some object of the tree. */
static gboolean is_listed(const char *tree, const char *path)
{
    const char *as_included = text_after(path, "src/include/");
    ProcessSpec spec = {.argv = WORDS("grep", "-rqwF", "--include=*.Po", "-e",
                                      as_included ? as_included : last_part(path), "."),
                        .folder = tree};
    g_autofree char *output = process_capture(&spec, NULL, NULL);
    return output != NULL;
}

/* A makefile without the items of its lists of objects, tests and files to install. */
static char *read_rules(const char *tree, const char *path)
{
    g_autofree char *file = g_build_filename(tree, path, NULL), *text = file_read(file, NULL, NULL);
    g_autoptr(GRegex) lists =
        g_regex_new("^(OBJS|REGRESS|ISOLATION|DATA)[ \\t]*([:+]?=)(?:.*\\\\\\n)*.*",
                    G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_NEWLINE_LF, 0, NULL);
    return text ? g_regex_replace(lists, text, -1, 0, "\\1\\2", 0, NULL) : NULL;
}

static gboolean has_same_rules(const char *built, const char *patched, const char *path)
{
    g_autofree char *before = read_rules(built, path), *after = read_rules(patched, path);
    return before && text_equal(before, after);
}

static Impact impact_of_change(const char *built, const char *patched, GHashTable *included,
                               const GitChange *change)
{
    const char *path = change->path;
    gboolean is_included = g_hash_table_contains(included, last_part(path));
    gboolean is_only_installed = matches("\\.(sql|control|sample)$", path);
    if (tree_path_is_unread(path))
        return IMPACT_OWN_OBJECTS;
    if (change->kind == 'A') {
        g_autofree char *generated = g_build_filename(built, path, NULL);
        gboolean is_new = !is_included && !g_file_test(generated, G_FILE_TEST_EXISTS);
        return is_new && (is_only_installed || matches("\\.[ch]$", path)) ? IMPACT_OWN_OBJECTS
                                                                          : IMPACT_UNKNOWN;
    }
    if (change->kind != 'M')
        return IMPACT_UNKNOWN;
    if (is_only_installed || (g_str_has_suffix(path, ".c") && !is_included))
        return IMPACT_OWN_OBJECTS;
    if (matches("\\.[ch]$", path))
        return is_listed(built, path) ? IMPACT_INCLUDES : IMPACT_UNKNOWN;
    if (matches("\\.[yl]$|^src/include/catalog/\\w+\\.dat$|^src/backend/.*/"
                "(guc_parameters\\.dat|(errcodes|lwlocknames|wait_event_names)\\.txt)$",
                path))
        return IMPACT_INCLUDES;
    if (text_equal(last_part(path), "Makefile") && has_same_rules(built, patched, path))
        return IMPACT_OWN_OBJECTS;
    return IMPACT_UNKNOWN;
}

Impact impact_of_changes(const char *built, const char *patched, const GPtrArray *changes)
{
    g_autoptr(GHashTable) included = find_included_names(built);
    if (!included)
        return IMPACT_UNKNOWN;
    Impact widest = IMPACT_OWN_OBJECTS;
    ARRAY_FOREACH(const GitChange, change, changes) {
        Impact own = impact_of_change(built, patched, included, change);
        widest = MAX(widest, own);
    }
    return widest;
}
