/* What the columns of a table are taken for, and what is said or refused when that is in doubt. */
#include "tests/support/support.h"

static const char *baseline_of(const char *header)
{
    put("t.csv", text_intern("%s\n10.5,20.5\n11.5,21.5\n", header));
    return json_at(tool("compare t.csv --format json"), "comparisons.0.baseline.variant");
}

TEST(patched_is_never_the_baseline_beside_a_name_for_unpatched)
{
    assert_equal(baseline_of("Patched,Vanilla"), "Vanilla");
    assert_equal(baseline_of("patched,STOCK"), "STOCK");
    assert_equal(baseline_of("with patch,Without Patch"), "Without Patch");
    assert_equal(baseline_of("with_patch,without_patch"), "without_patch");
    assert_equal(baseline_of("stock,master"), "master");
}
