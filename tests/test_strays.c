/* What a command leaves running must not go on beside another run. */
#include "tests/support/support.h"

/* LAUNCHER starts a helper, which holds a lock for as long as it lives. */
static void write_experiment(const char *launcher, const char *last_step)
{
    put("helper.sh", text_intern("flock --wait 20 held true\nrm -f started\n"
                                 "%s flock held sh -c 'touch started; exec sleep 60' &\n"
                                 "until test -e started; do sleep 0.01; done\n",
                                 launcher));
    put("x.yaml", text_intern("variants: {head: {}, patched: {}}\nrounds: 1\n"
                              "setup: [{command: sh -e helper.sh}]\n"
                              "steps:\n  - {command: flock -n held echo 0 || echo 1, value: held}\n"
                              "  - command: %s\n",
                              last_step));
}

TEST(a_helper_lives_for_just_as_long_as_its_run)
{
    for (const char *const *launcher = WORDS("", "setsid", "env -u PGVERDICT_CHILD"); *launcher;
         launcher++) {
        write_experiment(*launcher, "exit 0");
        sh("rm -f pgverdict.db");
        tool("run x.yaml");
        assert_equal(stored("held"), "1 1");
        sh("flock --wait 20 held true");
    }
}

TEST(a_daemon_ends_when_pgverdict_is_killed)
{
    write_experiment("setsid", "kill -KILL $PPID");
    g_assert_cmpint(shell("pgverdict run x.yaml").status, ==, 128 + 9);
    sh("test -e started && flock --wait 20 held true");
}
