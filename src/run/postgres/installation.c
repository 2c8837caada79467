#include "run/postgres/installation.h"

#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "base/platform.h"
#include "base/process.h"
#include "base/text.h"
#include "model/facts.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

enum { ANSWER_SECONDS = 10 };

char *installation_program(const Installation *installation, const char *name)
{
    return g_strdup_printf("%s/%s", installation->bindir, name);
}

void installation_clear(Installation *installation)
{
    g_free(installation->pkglibdir);
    g_free(installation->settings);
}

static char *ask(const char *bindir, const char *program, const char *option, GError **error)
{
    g_autofree char *path = g_build_filename(bindir, program, NULL);
    ProcessSpec spec = {.argv = WORDS(path, option), .timeout = ANSWER_SECONDS};
    char *answer = process_capture(&spec, NULL, error);
    return answer ? g_strstrip(answer) : NULL;
}

static const char *server_version(const char *bindir, GError **error)
{
    g_autofree char *banner = ask(bindir, "postgres", "--version", error);
    const char *version = banner ? text_after_first(banner, ") ") : NULL;
    if (banner && !version)
        error_input(error, "\"%s/postgres\" does not say which PostgreSQL it is", bindir);
    return text_intern_string(version);
}

const char *installation_newest_bindir(void)
{
    if (!text_is_empty(g_getenv("PGVERDICT_BINDIR"))) {
        g_autofree char *chosen = g_canonicalize_filename(g_getenv("PGVERDICT_BINDIR"), NULL);
        return text_intern_string(chosen);
    }
    g_autoptr(GPtrArray) servers = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *on_path = g_find_program_in_path("postgres");
    char *real = on_path ? realpath(on_path, NULL) : NULL;
    if (real)
        g_ptr_array_add(servers, real);
    const char *const *patterns =
        WORDS("/usr/lib/postgresql/*/bin/postgres", "/usr/pgsql-*/bin/postgres",
              "/usr/local/pgsql/bin/postgres", "/opt/homebrew/opt/postgresql*/bin/postgres",
              "/usr/local/opt/postgresql*/bin/postgres");
    for (; *patterns; patterns++) {
        glob_t found = {0};
        glob(*patterns, 0, NULL, &found);
        for (size_t i = 0; i < found.gl_pathc; i++)
            g_ptr_array_add(servers, g_strdup(found.gl_pathv[i]));
        globfree(&found);
    }
    const char *newest = NULL;
    long newest_version = 0;
    ARRAY_FOREACH(const char, server, servers) {
        g_autofree char *bindir = g_path_get_dirname(server);
        const char *version = server_version(bindir, NULL);
        if (version && strtol(version, NULL, 10) > newest_version) {
            newest = text_intern_string(bindir);
            newest_version = strtol(version, NULL, 10);
        }
    }
    return newest;
}

gboolean installation_inspect(const char *bindir, Installation *installation, GError **error)
{
    g_autofree char *below = g_build_filename(bindir, "bin", "postgres", NULL);
    if (g_file_test(below, G_FILE_TEST_IS_EXECUTABLE))
        bindir = text_intern("%s/bin", bindir);
    installation->bindir = text_intern_string(bindir);
    g_autofree char *postgres = installation_program(installation, "postgres");
    if (!g_file_test(postgres, G_FILE_TEST_IS_EXECUTABLE))
        return error_input(error, "there is no postgres program in \"%s\"", bindir);
    const char *version = server_version(bindir, error);
    if (!version)
        return FALSE;
    gsize length;
    g_autofree char *binary = file_read(postgres, &length, error);
    if (!binary)
        return FALSE;
    installation->version = (int)strtol(version, NULL, 10);
    const Labels *facts = labels_with(NULL, FACT_VERSION, version);
    facts = labels_with(facts, FACT_BINDIR, bindir);
    facts = labels_with(facts, FACT_BINARY, source_hash(binary, length));
    /* A pg_config that is missing or hangs is asked only once. */
    installation->pkglibdir = ask(bindir, "pg_config", "--pkglibdir", NULL);
    if (installation->pkglibdir) {
        g_autofree char *configure = ask(bindir, "pg_config", "--configure", NULL);
        g_autofree char *cflags = ask(bindir, "pg_config", "--cflags", NULL);
        facts = labels_with(labels_with(facts, FACT_CONFIGURE, configure), FACT_CFLAGS, cflags);
    }
    installation->facts = facts;
    installation->settings = ask(bindir, "postgres", "--describe-config", NULL);
    return TRUE;
}

gboolean installation_has_setting(const Installation *installation, const char *name)
{
    g_autofree char *line = g_strdup_printf("\n%s\t", name);
    /*
     * If the list of settings is unknown, assume that it has this one. The server will refuse it if
     * not.
     */
    return !installation->settings || strstr(installation->settings, line);
}

Machine installation_machine(const char *folder)
{
    struct utsname system;
    uname(&system);
    const char *cpu = platform_cpu_model(), *id = platform_setting("/etc/machine-id");
    double gibibytes = platform_memory_bytes() / (1 << 30);
    const Labels *facts = labels_with(NULL, FACT_CPU, cpu ? cpu : system.machine);
    facts = labels_with(facts, FACT_CORES, text_intern("%d", platform_processors()));
    facts = labels_with(facts, FACT_MEMORY,
                        text_intern("%s GiB", number_fixed(gibibytes, gibibytes < 4).text));
    /*
     * The name depends on the hardware but not on the kernel, so that an upgrade does not make a
     * new machine.
     */
    g_autofree char *identity =
        g_strjoin("\n", system.nodename, id ? id : "", labels_text(facts), NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    facts = labels_with(facts, FACT_KERNEL, text_intern("%s %s", system.sysname, system.release));
    facts = labels_with(facts, FACT_FILE_SYSTEM, folder ? platform_file_system(folder) : NULL);
    return (Machine){text_intern("%dcore-%.6s", platform_processors(), digest), facts};
}
