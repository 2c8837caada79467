#include "reports/report.h"

#include "base/text.h"
#include "reports/details.h"
#include "reports/figures.h"
#include "reports/highlights.h"
#include "reports/verdicts.h"

static void add_source(Document *document, const Study *study)
{
    ARRAY_FOREACH(const Variant, variant, study->revision->variants) {
        const char *version = labels_get(variant->facts, "version");
        if (variant->commit || version)
            document_add(document, BLOCK_BULLET, "%s: %s%s%s%s%s", variant->name,
                         version ? "PostgreSQL " : "", version ? version : "",
                         version && variant->commit ? ", " : "", variant->commit ? "commit " : "",
                         variant->commit ? variant->commit : "");
    }
}

static void add_machines(Document *document, const Study *study)
{
    g_autoptr(GPtrArray) machines = g_ptr_array_new();
    ARRAY_FOREACH(const Run, run, study->runs)
        if (run->machine)
            array_add_once(machines, run->machine);
    ARRAY_FOREACH(const Machine, machine, machines)
        document_add(document, BLOCK_BULLET, "%s", machine->name);
}

static void add_workload(Document *document, const Study *study)
{
    if (study->shared)
        document_add(document, BLOCK_PARAGRAPH, "Every case has %s.", labels_text(study->shared));
}

static void add_method(Document *document, const Study *study)
{
    Criteria criteria = study->options.criteria;
    guint paired = 0, trimmed = 0;
    ARRAY_FOREACH(const Comparison, comparison, study->comparisons) {
        paired += comparison->pairs > 0;
        trimmed += side_count(comparison->baseline) >= 8 || side_count(comparison->candidate) >= 8;
    }
    document_add(
        document, BLOCK_PARAGRAPH,
        "The baseline is %s. \"change\" compares the medians. The interval, in percent, is "
        "from %s on the logarithms of the runs%s. \"regression\" and \"improvement\" are "
        "significant at %s%% after allowing for the number of comparisons "
        "(Benjamini-Hochberg). \"no-regression\" rules out a loss of more than %s%%; "
        "\"inconclusive\" does not. Computed by pgverdict.",
        study_baseline(study),
        paired == 0                         ? "Welch's t test"
        : paired == study->comparisons->len ? "a t test of each round's pair"
                                            : "a t test (paired from five rounds up)",
        trimmed ? ", trimmed by 20% from eight runs up" : "",
        number_fixed(100 - criteria.confidence, criteria.confidence != (int)criteria.confidence)
            .text,
        number_exact(criteria.margin).text);
}

static void add_section(Document *document, const char *title, const Study *study,
                        void (*add)(Document *document, const Study *study))
{
    document_add(document, BLOCK_HEADING, "%s", title);
    add(document, study);
    document_drop_empty_section(document);
}

Document *report_new(const Study *study, const GArray *illustrations)
{
    Document *document = document_new(NULL);
    document_add(document, BLOCK_HEADING, "Highlights");
    verdicts_add_general_warnings(document, study, BLOCK_BULLET);
    highlights_add(document, study, BLOCK_BULLET);
    add_section(document, "Used source", study, add_source);
    add_section(document, "Machine details", study, add_machines);
    add_section(document, "Workload", study, add_workload);

    document_add(document, BLOCK_HEADING, "Results");
    ARRAY_FOREACH(const Panel, panel, study->panels) {
        verdicts_add_panel(document, study, panel, (VerdictStyle){0});
        for (guint i = 0; illustrations && i < illustrations->len; i++) {
            const Illustration *one = &g_array_index(illustrations, Illustration, i);
            if (one->topic == panel)
                document_add(document, BLOCK_CHART, "%s", one->title)->file = g_strdup(one->file);
        }
    }
    add_section(document, "Detailed results", study, details_add_runs);
    add_section(document, "Runs left out", study, details_add_left_out);
    add_section(document, "Method", study, add_method);
    return document;
}
