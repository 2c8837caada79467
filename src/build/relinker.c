/*
 * A layout repeats the build's own link commands, with their inputs moved in three ways:
 *
 * - The objects come in a random order.
 * - A linker places an archive's members after the objects, in the archive's own order. So each of
 *   the server's archives is packed again in a random order. Naming the members as objects instead
 *   would also link those that nothing needs.
 * - An object with a random amount of unused code comes first. It moves what no order can: a module
 *   of one object, and the block of the archives' members.
 *
 * That needs nothing of a linker but the order of its arguments. Each link is a small script, and
 * the scripts run side by side.
 *
 * PostgreSQL has over a hundred modules, whose links would take several times the server's. A
 * module that nobody has opened has had no effect on a run, so its present layout still counts as
 * new.
 */
#include "build/relinker.h"

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/open_watch.h"
#include "base/process.h"
#include "base/text.h"
#include "build/compilation.h"
#include "build/link_commands.h"

#include <string.h>

/* Compilers align functions to 16 bytes, and a processor's caches repeat with each page. */
enum { PADDING_STEP = 16, PAGE_BYTES = 4096 };

struct Relinker {
    const CachedBuild *build;
    GPtrArray *links;    /* LinkCommand */
    char *folder;        /* has the copy in "install"; NULL until the first layout */
    GHashTable *members; /* by an archive of the server, the paths of the archive's objects */
    OpenWatch *modules;  /* of the copy */
    char *seed;          /* of the layout that the copy has */
};

Relinker *relinker_new(const CachedBuild *build)
{
    g_autoptr(GPtrArray) links = link_commands_read(build);
    for (guint i = links->len; i-- > 0;)
        if (((const LinkCommand *)links->pdata[i])->is_client)
            g_ptr_array_remove_index(links, i);
    if (links->len == 0)
        return NULL;
    Relinker *relinker = g_new(Relinker, 1);
    *relinker = (Relinker){.build = build,
                           .links = g_steal_pointer(&links),
                           .members = array_groups_new(),
                           .modules = open_watch_new()};
    return relinker;
}

void relinker_free(Relinker *relinker)
{
    if (relinker->folder)
        file_remove_tree(relinker->folder);
    g_ptr_array_unref(relinker->links);
    g_hash_table_unref(relinker->members);
    open_watch_free(relinker->modules);
    g_free(relinker->folder);
    g_free(relinker->seed);
    g_free(relinker);
}

static char *run_in(const char *folder, const char *const *argv, GError **error)
{
    return process_capture(&(ProcessSpec){.argv = argv, .folder = folder}, NULL, error);
}

/* A thin archive, as meson makes, only names its members, and cannot be unpacked. */
static gboolean unpack(Relinker *relinker, const LinkCommand *server, const char *word,
                       GError **error)
{
    const char *folder =
        text_intern("%s/members-%u", relinker->folder, g_hash_table_size(relinker->members));
    g_autofree char *archive = g_canonicalize_filename(word, server->folder);
    g_autofree char *content = file_read(archive, NULL, error);
    if (!content || !file_make_folder(folder, error))
        return FALSE;
    g_autofree char *listing = run_in(folder, WORDS("ar", "t", archive), error);
    if (!listing)
        return FALSE;
    g_autoptr(GPtrArray) names = text_split(listing, "\n");
    /* Members of one name would overwrite each other, so such an archive keeps its order. */
    guint count = 0;
    for (const char *end = listing; (end = strchr(end, '\n')); end++)
        count++;
    if (count != names->len)
        return TRUE;
    if (!g_str_has_prefix(content, "!<thin>")) {
        g_autofree char *output = run_in(folder, WORDS("ar", "x", archive), error);
        if (!output)
            return FALSE;
    }
    ARRAY_FOREACH(const char, name, names) {
        g_autofree char *path = g_canonicalize_filename(name, folder);
        if (link_word_is_object(name))
            g_ptr_array_add(array_under(relinker->members, text_intern_string(word)),
                            (gpointer)text_intern_string(path));
    }
    return TRUE;
}

static const GPtrArray *members_of(const Relinker *relinker, const char *word)
{
    return link_word_is_archive(word)
               ? g_hash_table_lookup(relinker->members, text_intern_string(word))
               : NULL;
}

static char *path_in_copy(const Relinker *relinker, const LinkCommand *link)
{
    return g_strconcat(relinker->folder, "/install", link->installed, NULL);
}

static void watch_modules(const Relinker *relinker, const GPtrArray *links)
{
    ARRAY_FOREACH(const LinkCommand, link, links) {
        g_autofree char *path = path_in_copy(relinker, link);
        if (!link->is_server)
            open_watch_add(relinker->modules, path);
    }
}

/* The copy is in the build's own entry, where a clearing of the cache finds what a crash left. */
static gboolean make_copy(Relinker *relinker, Janitor *janitor, GError **error)
{
    g_autofree char *folder = g_strconcat(relinker->build->entry.folder, "/layout-XXXXXX", NULL);
    if (!g_mkdtemp_full(folder, 0755))
        return error_errno(error, ERROR_SYSTEM, "create folder", folder);
    janitor_own_folder(janitor, folder);
    relinker->folder = g_steal_pointer(&folder);
    g_autofree char *output =
        run_in(relinker->folder, WORDS("cp", "-Rp", relinker->build->prefix, "install"), error);
    if (!output)
        return FALSE;
    watch_modules(relinker, relinker->links);
    const LinkCommand *server = relinker->links->pdata[0];
    ARRAY_FOREACH(const char, word, server->words)
        if (link_word_is_archive(word) && !members_of(relinker, word) &&
            !unpack(relinker, server, word, error))
            return FALSE;
    return TRUE;
}

/*
 * Each part of a layout has its own random numbers, so that it does not depend on which other parts
 * are linked.
 */
static GRand *random_from(const char *seed, const char *part)
{
    g_autofree char *text = g_strjoin("\n", seed, part, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    guint32 numbers[8];
    memcpy(numbers, digest, sizeof numbers);
    return g_rand_new_with_seed_array(numbers, G_N_ELEMENTS(numbers));
}

/* The objects among WORDS, in a random order. */
static void append_objects(GString *script, const GPtrArray *words, GRand *random)
{
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    ARRAY_FOREACH(char, word, words)
        if (link_word_is_object(word))
            g_ptr_array_add(left, word);
    while (left->len) {
        guint drawn = (guint)g_rand_int_range(random, 0, (gint32)left->len);
        text_append_shell_word(script, g_ptr_array_steal_index_fast(left, drawn));
    }
}

/* Runs in the relinker's folder, which it knows as $here. */
static char *link_script(const Relinker *relinker, const LinkCommand *link, const char *seed)
{
    g_autoptr(GRand) random = random_from(seed, link->installed);
    GString *script = g_string_new("here=$PWD\n");
    g_autoptr(GString) command = g_string_new(NULL);
    gboolean has_objects = FALSE;
    ARRAY_FOREACH(const char, word, link->words) {
        const GPtrArray *members = link->is_server ? members_of(relinker, word) : NULL;
        if (members) {
            g_string_append_printf(script, "ar qcs packed-%u.a", word_index);
            append_objects(script, members, random);
            g_string_append_c(script, '\n');
            g_string_append_printf(command, " \"$here\"/packed-%u.a", word_index);
        } else if (!link_word_is_object(word)) {
            text_append_shell_word(command, word);
        } else if (!has_objects) {
            g_string_append(command, " \"$here\"/padding.o");
            append_objects(command, link->words, random);
            has_objects = TRUE;
        }
    }
    g_autofree char *folder = text_shell_word(link->folder);
    g_autofree char *installed = text_shell_word(link->installed);
    g_string_append_printf(script, "cd %s\nexec%s -o \"$prefix\"%s\n", folder, command->str,
                           installed);
    return g_string_free(script, FALSE);
}

/* The padding is compiled by the server's compiler, for the server's kind of processor. */
static void append_padding(GString *script, const LinkCommand *server, const char *seed)
{
    g_autoptr(GRand) random = random_from(seed, "padding");
    g_string_append_printf(script, "printf '%%s\\n' '__asm__(\".text\\n.skip %d\");' >padding.c\n",
                           PADDING_STEP *
                               g_rand_int_range(random, 1, PAGE_BYTES / PADDING_STEP + 1));
    link_command_append_compiler(server, script);
    g_string_append(script, " -c padding.c\n");
}

static gboolean run_links(const Relinker *relinker, const GPtrArray *links, const char *seed,
                          Janitor *janitor, GError **error)
{
    g_autoptr(GString) script = g_string_new("umask 022\nrm -f packed-*.a");
    g_autoptr(GPtrArray) scripts = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *prefix = g_build_filename(relinker->folder, "install", NULL);
    ARRAY_FOREACH(const LinkCommand, link, links) {
        g_autofree char *output = path_in_copy(relinker, link);
        text_append_shell_word(script, output);
        g_ptr_array_add(scripts, link_script(relinker, link, seed));
    }
    g_string_append_c(script, '\n');
    append_padding(script, relinker->links->pdata[0], seed);
    g_autofree char *log = g_build_filename(relinker->build->entry.folder, "layout.log", NULL);
    Compilation compilation = {.script = script->str,
                               .tree = relinker->folder,
                               .prefix = prefix,
                               .log = log,
                               .what = "a new layout",
                               .janitor = janitor};
    return compilation_run_many(compilation, scripts, error);
}

const char *relinker_link(Relinker *relinker, const char *seed, Janitor *janitor, GError **error)
{
    if (!relinker->folder && !make_copy(relinker, janitor, error))
        return NULL;
    if (!text_equal(relinker->seed, seed)) {
        g_clear_pointer(&relinker->seed, g_free);
        g_autoptr(GPtrArray) due = g_ptr_array_new();
        ARRAY_FOREACH(LinkCommand, link, relinker->links) {
            g_autofree char *path = path_in_copy(relinker, link);
            if (!open_watch_is_unopened(relinker->modules, path))
                g_ptr_array_add(due, link);
        }
        if (!run_links(relinker, due, seed, janitor, error))
            return NULL;
        watch_modules(relinker, due);
        relinker->seed = g_strdup(seed);
    }
    return text_intern("%s/install%s", relinker->folder,
                       text_after(relinker->build->bindir, relinker->build->prefix));
}
