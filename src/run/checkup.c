#include "run/checkup.h"

#include "base/number.h"
#include "base/platform.h"
#include "base/text.h"

#include <string.h>

#define CPU_FOLDER "/sys/devices/system/cpu"
#define HUGE_PAGES_FILE "/sys/kernel/mm/transparent_hugepage/enabled"

/* Room for the WAL and a modest database on each of a few nodes. */
static const double LEAST_FREE_BYTES = 10e9;

/* One process that is busy half the time is enough to move a result. */
static const double MOST_LOAD = 0.5;

const char *check_status_name(CheckStatus status)
{
    static const char *const names[] = {"ok", "warning", "unknown"};
    return names[status];
}

static Check judged(const char *name, gboolean is_ok, const char *found, const char *remedy)
{
    if (is_ok)
        return (Check){.name = name, .status = CHECK_OK, .found = g_strdup(found)};
    return (Check){.name = name,
                   .status = CHECK_WARNING,
                   .found = g_strdup(found),
                   .remedy = g_strdup(remedy)};
}

static Check unknown(const char *name, const char *remedy)
{
    Check check = judged(name, FALSE, "not reported", remedy);
    check.status = CHECK_UNKNOWN;
    return check;
}

static const char *setting(const char *root, const char *path)
{
    g_autofree char *whole = g_strconcat(root, path, NULL);
    return platform_setting(whole);
}

/* Every processor is asked, since each has a governor of its own. */
static Check check_governor(const char *root)
{
    g_autofree char *cpus = g_strconcat(root, CPU_FOLDER, NULL);
    g_autoptr(GDir) folder = g_dir_open(cpus, 0, NULL);
    const char *other = NULL;
    int count = 0, others = 0;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *cpu = g_build_filename(cpus, name, NULL);
        const char *governor = setting(cpu, "/cpufreq/scaling_governor");
        count += governor != NULL;
        if (governor && !text_equal(governor, "performance")) {
            other = governor;
            others++;
        }
    }
    if (!count)
        return unknown("governor", "Fix the clock speed in the firmware or on the host.");
    g_autofree char *found = other ? g_strdup_printf("%s on %d of %d CPUs", other, others, count)
                                   : g_strdup("performance");
    return judged("governor", !other, found,
                  "The clock follows the load. Run: cpupower frequency-set -g performance");
}

static Check check_turbo(const char *root)
{
    static const struct {
        const char *path, *off;
    } switches[] = {{CPU_FOLDER "/intel_pstate/no_turbo", "1"}, {CPU_FOLDER "/cpufreq/boost", "0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
        const char *value = setting(root, switches[i].path);
        gboolean is_off = text_equal(value, switches[i].off);
        g_autofree char *remedy = g_strdup_printf(
            "The clock follows the temperature. Write %s to %s", switches[i].off, switches[i].path);
        if (value)
            return judged("turbo", is_off, is_off ? "off" : "on", remedy);
    }
    return unknown("turbo", "Turn it off in the firmware or on the host.");
}

static Check check_huge_pages(const char *root)
{
    const char *name = "transparent huge pages";
    const char *line = setting(root, HUGE_PAGES_FILE);
    const char *chosen = line ? text_after_first(line, "[") : NULL;
    if (!chosen)
        return unknown(name, "If the system has them, keep them the same for all runs.");
    g_autofree char *mode = g_strndup(chosen, strcspn(chosen, "]"));
    return judged(name, !text_equal(mode, "always"), mode,
                  "Compaction stalls servers at random. Write never to " HUGE_PAGES_FILE);
}

static Check check_load(const char *root)
{
    const char *line = setting(root, "/proc/loadavg");
    double load;
    if (!line || !number_scan(line, &load))
        return unknown("load", "See with uptime that nothing else is running.");
    return judged("load", load <= MOST_LOAD, number_fixed(load, 2).text,
                  "Stop other work, or wait for it to end.");
}

static Check check_free_disk(const char *folder)
{
    double bytes = platform_free_bytes(folder);
    /*
     * 0 bytes means either a full disk or a failed query. Only in the first case is the file system
     * known.
     */
    if (bytes == 0 && !platform_file_system(folder))
        return unknown("free disk", "See that the folder for the data exists.");
    g_autofree char *found = g_strdup_printf("%s in %s", number_bytes(bytes).text, folder);
    return judged(
        "free disk", bytes >= LEAST_FREE_BYTES, found,
        "Make room, or choose another --work-dir. run --dry-run says how much is needed.");
}

static Check check_file_system(const char *folder)
{
    const char *type = platform_file_system(folder);
    if (!type)
        return unknown("file system", "See that the data goes to a local disk.");
    if (text_find_word(type, WORDS("tmpfs", "ramfs")) >= 0)
        return judged("file system", FALSE, type,
                      "It is in memory, so fsync is free. Choose a --work-dir on a disk.");
    gboolean is_indirect =
        text_after(type, "nfs") || text_after(type, "fuse") ||
        text_find_word(type, WORDS("overlay", "cifs", "smbfs", "9p", "virtiofs")) >= 0;
    return judged("file system", !is_indirect, type,
                  "It adds delays of its own. Choose a --work-dir on a local disk.");
}

/* PROGRAM is a path, or a name to look for on the PATH, or NULL. */
static Check check_program(const char *name, const char *program, const char *remedy)
{
    g_autofree char *path = program ? g_find_program_in_path(program) : NULL;
    return judged(name, path != NULL, path ? path : "not found", remedy);
}

static Check check_server_program(const char *name, const char *bindir)
{
    g_autofree char *path = bindir ? g_build_filename(bindir, name, NULL) : NULL;
    return check_program(name, path,
                         "Install PostgreSQL's server and contrib packages, or give run a "
                         "--variant NAME=BINDIR.");
}

static void check_clear(gpointer data)
{
    Check *check = data;
    g_free(check->found);
    g_free(check->remedy);
}

GArray *checkup_run(CheckupPlaces places)
{
    const Check checks[] = {
        check_governor(places.root),
        check_turbo(places.root),
        check_huge_pages(places.root),
        check_load(places.root),
        check_free_disk(places.folder),
        check_file_system(places.folder),
        check_server_program("postgres", places.bindir),
        check_server_program("initdb", places.bindir),
        check_server_program("pgbench", places.bindir),
        check_program("gnuplot", "gnuplot", "Install it to draw charts."),
        check_program("git", "git", "Install it to work with commits."),
    };
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Check));
    g_array_set_clear_func(all, check_clear);
    return g_array_append_vals(all, checks, G_N_ELEMENTS(checks));
}
