#include "reports/sections/highlights.h"

#include "base/text.h"
#include "reports/document/figures.h"
#include "reports/sections/machines.h"
#include "reports/sections/reach.h"
#include "reports/sections/sentences.h"
#include "reports/sections/summaries.h"
#include "reports/sections/wording.h"

#include <math.h>

enum { MOST_IN_OPENING = 6, LEAST_RESULTS = 2 };

/* The far end of the interval, in percent; infinite where there is none. */
static double largest_not_ruled_out(const Comparison *comparison)
{
    double largest = fmax(fabs(comparison->low), fabs(comparison->high));
    if (isnan(comparison->p) || (comparison->scale == SCALE_ABSOLUTE && largest > 0))
        return INFINITY;
    return largest;
}

/* This quotes the control's interval, since its change is often small by luck. */
static void add_noise_floor(Document *document, const GPtrArray *topic)
{
    const Comparison *first = topic->pdata[0];
    double bound = 0, alarm = NAN;
    guint unbounded = 0;
    ARRAY_FOREACH(const Comparison, comparison, topic) {
        if (isinf(largest_not_ruled_out(comparison)))
            unbounded++;
        else
            bound = fmax(bound, largest_not_ruled_out(comparison));
        if (verdict_is_change(comparison->verdict) && comparison->scale != SCALE_ABSOLUTE)
            alarm = fmax(alarm, fabs(comparison_quoted_change(comparison)));
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Noise floor: %s against itself (\"%s\") ", first->baseline->name,
                    first->candidate->name);
    const char *metric = metric_title(first->subject.metric);
    if (unbounded == topic->len)
        g_string_append_printf(text, "sets no limit to a bias in %s", metric);
    else
        g_string_append_printf(text,
                               "rules out a bias of more than %s in %s, but not a smaller one",
                               display_size(bound).text, metric);
    if (unbounded > 0 && unbounded < topic->len)
        g_string_append_printf(text, "; %u of its %u comparisons set no limit", unbounded,
                               topic->len);
    g_string_append_c(text, '.');
    if (!isnan(alarm))
        g_string_append_printf(
            text,
            " A difference of %s passes for a real change there, so believe none of that size.",
            display_size(alarm).text);
    document_add(document, BLOCK_PARAGRAPH, "%s", text->str);
}

static void add_afterwords(Document *document, const Study *study)
{
    g_autoptr(GHashTable) of_control = array_groups_new();
    guint single = 0;
    ARRAY_FOREACH(Comparison, one, study->comparisons) {
        single += one->verdict == VERDICT_TOO_FEW_RUNS;
        if (revision_is_control(study->revision, one->candidate->name))
            g_ptr_array_add(array_under(of_control, one->subject.metric), one);
    }
    if (single)
        document_add(document, BLOCK_PARAGRAPH, "%s one run a side, which gives no verdict.",
                     single == study->comparisons->len ? "There is" : "Some comparisons have");
    ARRAY_FOREACH(const Panel, panel, study->panels)
        if (g_hash_table_contains(of_control, panel->metric)) {
            add_noise_floor(document, array_under(of_control, panel->metric));
            g_hash_table_remove(of_control, panel->metric);
        }
}

static void add_story(Document *document, BlockKind kind, const Story *story, gboolean with_advice)
{
    g_autofree char *text = sentences_tell(story, with_advice);
    document_add(document, kind, "%s", text);
}

gboolean highlights_open_with(const Finding *finding)
{
    return finding->severity == SEVERITY_INVALID || finding->code == FINDING_SAME_BUILD ||
           finding->code == FINDING_NOT_REACHED;
}

static void add_opening(Document *document, const Study *study, const GPtrArray *stories,
                        BlockKind kind)
{
    guint told = 0, untold = 0;
    reach_add_missed(document, study, kind);
    ARRAY_FOREACH(const Story, story, stories)
        if (story->first->verdict == VERDICT_INVALID && told++ < MOST_IN_OPENING)
            add_story(document, kind, story, FALSE);
        else if (story->first->verdict == VERDICT_INVALID)
            untold += story->some->len;
    if (untold)
        document_add(document, kind, "%u more comparison%s invalid.", untold,
                     untold == 1 ? " is" : "s are");
    for (guint i = 0; i < study->urgent_notes; i++)
        document_add(document, kind, "%s", (const char *)study->notes->pdata[i]);
    g_autoptr(GPtrArray) same_builds = g_ptr_array_new();
    ARRAY_FOREACH(const Comparison, one, study->comparisons) {
        const Finding *same = findings_find(one->findings, FINDING_SAME_BUILD, NULL);
        if (same && same_builds->len < MOST_IN_OPENING)
            array_add_once(same_builds, same->text);
    }
    ARRAY_FOREACH(const char, text, same_builds)
        document_add(document, kind, "%s", text);
}

void highlights_add_opening(Document *document, const Study *study, BlockKind kind)
{
    gboolean has_invalid = FALSE;
    ARRAY_FOREACH(const Comparison, one, study->comparisons)
        has_invalid |= one->verdict == VERDICT_INVALID;
    g_autoptr(GPtrArray) stories = has_invalid ? stories_of_study(study) : NULL;
    add_opening(document, study, stories, kind);
}

/*
 * Beside a real change, many cases that show none are only counted. Among many cases, so are the
 * few that may have changed by chance, once there is a real loss to tell of.
 */
static void take_out_crowds(GPtrArray *stories, GPtrArray *lesser)
{
    gboolean has_change = FALSE, has_loss = FALSE;
    ARRAY_FOREACH(const Story, story, stories) {
        has_change |= story->shows_change;
        has_loss |= story->first->verdict == VERDICT_REGRESSION;
    }
    for (guint i = stories->len; has_change && i-- > 0;) {
        const Story *story = stories->pdata[i];
        gboolean is_eclipsed = has_loss && story->first->verdict == VERDICT_SUSPECT;
        if (!story->shows_change && (is_eclipsed ? story->all : story->some)->len >= STORY_CROWD)
            g_ptr_array_add(lesser, g_ptr_array_steal_index(stories, i));
    }
}

/*
 * Leaves the STORIES that fit in ROOM sentences, and returns the rest, which take one of those
 * sentences. Losses are the last to be taken out.
 */
static GPtrArray *take_out_lesser(GPtrArray *stories, const Study *study, guint room)
{
    GPtrArray *lesser = g_ptr_array_new();
    take_out_crowds(stories, lesser);
    guint most = room - (lesser->len || stories->len > room);
    for (int spares_losses = 1; spares_losses >= 0; spares_losses--)
        for (guint i = stories->len; i-- > 0 && stories->len > most;) {
            const Story *story = stories->pdata[i];
            if (!spares_losses || story->study != study ||
                story->first->verdict != VERDICT_REGRESSION)
                g_ptr_array_add(lesser, g_ptr_array_steal_index(stories, i));
        }
    return lesser;
}

/*
 * Compares the figures as they are printed. A fall of 49% is a larger ratio than a rise of 60%, but
 * a sentence on both must not say "49% at most".
 */
static gboolean reads_larger(const Comparison *one, const Comparison *other)
{
    double own = comparison_quoted_change(one), others = comparison_quoted_change(other);
    if (isnan(own) || isnan(others) || display_is_factor(own) || display_is_factor(others))
        return comparison_size(one) > comparison_size(other);
    return fabs(own) > fabs(others);
}

static void add_rest(Document *document, const Study *study, const GPtrArray *stories)
{
    guint counts[VERDICT_COUNT] = {0};
    const Comparison *largest = NULL;
    ARRAY_FOREACH(const Story, story, stories) {
        if (story->study != study)
            continue;
        counts[story->first->verdict] += story->some->len;
        ARRAY_FOREACH(const Comparison, one, story->some)
            if (!largest || reads_larger(one, largest))
                largest = one;
    }
    if (!largest)
        return;
    g_autofree char *list = wording_count_verdicts(counts);
    double change = comparison_quoted_change(largest);
    document_add(
        document, BLOCK_BULLET, "The rest%s: %s.",
        isnan(change) ? "" : text_intern(" differ by %s at most", display_size(change).text), list);
}

/* Whether STEP starts from the build that has LOSS, in the same case, and takes most of it back. */
static gboolean is_remedy(const Comparison *step, const Comparison *loss)
{
    const Subject *own = &step->subject, *other = &loss->subject;
    double lost = loss->candidate->median - loss->baseline->median,
           regained = step->baseline->median - step->candidate->median;
    return step->baseline->name == loss->candidate->name &&
           own->metric->name == other->metric->name && own->labels == other->labels &&
           own->node == other->node && own->machine == other->machine &&
           verdict_on_change(other->metric, lost) == VERDICT_REGRESSION && regained / lost > 0.5;
}

/* If a later patch of the series mends a loss, the reader wants to know that next. */
static void put_remedies_after_losses(GPtrArray *stories)
{
    for (guint i = 0; i < stories->len; i++)
        for (guint k = i + 1; k < stories->len; k++) {
            const Story *loss = stories->pdata[i], *step = stories->pdata[k];
            if (loss->shows_change && is_remedy(step->first, loss->first))
                g_ptr_array_insert(stories, (int)i + 1, g_ptr_array_steal_index(stories, k));
        }
}

void highlights_add_for_mail(Document *document, const Study *study, const GPtrArray *steps,
                             guint most)
{
    g_autoptr(GPtrArray) own = stories_of_study(study), stories = g_ptr_array_new();
    guint start = document->blocks->len;
    add_opening(document, study, own, BLOCK_BULLET);
    ARRAY_FOREACH(const Study, step, steps)
        if (step->revision == study->revision)
            g_ptr_array_extend_and_steal(own, stories_of_study(step));
    ARRAY_FOREACH(Story, story, own)
        if (story->study == study ? story->first->verdict != VERDICT_INVALID : story->shows_change)
            g_ptr_array_add(stories, story);
    stories_rank(stories);
    put_remedies_after_losses(stories);

    g_autofree char *machines = machines_describe_agreement(study),
                    *cause = summaries_explain_whole(study);
    guint taken = document->blocks->len - start + (machines != NULL) + (cause != NULL),
          room = MAX(most - MIN(taken, most), LEAST_RESULTS);
    g_autoptr(GPtrArray) lesser = take_out_lesser(stories, study, room);
    ARRAY_FOREACH(const Story, story, stories)
        add_story(document, BLOCK_BULLET, story, FALSE);
    if (cause)
        document_add(document, BLOCK_BULLET, "%s", cause);
    add_rest(document, study, lesser);
    if (machines)
        document_add(document, BLOCK_BULLET, "%s", machines);
    add_afterwords(document, study);
}

void highlights_add_all(Document *document, const Study *study)
{
    g_autoptr(GPtrArray) stories = stories_of_study(study);
    ARRAY_FOREACH(const Story, story, stories)
        if (story->first->verdict != VERDICT_INVALID)
            add_story(document, BLOCK_PARAGRAPH, story, TRUE);
    g_autofree char *machines = machines_describe_agreement(study);
    if (machines)
        document_add(document, BLOCK_PARAGRAPH, "%s", machines);
    add_afterwords(document, study);
}
