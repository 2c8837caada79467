/* --count over a fake driver: which runs are made, and what is said of their counts. */
#include "model/counts.h"
#include "schedule/rounds.h"
#include "tests/support/fake_driver.h"
#include "tests/support/support.h"

/* How much more each takes when patched, and how much a count varies, all in percent. */
static const struct Query {
    const char *name;
    double time, count, wobble;
} queries[] = {{"cached", 30, 0, 0}, {"more", 0, 1, 0}, {"random", 0, 0, 4}, {"same", 0, 0, 0}};

static struct {
    const char *counter; /* to pretend, or NULL */
    const char *counted; /* the queries of each counted run of head */
} world;

static void add_query(Results *results, Run *run, const RunRequest *request,
                      const struct Query *query)
{
    gboolean is_patched = text_equal(run->variant->name, "patched");
    Metric metric = {.name = "time", .unit = "ms", .better = BETTER_LOWER, .primary = TRUE};
    Part part = {.node = text_intern_string(""), .labels = labels_with(NULL, "query", query->name)};
    double value = 100 + request->sequence % 5 / 100.0 + is_patched * query->time;
    if (request->instrument) {
        metric.name = COUNT_METRIC;
        metric.unit = "";
        double own = 1e4 * (1 + is_patched * query->count + request->sequence % 3 * query->wobble);
        value = 99e4 + own + request->sequence;
        part.facts = labels_with(labels_with(NULL, PART_TIMED_METRIC, "time"), PART_FUNCTIONS,
                                 text_intern("990000 ExecScan\n%.0f in_%s\n", own, query->name));
    }
    part.metric = results_metric(results, metric);
    results_add_figure(results, run,
                       (Figure){.metric = part.metric,
                                .node = part.node,
                                .source = run->origin.source,
                                .line = 1,
                                .value = value,
                                .part = results_part(results, run, part)});
}

static gboolean fake_run(Driver *self, const RunRequest *request, RunOutcome *outcome,
                         StoredPlan *learnt G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    Results *results = outcome->results;
    Run *run = fake_driver_add_run(self, request, 0, outcome);
    if (request->instrument && world.counter)
        results_set_provenance(results, run,
                               (Provenance){.instrument = text_intern_string(world.counter)});
    if (request->instrument && text_equal(run->variant->name, "head"))
        world.counted = text_intern("%s%s%s", world.counted, *world.counted ? " " : "",
                                    request->queries ? request->queries : "all");
    for (size_t i = 0; i < G_N_ELEMENTS(queries); i++)
        if (!request->queries || strstr(request->queries, queries[i].name))
            add_query(results, run, request, &queries[i]);
    return TRUE;
}

/* Runs the suite with --count, or resumes it. Returns the queries of each counted run. */
static const char *count(const char *only, const char *counter, const char *more_yaml)
{
    g_setenv("PGVERDICT_COUNTER", "valgrind", TRUE);
    put("x.yaml",
        text_intern("variants: {head: {}, patched: {}}\nrounds: 3\nturns: 0\nnodes: {db: {}}\n"
                    "steps: [{queries: {files: '*.sql'}}]\n%s",
                    more_yaml));
    for (size_t i = 0; i < G_N_ELEMENTS(queries); i++)
        put(text_intern("%s.sql", queries[i].name), "SELECT 1");
    ExecutionOptions options = fake_driver_options("x.yaml");
    options.counts = TRUE;
    options.only = labels_with(NULL, "query", only);
    options.resumes = g_file_test(options.database, G_FILE_TEST_EXISTS);
    Driver *driver = &fake_driver_new()->table;
    driver->run = fake_run;
    world.counter = counter;
    world.counted = "";
    g_autoptr(GError) error = NULL;
    g_autoptr(Execution) execution = execution_new(&options, driver);
    if (rounds_prepare(execution, &error))
        rounds_run(execution, &error);
    g_assert_no_error(error);
    return world.counted;
}

TEST(only_what_moved_or_is_unsteady_is_counted_more_than_twice)
{
    assert_equal(count(NULL, NULL, ""), "all all more,random random random");
    assert_equal(count(NULL, NULL, ""), "");
}

TEST(a_resumed_count_takes_only_what_is_asked_for_and_missing)
{
    assert_equal(count("same", NULL, ""), "same same");
    assert_equal(count("same,more", NULL, ""), "more more more");
    assert_equal(count("more", NULL, ""), "");
}

static const char *compared(const char *options, const char *key)
{
    return json_at(tool("compare -e x --format json %s", options),
                   text_intern("comparisons.*.%s", key));
}

TEST(counts_have_their_own_margin_and_leave_the_times_alone)
{
    count("same", NULL, "");
    const char *q_values = compared("--metric time", "q");
    count(NULL, NULL, "");
    assert_equal(compared("--metric time", "q"), q_values);
    assert_equal(compared("--metric instructions", "verdict"),
                 "no-regression regression inconclusive no-regression");
    assert_has(tool("compare -e x --metric instructions --where query=random"),
               "The work is unsteady");
    assert_lacks(tool("compare -e x --metric instructions --where query=same"), "unsteady");
}

TEST(the_mail_sets_counts_beside_times_and_names_the_function)
{
    count(NULL, NULL, "");
    const char *mail = tool("report -e x");
    assert_has(mail, "counted by valgrind, and have a margin of 0.5%");
    assert_has(mail, "| query=cached | time +30.0% regression |");
    assert_has(mail,
               "disagree for patched with query=cached: it is slower without more instructions");
    assert_has(mail, "disagree for patched with query=more: it has more instructions, but");
    assert_has(mail, "| in_more | 10000 -> 20000 | +1.00% |");
    assert_has(mail, "patched executes 1.0% more instructions than head with query more");
    assert_has(mail, "adds no instructions with query cached and same (+0.0%), to within 0.5%");
    assert_lacks(mail, "no regression in instructions");
    assert_lacks(mail, "ExecScan");
    assert_lacks(mail, "Runs left out");
    put("mail.md", mail);
    tool("audit mail.md");
    assert_equal(json_at(tool("profile -e x --format json"), "functions.*.function"), "in_more");
}

TEST(the_markdown_of_profile_is_cleared_as_a_mail_is)
{
    count(NULL, NULL, "");
    const char *profile = "API_TOKEN=in_more pgverdict profile -e x";
    assert_has(sh("%s", profile), "in_more");
    assert_lacks(sh("%s --format markdown", profile), "in_more");
}

TEST(a_gate_can_fail_on_counts_but_not_pass_on_them_alone)
{
    count(NULL, NULL, "");
    tool("compare -e x --where query=same --fail-on regression");
    tool_fails(1, "compare -e x --where query=more --fail-on regression");
    for (const char *const *command = WORDS("compare", "report"); *command; command++)
        assert_has(
            tool_fails(2, "%s -e x --where query=same --metric instructions --fail-on regression",
                       *command),
            "cannot pass on counts of instructions alone");
}

TEST(two_counters_are_never_mixed)
{
    count("same,more", INSTRUMENT_CPU_COUNTER, "");
    assert_has(tool("compare -e x"), "counted by the processor's counter");
    assert_equal(count("same", NULL, ""), "same same");
    const char *text = tool("compare -e x --metric instructions");
    assert_has(text, "median of 2 runs");
    assert_has(text, "The earlier counts by the processor's counter are left out");
    assert_equal(compared("--metric instructions", "labels.query"), "same");
}

TEST(counts_are_shown_whatever_the_file_calls_primary_and_survive_an_export)
{
    count("more", NULL, "primary: [time]\n");
    const char *verdicts = compared("", "verdict");
    assert_has(compared("", "metric"), "instructions");
    for (const char *const *format = WORDS("json", "csv"); *format; format++) {
        sh("pgverdict export -e x --format %s >e.%s && pgverdict import e.%s --db %s.db", *format,
           *format, *format, *format);
        assert_equal(compared(text_intern("--db %s.db", *format), "verdict"), verdicts);
    }
}
