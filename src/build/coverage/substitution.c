#include "build/coverage/substitution.h"

#include "base/array.h"
#include "base/error.h"
#include "base/process.h"
#include "base/text.h"
#include "build/compilation.h"
#include "build/link_commands.h"

#include <string.h>

typedef struct {
    const Substitution *given;
    GString *preparation; /* the script that runs before the links */
    GHashTable *archives; /* by the interned path of each that was seen, its substitute or NULL */
} Linker;

/* An archive has only the names of its members. make keeps them beside it, and meson in a folder.
 */
static const char *substitute_for_member(const Linker *linker, const char *archive,
                                         const char *member)
{
    g_autofree char *beside = g_path_get_dirname(archive);
    for (const char *const *folder = WORDS(beside, text_intern("%s.p", archive)); *folder;
         folder++) {
        g_autofree char *path = g_canonicalize_filename(member, *folder);
        if (g_hash_table_contains(linker->given->objects, path))
            return g_hash_table_lookup(linker->given->objects, path);
    }
    return NULL;
}

static const char *repack(Linker *linker, const char *archive)
{
    g_autofree char *listing =
        process_capture(&(ProcessSpec){.argv = WORDS("ar", "t", archive)}, NULL, NULL);
    g_autoptr(GPtrArray) members = text_split(listing, "\n");
    g_autoptr(GString) substitutes = g_string_new(NULL), all = g_string_new(NULL);
    ARRAY_FOREACH(const char, member, members) {
        const char *substitute = substitute_for_member(linker, archive, member);
        text_append_shell_word(all, substitute ? substitute : member);
        if (substitute)
            text_append_shell_word(substitutes, substitute);
    }
    if (substitutes->len == 0)
        return NULL;
    const char *name = text_intern("archive-%u.a", g_hash_table_size(linker->archives));
    g_autofree char *original = text_shell_word(archive);
    /* A thin archive holds nothing but the paths of its members. */
    if (g_path_is_absolute(members->pdata[0]))
        g_string_append_printf(linker->preparation, "ar qcs %s%s\n", name, all->str);
    else
        g_string_append_printf(linker->preparation, "cp %s %s\nar rs %s%s\n", original, name, name,
                               substitutes->str);
    return text_intern("%s/%s", linker->given->folder, name);
}

/* The file that "-lNAME" stands for, if it is in a folder that LINK names; otherwise NULL. */
static char *find_library(const LinkCommand *link, const char *name)
{
    ARRAY_FOREACH(const char, word, link->words)
        for (const char *const *kind = WORDS("so", "a"); *kind && text_after(word, "-L"); kind++) {
            g_autofree char *relative = g_strdup_printf("%s/lib%s.%s", word + 2, name, *kind);
            g_autofree char *path = g_canonicalize_filename(relative, link->folder);
            if (g_file_test(path, G_FILE_TEST_EXISTS))
                return g_steal_pointer(&path);
        }
    return NULL;
}

/* The path of the file that WORD gives to LINK, or NULL. */
static char *input_of(const LinkCommand *link, const char *word)
{
    if (text_after(word, "-l"))
        return find_library(link, word + 2);
    return *word == '-' ? NULL : g_canonicalize_filename(word, link->folder);
}

static const char *substitute_for(Linker *linker, const LinkCommand *link, const char *word)
{
    g_autofree char *path = input_of(link, word);
    if (!path || !link_word_is_archive(path))
        return path ? g_hash_table_lookup(linker->given->objects, path) : NULL;
    gpointer archive = (gpointer)text_intern_string(path);
    if (!g_hash_table_contains(linker->archives, archive))
        g_hash_table_insert(linker->archives, archive, (gpointer)repack(linker, archive));
    return g_hash_table_lookup(linker->archives, archive);
}

static gboolean takes_substitute(Linker *linker, const LinkCommand *link)
{
    ARRAY_FOREACH(const char, word, link->words)
        if (substitute_for(linker, link, word))
            return TRUE;
    return FALSE;
}

/* "libpq.so" for any version of that library; NULL for what is no shared library. */
static const char *library_name(const char *path)
{
    const char *name = path ? strrchr(path, '/') : NULL;
    const char *end = name && text_after(name, "/lib") ? text_after_first(name, ".so") : NULL;
    return end ? text_intern_span(name + 1, (gsize)(end - name - 1)) : NULL;
}

static gboolean loads_any(const LinkCommand *link, GHashTable *libraries)
{
    ARRAY_FOREACH(const char, word, link->words) {
        g_autofree char *path = input_of(link, word);
        if (g_hash_table_contains(libraries, library_name(path)))
            return TRUE;
    }
    return FALSE;
}

/*
 * The rpath makes a program load the copy's libraries, and not the original's. That is why a
 * program is linked again even if only a library that it uses has changed.
 */
static char *link_script(Linker *linker, const LinkCommand *link)
{
    g_autofree char *folder = text_shell_word(link->folder);
    g_autofree char *installed = text_shell_word(link->installed);
    GString *script = g_string_new(NULL);
    g_string_printf(script, "here=$PWD\ncd %s\nrm \"$prefix\"%s\nexec", folder, installed);
    gboolean has_additions = FALSE;
    ARRAY_FOREACH(const char, word, link->words) {
        if (!has_additions && *word == '-') {
            g_string_append(script, " \"$here\"/addition.o \"-Wl,-rpath,$prefix/lib\"");
            has_additions = TRUE;
        }
        const char *substitute = substitute_for(linker, link, word);
        text_append_shell_word(script, substitute ? substitute : word);
    }
    g_string_append_printf(script, "%s -o \"$prefix\"%s\n",
                           has_additions ? "" : " \"$here\"/addition.o", installed);
    return g_string_free(script, FALSE);
}

gboolean substitution_link(const Substitution *substitution, GError **error)
{
    g_autoptr(GPtrArray) links = link_commands_read(substitution->build);
    if (links->len == 0)
        return error_system(error, "the build does not say how its server is linked");
    g_autoptr(GString) script = g_string_new("umask 022\ncp -Rp");
    text_append_shell_word(script, text_intern("%s/.", substitution->build->prefix));
    g_string_append(script, " install\n");
    link_command_append_compiler(links->pdata[0], script);
    g_string_append_printf(script, " -O1 -fPIC -c %s -o addition.o\n", substitution->addition);

    g_autoptr(GHashTable) archives = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) libraries = g_hash_table_new(NULL, NULL);
    Linker linker = {.given = substitution, .preparation = script, .archives = archives};
    ARRAY_FOREACH(const LinkCommand, link, links)
        if (library_name(link->installed) && takes_substitute(&linker, link))
            g_hash_table_add(libraries, (gpointer)library_name(link->installed));
    g_autoptr(GPtrArray) scripts = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH(const LinkCommand, link, links)
        if (takes_substitute(&linker, link) || loads_any(link, libraries))
            g_ptr_array_add(scripts, link_script(&linker, link));

    g_autofree char *prefix = g_build_filename(substitution->folder, "install", NULL);
    Compilation compilation = {.script = script->str,
                               .tree = substitution->folder,
                               .prefix = prefix,
                               .log = substitution->log,
                               .what = "the programs that count the patch's lines"};
    return compilation_run_many(compilation, scripts, error);
}
