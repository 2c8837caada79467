#include "reports/report.h"

#include "base/privacy.h"
#include "base/text.h"
#include "model/facts.h"
#include "reports/charts/charts.h"
#include "reports/document/plain.h"
#include "reports/sections/sections.h"
#include "reports/sections/verdicts.h"

typedef void (*AddSection)(Document *document, const Study *study);

typedef struct {
    Document *document;
    const ReportStyle *style;
    BlockKind heading; /* of the sections of one study */
} Writer;

static void add_section(const Writer *writer, const char *title, const Study *study, AddSection add)
{
    document_add(writer->document, writer->heading, "%s", title);
    guint before = writer->document->blocks->len;
    add(writer->document, study);
    if (writer->document->blocks->len == before)
        document_drop_empty_section(writer->document);
}

static const char *title_of(const Study *study)
{
    const char *title = labels_get(study->revision->facts, FACT_TITLE);
    return text_is_empty(title) ? NULL : title;
}

static void add_highlights(Document *document, const Study *study)
{
    queries_add_changed_results(document, study, BLOCK_BULLET);
    highlights_add(document, study, BLOCK_BULLET, VERDICT_REGRESSION, VERDICT_SUSPECT);
    verdicts_add_notes(document, study, BLOCK_BULLET);
    highlights_add(document, study, BLOCK_BULLET, VERDICT_INCONCLUSIVE, VERDICT_UNCHANGED);
    verdicts_add_general_warnings(document, study, BLOCK_BULLET);
}

static void add_observations(Document *document, const Study *study)
{
    background_add_words(document, study, FACT_OBSERVATIONS);
}

void illustration_add(Document *document, const Illustration *illustration)
{
    Block *block = document_add(document, BLOCK_CHART, "%s", illustration->title);
    block->file = g_strdup(illustration->file);
    block->svg = g_strdup(illustration->svg);
}

static void add_charts(const Writer *writer, const Study *study, gconstpointer topic)
{
    const GArray *illustrations = writer->style->illustrations;
    for (guint i = 0; illustrations && i < illustrations->len; i++) {
        const Illustration *one = &g_array_index(illustrations, Illustration, i);
        if (one->study == study && one->topic == topic)
            illustration_add(writer->document, one);
    }
}

static void add_results(const Writer *writer, const Study *study)
{
    const ReportStyle *style = writer->style;
    document_add(writer->document, writer->heading, "Results");
    if (style->is_short && study->shared)
        document_add(writer->document, BLOCK_PARAGRAPH, "Every case has %s.",
                     labels_text(study->shared));
    add_charts(writer, study, NULL);
    if (style->has_ascii_chart) {
        g_autofree char *chart = charts_ascii_changes(study, style->width - 4);
        document_add(writer->document, BLOCK_CODE, "%s", chart);
    }
    ARRAY_FOREACH(const Panel, panel, study->panels) {
        verdicts_add_panel(writer->document, study, panel,
                           (VerdictStyle){.only_changes = style->only_changes});
        add_charts(writer, study, panel);
    }
    add_charts(writer, study, CHART_TOPIC_DETAIL);
}

static void add_findings(const Writer *writer, const Study *study)
{
    if (!writer->style->is_short) {
        add_section(writer, "Setup", study, background_add_setup);
        add_section(writer, "Workload", study, background_add_workload);
    }
    add_results(writer, study);
    add_section(writer, "Changed plans", study, queries_add_changed_plans);
    if (!writer->style->is_short) {
        add_section(writer, "What else changed", study, explanation_add);
        add_section(writer, "Detailed results", study, details_add_runs);
    }
    add_section(writer, "Runs left out", study, details_add_left_out);
}

static void add_method(const Writer *writer, const GPtrArray *studies)
{
    const Study *first = studies->pdata[0];
    Criteria criteria = first->options.criteria;
    guint all = 0, paired = 0, trimmed = 0, shuffled = 0, sharing = 0, earlier = 0;
    g_autoptr(GPtrArray) baselines = g_ptr_array_new();
    ARRAY_FOREACH(const Study, study, studies) {
        array_add_once(baselines, study_baseline(study));
        sharing += study->shares_noise;
        earlier = MAX(earlier, study->earlier_revisions);
        shuffled += labels_get(study->revision->facts, FACT_SEED) != NULL;
        ARRAY_FOREACH(const Comparison, comparison, study->comparisons) {
            all += comparison->verdict != VERDICT_TOO_FEW_RUNS;
            paired += comparison->pairs > 0;
            trimmed += comparison_is_trimmed(comparison);
        }
    }
    g_autofree char *list = text_list(baselines, "or", G_MAXINT);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "The baseline is %s. ", list);
    if (shuffled == studies->len)
        g_string_append(text, "The sides were interleaved in shuffled rounds. ");
    g_string_append(text, "\"change\" compares the medians. ");
    const char *test = "Welch's t test";
    if (paired)
        test = paired == all ? "a paired t test" : "a t test, paired from five rounds up,";
    int decimals = criteria.confidence != (int)criteria.confidence;
    if (all == 0)
        g_string_append(text, "An interval needs two runs a side. ");
    else if (!writer->style->is_short)
        g_string_append_printf(
            text,
            "The interval, in percent, is from %s on the logarithms of the runs%s. "
            "\"regression\" and \"improvement\" are significant at %s%% after "
            "allowing for the number of comparisons (Benjamini-Hochberg). ",
            test, trimmed ? ", trimmed by 20% from eight runs up" : "",
            number_fixed(100 - criteria.confidence, decimals).text);
    if (all > 0 && sharing) {
        g_string_append(text, "Noise is shared: each case's is moderated by that of the others");
        if (earlier)
            g_string_append_printf(text, " and by its own in %u earlier revision%s", earlier,
                                   text_plural(earlier));
        g_string_append(text,
                        sharing < studies->len ? ", where the experiment chose that. " : ". ");
    }
    if (all > 0)
        g_string_append_printf(
            text,
            "\"no-regression\" rules out a loss of more than %s%%; \"inconclusive\" does not. ",
            number_exact(criteria.margin).text);
    document_add(writer->document, BLOCK_HEADING, "Method");
    document_add(writer->document, BLOCK_PARAGRAPH, "%sComputed by pgverdict.", text->str);
}

static gboolean is_same_for_all(const GPtrArray *studies, AddSection add)
{
    g_autofree char *first = NULL;
    ARRAY_FOREACH(const Study, study, studies) {
        g_autoptr(Document) part = document_new(NULL);
        g_autoptr(GString) text = g_string_new(NULL);
        add(part, study);
        plain_write(text, part, (PlainStyle){.width = MAIL_WIDTH});
        if (first && !text_equal(first, text->str))
            return FALSE;
        if (!first)
            first = g_strdup(text->str);
    }
    return TRUE;
}

/* Source and machine stand once at the top if all the studies share them, and otherwise in each. */
static void add_source_and_machine(const Writer *writer, const GPtrArray *studies,
                                   const Study *study, gboolean shared)
{
    if (is_same_for_all(studies, background_add_source) == shared)
        add_section(writer, "Used source", study, background_add_source);
    if (is_same_for_all(studies, background_add_machines) == shared)
        add_section(writer, "Machine details", study, background_add_machines);
}

static void add_one(const Writer *writer, const GPtrArray *studies)
{
    const Study *study = studies->pdata[0];
    writer->document->title = g_strdup(title_of(study));
    if (!writer->style->is_short)
        background_add_words(writer->document, study, FACT_DESCRIPTION);
    add_section(writer, "Highlights", study, add_highlights);
    add_section(writer, "Observations", study, add_observations);
    add_source_and_machine(writer, studies, study, TRUE);
    add_findings(writer, study);
}

static void add_several(Writer *writer, const GPtrArray *studies)
{
    Document *document = writer->document;
    document_add(document, BLOCK_HEADING, "Highlights");
    ARRAY_FOREACH(const Study, study, studies) {
        document_add(document, BLOCK_PARAGRAPH, "Test %u, %s:", study_index + 1,
                     title_of(study) ? title_of(study) : study->revision->experiment);
        add_highlights(document, study);
    }
    add_source_and_machine(writer, studies, studies->pdata[0], TRUE);
    writer->heading = BLOCK_SUBHEADING;
    ARRAY_FOREACH(const Study, study, studies) {
        document_add(document, BLOCK_HEADING, "Test %u: %s", study_index + 1,
                     title_of(study) ? title_of(study) : study->revision->experiment);
        if (!writer->style->is_short)
            background_add_words(document, study, FACT_DESCRIPTION);
        add_section(writer, "Observations", study, add_observations);
        add_source_and_machine(writer, studies, study, FALSE);
        add_findings(writer, study);
    }
}

Document *report_new(const GPtrArray *studies, const ReportStyle *style)
{
    g_assert(studies->len > 0);
    Writer writer = {.document = document_new(NULL), .style = style, .heading = BLOCK_HEADING};
    if (studies->len == 1)
        add_one(&writer, studies);
    else
        add_several(&writer, studies);
    add_method(&writer, studies);
    document_rewrite(writer.document, privacy_scrub);
    return writer.document;
}
