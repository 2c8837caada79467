#include "tests/support/support.h"

TEST(counters_are_no_figure)
{
    put("x.yaml",
        "variants: {head: {}, patched: {}}\nnodes: {db: {}}\nsteps: [{command: echo hello}]\n");
    assert_has(tool_fails(3, "run x.yaml"), "no figure");
    assert_equal(sql("SELECT DISTINCT status FROM results"), "failed");
}
