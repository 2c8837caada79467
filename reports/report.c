#include "reports/report.h"

#include "analysis/estimate/advice.h"
#include "analysis/review.h"
#include "base/text.h"
#include "model/facts.h"
#include "reports/charts/charts.h"
#include "reports/document/figures.h"
#include "reports/document/plain.h"
#include "reports/sections/counts.h"
#include "reports/sections/highlights.h"
#include "reports/sections/method.h"
#include "reports/sections/new_settings.h"
#include "reports/sections/notes.h"
#include "reports/sections/profiles.h"
#include "reports/sections/regress.h"
#include "reports/sections/review.h"
#include "reports/sections/sections.h"
#include "reports/sections/summaries.h"
#include "reports/sections/verdicts.h"
#include "reports/sections/wording.h"

typedef void (*AddSection)(Document *document, const Study *study);

enum { MOST_MAIL_LINES = 150, MOST_IN_DETAIL = 40, MOST_RUNS_IN_DETAIL = 200, MOST_HIGHLIGHTS = 5 };

/* How much is said of a large study. */
typedef struct {
    gboolean has_tables, has_background, has_pivot;
    guint highlights;
    guint panels;    /* how many panels get a summary */
    guint worst;     /* the worst cases that a summary lists */
    guint rows;      /* in a summary's table of means */
    guint explained; /* the candidates for which it says which labels matter */
    guint notes;     /* also the number of kinds of warning */
} Length;

/* A mail takes the first of these that fits. */
static const Length lengths[] = {
    {TRUE, TRUE, .highlights = 5, .notes = 4},
    {FALSE, TRUE, TRUE, 5, .panels = 4, .worst = 5, .rows = 20, .explained = 2, .notes = 4},
    {FALSE, TRUE, TRUE, 5, .panels = 4, .worst = 3, .rows = 12, .explained = 2, .notes = 3},
    {FALSE, TRUE, FALSE, 5, .panels = 4, .worst = 3, .rows = 12, .explained = 1, .notes = 3},
    {FALSE, TRUE, FALSE, 5, .panels = 1, .worst = 3, .rows = 8, .notes = 2},
    {FALSE, FALSE, FALSE, 5, .panels = 2, .worst = 3, .rows = 12, .notes = 3},
    {FALSE, FALSE, FALSE, 4, .panels = 1, .worst = 3, .rows = 8, .notes = 2},
    {FALSE, FALSE, FALSE, 2, .notes = 1},
};

static const Length page_length = {
    TRUE, TRUE, FALSE, 5, .panels = G_MAXUINT, .rows = 24, .explained = 50, .notes = 20};

static const PivotRoom PIVOT_ROOM = {{[PIVOT_ROWS] = 12, [PIVOT_COLUMNS] = 6, [PIVOT_SHEETS] = 1}};

typedef struct {
    Document *document;
    const ReportStyle *style;
    BlockKind heading; /* of the sections of one study */
    const Length *length;
    gboolean is_page;
} Writer;

static gboolean has_room(const Writer *writer)
{
    return writer->is_page || writer->style->is_full;
}

static gboolean has_many_cases(const Study *study)
{
    return summaries_suit(study) || study->comparisons->len > MOST_IN_DETAIL;
}

/*
 * Whether STUDY is summarised. A page has room for every run of a few cases, but a mail has not. A
 * review has a short form of its own.
 */
static gboolean is_large(const Writer *writer, const Study *study)
{
    gboolean has_many_runs = !writer->is_page && study->runs->len > MOST_RUNS_IN_DETAIL;
    return writer->length && !review_is(study->revision) &&
           (has_many_cases(study) || has_many_runs);
}

static gboolean has_tables(const Writer *writer, const Study *study)
{
    return !writer->length || writer->length->has_tables || !is_large(writer, study);
}

static void add_section(const Writer *writer, const char *title, const Study *study, AddSection add)
{
    document_add(writer->document, writer->heading, "%s", title);
    guint before = writer->document->blocks->len;
    add(writer->document, study);
    if (writer->document->blocks->len == before)
        document_drop_empty_section(writer->document);
}

/* NULL if the author has given none. */
static const char *words_of(const Study *study, const char *key)
{
    const char *words = labels_get(study->revision->facts, key);
    return text_is_empty(words) ? NULL : words;
}

/* The author's own highlights replace ours, except for warnings that concern every figure. */
static void add_highlights(const Writer *writer, const Study *study)
{
    if (words_of(study, FACT_HIGHLIGHTS)) {
        background_add_words(writer->document, study, FACT_HIGHLIGHTS);
        highlights_add_opening(writer->document, study, BLOCK_BULLET);
    } else if (review_is(study->revision)) {
        review_add_answer(writer->document, study);
    } else {
        highlights_add_for_mail(
            writer->document, study, has_many_cases(study) ? NULL : writer->style->steps,
            is_large(writer, study) ? writer->length->highlights : MOST_HIGHLIGHTS);
    }
}

static void add_notes(const Writer *writer, const Study *study)
{
    Document *document = writer->document;
    gboolean is_brief =
        is_large(writer, study) && (has_many_cases(study) || !writer->length->has_tables);
    document_add(document, writer->heading, "Notes");
    notes_add(document, study, is_brief ? writer->length->notes : G_MAXUINT);
    if (is_brief)
        notes_add_commonest_warnings(document, study, writer->length->notes);
    else
        notes_add_general_warnings(document, study, FALSE);
    new_settings_add(document, study);
    document_drop_empty_section(document);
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

static void add_summaries(const Writer *writer, const Study *study)
{
    Document *document = writer->document;
    const Length *length = writer->length;
    for (guint i = 0; i < MIN(study->panels->len, length->panels); i++) {
        const Panel *panel = study->panels->pdata[i];
        if (length->worst)
            verdicts_add_extremes(document, study, panel, length->worst);
        summaries_add_table(document, study, panel, length->rows, length->explained);
        g_autoptr(GPtrArray) keys = summary_varying_keys(panel->comparisons);
        if (study->options.view.pivot)
            summaries_add_pivot(document, study, panel, PIVOT_ROOM_AS_ASKED);
        else if (length->has_pivot && keys->len + (study->sides->len > 2) > 1)
            summaries_add_pivot(document, study, panel, PIVOT_ROOM);
    }
    if (length->panels && study->panels->len > length->panels)
        document_add(document, BLOCK_PARAGRAPH, "%u more metrics or nodes have no table here.",
                     study->panels->len - length->panels);
}

static void add_panel(const Writer *writer, const Study *study, const Panel *panel)
{
    verdicts_add_panel(writer->document, study, panel,
                       (VerdictStyle){.is_to_post = TRUE,
                                      .has_details = writer->is_page,
                                      .skips_pivot = writer->is_page && is_large(writer, study),
                                      .width = writer->is_page ? 0 : writer->style->width});
}

static gboolean has_single_runs(const Panel *panel)
{
    return ((const Comparison *)panel->comparisons->pdata[0])->verdict == VERDICT_TOO_FEW_RUNS;
}

static int single_runs_last(gconstpointer a, gconstpointer b)
{
    return has_single_runs(a) - has_single_runs(b);
}

static void add_results(const Writer *writer, const Study *study)
{
    const ReportStyle *style = writer->style;
    document_add(writer->document, writer->heading, "Results");
    if (style->is_short && study->shared)
        document_add(writer->document, BLOCK_PARAGRAPH, "Every case has %s.",
                     labels_text(study->shared));
    if (array_length(study->options.by) > 1) {
        g_autofree char *keys = text_list(study->options.by, "and", G_MAXINT);
        document_add(writer->document, BLOCK_PARAGRAPH,
                     "The tables name a variant by its %s. The baseline is %s.", keys,
                     display_side(study, study_baseline(study)));
    }
    add_charts(writer, study, NULL);
    if (style->has_ascii_chart) {
        g_autofree char *chart = charts_ascii_changes(study, style->width - 4);
        document_add(writer->document, BLOCK_CODE, "%s", chart);
    }
    if (is_large(writer, study))
        add_summaries(writer, study);
    else if (summaries_suit(study))
        summaries_add_sentences(writer->document, study);
    g_autoptr(GPtrArray) panels = g_ptr_array_new();
    g_ptr_array_extend(panels, study->panels, NULL, NULL);
    array_sort(panels, single_runs_last);
    ARRAY_FOREACH(const Panel, panel, panels) {
        if (has_tables(writer, study))
            add_panel(writer, study, panel);
        add_charts(writer, study, panel);
    }
    add_charts(writer, study, CHART_TOPIC_DETAIL);
}

static void add_steps(const Writer *writer, const Study *study)
{
    ARRAY_FOREACH(const Study, step, writer->style->steps) {
        gboolean is_cut = !has_tables(writer, study);
        if (step->revision != study->revision || (is_cut && !writer->length->explained))
            continue;
        document_add(writer->document, writer->heading, "%s against %s",
                     wording_side(study, step->options.only_candidate),
                     wording_side(study, study_baseline(step)));
        if (is_cut)
            summaries_add_sentences(writer->document, step);
        ARRAY_FOREACH(const Panel, panel, is_cut ? NULL : step->panels)
            add_panel(writer, step, panel);
    }
}

static void add_pointer(const Writer *writer, const Study *study)
{
    const char *name = writer->style->name;
    guint count = study->comparisons->len, listed = 0;
    ARRAY_FOREACH(const Panel, panel, study->panels) {
        g_autoptr(GPtrArray) rows = view_pick(study->options.view, panel->comparisons);
        listed += rows->len;
    }
    if (name)
        document_add(writer->document, BLOCK_PARAGRAPH,
                     "%s %u comparisons are in %s.html and %s.csv.",
                     listed == count ? "All" : text_intern("As picked, %u of these", listed), count,
                     name, name);
    else
        document_add(
            writer->document, BLOCK_PARAGRAPH,
            "This is a summary of %u comparisons; \"pgverdict report --full\" has them all.",
            count);
}

static void add_left_out_in_short(const Writer *writer, const Study *study)
{
    guint count = 0;
    ARRAY_FOREACH(const Run, run, study->runs)
        count += !run_is_ok(run) && !run_provenance(run)->instrument;
    if (count)
        document_add(writer->document, BLOCK_PARAGRAPH, "%u of the runs failed or were excluded.",
                     count);
}

static void add_review(const Writer *writer, const Study *study)
{
    if (has_room(writer) && study->comparisons->len)
        add_results(writer, study);
    else
        add_section(writer, "Results", study, review_add_table);
    add_section(writer, "To repeat it", study, review_add_scripts);
    regress_add_details(writer->document, study->revision->facts);
    if (has_room(writer))
        add_section(writer, "Instructions", study, counts_add_section);
    if (writer->style->is_full)
        add_section(writer, "Detailed results", study, details_add_runs);
    add_section(writer, "Runs left out", study, details_add_left_out);
    if (!writer->style->is_short && study->comparisons->len)
        add_section(writer, "Workloads", study, review_add_method);
}

static void add_findings(const Writer *writer, const Study *study)
{
    if (review_is(study->revision)) {
        add_review(writer, study);
        return;
    }
    gboolean is_cut = is_large(writer, study), is_page = writer->is_page;
    /* The page opens on the summary and the heat map. */
    if (is_cut && is_page)
        add_results(writer, study);
    if (!writer->style->is_short && (!is_cut || writer->length->has_background)) {
        add_section(writer, "Setup", study, background_add_setup);
        add_section(writer, "Workload", study, background_add_workload);
    }
    if (!is_cut || !is_page)
        add_results(writer, study);
    add_steps(writer, study);
    add_section(writer, "Instructions", study, counts_add_section);
    if (!is_cut || writer->length->has_background)
        add_section(writer, "Where the time went", study, profiles_add_section);
    add_charts(writer, study, FLAME_TOPIC(study));
    if (!has_tables(writer, study)) {
        add_left_out_in_short(writer, study);
        add_pointer(writer, study);
        return;
    }
    add_section(writer, "Changed plans", study, queries_add_changed_plans);
    if (!writer->style->is_short)
        add_section(writer, "What else changed", study, explanation_add);
    if (!writer->style->is_short && !is_cut)
        add_section(writer, "Detailed results", study, details_add_runs);
    else if (!writer->style->is_short)
        document_add(writer->document, BLOCK_PARAGRAPH,
                     "The single runs are left out; \"pgverdict report --full\" has them.");
    add_section(writer, "Runs left out", study, details_add_left_out);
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
    const char *title = words_of(study, FACT_TITLE);
    /* A greeting comes before even the title. */
    if (title && writer->document->blocks->len && !writer->is_page)
        document_add(writer->document, BLOCK_HEADING, "%s", title);
    else
        writer->document->title = g_strdup(title);
    if (!writer->style->is_short)
        background_add_words(writer->document, study, FACT_DESCRIPTION);
    notes_add_filter(writer->document, study);
    document_add(writer->document, BLOCK_HEADING, "Highlights");
    add_highlights(writer, study);
    add_notes(writer, study);
    add_section(writer, "Observations", study, add_observations);
    add_source_and_machine(writer, studies, study, TRUE);
    add_findings(writer, study);
}

/* The name includes the revision if another of STUDIES is of the same experiment. */
static const char *test_name(const GPtrArray *studies, const Study *study)
{
    const Revision *revision = study->revision;
    const char *name =
        words_of(study, FACT_TITLE) ? words_of(study, FACT_TITLE) : revision->experiment;
    ARRAY_FOREACH(const Study, other, studies)
        if (other != study && other->revision->experiment == revision->experiment)
            return text_intern("%s, revision %s", name, revision->name);
    return name;
}

static void add_several(Writer *writer, const GPtrArray *studies)
{
    Document *document = writer->document;
    document_add(document, BLOCK_HEADING, "Highlights");
    ARRAY_FOREACH(const Study, study, studies) {
        document_add(document, BLOCK_PARAGRAPH, "Test %u, %s:", study_index + 1,
                     test_name(studies, study));
        notes_add_filter(document, study);
        add_highlights(writer, study);
    }
    add_source_and_machine(writer, studies, studies->pdata[0], TRUE);
    writer->heading = BLOCK_SUBHEADING;
    ARRAY_FOREACH(const Study, study, studies) {
        document_add(document, BLOCK_HEADING, "Test %u: %s", study_index + 1,
                     test_name(studies, study));
        if (!writer->style->is_short)
            background_add_words(document, study, FACT_DESCRIPTION);
        add_notes(writer, study);
        add_section(writer, "Observations", study, add_observations);
        add_source_and_machine(writer, studies, study, FALSE);
        add_findings(writer, study);
    }
}

/* A mail has one opening and one closing: the first that any of its studies has. */
static void add_first_words(Document *document, const GPtrArray *studies, const char *key)
{
    const char *words = NULL;
    ARRAY_FOREACH(const Study, study, studies)
        words = words ? words : words_of(study, key);
    document_add_as_typed(document, words);
}

static Document *write_report(const GPtrArray *studies, const ReportStyle *style,
                              const Length *length)
{
    g_assert(studies->len > 0);
    Writer writer = {.document = document_new(NULL),
                     .style = style,
                     .heading = BLOCK_HEADING,
                     .length = style->is_full ? NULL : length,
                     .is_page = length == &page_length};
    add_first_words(writer.document, studies, FACT_OPENING);
    if (studies->len == 1)
        add_one(&writer, studies);
    else
        add_several(&writer, studies);
    /* The mail of a review has no table of medians. */
    const Study *first = studies->pdata[0];
    if (studies->len > 1 || first->comparisons->len)
        method_add(writer.document, studies,
                   (MethodStyle){.is_short = style->is_short,
                                 .has_medians = has_room(&writer) || !review_is(first->revision)});
    add_first_words(writer.document, studies, FACT_CLOSING);
    document_redact(writer.document, style->redactor);
    return writer.document;
}

/* The author's own words do not count. */
static guint count_lines(const Document *document, int width)
{
    g_autoptr(GPtrArray) ours = g_ptr_array_new();
    ARRAY_FOREACH(Block, block, document->blocks)
        if (!block->is_as_typed)
            g_ptr_array_add(ours, block);
    g_autoptr(GString) text = g_string_new(NULL);
    plain_write(text, &(Document){.title = document->title, .blocks = ours},
                (PlainStyle){.markdown = TRUE, .width = width});
    guint lines = 0;
    for (const char *at = text->str; *at; at++)
        lines += *at == '\n';
    return lines;
}

Document *report_new(const GPtrArray *studies, const ReportStyle *style)
{
    gboolean can_shrink = FALSE;
    ARRAY_FOREACH(const Study, study, studies)
        can_shrink |= !style->is_full && is_large(&(Writer){.length = lengths}, study);
    for (const Length *length = lengths;; length++) {
        g_autoptr(Document) document = write_report(studies, style, length);
        if (!can_shrink || length == &lengths[G_N_ELEMENTS(lengths) - 1] ||
            count_lines(document, style->width) <= MOST_MAIL_LINES)
            return g_steal_pointer(&document);
    }
}

Document *report_page_new(const GPtrArray *studies, const ReportStyle *style)
{
    return write_report(studies, style, &page_length);
}

GPtrArray *report_advice(const Study *study)
{
    GPtrArray *lines = g_ptr_array_new();
    gboolean is_given[FINDING_COUNT] = {0};
    ARRAY_FOREACH(const Comparison, comparison, study->comparisons)
        ARRAY_FOREACH(const Finding, finding, comparison->findings)
            if (finding->hint && !is_given[finding->code]) {
                is_given[finding->code] = TRUE;
                g_ptr_array_add(
                    lines, (gpointer)text_intern("%s\nhint: %s", finding->text, finding->hint));
            }
    Advice advice = NO_ADVICE;
    ARRAY_FOREACH(const Comparison, one, study->comparisons)
        if (!revision_is_control(study->revision, one->candidate->name))
            advice = advice_join(advice, advice_for(one, study->options.criteria));
    g_autoptr(GString) hint = g_string_new(NULL);
    advice_append(hint, advice);
    if (hint->len)
        g_ptr_array_add(lines, (gpointer)text_intern("Some results are open.\nhint:%s", hint->str));
    return lines;
}
