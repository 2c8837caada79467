#include "support/support.h"

#include "base/array.h"
#include "base/file.h"
#include "tests/fuzz/targets.h"

/* Gives each file in a folder of tests/fuzz to TARGET. Returns how many it accepts. */
static guint replay(const char *folder, const char *target)
{
    folder = text_intern("%s/tests/fuzz/%s", g_getenv("SOURCE"), folder);
    g_autoptr(GPtrArray) names = file_list(folder, NULL);
    g_assert_cmpuint(array_length(names), >, 0);
    guint accepted = 0;
    ARRAY_FOREACH(const char, name, names) {
        g_test_message("%s: %s", target, name);
        gsize size;
        g_autofree char *bytes = file_read(text_intern("%s/%s", folder, name), &size, NULL);
        g_assert_nonnull(bytes);
        accepted += fuzz_run(target, bytes, size);
    }
    return accepted;
}

/* The assertions are those of the targets. */
TEST(what_the_fuzzer_found_stays_fixed)
{
    g_autoptr(GPtrArray) targets =
        file_list(text_intern("%s/tests/fuzz/found", g_getenv("SOURCE")), NULL);
    g_assert_cmpuint(array_length(targets), >, 0);
    ARRAY_FOREACH(const char, target, targets)
        replay(text_intern("found/%s", target), target);
}

/* Without one, the fuzzer would spend its time on the first line of the parser. */
TEST(every_target_accepts_a_seed)
{
    g_autoptr(GPtrArray) targets = fuzz_target_names();
    ARRAY_FOREACH(const char, target, targets)
        g_assert_cmpuint(replay("seeds", target), >, 0);
}
