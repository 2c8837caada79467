#include "tests/support/fake_driver.h"

#include "model/facts.h"

#include <math.h>

static gboolean build(Driver *self, const Plan *plan, const Labels *commits G_GNUC_UNUSED,
                      const GPtrArray *instruments G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    ((FakeDriver *)self)->plan = plan;
    return TRUE;
}

static gboolean describe(Driver *self, Results *described, GError **error G_GNUC_UNUSED)
{
    const FakeDriver *fake = (FakeDriver *)self;
    ARRAY_FOREACH(const PlanVariant, variant, fake->plan->common->variants)
        results_variant(described, described->revisions->pdata[0], variant->name)->facts =
            labels_with(fake->variant_facts, FACT_PATCHES,
                        array_at(variant->patches, variant->patches->len - 1));
    return TRUE;
}

static gboolean find_inputs(Driver *self G_GNUC_UNUSED, const Revision *earlier G_GNUC_UNUSED,
                            const char *runs G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return TRUE;
}

static gboolean open_revision(Driver *self, const Revision *revision,
                              const char *folder G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    ((FakeDriver *)self)->revision = revision;
    return TRUE;
}

static double free_bytes(Driver *self G_GNUC_UNUSED)
{
    return INFINITY;
}

static double clock_seconds(Driver *self)
{
    return ((FakeDriver *)self)->clock;
}

static gboolean needs_setup(Driver *self G_GNUC_UNUSED, const Job *job G_GNUC_UNUSED)
{
    return FALSE;
}

static void release_setup(Driver *self G_GNUC_UNUSED, const Job *job G_GNUC_UNUSED)
{
}

static void free_driver(Driver *self)
{
    g_free(self);
}

FakeDriver *fake_driver_new(void)
{
    FakeDriver *fake = g_new0(FakeDriver, 1);
    fake->table = (Driver){.build = build,
                           .describe = describe,
                           .find_inputs = find_inputs,
                           .open = open_revision,
                           .free_bytes = free_bytes,
                           .clock_seconds = clock_seconds,
                           .needs_setup = needs_setup,
                           .release_setup = release_setup,
                           .free = free_driver};
    return fake;
}

Run *fake_driver_add_run(const Driver *driver, const RunRequest *request, guint index,
                         RunOutcome *outcome)
{
    Results *results = outcome->results;
    const Job *job = request->jobs[index];
    int sequence = request->sequence + (int)index;
    const char *name = text_intern("%s-%d", request->session, sequence);
    Source *source = results_add_source(
        results, (Source){.name = name, .format = "pgverdict", .hash = name, .opening_hash = name});
    Revision *revision = results_copy_revision(results, ((const FakeDriver *)driver)->revision);
    Run *run = results_add_run(results, results_variant(results, revision, job->variant->name),
                               job->labels, (Origin){source, 1});
    *results_edit_run(results, run) =
        (RunDetails){.session = request->session, .sequence = sequence};
    outcome->folder = "logs";
    if (!request->instrument) {
        run->round = request->round;
        return run;
    }
    results_set_provenance(
        results, run, (Provenance){.instrument = text_intern_string(request->instrument->name)});
    results_set_facts(results, run, "", FACTS_INSTRUMENT,
                      labels_with(NULL, INSTRUMENT_QUERIES, request->queries));
    return run;
}

static const char *said;

G_GNUC_PRINTF(1, 2) static void hear(const char *format, ...)
{
    g_autofree char *line = TEXT_FORMAT_ARGUMENTS(format);
    said = text_intern("%s%s\n", said, line);
}

static void hear_start(const Progress *progress)
{
    hear("%s", progress->title);
}

static void hear_pass(const Progress *progress, const Run *run)
{
    hear("%s passed in round %d with %.0f s left", progress->title, run->round,
         progress->seconds_left);
}

ExecutionOptions fake_driver_options(const char *file)
{
    static const Listener listener = {
        .say = hear, .note = hear, .warn = hear, .run_starts = hear_start, .run_passed = hear_pass};
    said = "";
    GPtrArray *files = text_array(WORDS(file));
    g_test_queue_destroy((GDestroyNotify)g_ptr_array_unref, files);
    return (ExecutionOptions){.files = files,
                              .database = "pgverdict.db",
                              .listener = &listener,
                              .criteria = DEFAULT_CRITERIA,
                              .harness.machine = "fake"};
}

const char *fake_driver_said(void)
{
    return said;
}
