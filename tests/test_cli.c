#include "cli/command.h"
#include "tests/support/support.h"

TEST(every_command_has_help_with_an_example)
{
    for (const Command *const *command = commands; *command; command++) {
        const char *name = (*command)->name, *help = tool("%s --help", name);
        assert_has(tool("--help"), (*command)->summary);
        assert_has(text_after_first(help, "Examples:"), text_intern("pgverdict %s", name));
        assert_equal(tool("help %s", name), help);
    }
    assert_equal(tool("--version"), "pgverdict " PGVERDICT_VERSION "\n");
}

TEST(slips_get_a_suggestion)
{
    assert_has(tool_fails(2, "comapre"), "Did you mean \"compare\"?");
    assert_has(tool_fails(2, "compare --basline x"), "Did you mean --baseline?");
    assert_has(tool_fails(2, "compare a --margin"), "--margin needs a value");
    assert_has(tool_fails(2, "list --format xml"), "text, markdown, csv or json");
    import_text("1\n", "");
    tool("import -e nightly input.txt");
    assert_has(tool_fails(2, "show -e nigthly"), "Did you mean \"nightly\"?");
}

TEST(the_database_comes_from_option_then_environment)
{
    sh("echo 1 >a; export PGVERDICT_DB=env.db; pgverdict import -e x a; pgverdict import -e x a "
       "--db option.db");
    assert_equal(sh("ls *.db"), "env.db\noption.db\n");
    assert_has(tool_fails(2, "list"), "pgverdict.db");
    g_assert_false(g_file_test("pgverdict.db", G_FILE_TEST_EXISTS));
}

TEST(show_gives_each_figures_source)
{
    import_text("variant,metric,status,value\nhead,tps,ok,10.5\nhead,tps,failed,\n", "");
    assert_has(tool("show -e x"), "ok tps tps 10.500 input.txt 2");
    assert_has(tool("show -e x"), "failed: marked as failed");
}
