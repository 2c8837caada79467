#include "build/coverage/tracing.h"

#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "build/coverage/optional_parts.h"
#include "build/coverage/source_diff.h"
#include "build/git.h"
#include "build/tree_paths.h"

#define COMPILED "\\.(c|cpp)$"
#define SOURCE "\\.(c|cpp|h|y|l)$"
/* What the catalogs and generated code are made from. */
#define DATA "\\.(dat|sql|pl|pm)$"

/* A patched variant, against its baseline. */
typedef struct {
    TracedVariant *own;
    gboolean shares_commit;  /* with the baseline, whose build then has the removed lines */
    GPtrArray *diffs;        /* SourceDiff */
    GPtrArray *originals;    /* CSource, read from its own commit if that is not shared */
    GArray *added, *removed; /* CodeLine */
} Patching;

static void patching_free(gpointer data)
{
    Patching *patching = data;
    g_ptr_array_unref(patching->diffs);
    g_ptr_array_unref(patching->originals);
    g_array_unref(patching->added);
    g_array_unref(patching->removed);
    g_free(patching);
}

static Patching *patching_new(TracedVariant *own, const TracedVariant *baseline)
{
    Patching patching = {.own = own,
                         .shares_commit = baseline->server && baseline->commit == own->commit,
                         .diffs = g_ptr_array_new_with_free_func(source_diff_free),
                         .originals = g_ptr_array_new_with_free_func((GDestroyNotify)c_source_free),
                         .added = g_array_new(FALSE, FALSE, sizeof(CodeLine)),
                         .removed = g_array_new(FALSE, FALSE, sizeof(CodeLine))};
    return g_memdup2(&patching, sizeof patching);
}

static gboolean is_like(const char *path, const char *pattern)
{
    return g_regex_match_simple(pattern, path, G_REGEX_RAW, 0);
}

static void add_changed_paths(GPtrArray *paths, const CachedBuild *build)
{
    g_autofree char *list = g_build_filename(build->entry.folder, CHANGED_PATHS_FILE, NULL);
    g_autofree char *text = file_read(list, NULL, NULL);
    g_autoptr(GPtrArray) all = text_split(text, "\n");
    ARRAY_FOREACH(const char, path, all)
        if (is_like(path, SOURCE "|" DATA) && !tree_path_is_untraced(path))
            array_add_once(paths, path);
}

static CSource *read_original(Patching *patching, const char *path)
{
    g_autofree char *text = git_read_file(patching->own->variant->git, patching->own->commit, path);
    CSource *source = c_source_new(path, text ? text : "");
    g_ptr_array_add(patching->originals, source);
    return source;
}

static gboolean find_diffs(Patching *patching, const TracedVariant *baseline, GError **error)
{
    CoverageBuild *own = patching->own->traced;
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    add_changed_paths(paths, patching->own->server);
    if (patching->shares_commit)
        add_changed_paths(paths, baseline->server);
    array_sort(paths, (GCompareFunc)g_strcmp0);
    ARRAY_FOREACH(const char, path, paths) {
        CSource *before = patching->shares_commit ? coverage_build_source(baseline->traced, path)
                                                  : read_original(patching, path);
        SourceDiff *diff = source_diff_new(before, coverage_build_source(own, path),
                                           coverage_build_folder(own), error);
        if (!diff)
            return FALSE;
        g_ptr_array_add(patching->diffs, diff);
    }
    return TRUE;
}

/* Hundreds of objects may depend on a header, so they are compiled only for an inline function. */
static void add_if_it_may_have_code(GPtrArray *paths, const DiffSide *side)
{
    const char *path = side->source->path;
    if (is_like(path, "\\.h$") ? diff_side_has(side, PLACE_FUNCTION)
                               : side->numbers->len > 0 && is_like(path, SOURCE))
        array_add_once(paths, path);
}

static gboolean compile_all(const GPtrArray *patchings, const TracedVariant *baseline,
                            GError **error)
{
    g_autoptr(GPtrArray) of_baseline = g_ptr_array_new();
    ARRAY_FOREACH(const Patching, patching, patchings) {
        g_autoptr(GPtrArray) own = g_ptr_array_new();
        ARRAY_FOREACH(const SourceDiff, diff, patching->diffs) {
            add_if_it_may_have_code(own, &diff->after);
            if (patching->shares_commit)
                add_if_it_may_have_code(of_baseline, &diff->before);
        }
        if (!coverage_build_compile(patching->own->traced, own, error))
            return FALSE;
    }
    return !baseline->traced || coverage_build_compile(baseline->traced, of_baseline, error);
}

/*
 * If the build left out all the changed lines of a function of SIDE, returns a clue to why: the
 * file's path, or the #if conditions round those lines. Otherwise NULL.
 */
static const char *why_left_out(const DiffSide *side)
{
    const CSource *source = side->source;
    if (side->numbers->len == 0 || !is_like(source->path, COMPILED))
        return NULL;
    if (!source->is_compiled)
        return source->path;
    const char *conditions = NULL;
    for (guint i = 0; i < side->numbers->len; i++) {
        int number = g_array_index(side->numbers, int, i);
        if (c_source_line(source, number)->place != PLACE_FUNCTION)
            continue;
        const char *unmet = c_source_unmet_condition(source, number);
        if (!unmet)
            return NULL;
        if (!conditions || optional_part_find(unmet))
            conditions = unmet;
    }
    return conditions;
}

static gboolean refuse_uncompiled(const Patching *patching, const char *path,
                                  const OptionalPart *part, GError **error)
{
    const TracedVariant *own = patching->own;
    error_input(error, "the build of variant \"%s\" did not compile the patch's lines in %s",
                own->variant->name, path);
    if (part) {
        gboolean is_meson = g_file_test(
            text_intern("%s/tree/pgverdict-build", own->server->entry.folder), G_FILE_TEST_IS_DIR);
        error_detail(error, "They need a build with %s.", part->name);
        error_hint(error, "Add --build-option=%s.",
                   is_meson ? part->meson_option : part->configure_option);
    }
    return error_hint(error, "To measure the build as it is, use run with --no-reach.");
}

/*
 * Whether a change may matter although no changed line runs. A definition that is only added
 * cannot, since no old code uses it, unless it is inside an old macro.
 */
static gboolean is_untraced(const Patching *patching, const SourceDiff *diff)
{
    const DiffSide *before = &diff->before;
    if (is_like(before->source->path, DATA))
        return before->numbers->len > 0;
    return diff_side_has(before, PLACE_DEFINITION) || diff_side_extends_definition(&diff->after) ||
           (!patching->shares_commit && diff->drops_code);
}

/*
 * Adds to PATHS the files that were left out. That is an error if an option would take one in, or
 * if they are all that the patch has. Otherwise they are for another platform, or for debugging.
 */
static gboolean find_uncompiled(const Patching *patching, GPtrArray *paths, GError **error)
{
    gboolean has_more = patching->added->len + patching->removed->len > 0;
    ARRAY_FOREACH(const SourceDiff, diff, patching->diffs) {
        gboolean only_removes = diff->after.numbers->len == 0 && patching->shares_commit;
        const DiffSide *side = only_removes ? &diff->before : &diff->after;
        const char *clue = why_left_out(side);
        if (clue && optional_part_find(clue))
            return refuse_uncompiled(patching, side->source->path, optional_part_find(clue), error);
        if (clue)
            g_ptr_array_add(paths, (gpointer)side->source->path);
        else
            has_more |= is_untraced(patching, diff);
    }
    if (paths->len && !has_more)
        return refuse_uncompiled(patching, paths->pdata[0], NULL, error);
    return TRUE;
}

static const Labels *with_list(const Labels *facts, const char *key, const GPtrArray *items)
{
    g_autofree char *list = text_join(items, "\n");
    return labels_with(facts, key, *list ? list : NULL);
}

static gboolean link_patched(const Patching *patching, const TracedVariant *baseline,
                             GError **error)
{
    g_autoptr(GPtrArray) untraced = g_ptr_array_new(), uncompiled = g_ptr_array_new();
    ARRAY_FOREACH(const SourceDiff, diff, patching->diffs) {
        source_diff_add_traced(diff, patching->added, patching->removed);
        if (is_untraced(patching, diff))
            g_ptr_array_add(untraced, (gpointer)diff->before.source->path);
    }
    if (!find_uncompiled(patching, uncompiled, error))
        return FALSE;
    if (patching->added->len + patching->removed->len == 0)
        return TRUE;
    const Labels *facts = labels_with(NULL, CHANGES_AGAINST, baseline->variant->name);
    facts = labels_with(facts, CHANGES_ADDED, code_lines_write(patching->added));
    facts = labels_with(facts, CHANGES_REMOVED, code_lines_write(patching->removed));
    facts = with_list(with_list(facts, CHANGES_UNTRACED, untraced), CHANGES_UNCOMPILED, uncompiled);
    return coverage_build_link(patching->own->traced, patching->added, facts, error);
}

/* The baseline's build counts the lines that any of the patched variants removes. */
static gboolean link_baseline(const GPtrArray *patchings, const TracedVariant *baseline,
                              GError **error)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(CodeLine));
    ARRAY_FOREACH(const Patching, patching, patchings) {
        g_autoptr(GArray) known = g_array_copy(lines);
        for (guint i = 0; i < patching->removed->len; i++) {
            const CodeLine *line = &g_array_index(patching->removed, CodeLine, i);
            if (!g_array_binary_search(known, line, code_line_compare, NULL))
                g_array_append_vals(lines, line, 1);
        }
        g_array_sort(lines, code_line_compare);
    }
    const Labels *facts = labels_with(NULL, CHANGES_REMOVED, code_lines_write(lines));
    return lines->len == 0 || coverage_build_link(baseline->traced, lines, facts, error);
}

gboolean tracing_build(const GPtrArray *variants, Janitor *janitor, GError **error)
{
    const TracedVariant *baseline = variants->pdata[0];
    g_autoptr(GPtrArray) patchings = g_ptr_array_new_with_free_func(patching_free);
    ARRAY_FOREACH(TracedVariant, one, variants) {
        if (!one->server)
            continue;
        one->traced = coverage_build_new(one->server, one->whole, janitor, error);
        if (!one->traced)
            return FALSE;
        if (one == baseline)
            continue;
        g_ptr_array_add(patchings, patching_new(one, baseline));
        if (!find_diffs(patchings->pdata[patchings->len - 1], baseline, error))
            return FALSE;
    }
    if (!compile_all(patchings, baseline, error))
        return FALSE;
    ARRAY_FOREACH(const Patching, patching, patchings)
        if (!link_patched(patching, baseline, error))
            return FALSE;
    return link_baseline(patchings, baseline, error);
}
