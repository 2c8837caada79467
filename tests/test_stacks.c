/* How profiles are stored and drawn, which needs no perf. */
#include "reports/charts/flame.h"
#include "tests/support/support.h"

TEST(random_stacks_come_back_from_their_facts)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const char *const names[] = {"a", "ab", "a b", "a.part", "b"};
    g_autoptr(Profile) profile = profile_new();
    for (int i = 0; i < 500; i++) {
        g_autoptr(GString) stack = g_string_new(NULL);
        for (int depth = g_rand_int_range(random, 1, 6); depth > 0; depth--)
            g_string_append_printf(stack, "%s%s", stack->len ? ";" : "",
                                   names[g_rand_int_range(random, 0, 5)]);
        profile_add(profile, stack->str, 1);
    }
    g_autoptr(Profile) copy = profile_from_facts(profile_to_facts(profile));
    g_assert_cmpfloat(copy->samples, ==, 500);
    g_autoptr(GPtrArray) stacks = profile_sorted_stacks(profile);
    ARRAY_FOREACH(const char, stack, stacks)
        g_assert_cmpuint(profile_count(copy, stack), ==, profile_count(profile, stack));
}

TEST(a_symbol_stays_text_in_a_flame_graph)
{
    g_autoptr(Profile) profile = profile_new();
    profile_add(profile, "main;<script>&", 5);
    ProfilePair pair = {.variants = {"<head>", "patched"}, .profiles = {profile, profile}};
    g_autofree char *svg = flame_draw(&pair, "<title");
    assert_has(svg, "&lt;script&gt;&amp;");
    assert_lacks(svg, "<head>");
}
