#include "run/postgres/installation.h"
#include "tests/support/support.h"

/* Its build installs the PostgreSQL that is already there, which saves the minutes of a real one.
 */
static void make_source_and_patches(void)
{
    sh("git init -q postgres 2>&1");
    put("postgres/configure", "#!/bin/sh\n");
    put("postgres/Makefile", text_intern("all:\ninstall:\n\tln -s '%s' \"$$prefix/bin\"\n",
                                         installation_newest_bindir()));
    put("postgres/code.c", "old\n");
    sh("cd postgres && chmod +x configure && git add . && git -c user.name=t -c "
       "user.email=t@example.org commit -qm Start");
    put("v1-0001-change.patch", "--- a/code.c\n+++ b/code.c\n@@ -1 +1 @@\n-old\n+new\n");
    put("v2-0001-change.patch", "--- a/code.c\n+++ b/code.c\n@@ -1 +1 @@\n-old\n+newer\n");
}

TEST(every_command_of_the_tutorial_works)
{
    make_source_and_patches();
    for (int i = 0; i < 4; i++)
        put(text_intern("%s_%d.log", i < 2 ? "head" : "patched", 1 + i % 2),
            pgbench_summary("q.sql", 4, 1000 - 7 * i));
    sh("awk '/^```/ { inside = /sh/; next } inside' \"$SOURCE/docs/start/tutorial.md\" "
       "\"$SOURCE/docs/start/logs.md\" >tutorial.sh");
    /* One client for a second is a quarter of the work. */
    sh("sed -i.old 's/clients=2 /clients=1 /; s/seconds=2 /seconds=1 /' tutorial.sh");
    const char *output = sh("HOME=$PWD sh -e tutorial.sh");
    assert_has(get("report/read-only.md"), "v1-0001-change.patch (SHA-256");
    assert_has(get("report/read-only.md"), "for every key");
    assert_has(output, "figures and claims");
    assert_has(output, "v2 against v1");
    assert_equal(sql("SELECT count(*) FROM runs WHERE status = 'ok'"), "24");
}
