#include "build/coverage/coverage_build.h"

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "build/compilation.h"
#include "build/coverage/assembly.h"
#include "build/coverage/substitution.h"
#include "build/coverage/units.h"

#include <stdlib.h>

#define COUNTERS_SOURCE "counters.c"

/*
 * -O0 keeps the code of different lines apart. Without no-prune, clang omits the hooks of blocks
 * whose execution it can infer. ccache is off, since it may return output with another tree's
 * paths.
 */
static const char COMPILE[] =
    "if grep -q clang %u/compiler; then blocks=-fsanitize-coverage=bb,no-prune; fi\n"
    "cd %s\n"
    "export CCACHE_DISABLE=1\n"
    "exec%s -w -O0 -g1 -fno-lto -fsanitize-coverage=trace-pc $blocks -S "
    "-o \"$here/%u/whole.s\"\n";

/* A process that could not count would make a line look as if it never ran, so it must not start.
 */
static const char COUNTERS[] =
    "#include <fcntl.h>\n#include <stdlib.h>\n#include <sys/mman.h>\n#include <unistd.h>\n"
    "#define HOOK __attribute__((visibility(\"hidden\"))) void\n"
    "#define COUNTER(n) \\\n"
    "    HOOK pgverdict_count_##n(void) { __atomic_fetch_add(counts + n, 1, __ATOMIC_RELAXED); }\n"
    "static unsigned long long *counts;\n"
    "__attribute__((constructor(101))) static void map_counts(void) {\n"
    "    int fd = open(\"%s\", O_RDWR);\n"
    "    counts = mmap(0, %u * sizeof *counts, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);\n"
    "    if (counts == MAP_FAILED) abort();\n"
    "    close(fd);\n"
    "}\n"
    "HOOK " BLOCK_HOOK "(void) {}\n";

struct CoverageBuild {
    const CachedBuild *server, *whole;
    char *folder, *log;
    GHashTable *sources; /* CSource, by its real path */
    GPtrArray *units;
    GPtrArray *locations; /* for each unit, those Locations whose `file` is the path of a source */
    Coverage coverage;
};

CoverageBuild *coverage_build_new(const CachedBuild *server, const CachedBuild *whole,
                                  Janitor *janitor, GError **error)
{
    g_autofree char *folder = g_strconcat(server->entry.folder, "/coverage-XXXXXX", NULL);
    if (!g_mkdtemp_full(folder, 0755)) {
        error_errno(error, ERROR_SYSTEM, "create folder", folder);
        return NULL;
    }
    janitor_own_folder(janitor, folder);
    CoverageBuild build = {
        .server = server,
        .whole = whole,
        .folder = g_steal_pointer(&folder),
        .log = g_build_filename(server->entry.folder, "coverage.log", NULL),
        .sources =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)c_source_free),
        .locations = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    return g_memdup2(&build, sizeof build);
}

void coverage_build_free(CoverageBuild *build)
{
    file_remove_tree(build->folder);
    g_free(build->folder);
    g_free(build->log);
    g_hash_table_unref(build->sources);
    g_clear_pointer(&build->units, g_ptr_array_unref);
    g_ptr_array_unref(build->locations);
    g_free(build->coverage.path);
    g_clear_pointer(&build->coverage.lines, g_array_unref);
    g_clear_pointer(&build->coverage.probes, g_array_unref);
    g_free(build);
}

const char *coverage_build_folder(const CoverageBuild *build)
{
    return build->folder;
}

/* PostgreSQL compiles some files through symbolic links. */
static char *real_path(const char *path, const char *folder)
{
    g_autofree char *absolute = g_canonicalize_filename(path, folder);
    char *real = realpath(absolute, NULL);
    return real ? real : g_steal_pointer(&absolute);
}

CSource *coverage_build_source(CoverageBuild *build, const char *path)
{
    g_autofree char *real = real_path(path, text_intern("%s/tree", build->server->entry.folder));
    CSource *source = g_hash_table_lookup(build->sources, real);
    if (source)
        return source;
    g_autofree char *text = file_read(real, NULL, NULL);
    source = c_source_new(path, text ? text : "");
    g_hash_table_insert(build->sources, g_steal_pointer(&real), source);
    return source;
}

static CSource *find_source(const CoverageBuild *build, const Unit *unit, const char *name)
{
    g_autofree char *real = real_path(name, unit->folder);
    return g_hash_table_lookup(build->sources, real);
}

static gboolean run_scripts(const CoverageBuild *build, const GPtrArray *scripts, GError **error)
{
    Compilation compilation = {.script = "umask 022",
                               .tree = build->folder,
                               .prefix = build->folder,
                               .log = build->log,
                               .what = "the objects that count the patch's lines"};
    return scripts->len == 0 || compilation_run_many(compilation, scripts, error);
}

/* The words before the first option, such as "ccache cc". */
static void append_compiler(GString *script, const Unit *unit)
{
    ARRAY_FOREACH(const char, word, unit->words) {
        if (*word == '-')
            return;
        text_append_shell_word(script, word);
    }
}

static char *compile_script(const Unit *unit, guint index)
{
    g_autofree char *folder = text_shell_word(unit->folder);
    g_autoptr(GString) command = g_string_new(NULL);
    ARRAY_FOREACH(const char, word, unit->words)
        text_append_shell_word(command, word);
    GString *script = g_string_new(NULL);
    g_string_printf(script, "here=$PWD\nmkdir %u\n", index);
    append_compiler(script, unit);
    g_string_append_printf(script, " --version >%u/compiler\n", index);
    g_string_append_printf(script, COMPILE, index, folder, command->str, index);
    return g_string_free(script, FALSE);
}

static char *read_assembly(const CoverageBuild *build, guint unit, GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/%u/whole.s", build->folder, unit);
    return file_read(path, NULL, error);
}

static GArray *note_code(const CoverageBuild *build, const Unit *unit, const char *assembly)
{
    ARRAY_FOREACH(const char, word, unit->words) {
        CSource *source = *word == '-' ? NULL : find_source(build, unit, word);
        if (source)
            source->is_compiled = TRUE;
    }
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) all = assembly_locations(assembly);
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(Location));
    for (guint i = 0; i < all->len; i++) {
        Location one = g_array_index(all, Location, i);
        if (!g_hash_table_contains(by_name, one.file))
            g_hash_table_insert(by_name, (gpointer)one.file, find_source(build, unit, one.file));
        CSource *source = g_hash_table_lookup(by_name, one.file);
        if (!source)
            continue;
        c_source_note_code(source, one.line, one.function);
        one.file = source->path;
        g_array_append_val(kept, one);
    }
    return kept;
}

gboolean coverage_build_compile(CoverageBuild *build, const GPtrArray *paths, GError **error)
{
    build->units = units_depending_on(build->server, paths, error);
    g_autoptr(GPtrArray) scripts = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH(const Unit, unit, build->units)
        g_ptr_array_add(scripts, compile_script(unit, unit_index));
    if (!build->units || !run_scripts(build, scripts, error))
        return FALSE;
    ARRAY_FOREACH(const Unit, unit, build->units) {
        g_autofree char *assembly = read_assembly(build, unit_index, error);
        if (!assembly)
            return FALSE;
        g_ptr_array_add(build->locations, note_code(build, unit, assembly));
    }
    return TRUE;
}

/* Gives a counter to each block of a UNIT that has one of the lines. Returns the blocks' hooks. */
static GPtrArray *add_probes(Coverage *coverage, guint unit, const GArray *locations)
{
    GPtrArray *hooks = g_ptr_array_new();
    for (guint i = 0; i < locations->len; i++) {
        const Location *one = &g_array_index(locations, Location, i);
        Probe probe = {.object = unit};
        if (!g_array_binary_search(coverage->lines,
                                   &(CodeLine){.path = one->file, .number = one->line},
                                   code_line_compare, &probe.line))
            continue;
        if (one->block >= hooks->len) {
            g_ptr_array_set_size(hooks, (gint)one->block);
            g_ptr_array_add(hooks,
                            (gpointer)text_intern("pgverdict_count_%u", coverage->counters++));
        }
        probe.counter = coverage->counters - 1;
        g_array_append_val(coverage->probes, probe);
    }
    return hooks;
}

static int probe_compare(gconstpointer a, gconstpointer b)
{
    const Probe *x = a, *y = b;
    return x->line != y->line ? (int)x->line - (int)y->line : (int)x->object - (int)y->object;
}

/* Writes the unit's assembly with its HOOKS, and returns the script that makes OBJECT from it. */
static char *assemble_script(const CoverageBuild *build, guint index, const GPtrArray *hooks,
                             const char *object, GError **error)
{
    g_autofree char *whole = read_assembly(build, index, error);
    g_autofree char *hooked = whole ? assembly_replace_hooks(whole, hooks) : NULL;
    g_autofree char *path = g_strdup_printf("%s/%u/hooked.s", build->folder, index);
    if (!hooked || !file_write(path, hooked, -1, error))
        return NULL;
    const Unit *unit = build->units->pdata[index];
    GString *script = g_string_new("exec");
    append_compiler(script, unit);
    ARRAY_FOREACH(const char, word, unit->words)
        if (text_after(word, "-m") || text_after(word, "--target"))
            text_append_shell_word(script, word);
    for (const char *const *word = WORDS("-c", path, "-o", object); *word; word++)
        text_append_shell_word(script, *word);
    return g_string_free(script, FALSE);
}

/* Fills in OBJECTS as for a Substitution. */
static gboolean make_objects(CoverageBuild *build, GHashTable *objects, GError **error)
{
    g_autoptr(GPtrArray) scripts = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH(const Unit, unit, build->units) {
        g_autoptr(GPtrArray) hooks =
            add_probes(&build->coverage, unit_index, build->locations->pdata[unit_index]);
        if (hooks->len == 0)
            continue;
        g_autofree char *name = g_path_get_basename(unit->object);
        char *object = g_strdup_printf("%s/%u/%s", build->folder, unit_index, name);
        g_hash_table_insert(objects, unit->object, object);
        char *script = assemble_script(build, unit_index, hooks, object, error);
        if (!script)
            return FALSE;
        g_ptr_array_add(scripts, script);
    }
    g_array_sort(build->coverage.probes, probe_compare);
    return run_scripts(build, scripts, error);
}

static gboolean write_counters(const CoverageBuild *build, GError **error)
{
    const Coverage *coverage = &build->coverage;
    guint room = MAX(coverage->counters, 1);
    g_autofree char *literal = g_strescape(coverage->path, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, COUNTERS, literal, room);
    for (guint i = 0; i < coverage->counters; i++)
        g_string_append_printf(text, "COUNTER(%u)\n", i);
    g_autofree char *source = g_build_filename(build->folder, COUNTERS_SOURCE, NULL);
    g_autofree guint64 *zeros = g_new0(guint64, room);
    return file_write(source, text->str, -1, error) &&
           file_write(coverage->path, (const char *)zeros, (gssize)(room * sizeof *zeros), error);
}

gboolean coverage_build_link(CoverageBuild *build, GArray *lines, const Labels *changes,
                             GError **error)
{
    build->coverage = (Coverage){.path = g_build_filename(build->folder, "counts", NULL),
                                 .lines = g_array_ref(lines),
                                 .probes = g_array_new(FALSE, FALSE, sizeof(Probe)),
                                 .changes = changes};
    g_autoptr(GHashTable) objects = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    Substitution substitution = {.build = build->whole,
                                 .folder = build->folder,
                                 .objects = objects,
                                 .addition = COUNTERS_SOURCE,
                                 .log = build->log};
    return make_objects(build, objects, error) && write_counters(build, error) &&
           substitution_link(&substitution, error);
}

const Coverage *coverage_build_coverage(const CoverageBuild *build)
{
    return build->coverage.path ? &build->coverage : NULL;
}

const char *coverage_build_bindir(const CoverageBuild *build)
{
    return text_intern("%s/install%s", build->folder,
                       text_after(build->whole->bindir, build->whole->prefix));
}
