#include "build/recipe.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/process.h"
#include "base/text.h"
#include "build/git.h"
#include "plan/command_words.h"

#include <string.h>
#include <sys/utsname.h>

/* A benchmark needs no ICU, readline or zlib, and they are the usual reasons for configure to fail.
 */
static const char CONFIGURE[] =
    "./configure --prefix=\"$prefix\" --without-icu --without-readline --without-zlib "
    "CC=\"$launcher${CC:-cc}\" CFLAGS=%s%s\n"
    "install_with_make\n";

/* meson finds ccache by itself. */
static const char MESON[] =
    "meson setup pgverdict-build --prefix=\"$prefix\" --libdir=lib -Doptimization=2 -Ddebug=false "
    "-Dcassert=false -Dicu=disabled -Dreadline=disabled -Dzlib=disabled -Dc_args=%s%s\n"
    "install_with_meson pgverdict-build\n";

/*
 * cp follows symbolic links, so that no module is installed through one into the original. $prefix
 * leaves the environment, where it makes a recent PGXS forget that an installation was moved.
 */
static const char EXTENSIONS[] =
    "kept=$prefix; unset prefix; prefix=$kept\n"
    "pg_config=%s\n"
    "bindir=$(\"$pg_config\" --bindir)\n"
    "mkdir -p \"$prefix$bindir\"\n"
    "(cd \"$bindir\"; for name in postgres psql pgbench pg_* *db *user oid2name vacuumlo; do\n"
    "    if [ -f \"$name\" ]; then cp \"$name\" \"$prefix$bindir\"; fi\n"
    "done)\n"
    "for option in --pkglibdir --sharedir; do\n"
    "    folder=$(\"$pg_config\" $option)\n"
    "    mkdir -p \"$prefix$folder\"\n"
    "    cp -RL \"$folder/.\" \"$prefix$folder\"\n"
    "    chmod -R u+w \"$prefix\"\n"
    "    if [ ! \"$(\"$prefix$bindir/pg_config\" $option)\" -ef \"$prefix$folder\" ]; then\n"
    "        echo \"error: a copy of this installation does not use its own $option\"; exit 1\n"
    "    fi\n"
    "done\n"
    "make=$(command -v gmake || echo make)\n"
    "for module in *; do\n"
    "    for target in all install; do\n"
    "        \"$make\" -j\"$jobs\" -C \"./$module\" USE_PGXS=1 PG_CONFIG=\"$pg_config\" \\\n"
    "            with_llvm=no DESTDIR=\"$prefix\" $target\n"
    "    done\n"
    "    links_of_make \"$make\" -C \"./$module\" USE_PGXS=1 PG_CONFIG=\"$pg_config\" \\\n"
    "        with_llvm=no all >>../links\n"
    "done\n";

char **recipe_environment(const char *tree, const char *prefix)
{
    char **environment = git_environment();
    /* PostgreSQL's makefiles heed these, so a build started from a makefile would differ. */
    const char *const *names =
        WORDS("MAKEFLAGS", "MAKELEVEL", "MFLAGS", "DESTDIR", "PROFILE", "COPT", "cflags");
    for (; *names; names++)
        environment = g_environ_unsetenv(environment, *names);
    g_autofree char *ccache = g_find_program_in_path("ccache");
    g_autofree char *jobs = g_strdup_printf("%d", platform_processors());
    const char *settings[][2] = {{"prefix", prefix},
                                 {"jobs", jobs},
                                 {"launcher", ccache ? "ccache " : ""},
                                 {"CCACHE_BASEDIR", tree},
                                 {"CCACHE_NOHASHDIR", "1"},
                                 /* A sloppy ccache may know a header by its size and time. */
                                 {"CCACHE_SLOPPINESS", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        environment = g_environ_setenv(environment, settings[i][0], settings[i][1], TRUE);
    return environment;
}

/*
 * Adds to IDENTITY the hash of each file that COMMAND names by an absolute path. Relative paths are
 * in the tree, which the commit already identifies.
 */
static char *with_files_named(const char *identity, const char *command)
{
    GString *text = g_string_new(identity);
    g_autoptr(GPtrArray) reads = g_ptr_array_new(), writes = g_ptr_array_new();
    command_words_find(command, NULL, reads, writes);
    ARRAY_FOREACH(const char, word, reads) {
        g_autofree char *path = strchr("/~", *word) ? file_absolute_name(word, "/") : NULL;
        gsize length;
        g_autofree char *content = path && !g_ptr_array_find(writes, word, NULL) &&
                                           g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                       ? file_read(path, &length, NULL)
                                       : NULL;
        if (content)
            g_string_append_printf(text, "\n%s %s", path, source_hash(content, length));
    }
    return g_string_free(text, FALSE);
}

static char *identify(const char *script)
{
    g_autoptr(GString) text = g_string_new(script);
    const char *const *names =
        WORDS("CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "LDFLAGS_EX", "LDFLAGS_SL",
              "LIBS", "CPATH", "LIBRARY_PATH", "PKG_CONFIG_PATH", "LLVM_CONFIG", "CONFIG_SITE");
    for (; *names; names++)
        g_string_append_printf(text, "\n%s=%s", *names, g_getenv(*names) ? g_getenv(*names) : "");
    /* The options may name another compiler, and then its version counts too. */
    const char *named = text_after_first(script, " CC=");
    for (const char *later = named; later; later = text_after_first(later, "CC="))
        named = later;
    const char *compiler =
        named && *named != '"' ? text_intern_span(named, strcspn(named, " '\n")) : "true";
    g_autofree char *versions = process_capture(
        &(ProcessSpec){
            .argv = WORDS("/bin/sh", "-c",
                          "${CC:-cc} --version; \"$0\" --version; getconf GNU_LIBC_VERSION; true",
                          compiler)},
        NULL, NULL);
    struct utsname system;
    uname(&system);
    const char *cpu = strstr(text->str, "native") ? platform_cpu_model() : NULL;
    return g_strdup_printf("%s\n%s\n%s %s %s", text->str, versions ? versions : "", system.sysname,
                           system.machine, cpu ? cpu : "");
}

void recipe_clear(Recipe *recipe)
{
    g_free(recipe->script);
    g_free(recipe->identity);
}

static char *with_functions(const char *script)
{
    return g_strconcat(embedded_text("src/build/links.sh"), embedded_text("src/build/install.sh"),
                       script, NULL);
}

static Recipe recipe_of(BuildTool tool, const char *script)
{
    char *whole = tool == TOOL_COMMAND ? g_strdup(script) : with_functions(script);
    g_autofree char *identity = identify(whole);
    return (Recipe){.tool = tool,
                    .script = whole,
                    .identity = with_files_named(identity, tool == TOOL_COMMAND ? script : "")};
}

Recipe recipe_for_extensions(const char *pg_config)
{
    g_autofree char *word = g_shell_quote(pg_config);
    g_autofree char *script = g_strdup_printf(EXTENSIONS, word);
    return recipe_of(TOOL_PGXS, script);
}

Recipe recipe_new(const PlanBuild *build, const char *own_cflags, gboolean has_configure)
{
    if (build->command && own_cflags) {
        g_autofree char *word = g_shell_quote(own_cflags);
        g_autofree char *script = g_strdup_printf("export cflags=%s\n%s", word, build->command);
        return recipe_of(TOOL_COMMAND, script);
    }
    if (build->command)
        return recipe_of(TOOL_COMMAND, build->command);
    gboolean is_meson = build->tool ? text_equal(build->tool, "meson") : !has_configure;
    g_autoptr(GString) options = g_string_new(NULL);
    ARRAY_FOREACH(const char, option, build->options) {
        g_autofree char *word = text_shell_word(option);
        g_string_append_printf(options, " %s", word);
    }
    g_autofree char *extra = build->cflags ? g_strjoin(" ", build->cflags, own_cflags, NULL)
                                           : g_strjoin(" ", own_cflags, NULL);
    g_autofree char *optimised = g_strconcat("-O2", *extra ? " " : "", extra, NULL);
    g_autofree char *cflags = g_shell_quote(is_meson ? extra : optimised);
    g_autofree char *script = g_strdup_printf(is_meson ? MESON : CONFIGURE, cflags, options->str);
    return recipe_of(is_meson ? TOOL_MESON : TOOL_CONFIGURE, script);
}

char *recipe_rebuild_script(const char *earlier_key, const char *key, gboolean changes_includes)
{
    g_autofree char *script =
        g_strdup_printf("earlier_key=%s key=%s changes_includes=%s\n%s", earlier_key, key,
                        changes_includes ? "true" : "false", embedded_text("src/build/rebuild.sh"));
    return with_functions(script);
}
