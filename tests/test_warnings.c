#include "analysis/analyse.h"
#include "analysis/study.h"
#include "model/facts.h"
#include "tests/support/support.h"

enum { RUNS = 8 };

/* A clean experiment in interleaved rounds, for a test to spoil. Runs alternate, head first. */
static Results *experiment(int rounds, double noise, GRand *random)
{
    Results *results = results_new();
    Revision *revision = results_add_revision(results, "e", "1", "2025-01-01");
    const Metric *tps = results_metric(results, (Metric){"tps", "tps", BETTER_HIGHER, TRUE});
    for (int i = 0; i < 2 * rounds; i++) {
        Variant *variant = results_variant(results, revision, i % 2 ? "patched" : "head");
        Run *run = results_add_run(results, variant, NULL, (Origin){0});
        run->round = i / 2 + 1;
        results_edit_run(results, run)->sequence = i + 1;
        double radius = sqrt(-2 * log(1 - g_rand_double(random)));
        double value = 1000 * (1 + noise * radius * cos(2 * G_PI * g_rand_double(random)));
        results_add_figure(results, run,
                           (Figure){.metric = tps, .node = text_intern_string(""), .value = value});
    }
    return results;
}

static Results *clean(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    return experiment(RUNS, 0.002, random);
}

static const char *warnings(const Results *results)
{
    g_autoptr(GPtrArray) ignore = text_array(WORDS(text_intern_string("machine")));
    g_autoptr(Study) study =
        study_new(results, &(StudyOptions){.ignore = ignore, .criteria = DEFAULT_CRITERIA}, NULL);
    const Comparison *comparison = study->comparisons->pdata[0];
    g_autoptr(GString) text = g_string_new(NULL);
    ARRAY_FOREACH(const Finding, finding, comparison->findings)
        g_string_append_printf(text, "[%s] %s ", finding_code_name(finding->code),
                               finding_with_hint(finding));
    return text_intern_string(text->str);
}

TEST(clean_noise_is_quiet)
{
    stats_init();
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    int total = 0, worst = 0;
    for (int rounds = 3; rounds <= 20; rounds++) {
        int warned = 0;
        for (int trial = 0; trial < 1000; trial++) {
            g_autoptr(Results) results = experiment(rounds, 0.02, random);
            warned += *warnings(results) != 0;
        }
        total += warned;
        worst = MAX(worst, warned);
    }
    g_test_message("false warnings: %d of 18000; at worst %d of 1000", total, worst);
    g_assert_cmpint(worst, <, 20);
}

TEST(builds_and_settings)
{
    g_autoptr(Results) results = clean();
    assert_equal(warnings(results), "");
    ARRAY_FOREACH(Run, run, results->runs) {
        run->variant->facts = labels_with(
            NULL, FACT_CONFIGURE, run_index % 2 ? "--enable-cassert CFLAGS=-O0" : "CFLAGS=-O2");
        results_set_facts(results, run, "", FACTS_SETTINGS,
                          labels_with(NULL, "jit", run_index % 2 ? "on" : "off"));
    }
    for (const char *const *part =
             WORDS("with assertions", "unoptimised", "different flags", "jit is off for head");
         *part; part++)
        assert_has(warnings(results), *part);
    ((Run *)results->runs->pdata[1])->variant->facts = labels_with(NULL, FACT_DECLARED, "jit=on");
    assert_equal(warnings(results), "");
}

/* The warnings when a setting is one thing for head and another for patched. */
static const char *warnings_on_setting(const char *kind, const char *name, const char *head,
                                       const char *patched, const char *file)
{
    g_autoptr(Results) results = clean();
    Revision *revision = results_newest_revision(results);
    if (!revision->plan)
        revision->plan = stored_plan_new();
    json_object_set_new(revision->plan->experiment_files, SOLE_EXPERIMENT_FILE, json_string(file));
    ARRAY_FOREACH(Run, run, results->runs)
        results_set_facts(results, run, "", kind,
                          labels_with(NULL, name, run_index % 2 ? patched : head));
    return warnings(results);
}

TEST(defaults_that_only_seem_to_differ)
{
    static const char *const alike[][3] = {{"io_max_concurrency", "64", "30"},
                                           {"krb_server_keyfile", "FILE:/a/k", "FILE:/b/k"},
                                           {"ssl_groups", "prime256v1", "none"},
                                           {"log_connections", "off", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(alike); i++)
        assert_equal(
            warnings_on_setting(FACTS_DEFAULTS, alike[i][0], alike[i][1], alike[i][2], NULL), "");
    assert_has(warnings_on_setting(FACTS_SETTINGS, "io_max_concurrency", "64", "30", NULL),
               "is 64");
    assert_has(warnings_on_setting(FACTS_DEFAULTS, "log_connections", "off", "all", NULL),
               "is off");
}

TEST(a_setting_with_a_variable_is_declared)
{
    for (const char *const *file = WORDS("settings:\n  work_mem: $(variant)MB\n",
                                         "{\"settings\": {\"work_mem\": \"$(variant)MB\"}}");
         *file; file++)
        assert_equal(warnings_on_setting(FACTS_SETTINGS, "work_mem", "4MB", "1GB", *file), "");
    for (const char *const *file =
             WORDS("settings: {work_mem: 4MB, a.b: $(variant)}", "maintenance_work_mem: $(variant)",
                   "# work_mem: $(variant)");
         *file; file++)
        assert_has(warnings_on_setting(FACTS_SETTINGS, "work_mem", "4MB", "1GB", *file), "is 4MB");
}

TEST(order_machines_drift_and_copies)
{
    g_autoptr(Results) results = clean();
    ARRAY_FOREACH(Run, run, results->runs) {
        run->details->sequence += 100 * (int)(run_index % 2);
        run->machine = results_machine(results, run_index % 2 ? "a" : "b");
        run->figures->value = 1000 + 20 * run->round;
    }
    for (const char *const *part = WORDS("not interleaved", "2 different machines", "drift by +13%",
                                         "the same 8 figures");
         *part; part++)
        assert_has(warnings(results), *part);
}

TEST(outliers_and_clusters)
{
    g_autoptr(Results) results = clean();
    Run *first = results->runs->pdata[0];
    first->figures->value = 500;
    first->details->uuid = "3fa85f64-5717-4562-b3fc-2c963f66afa6";
    assert_has(warnings(results), "\"pgverdict exclude\" on 3fa85f64.");
    ARRAY_FOREACH(Run, run, results->runs)
        run->figures->value = run_index + (run->round % 2 ? 1000 : 1300);
    assert_has(warnings(results), "two clusters");
}

TEST(the_workload)
{
    g_autoptr(Results) results = clean();
    const Labels *parameters =
        labels_with(labels_with(NULL, "throttled", "yes"), "script", "tpcb-like-pub.sql");
    parameters = labels_with(labels_with(parameters, "scale", "1"), "clients", "4");
    ARRAY_FOREACH(Run, run, results->runs) {
        results_set_facts(results, run, "", FACTS_PARAMETERS, parameters);
        for (const char *const *name =
                 WORDS("failed", "skipped", "conflicts", "cpu_steal", "cpu_outside");
             *name; name++)
            results_add_figure(results, run,
                               (Figure){.metric = results_metric(results, (Metric){*name, ""}),
                                        .node = text_intern_string(""),
                                        .value = 20 * (run_index % 2)});
    }
    for (const char *const *part =
             WORDS("failed transactions (160)", "skipped transactions", "head had none",
                   "CPU steal", "Other programs", "rate limit", "fewer branches");
         *part; part++)
        assert_has(warnings(results), *part);
}

TEST(notes_that_differ_only_in_their_figures_are_given_once)
{
    g_autoptr(GString) table = g_string_new("n,variant,run,metric,value\n");
    for (int i = 0; i < 18; i++) {
        const char *run = text_intern("%d,%s,%d", i / 6, i % 2 ? "patched" : "head", i % 6);
        g_string_append_printf(table, "%s,tps,%d\n%s,cpu_outside,%d\n", run, 1000 + i, run,
                               i < 12 ? 20 + i : 0);
    }
    put("t.csv", table->str);
    tool("import -e x t.csv");
    const char *mail = tool("report -e x --metric tps"), *note = strstr(mail, "Other programs");
    assert_has(mail, "took up to 31% of the machine in a run of patched. That is the worst");
    assert_lacks(note + 1, "Other programs");
    assert_has(tool("compare -e x --metric tps --format json"), "up to 25%");
}

static void put_climbing_runs(void)
{
    for (int run = 0; run < 6; run++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int second = 1; second <= 10; second++)
            g_string_append_printf(
                text, "progress: %d.0 s, %d.0 tps, lat 1.000 ms stddev 0.100, 0 failed\n", second,
                100 * second + run);
        g_string_append(text, pgbench_summary("q.sql", 1, 550 + run));
        put(text_intern("logs/%s_%d.log", run < 3 ? "head" : "patched", run % 3 + 1), text->str);
    }
    tool("import -e e head=logs/head_1.log head=logs/head_2.log head=logs/head_3.log "
         "patched=logs/patched_1.log patched=logs/patched_2.log patched=logs/patched_3.log");
}

TEST(a_climbing_run_and_its_warmup)
{
    put_climbing_runs();
    assert_has(tool("compare -e e"), "still climbing");
    assert_has(tool("compare logs --skip-warmup 8"), "The first 8 s");
    assert_near(json_number_at(tool("compare -e e --skip-warmup 8 --metric tps --format json"),
                               "comparisons.0.baseline.median"),
                951, 1e-9);
    assert_has(tool_fails(2, "compare -e e --skip-warmup 10"), "no tps series past 10 s");
    put("logs/head_4.log", pgbench_summary("q.sql", 1, 500));
    assert_has(tool_fails(2, "compare logs --skip-warmup 2"), "has no tps series");
}

TEST(exclude_and_undo)
{
    put_climbing_runs();
    const char *id = sql("SELECT substr(uuid, 1, 8) FROM run LIMIT 1"),
               *count = "SELECT count(exclusion) FROM run";
    assert_has(tool_fails(2, "exclude -e e %s", id), "--reason");
    assert_has(tool_fails(2, "exclude -e e %s zz --reason x", id), "no run");
    assert_equal(sql(count), "0");
    tool("exclude -e e %s --reason 'a backup ran'", id);
    assert_has(tool("report -e e"), "a backup ran");
    tool("exclude -e e %s --undo", id);
    assert_equal(sql(count), "0");
}
