/* A metric that says no way is better is never called a gain or a loss. */
#include "tests/support/support.h"

TEST(two_versions_only_differ_in_a_metric_without_a_direction)
{
    g_autoptr(GString) text = g_string_new("revision,variant,metric,value\n");
    for (int i = 0; i < 16; i++) {
        gboolean is_later = i >= 8, is_patched = i % 2;
        g_string_append_printf(text, "v%d,%s,widgets,%d\n", 1 + is_later,
                               is_patched ? "patched" : "head",
                               (is_later && is_patched ? 1500 : 1000) + i);
    }
    import_text(text->str, "");
    const char *command = "history -e x v1 v2 --format json";
    assert_equal(json_at(tool("%s", command), "differences.0.verdict"), "changed");
    assert_equal(json_at(tool("%s --better lower", command), "differences.0.verdict"),
                 "regression");
}
