/* What an execution's runs share is on disk once, and nothing is read without it. */
#include "base/file.h"
#include "model/interchange.h"
#include "model/manifest.h"
#include "model/regress.h"
#include "schedule/rounds.h"
#include "tests/support/fake_driver.h"
#include "tests/support/support.h"

static void write_experiment(void)
{
    put("x.yaml", "title: Said once\nvariants: {head: {}, patched: {}}\ncases: {n: [1, 2]}\n"
                  "rounds: 1\nsteps: [{command: sh load.sh, value: score}]\n");
    put("load.sh", "echo 5\n");
}

TEST(the_experiment_is_written_once)
{
    write_experiment();
    tool("run x.yaml --revision r");
    assert_lacks(sh("cat pgverdict-runs/x/r/*/pgverdict-run.json"), "Said once");
    assert_has(sh("cat pgverdict-runs/x/r/*.json"), "Said once");
    assert_lacks(tool("import --db all.db pgverdict-runs/x/r/* 2>&1 >/dev/null"), "skipped");
    assert_equal(tool("export -e x --db all.db --format json"), tool("export -e x --format json"));
}

TEST(a_run_is_read_with_its_own_execution_or_not_at_all)
{
    write_experiment();
    tool("run x.yaml --revision r");
    tool("run x.yaml --revision s");
    sh("rm pgverdict.db; pgverdict import pgverdict-runs/x/r/0001*");
    assert_equal(sql("SELECT count(*) FROM runs"), "1");

    sh("mkdir away; cp -r pgverdict-runs/x/r/0002* pgverdict-runs/x/s/*.json away");
    assert_has(tool_fails(2, "import away"), "beside its folder");
    assert_has(tool_fails(2, "import away/0002*/pgverdict-run.json"), "Name the run's folder");
    sh("cp pgverdict-runs/x/r/*.json away; pgverdict import away");
    assert_equal(sql("SELECT revision, count(*) FROM runs"), "r|2");
}

TEST(a_rebuilt_database_knows_the_inputs)
{
    put("x.yaml",
        "variants: {head: {}}\nrounds: 1\nsteps: [{command: wc -c <data.bin, value: n}]\n");
    put("data.bin", "\xff");
    tool("run x.yaml");
    sh("rm pgverdict.db; pgverdict import pgverdict-runs");
    put("data.bin", "\xfe");
    assert_has(tool_fails(2, "run x.yaml --resume --rounds 2"), "\"data.bin\" has changed");
}

TEST(shards_with_other_scripts_do_not_merge)
{
    write_experiment();
    tool("run x.yaml --revision r --shard 1/2 --db 1.db");
    put("load.sh", "echo 6\n");
    tool("run x.yaml --revision r --shard 2/2 --db 2.db");
    assert_has(tool_fails(2, "import --db 1.db 2.db"), "another \"load.sh\"");
    assert_has(tool_fails(2, "import --db 1.db 2-runs"), "another \"load.sh\"");
    assert_has(tool_fails(2, "import 1-runs 2-runs"), "another \"load.sh\"");
    assert_has(tool_fails(2, "import 1.db 2.db"), "another \"load.sh\"");
}

TEST(shards_may_differ_in_a_script_that_the_steps_write)
{
    write_experiment();
    put("made.sh", "");
    put("load.sh", "echo \"echo 5 # $$\" >made.sh\n");
    sh("sed -i.old 's/load.sh/load.sh; sh made.sh/' x.yaml");
    tool("run x.yaml --revision r --shard 1/2");
    tool("run x.yaml --revision r --shard 2/2 --db 2.db");
    tool("import 2.db");
    assert_equal(sql("SELECT count(*) FROM runs"), "4");
}

TEST(defaults_that_differ_between_runs_come_back_as_they_were)
{
    static const char *const defaults[] = {"{'a':'1', 'b':'2', 'c':'3', 'd':'4', 'e':'5'}",
                                           "{'a':'1', 'b':'2', 'c':'3', 'd':'9', 'f':'6'}"};
    ExecutionFile *file = execution_file_new(".");
    g_assert_true(file_make_folder("run", NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++) {
        g_autofree char *text = g_strdelimit(g_strdup(defaults[i]), "'", '"');
        g_autoptr(json_t) set = json_loads(text, 0, NULL);
        const Labels *facts = labels_from_json(set);
        g_autoptr(Results) results = results_new();
        Variant *variant = results_variant(results, results_revision(results, "x", "r", NULL), "v");
        Run *run = results_add_run(results, variant, NULL, (Origin){0});
        results_set_facts(results, run, "", FACTS_DEFAULTS, facts);
        g_autoptr(json_t) whole = interchange_write(results);
        g_assert_true(manifest_write(whole, facts, file, "run", NULL));
        assert_lacks(sh("cat run/*.json"), "\"b\"");

        g_autoptr(json_t) read = manifest_load("run", NULL);
        g_assert_true(manifest_complete(read, "run", NULL, NULL));
        g_assert_true(labels_from_json(json_array_get(json_object_get(read, "fact_sets"), 0)) ==
                      facts);
    }
    execution_file_free(file);
}

TEST(a_rebuilt_database_has_what_was_said_after_the_runs)
{
    write_experiment();
    tool("run x.yaml --revision r");
    tool("run x.yaml --revision r2");
    tool("rename x y");
    tool("rename y z");
    tool("run x.yaml --revision r");
    tool("describe -e z@r --title Later --source patched=v2");
    tool("exclude -e z@r %s --reason noisy",
         sql("SELECT min(run_id) FROM runs WHERE experiment = 'z' AND revision = 'r'"));
    tool("import --db rebuilt.db pgverdict-runs");
    for (const char *const *name = WORDS("z@r", "z@r2", "x@r"); *name; name++)
        assert_equal(tool("export -e %s --db rebuilt.db --format json", *name),
                     tool("export -e %s --format json", *name));
}

TEST(a_rebuilt_database_has_what_a_review_found_after_its_last_run)
{
    write_experiment();
    ExecutionOptions options = fake_driver_options("x.yaml");
    g_autoptr(Execution) execution = execution_new(&options, driver_new(&options));
    g_autoptr(GError) error = NULL;
    g_assert_true(rounds_prepare(execution, &error) && rounds_run(execution, &error) &&
                  execution_save_fact(execution, FACT_REGRESS_PLANS, "found", &error));
    tool("import --db rebuilt.db pgverdict-runs");
    assert_equal(json_at(tool("export -e x --db rebuilt.db --format json"),
                         "revisions.0.facts." FACT_REGRESS_PLANS),
                 "found");
}
