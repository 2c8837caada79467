/* libFuzzer's entry points. FUZZ_TARGET chooses the target; without it, their names are printed. */
#include "base/array.h"
#include "base/json.h"
#include "stats/sample.h"
#include "tests/fuzz/targets.h"

#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *target;

/* GLib ends on a fatal message with SIGTRAP, for which libFuzzer would not save the input. */
static void abort_instead(int number G_GNUC_UNUSED)
{
    abort();
}

int LLVMFuzzerInitialize(int *argc G_GNUC_UNUSED, char ***argv G_GNUC_UNUSED)
{
    stats_init();
    json_init();
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    signal(SIGTRAP, abort_instead);
    target = g_getenv("FUZZ_TARGET");
    if (target)
        return 0;
    GPtrArray *names = fuzz_target_names();
    ARRAY_FOREACH(const char, name, names)
        puts(name);
    g_ptr_array_unref(names);
    exit(0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_run(target, data, size);
    return 0;
}
