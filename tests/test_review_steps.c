/* A whole review over a fake driver: what it does about crashes, and how it is resumed. */
#include "analysis/review.h"
#include "base/error.h"
#include "model/counts.h"
#include "model/crash.h"
#include "model/reach.h"
#include "plan/steps/workloads.h"
#include "plan/workload_files.h"
#include "schedule/review.h"
#include "tests/support/fake_driver.h"
#include "tests/support/support.h"

#define CHANGED_LINE "a.c\tf\t1:100"
#define TIMED "timed"

/* The scripts mine/a to mine/p execute the changed line, and the patch slows down the first. */
static struct World {
    const char *crashing; /* the letters of the scripts that crash a patched server... */
    const char *when;     /* ...under this instrument, or TIMED; NULL for always */
    int interrupted_at;   /* this request to the driver */
    gboolean has_each_patch;
    gboolean crashes_everywhere; /* in every script */
    gboolean crashes_at_start;   /* before any script */
    int requests;
    int traced; /* scripts, by the variant "patched" */
    gboolean saw_crash;
} world;

static const Labels *changes(void)
{
    return labels_with(labels_with(NULL, CHANGES_AGAINST, "head"), CHANGES_ADDED, CHANGED_LINE);
}

static GHashTable *fake_trace(Driver *self, GError **error G_GNUC_UNUSED)
{
    GHashTable *by_variant = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(PlanVariant, variant, ((FakeDriver *)self)->plan->common->variants)
        if (variant->patches->len)
            g_hash_table_insert(by_variant, variant, (gpointer)changes());
    return by_variant;
}

static gboolean crashes(const Run *run, const char *name)
{
    const char *letter = text_after(name, "mine/"), *instrument = run_provenance(run)->instrument;
    return (world.crashes_everywhere ||
            (letter && world.crashing && strstr(world.crashing, letter))) &&
           text_equal(run->variant->name, "patched") &&
           (!world.when || text_equal(world.when, instrument ? instrument : TIMED));
}

/* The times are such that the pilot of the sizes and their rounds pick just the same. */
static void add_figure(Results *results, Run *run, const WorkloadTask *task)
{
    gboolean is_count = run_provenance(run)->instrument != NULL;
    Metric metric = {.name = is_count ? COUNT_METRIC : "time",
                     .unit = is_count ? "" : "ms",
                     .better = BETTER_LOWER,
                     .primary = TRUE};
    const Labels *labels = labels_with(NULL, LABEL_WORKLOAD, task->workload->name);
    Part part = {.metric = results_metric(results, metric),
                 .node = text_intern_string(""),
                 .labels = labels_with(labels, LABEL_SIZE,
                                       task->is_resized ? text_intern("%d", task->size) : NULL),
                 .facts = labels_with(labels_with(NULL, PART_SCRIPT, task->workload->text),
                                      PART_TIMED_METRIC, is_count ? "time" : NULL)};
    double value = (is_count ? 1e6 : 0.6 * task->size) + run_details(run)->sequence % 7 / 100.0;
    if (text_equal(task->workload->name, "mine/a") && !text_equal(run->variant->name, "head"))
        value *= 1.3;
    results_add_figure(results, run,
                       (Figure){.metric = part.metric,
                                .node = part.node,
                                .source = run->origin.source,
                                .line = 1,
                                .value = value,
                                .part = results_part(results, run, part)});
}

static void run_scripts(Results *results, Run *run, const GPtrArray *tasks)
{
    gboolean is_trace = text_equal(run_provenance(run)->instrument, INSTRUMENT_REACH);
    const Labels *reach = labels_with(NULL, SCOPE_TIMED, CHANGED_LINE);
    ARRAY_FOREACH(const WorkloadTask, task, tasks) {
        const Workload *script = task->workload;
        world.traced += is_trace && text_equal(run->variant->name, "patched");
        if (crashes(run, script->name)) {
            results_edit_run(results, run)->failure =
                text_intern_string("in words that nobody knows, with password=hunter22");
            results_set_facts(results, run, "", FACTS_CRASH, labels_with(NULL, CRASH_NODE, "db"));
            if (!world.crashes_at_start)
                results_set_facts(results, run, "", FACTS_ENDED_IN,
                                  labels_with(labels_with(NULL, LABEL_WORKLOAD, script->name),
                                              PART_SCRIPT, script->text));
            return;
        }
        reach = labels_with(reach, scope_of_member((Label){LABEL_WORKLOAD, script->name}),
                            text_after(script->name, "mine/") ? CHANGED_LINE : "");
    }
    ARRAY_FOREACH(const WorkloadTask, task, is_trace ? NULL : tasks)
        add_figure(results, run, task);
    if (is_trace) {
        results_set_facts(results, run, "", FACTS_CHANGES, changes());
        results_set_facts(results, run, "", FACTS_REACH, reach);
    }
}

static gboolean fake_run(Driver *self, const RunRequest *request, RunOutcome *outcomes,
                         StoredPlan *learnt G_GNUC_UNUSED, GError **error)
{
    if (++world.requests == world.interrupted_at)
        return error_system(error, "interrupted");
    for (guint i = 0; i < request->count; i++) {
        g_autoptr(Job) job =
            job_bind(request->jobs[i], (JobBinding){.round = 1, .queries = request->queries}, NULL);
        g_autoptr(GPtrArray) suites = job_suites(job);
        const WorkloadsOptions *options = ((const Step *)suites->pdata[0])->options;
        run_scripts(outcomes[i].results, fake_driver_add_run(self, request, i, &outcomes[i]),
                    options->tasks);
    }
    return TRUE;
}

static void create_inputs(void)
{
    sh("mkdir -p mine repo/src/backend/tcop && cd repo && git init -q -b master && "
       "git config user.name A && git config user.email a@example.org && "
       "for n in 0 1 2; do echo \"int n = $n;\" >src/backend/tcop/postgres.c && git add . && "
       "git commit -qm $n && git checkout -qB topic; done");
    for (int letter = 'a'; letter <= 'p'; letter++)
        put(text_intern("mine/%c.sql", letter),
            text_intern("\\set size 100\n\\timing on\nSELECT '%c';\n", letter));
    g_setenv("PGVERDICT_COUNTER", "valgrind", TRUE);
}

/* Reviews the branch, or resumes that. Returns the error's message, or "". */
static const char *review(void)
{
    ExecutionOptions options = fake_driver_options(WHOLE_LIBRARY);
    options.resumes = g_file_test(options.database, G_FILE_TEST_EXISTS);
    g_autofree char *repository = g_canonicalize_filename("repo", NULL),
                    *mine = g_canonicalize_filename("mine", NULL);
    g_autoptr(json_t) given = options.resumes ? json_object()
                                              : json_pack("{ss s[s] s[s]}", "git", repository,
                                                          "workloads", mine, "library", "mine");
    if (world.has_each_patch && !options.resumes)
        json_object_set_new(given, "each_patch", json_true());
    options.plan = (PlanOptions){.given = given, .name = "review"};
    Driver *driver = &fake_driver_new()->table;
    driver->trace = fake_trace;
    driver->run = fake_run;
    g_autoptr(Execution) execution = execution_new(&options, driver);
    g_autoptr(GError) error = NULL;
    SourceRequest request = {.branch = options.resumes ? NULL : "topic"};
    if (!review_prepare(execution, &request, &(gboolean){FALSE}, &error) ||
        !review_run(execution, &error))
        return text_intern_string(error->message);
    g_autoptr(Results) results = execution_load(execution, NULL);
    world.saw_crash = review_saw_crash(execution->revision, results->runs);
    return "";
}

static const char *review_anew(struct World start)
{
    world = start;
    sh("rm -f pgverdict.db");
    return review();
}

TEST(the_scripts_that_crash_are_named_and_the_others_measured)
{
    create_inputs();
    for (const char *const *when = WORDS(INSTRUMENT_REACH, INSTRUMENT_VALGRIND, TIMED); *when;
         when++) {
        assert_equal(review_anew((struct World){.crashing = "c", .when = *when}), "");
        g_assert_true(world.saw_crash);
        const char *mail = tool("report -e review");
        assert_has(mail, "- Crash: the server of patched crashed in mine/c.");
        assert_has(mail, "SELECT 'c';");
        assert_has(mail, "- Slower: mine/a takes 30% more time");

        int requests = world.requests;
        assert_equal(review(), "");
        g_assert_cmpint(world.requests, ==, requests);
    }
}

TEST(no_script_is_traced_more_than_twice_however_many_crash)
{
    create_inputs();
    assert_equal(review_anew((struct World){0}), "");
    g_assert_false(world.saw_crash);
    int scripts = world.traced;
    assert_equal(review_anew((struct World){.crashing = "cegi"}), "");
    g_assert_cmpint(world.traced, <, 2 * scripts);
    assert_has(tool("report -e review"), "crashed in mine/c, mine/e, mine/g and mine/i.");

    assert_equal(review_anew((struct World){.crashing = "cdefghijklmnop"}), "");
    const char *mail = tool("report -e review");
    assert_has(mail, "mine/g and 5 more.");
    assert_has(mail, "- Slower: mine/a");
}

TEST(crashes_that_leave_nothing_to_compare_still_get_a_mail)
{
    create_inputs();
    for (int at_start = 0; at_start < 2; at_start++) {
        assert_equal(
            review_anew((struct World){.crashes_everywhere = TRUE, .crashes_at_start = at_start}),
            "");
        g_assert_true(world.saw_crash);
        const char *mail = tool("report -e review");
        assert_has(mail, "- Crash: the server of patched crashed in");
        assert_has(mail, "says nothing about speed");
        assert_has(mail, "in words that nobody knows");
        assert_lacks(mail, "hunter22");
        tool("report -e review -o out-%d", at_start);
        sh("grep -q 'Crash: the server' out-%d/review.html", at_start);
    }
}

TEST(a_filter_that_leaves_nothing_is_not_blamed_on_a_crash)
{
    create_inputs();
    assert_equal(review_anew((struct World){.crashing = "c"}), "");
    assert_has(tool_fails(2, "report -e review --where workload=mine/c"), "--where");
}

TEST(a_review_of_each_patch_can_be_resumed_anywhere)
{
    create_inputs();
    const char *runs = "SELECT variant, count(*), max(round) FROM runs GROUP BY 1 ORDER BY 1";
    assert_equal(review_anew((struct World){.has_each_patch = TRUE, .crashing = "c"}), "");
    const char *whole = sql(runs), *mail = tool("report -e review");
    assert_has(mail, "Slower: mine/a in patch-1");
    assert_has(mail, "Slower: mine/a in patched");
    int requests = world.requests;

    world = (struct World){.has_each_patch = TRUE, .crashing = "c", .interrupted_at = 2};
    sh("rm pgverdict.db");
    /* Each execution gets one request further. */
    for (int done = 1; done < requests; done++) {
        assert_has(review(), "Go on with --resume");
        world.interrupted_at += 2;
    }
    assert_equal(review(), "");
    assert_equal(sql(runs), whole);
}
