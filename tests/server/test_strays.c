/* What a command leaves running must not go on beside another run. */
#include "tests/support/support.h"

#define OUR_NODE "nodes: {db: {}}\nturns: 0\n"

/* LAUNCHER starts a helper, which holds a lock for as long as it lives. */
static void write_experiment(const char *nodes, const char *launcher, const char *last_step)
{
    put("helper.sh", text_intern("flock --wait 20 held true\nrm -f started\n"
                                 "%s flock held sh -c 'touch started; exec sleep 60' &\n"
                                 "until test -e started; do sleep 0.01; done\n",
                                 launcher));
    put("x.yaml", text_intern("variants: {head: {}, patched: {}}\nrounds: 1\n%s"
                              "setup: [{command: sh -e helper.sh}]\n"
                              "steps:\n  - {command: flock -n held echo 0 || echo 1, value: held}\n"
                              "  - command: %s\n",
                              nodes, last_step));
}

TEST(a_helper_lives_for_just_as_long_as_its_run)
{
    for (const char *const *launcher = WORDS("", "env -u PGVERDICT_CHILD", "setsid"); *launcher;
         launcher++) {
        write_experiment(text_equal(*launcher, "setsid") ? OUR_NODE : "", *launcher, "exit 0");
        sh("rm -f pgverdict.db");
        tool("run x.yaml");
        assert_equal(stored("held"), "1 1");
        sh("flock --wait 20 held true");
    }
}

TEST(a_daemon_that_may_be_the_user_s_server_is_left_running)
{
    put("server.sh", "touch started\nuntil test -e stop; do sleep 0.05; done\n");
    put("x.yaml", "rounds: 1\nsteps:\n"
                  "  - command: setsid timeout 60 flock held sh server.sh >/dev/null 2>&1 &\n"
                  "  - {command: 'until test -e started; do sleep 0.01; done', time: start}\n");
    tool("run x.yaml");
    sh("if flock -n held true; then exit 1; fi; touch stop; flock --wait 20 held true");
}

TEST(a_daemon_ends_when_pgverdict_is_killed)
{
    write_experiment(OUR_NODE, "setsid", "kill -KILL $PPID");
    g_assert_cmpint(shell("pgverdict run x.yaml").status, ==, 128 + 9);
    sh("test -e started && flock --wait 20 held true");
}
