/* That a clean run under ThreadSanitizer means something. race.c is built beside pgverdict. */
#include "tests/support/support.h"

TEST(a_race_is_reported_and_a_lock_is_seen)
{
    assert_has(shell("race apart 2>&1").out, "ThreadSanitizer: data race");
    assert_equal(sh("race 2>&1"), "");
}
