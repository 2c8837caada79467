#include "builds/recipe.h"

#include "base/platform.h"
#include "base/process.h"
#include "base/text.h"
#include "builds/git.h"

#include <string.h>
#include <sys/utsname.h>

/* Nothing that a benchmark needs, and the usual reasons for configure to fail. */
static const char CONFIGURE[] =
    "./configure --prefix=\"$prefix\" --without-icu --without-readline --without-zlib "
    "CC=\"$launcher${CC:-cc}\" CFLAGS=%s%s\n"
    "make=$(command -v gmake || echo make)\n"
    "\"$make\" -j\"$jobs\"\n"
    "\"$make\" install\n"
    "if [ -d contrib ]; then \"$make\" -j\"$jobs\" -C contrib install; fi\n";

/* meson finds ccache by itself. Under sudo, a newer `meson install` would compile as the user. */
static const char MESON[] =
    "meson setup pgverdict-build --prefix=\"$prefix\" --libdir=lib -Doptimization=2 -Ddebug=false "
    "-Dcassert=false -Dicu=disabled -Dreadline=disabled -Dzlib=disabled -Dc_args=%s%s\n"
    "meson compile -C pgverdict-build -j\"$jobs\"\n"
    "meson install -C pgverdict-build --no-rebuild --quiet\n";

char **recipe_environment(const char *tree, const char *prefix)
{
    char **environment = git_environment();
    /* PostgreSQL's makefiles heed these, so a build started from a makefile would differ. */
    const char *const *names =
        WORDS("MAKEFLAGS", "MAKELEVEL", "MFLAGS", "DESTDIR", "PROFILE", "COPT");
    for (; *names; names++)
        environment = g_environ_unsetenv(environment, *names);
    g_autofree char *ccache = g_find_program_in_path("ccache");
    g_autofree char *jobs = g_strdup_printf("%d", platform_processors());
    const char *settings[][2] = {{"prefix", prefix},
                                 {"jobs", jobs},
                                 {"launcher", ccache ? "ccache " : ""},
                                 {"CCACHE_BASEDIR", tree},
                                 {"CCACHE_NOHASHDIR", "1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        environment = g_environ_setenv(environment, settings[i][0], settings[i][1], TRUE);
    return environment;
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
        &(ProcessSpec){WORDS(
            "/bin/sh", "-c",
            "${CC:-cc} --version; \"$0\" --version; getconf GNU_LIBC_VERSION; true", compiler)},
        NULL, NULL);
    struct utsname system;
    uname(&system);
    const char *cpu = strstr(text->str, "native") ? platform_cpu_model() : NULL;
    return g_strdup_printf("%s\n%s\n%s %s %s", text->str, versions ? versions : "", system.sysname,
                           system.machine, cpu ? cpu : "");
}

Recipe recipe_new(const PlanBuild *build, gboolean has_configure)
{
    if (build->command)
        return (Recipe){.script = g_strdup(build->command), .identity = identify(build->command)};
    gboolean is_meson = build->tool ? text_equal(build->tool, "meson") : !has_configure;
    g_autoptr(GString) options = g_string_new(NULL);
    ARRAY_FOREACH(const char, option, build->options) {
        g_autofree char *word = text_shell_word(option);
        g_string_append_printf(options, " %s", word);
    }
    const char *extra = build->cflags ? build->cflags : "";
    g_autofree char *optimised = g_strconcat("-O2", *extra ? " " : "", extra, NULL);
    g_autofree char *cflags = g_shell_quote(is_meson ? extra : optimised);
    char *script = g_strdup_printf(is_meson ? MESON : CONFIGURE, cflags, options->str);
    return (Recipe){.script = script, .identity = identify(script)};
}
