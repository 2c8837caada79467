/* What is hidden in a text, and what is left alone. Every secret here is made up. */
#include "model/stored_plan.h"
#include "reports/redact/redact.h"
#include "tests/support/support.h"

static const char *redacted(const char *known, const char *text)
{
    g_autoptr(Redactor) redactor = redactor_new();
    redactor_learn_text(redactor, known);
    g_autofree char *clean = redact_text(redactor, text);
    return text_intern_string(clean);
}

TEST(each_syntax_marks_even_the_shortest_secret)
{
    static const char *const cases[][2] = {
        {"host=db1 user=a_role password='a \\' b' port=5",
         "host=hidden user=hidden-2 password='hidden-3' port=5"},
        {"dbname = x host = db1", "dbname = x host = hidden"},
        {"CONNECTION 'port=5 password=a;b' PUBLICATION p",
         "CONNECTION 'port=5 password=hidden' PUBLICATION p"},
        {"CONNECTION 'port=5 password=''a b'''", "CONNECTION 'port=5 password=''hidden'''"},
        {"postgresql://ann:p%40w@db1:5/x", "postgresql://hidden:hidden-2@hidden-3:5/x"},
        {"postgres:///x?password=pw&port=5", "postgres:///x?password=hidden&port=5"},
        {"PGPASSWORD=pw psql -h db1 -U ann", "PGPASSWORD=hidden psql -h hidden-2 -U hidden-3"},
        {"ROLE r PASSWORD 'p''w' LOGIN", "ROLE r PASSWORD 'hidden' LOGIN"},
        {"ROLE r password $$p'w$$;", "ROLE r password $$hidden$$;"},
        {"ROLE r PASSWORD\n  $a$p$$w$a$;", "ROLE r PASSWORD\n  $a$hidden$a$;"},
        {"ROLE r PASSWORD E'p\\'w';", "ROLE r PASSWORD E'hidden';"},
        {"-c 'ROLE r PASSWORD '\\''pw'\\'''", "-c 'ROLE r PASSWORD '\\''hidden'\\'''"},
        {"OPTIONS (user 'ann', password 'pw')", "OPTIONS (user 'hidden', password 'hidden-2')"},
        {"SET my.api_key TO 'pw'", "SET my.api_key TO 'hidden'"},
        {"set_config('my.secret', 'pw', false)", "set_config('my.secret', 'hidden', false)"},
        {": ${PGPASSWORD:-pw}; PASS=\"a b\"; x", ": ${PGPASSWORD:-hidden}; PASS=\"hidden-2\"; x"},
        {"load --db-password pw --rows 5", "load --db-password hidden --rows 5"},
        {"db1:5432:x:ann:pw", "hidden:5432:x:hidden-2:hidden-3"},
        {"diset tpcc pg_superuserpass pw", "diset tpcc pg_superuserpass hidden"},
        {"Changed tpcc:pg_pass from a to b for",
         "Changed tpcc:pg_pass from hidden to hidden-2 for"},
        {" pg_pass     = pw\n", " pg_pass     = hidden\n"},
        {"{password: a b, rows: 5}", "{password: hidden, rows: 5}"},
        {"{\"token\":\"pw\"}", "{\"token\":\"hidden\"}"},
        {"PASSWORD /* a */ 'p'\n 'w'", "PASSWORD /* a */ 'hidden'"},
        {"<pg_pass>pw</pg_pass>", "<pg_pass>hidden</pg_pass>"},
        {"sshpass -p a curl -u x:b y", "sshpass -p hidden curl -u x:hidden-2 y"},
        {"connect(host=\"db1\", password=\"pw\")",
         "connect(host=\"hidden\", password=\"hidden-2\")"},
        {"/home/ann/pg/bin", "~/pg/bin"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_equal(redacted("", cases[i][0]), cases[i][1]);
        assert_equal(redacted(cases[i][1], cases[i][1]), cases[i][1]);
    }
}

TEST(nothing_else_changes)
{
    g_setenv("SUDO_USER", "max", TRUE);
    for (const char *const *text = WORDS(
             "SELECT max(i), min/max/avg FROM cpu WHERE host = 'web2' AND user = 'ann'",
             "WHERE host='web2' AND user=owner AND a.password=b.password",
             "WHERE\n  host = 'web2'\n  AND token = 'the' AND password = :p",
             "UPDATE t SET host = 'a', password = md5(x), token = 5",
             "SELECT 'password=' || p || ' port=5', 'Enter a password ', 'x'",
             "update t set password=other from u join v on u.password=v.password",
             "max_wal_size = 2GB, password_encryption = md5, host=localhost",
             "PASSWORD '$(pw)'; PGPASSWORD=$1 PASS=\"${x}\" TOKEN=$(cat f) psql -h $h -U postgres",
             "pass=1 sort_key=abc bypass=always PASSWORD NULL --no-password db PWD=/tmp",
             "https://www.postgresql.org/docs/ at 10:32:45 on 00:11:22:aa:bb:cc");
         *text; text++)
        assert_equal(redacted(*text, *text), *text);
    assert_equal(redacted("", "/data/max/pg max@db"), "/data/user/pg user@db");
    g_unsetenv("SUDO_USER");
}

TEST(a_known_secret_goes_however_it_is_quoted)
{
    for (const char *const *spelling =
             WORDS("Made'Up 4\\2", "Made''Up 4\\2", "Made\\'Up\\ 4\\\\2", "Made'\\''Up 4\\2",
                   "Made%27Up%204%5c2", "Made''''Up\n   4\\2");
         *spelling; spelling++)
        assert_equal(redacted("PASSWORD $$Made'Up 4\\2$$", text_intern("f(x%sy)", *spelling)),
                     "f(xhiddeny)");
    assert_equal(redacted("PASS=MadeUpLongSecret", "a MadeUpL...gSecret b"), "a hidden...hidden b");
}

TEST(an_ordinary_word_goes_only_where_it_is_the_secret)
{
    assert_equal(redacted("PASS=select", "select f('select'), 'a select'"),
                 "select f('hidden'), 'a select'");
    assert_equal(redacted("PASSWORD '20'", "20% lower, '20', password=20"),
                 "20% lower, '20', password=hidden");
    assert_equal(redacted("PASSWORD 'postgres'", "psql -d 'postgres'"), "psql -d 'postgres'");
}

static void write_experiment(const char *variables, const char *command)
{
    put("x.yaml", text_intern("name: x\nvariants: {head: {}, fix: {}}\nrounds: 2\n%s\nsteps:\n"
                              "  - {command: '%s', value: score}\n",
                              variables, command));
    tool("run x.yaml");
    sh("pgverdict export -e x -o x.tar.gz && tar xf x.tar.gz");
}

TEST(a_log_that_may_hold_a_short_secret_is_left_out_and_named)
{
    write_experiment("vars: {password: tiger}", "echo I got $password; echo 5");
    assert_lacks(sh("tar xOf x.tar.gz"), "tiger");
    assert_has(get("nocfbot-x/README"), "left out, since they may hold a secret: ");
    assert_has(get("nocfbot-x/experiment.yaml"), "{password: hidden}");
}

TEST(an_experiment_file_that_cannot_be_cleared_is_left_out_and_named)
{
    write_experiment("vars: {password: MadeUpWord, other: \"Made\\x55pWord\"}", "echo 5");
    assert_lacks(sh("tar xOf x.tar.gz"), "pWord");
    assert_has(get("nocfbot-x/README"), "experiment.yaml is left out");
    tool("compare x.tar.gz");
}

TEST(private_labels_leave_charts_and_keep_their_verdicts)
{
    g_autoptr(GString) table = g_string_new("api_key,variant,tps\n");
    for (int i = 0; i < 12; i++)
        g_string_append_printf(table, "MadeUp%d%060dMadeUp,%s,%d\n", i % 2, 0,
                               i < 6 ? "head" : "fix", 1000 + i + (i > 6 && i % 2 ? 500 : 0));
    import_text(table->str, "");
    tool("report -e x -o out");
    tool("plot runs -e x -o out/runs.svg");
    sh("cd out && tar xf *.tar.gz");
    assert_equal(shell("grep -rl -e MadeUp -e 000000000000 out").out, "");
    assert_has(get("out/x.md"), "with api_key hidden-2");
    assert_equal(json_at(tool("compare out/nocfbot-x --format json"), "comparisons.*.p"),
                 json_at(tool("compare -e x --format json"), "comparisons.*.p"));
}

TEST(a_known_host_or_user_goes_from_any_text)
{
    assert_equal(redacted("host=lab-db7 user=jsmith42", "jsmith42 lost lab-db7, not lab-db77"),
                 "hidden-2 lost hidden, not lab-db77");
    assert_equal(redacted("host=zeus user=mark", "mark the page: mark@zeus"),
                 "mark the page: hidden-2@hidden");
}

TEST(a_host_that_is_named_after_a_node_leaves_the_node_its_name)
{
    g_autoptr(Results) results = results_new();
    Revision *revision = results_revision(results, text_intern_string("x"), NULL, NULL);
    revision->plan = stored_plan_new();
    json_object_set_new(revision->plan->experiment_files, SOLE_EXPERIMENT_FILE,
                        json_string("nodes: {publisher: {conninfo: host=publisher port=5}}"));
    g_autoptr(Redactor) redactor = redactor_new();
    redactor_learn_results(redactor, results);
    g_autofree char *clean = redact_text(redactor, "TPS on publisher, host=publisher port=5");
    assert_equal(clean, "TPS on publisher, host=hidden port=5");
}

TEST(a_short_secret_from_the_environment_stays_out_of_the_logs)
{
    g_setenv("PGPASSWORD", "tiger", TRUE);
    write_experiment("", "echo I got $PGPASSWORD; echo 5");
    g_unsetenv("PGPASSWORD");
    assert_lacks(sh("tar xOf x.tar.gz"), "tiger");
}

TEST(a_message_that_may_hold_a_short_secret_goes_whole)
{
    put("x.yaml", "name: x\nvariants: {head: {}, fix: {}}\nrounds: 3\nvars: {password: tiger}\n"
                  "steps:\n  - command: if [ $round$variant = 2fix ]; then echo I got $password "
                  ">&2; exit 1; fi; echo 5$round\n    value: score\n");
    tool_fails(3, "run x.yaml");
    assert_has(tool("export -e x --format json"), "I got tiger");
    assert_has(tool("report -e x"), "the command exited with status 1");
    assert_lacks(tool("report -e x"), "tiger");
    tool("export -e x -o x.tar.gz");
    assert_lacks(sh("tar xOf x.tar.gz"), "tiger");
}

/* The hashes of 16 digits or more in the bundle of an experiment that has PASSWORD. */
static const char *hashes_in_bundle(const char *password)
{
    sh("rm -rf pgverdict.db pgverdict-runs");
    put("load.sh", text_intern("PGPASSWORD=%s\necho 5\n", password));
    write_experiment(text_intern("vars: {password: %s}", password), "sh load.sh $password");
    return sh("grep -oE '[0-9a-f]{16,}' nocfbot-x/results.json | sort -u");
}

TEST(no_hash_in_a_bundle_confirms_a_guess_at_a_secret)
{
    assert_equal(hashes_in_bundle("MadeUp1"), hashes_in_bundle("MadeUp2"));
    assert_has(tool("import x.tar.gz"), "Added 0 runs");
}

TEST(verdicts_in_markdown_are_cleared_as_a_mail_is)
{
    import_text("api_key,variant,tps\nMadeUp1,head,10\nMadeUp1,fix,11\n", "");
    assert_has(tool("compare -e x"), "MadeUp1");
    assert_lacks(tool("compare -e x --format markdown"), "MadeUp1");
}
