/* Whatever leaves a database gives the same verdicts in another, or is refused. */
#include "model/facts.h"
#include "store/store.h"
#include "tests/support/support.h"

enum { SEEDS = 12 };

typedef struct {
    GRand *random;
    Results *results;
    Revision *revision;
    const Source *source;
    const Metric *metrics[3];
    gboolean is_throttled, has_errors, has_other_result;
    int layouts; /* as --layouts, from the second round on */
    int sequence;
} Draw;

static gboolean one_in(const Draw *draw, int count)
{
    return g_rand_int_range(draw->random, 0, count) == 0;
}

static const Labels *maybe(const Draw *draw, const Labels *facts, const char *key,
                           const char *value)
{
    return one_in(draw, 3) ? labels_with(facts, key, value) : facts;
}

static void draw_figures(const Draw *draw, Run *run, double level)
{
    for (guint i = 0; i < G_N_ELEMENTS(draw->metrics); i++) {
        Figure figure = {.metric = draw->metrics[i],
                         .node = text_intern_string(""),
                         .source = draw->source,
                         .value = level * g_rand_double_range(draw->random, 0.98, 1.02),
                         .line = draw->sequence};
        if (i == 2) {
            Part part = {.metric = figure.metric,
                         .node = figure.node,
                         .labels = labels_with(NULL, "query", "q1"),
                         .facts = labels_with(NULL, PART_RESULT, "same")};
            figure.part = results_part(draw->results, run, part);
        }
        results_add_figure(draw->results, run, figure);
    }
}

static void draw_run(Draw *draw, guint side, int clients, int round, const char *session)
{
    Results *results = draw->results;
    Run *run = results_add_run(results, draw->revision->variants->pdata[side],
                               labels_with(NULL, "clients", text_intern("%d", clients)),
                               (Origin){draw->source, ++draw->sequence});
    run->round = round;
    *results_edit_run(results, run) =
        (RunDetails){.uuid = text_intern("00000000-0000-4000-8000-%012d", draw->sequence),
                     .session = text_intern_string(session),
                     .sequence = draw->sequence,
                     .seconds = 10,
                     .failure = one_in(draw, 15) ? "it crashed" : NULL,
                     .exclusion = one_in(draw, 15) ? "a backup ran" : NULL};
    BuildIdentity build = {.flavour = FLAVOUR_PLAIN};
    if (round > 1 && draw->layouts != 1)
        build.layout = layout_of_round(round, draw->layouts);
    results_set_provenance(results, run, (Provenance){.build = build});
    if (draw->is_throttled)
        results_set_facts(results, run, "", FACTS_PARAMETERS, labels_with(NULL, "rate", "100"));
    if (draw->has_errors && side == 1 && clients == 1)
        results_set_facts(
            results, run, "", FACTS_ERRORS,
            labels_with(labels_with(NULL, ERRORS_FIRST, "no \"t\""), ERRORS_COUNT, "90"));
    results_set_facts(
        results, run, "", FACTS_RESULT_PREFIX "load",
        labels_with(NULL, PART_RESULT, draw->has_other_result && side == 1 ? "b" : "a"));
    if (!run->details->failure)
        draw_figures(draw, run, (side == 1 ? 960 : 1000) * (round > 4 ? 0.8 : 1));
}

/* Four rounds of two sides, the last perhaps repeated, and then three more for a late third side.
 */
static void draw_runs(Draw *draw)
{
    for (int clients = 1; clients <= 2; clients++)
        for (int round = 1; round <= 7; round++)
            for (int attempt = 0; attempt <= (round == 4 && one_in(draw, 2)); attempt++) {
                const char *session = round + attempt > 4 ? "second" : "first";
                draw_run(draw, round > 4 ? 2 : 1, clients, round, session);
                draw_run(draw, 0, clients, round, session);
            }
}

static void draw_database(guint32 seed, const char *path)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Results) results = results_new();
    Draw draw = {.random = random,
                 .results = results,
                 .revision = results_add_revision(results, "x", "r", "2025-01-01")};
    const char *hash = source_hash("", 0);
    draw.source = results_add_source(results, (Source){.name = "runs/figures.csv",
                                                       .format = "table",
                                                       .hash = hash,
                                                       .opening_hash = hash});
    draw.metrics[0] = results_metric(results, (Metric){"tps", "tps", BETTER_HIGHER, TRUE});
    Better better = g_rand_int_range(random, BETTER_UNSTATED, BETTER_LOWER + 1);
    draw.metrics[1] = results_metric(results, (Metric){"load", "ms", better, one_in(&draw, 2)});
    draw.metrics[2] = results_metric(results, (Metric){"time", "ms", BETTER_LOWER, TRUE});
    draw.is_throttled = one_in(&draw, 3);
    draw.has_errors = one_in(&draw, 3);
    draw.has_other_result = one_in(&draw, 3);

    const Labels *facts = maybe(&draw, NULL, FACT_NOISE, NOISE_OWN);
    facts = maybe(&draw, facts, FACT_LAYOUTS, "2");
    facts = maybe(&draw, facts, FACT_PRIMARY, "load");
    facts = maybe(&draw, facts, FACT_SECONDARY, "time");
    draw.revision->facts = maybe(&draw, facts, FACT_CASES, "3");
    draw.layouts = g_rand_int_range(random, 0, 3);
    gboolean is_one_build = one_in(&draw, 3);
    for (const char *const *name = WORDS("one", "another", "late"); *name; name++) {
        Variant *variant = results_variant(results, draw.revision, *name);
        variant->facts = labels_with(NULL, FACT_BINARY, *name);
        if (is_one_build)
            variant->facts = labels_with(labels_with(NULL, FACT_BINARY, "same"), FACT_DECLARED,
                                         name[1] ? NULL : "fsync");
        if (!name[1])
            variant->facts = maybe(&draw, variant->facts, FACT_CONTROL_OF, "one");
    }
    draw_runs(&draw);
    g_autoptr(GError) error = NULL;
    g_autoptr(Store) store = store_open(path, STORE_CREATE, &error);
    g_assert_true(store && store_save(store, results, REWRITE_REFUSE, NULL, &error));
}

/* Every figure of every comparison, and what a gate makes of them. */
static const char *verdicts_in(const char *database)
{
    Outcome outcome =
        shell("pgverdict compare --db %s -e x --format csv --fail-on regression", database);
    assert_has(outcome.out, "another");
    return text_intern("%d\n%s", outcome.status, outcome.out);
}

TEST(every_export_gives_the_same_verdicts)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        sh("rm -f *.db");
        draw_database(seed, "pgverdict.db");
        const char *wanted = verdicts_in("pgverdict.db");
        g_string_append(all, wanted);
        for (const char *const *file = WORDS("e.csv", "e.json", "e.tar.gz", "pgverdict.db"); *file;
             file++) {
            if (file[1])
                tool("export -e x -o %s", *file);
            tool("import --db %s.db %s", *file, *file);
            g_test_message("seed %u, %s", seed, *file);
            assert_equal(verdicts_in(text_intern("%s.db", *file)), wanted);
        }
    }
    for (const char *const *verdict =
             WORDS(",invalid,", ",regression,", ",improvement,", ",inconclusive,");
         *verdict; verdict++)
        assert_has(all->str, *verdict);
}

TEST(an_export_that_is_cut_anywhere_in_its_last_row_is_refused)
{
    import_text("variant,value\nhead,1.5\npatched,1002.75\n", "--better higher");
    for (const char *const *format = WORDS("csv", "json"); *format; format++) {
        const char *whole = tool("export -e x --format %s", *format);
        gboolean is_csv = text_equal(*format, "csv");
        const char *from = g_strrstr(whole, is_csv ? "\nx," : "1002.75") + 2;
        /* JSON that lacks only its line end is whole. */
        for (const char *end = from; end[!is_csv]; end += is_csv || strlen(end) < 9 ? 1 : 7) {
            put("cut", text_intern_span(whole, end - whole));
            assert_has(tool_fails(2, "import --db new.db cut"),
                       is_csv ? "cut:3: the row is cut short" : "cut");
        }
    }
    put("cut.csv", "variant,value,unit\nhead,1002.75,ms\npatched,10");
    assert_has(tool_fails(2, "import -e y cut.csv"), "cut.csv:3: the row is cut short");
}

TEST(an_export_that_is_cut_between_rows_says_so)
{
    import_text("variant,run,status,metric,value\nhead,1,ok,tps,5\nhead,1,ok,latency,2\n"
                "patched,1,failed,,\npatched,2,ok,tps,6\npatched,2,ok,latency,1\n",
                "");
    tool("export -e x -o whole.csv");
    assert_lacks(tool_fails(0, "import --db whole.db whole.csv"), "has only");
    for (int rows = 1; rows < 5; rows++) {
        sh("head -n %d whole.csv >cut.csv", 1 + rows);
        assert_has(tool_fails(0, "import --db %d.db cut.csv", rows),
                   text_intern("cut.csv has only %d of the 5 rows", rows));
    }
}

TEST(an_export_whose_titles_were_retyped_is_refused)
{
    import_text("variant,value\nhead,1\nhead,2\n", "");
    for (const char *const *change = WORDS("tr a-z A-Z", "tr _ ' '"); *change; change++) {
        sh("pgverdict export -e x >a.csv; { head -n 1 a.csv | %s; sed 1d a.csv; } >b.csv", *change);
        assert_has(tool_fails(2, "import --db new.db b.csv"), "b.csv:1: this is an export, but");
    }
}

static void run_scores(const char *name, const char *metric, const char *head, const char *patched)
{
    put("x.yaml",
        text_intern(
            "name: '%s'\nvariants: {head: {vars: {x: %s}}, patched: {vars: {x: %s}}}\nrounds: 2\n"
            "metrics: {score: {%s}}\nsteps: [{command: echo $x, value: score}]\n",
            name, head, patched, metric));
    shell("pgverdict run x.yaml --revision r");
}

static const char *changes_of(const char *experiment)
{
    const char *json = tool("compare -e %s --format json", experiment);
    return text_intern("%s %.0f", json_at(json, "comparisons.*.better"),
                       json_number_at(json, "comparisons.0.change"));
}

TEST(sizes_are_converted_and_a_value_in_any_other_unit_fails_its_run)
{
    run_scores("declared", "better: lower, unit: kB", "1024 kB", "2 MB");
    run_scores("pretty", "better: lower", "1024 kB", "3 MB");
    run_scores("wrong", "better: lower, unit: kB", "1024 kB", "2 pages");
    for (int rebuilt = 0; rebuilt < 2; rebuilt++) {
        assert_equal(changes_of("declared"), "lower 100");
        assert_equal(changes_of("pretty"), "lower 200");
        assert_equal(
            sql("SELECT DISTINCT variant, status FROM runs WHERE experiment = 'wrong' ORDER BY 1"),
            "head|ok patched|failed");
        sh("set -e; rm pgverdict.db; pgverdict import pgverdict-runs");
    }
}

TEST(experiments_that_travel_together_keep_their_own_directions)
{
    run_scores("a", "better: lower", "1", "2");
    run_scores("b", "better: higher", "1", "2");
    sh("set -e; mv pgverdict.db old.db; for e in a b; do pgverdict export --db old.db -e $e -o "
       "$e.csv; "
       "done; pgverdict report --db old.db -e a -e b -o out");
    for (const char *const *from = WORDS("pgverdict-runs", "old.db", "a.csv b.csv", "out/*.tar.gz");
         *from; from++) {
        sh("set -e; rm -f pgverdict.db; pgverdict import %s", *from);
        assert_equal(changes_of("a"), "lower 100");
        assert_equal(changes_of("b"), "higher 100");
    }
}

TEST(a_damaged_run_folder_costs_only_itself)
{
    run_scores("a", "better: lower", "1", "2");
    run_scores("b", "better: lower", "1", "2");
    sh("set -e; rm pgverdict.db pgverdict-runs/a/r/*.json; for f in "
       "pgverdict-runs/b/r/0001*/*.json; do "
       "head -c 150 $f >cut; mv cut $f; done");
    assert_has(tool_fails(0, "import pgverdict-runs"),
               "a run is left out: pgverdict-runs/b/r/0001");
    assert_equal(sql("SELECT experiment, count(*) FROM runs GROUP BY 1"), "b|3");
}

TEST(a_csv_export_says_what_it_leaves_out)
{
    import_text("progress: 1.0 s, 123.0 tps, lat 1.000 ms stddev 0.100\n", "");
    Outcome csv = shell("pgverdict export -e x"),
            json = shell("pgverdict export -e x --format json");
    assert_has(csv.err, "leaves out any series");
    assert_has(csv.err, "--format json keeps them");
    assert_has(json.out, "123.0");
    assert_equal(json.err, "");
}
