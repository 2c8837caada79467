#include "reports/sections/sentences.h"

#include "analysis/estimate/advice.h"
#include "analysis/estimate/link_order.h"
#include "base/text.h"
#include "reports/document/figures.h"
#include "reports/sections/sections.h"
#include "reports/sections/wording.h"

#include <math.h>
#include <string.h>

/* Past this, the end of an interval only says that the runs are too few. */
enum { BOUNDLESS_PERCENT = 900 };

/*
 * A sentence on very many comparisons says what the largest tenth have in common. It looks at no
 * fewer than this.
 */
enum { LEAST_IN_CLUSTER = 5 };

/* A smaller change is written as 0.0%, which has no direction. */
#define LEAST_SHOWN_PERCENT 0.05

typedef struct {
    GString *text;
    const Story *story;
    const Comparison *first;
    const char *subject, *baseline, *metric, *where;
    gboolean is_plural;
} Telling;

static const char *subject_of(const Story *story)
{
    const Study *study = story->study;
    if (story_names_no_candidate(story)) {
        guint others = 0;
        ARRAY_FOREACH(const char, side, study->sides)
            others += side_index && !revision_is_control(study->revision, side);
        return story->candidates->len == others ? "All variants" : "Some variants";
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    /*
     * If the difference may only be the luck of link order, the variant's bare name, usually
     * "patched", would blame the patch for it.
     */
    gboolean is_lucky = link_order_is_left_to_luck(story->first);
    ARRAY_FOREACH(const char, name, story->candidates)
        g_ptr_array_add(
            names, (gpointer)(is_lucky ? text_intern("%s \"%s\" build", name_index ? "the" : "The",
                                                     display_side(study, name))
                                       : wording_side(study, name)));
    g_autofree char *list = text_list(names, "and", G_MAXINT);
    return text_intern_string(list);
}

static void append_subject(const Telling *telling, const char *singular, const char *plural)
{
    gboolean is_unsure = telling->first->verdict == VERDICT_SUSPECT;
    if (is_unsure && text_equal(singular, "is"))
        plural = "be";
    g_string_append_printf(telling->text, "%s %s%s ", telling->subject, is_unsure ? "may " : "",
                           telling->is_plural || is_unsure ? plural : singular);
}

/* "-1.3% to +0.5%", or NULL if there are no percentages. */
static const char *signed_range(const Story *story)
{
    double least = NAN, most = NAN;
    ARRAY_FOREACH(const Comparison, one, story->some) {
        least = fmin(least, comparison_quoted_change(one));
        most = fmax(most, comparison_quoted_change(one));
    }
    if (isnan(least))
        return NULL;
    NumberText from = display_change_in(story->first->subject.metric, least),
               to = display_change_in(story->first->subject.metric, most);
    return text_equal(from.text, to.text) ? text_intern_string(to.text)
                                          : text_intern("%s to %s", from.text, to.text);
}

/* "6.2% to 40% " or "up to 206 times ", or "" if there are no percentages. */
static const char *size_range(const Story *story)
{
    double least = NAN, most = NAN;
    ARRAY_FOREACH(const Comparison, one, story->by_size)
        if (!isnan(one->change)) {
            least = comparison_quoted_change(one);
            most = isnan(most) ? least : most;
        }
    if (isnan(most))
        return "";
    NumberText from = display_size(least), to = display_size(most);
    from.text[strcspn(from.text, "x")] = to.text[strcspn(to.text, "x")] = '\0';
    const char *times = display_is_factor(most) ? " times" : "";
    if (display_is_factor(least) != display_is_factor(most) || story->some->len >= STORY_CROWD)
        return text_intern("up to %s%s ", to.text, times);
    return text_equal(from.text, to.text) ? text_intern("%s%s ", to.text, times)
                                          : text_intern("%s to %s%s ", from.text, to.text, times);
}

static gboolean goes_one_way(const Story *story)
{
    ARRAY_FOREACH(const Comparison, one, story->some)
        if (comparison_went_up(one) != comparison_went_up(story->first) ||
            (!story->shows_change && fabs(comparison_quoted_change(one)) < LEAST_SHOWN_PERCENT))
            return FALSE;
    return story->first->baseline->median != story->first->candidate->median || story->shows_change;
}

static void append_figures(GString *text, const Comparison *one)
{
    if (!comparison_needs_estimate(one))
        g_string_append_printf(text, " (from %s to %s)",
                               display_figure(one->subject.metric, one->baseline->median).text,
                               display_figure(one->subject.metric, one->candidate->median).text);
}

static void append_one_way(const Telling *telling)
{
    const Comparison *first = telling->first;
    double change = comparison_quoted_change(first);
    gboolean is_up = comparison_went_up(first);
    const char *sizes = size_range(telling->story),
               *way = display_way(first->subject.metric, isnan(change) ? is_up : change);
    if (first->is_count) {
        append_subject(telling, "executes", "execute");
        way = is_up ? "more" : "fewer";
    } else if (text_find_word(way, WORDS("faster", "slower")) >= 0) {
        append_subject(telling, "is", "are");
        g_string_append_printf(telling->text, "%s%s than %s", sizes, way, telling->baseline);
        if (!text_equal(telling->metric, "time"))
            g_string_append_printf(telling->text, " in %s", telling->metric);
        return;
    } else {
        append_subject(telling, "has", "have");
    }
    g_string_append_printf(telling->text, "%s%s %s than %s", sizes, way, telling->metric,
                           telling->baseline);
}

/* "patched has 6.2% to 40% lower TPS than head with 1 and 2 pairs" */
static void append_difference(const Telling *telling)
{
    const Story *story = telling->story;
    const char *range = signed_range(story);
    gboolean is_level = story->first->baseline->median == story->first->candidate->median;
    if (goes_one_way(story)) {
        append_one_way(telling);
    } else if (is_level) {
        append_subject(telling, "has", "have");
        g_string_append_printf(telling->text, "the same %s as %s", telling->metric,
                               telling->baseline);
    } else {
        append_subject(telling, "differs", "differ");
        g_string_append_printf(telling->text, "from %s in %s%s%s", telling->baseline,
                               telling->metric, range ? " by " : "", range ? range : "");
    }
    g_string_append(telling->text, telling->where);
    if (story->some->len == 1 && !is_level)
        append_figures(telling->text, story->first);
}

static void append_extreme(const Telling *telling)
{
    static const char *const words[] = {[VERDICT_REGRESSION] = "worst",
                                        [VERDICT_CHANGED] = "largest",
                                        [VERDICT_IMPROVEMENT] = "best"};
    const Story *story = telling->story;
    const Comparison *first = telling->first;
    double change = comparison_quoted_change(first);
    if (story->some->len == 1 || isnan(change))
        return;
    const char *word = words[verdict_on_change(first->subject.metric, change)];
    g_autofree char *where = wording_describe_one(story->study, first, story->all);
    g_string_append_printf(telling->text, " The %s is %s", word,
                           display_change_in(first->subject.metric, change).text);
    if (display_is_factor(change))
        append_figures(telling->text, first);
    g_string_append_c(telling->text, ',');
    if (story->candidates->len > 1)
        g_string_append_printf(telling->text, " for %s",
                               wording_side(story->study, first->candidate->name));
    else
        g_string_append(telling->text, where);
    if (story->candidates->len > 1 && story->some->len > story->candidates->len)
        g_string_append(telling->text, where);
    g_string_append_c(telling->text, '.');

    guint count = MAX(story->some->len / 10, LEAST_IN_CLUSTER), members = 0;
    const Labels *cluster =
        story->some->len >= STORY_CROWD ? story_find_cluster(story, count, &members) : NULL;
    if (cluster)
        g_string_append_printf(telling->text, " Of the %u %s, %s have %s.", count, word,
                               members == count ? "all" : text_intern("%u", members),
                               text_excerpt(labels_text(cluster)).text);
}

static NumberText margin_of(const Telling *telling)
{
    return number_exact(
        comparison_criteria(telling->first, telling->story->study->options.criteria).margin);
}

static void append_possibly_small(const Telling *telling)
{
    guint small = 0;
    ARRAY_FOREACH(const Comparison, comparison, telling->story->some)
        small += comparison->within_margin;
    if (small == 0 || telling->story->some->len >= STORY_CROWD)
        return;
    if (telling->story->some->len == 1)
        g_string_append(telling->text, " The loss");
    else if (small == 1)
        g_string_append(telling->text, " One of these losses");
    else
        g_string_append_printf(telling->text, " %u of these losses", small);
    g_string_append_printf(telling->text, " may be smaller than the %s%% margin.",
                           margin_of(telling).text);
}

static void append_what_is_open(const Telling *telling, gboolean with_advice)
{
    const Story *story = telling->story;
    GString *text = telling->text;
    double worst = NAN;
    Advice advice = NO_ADVICE;
    ARRAY_FOREACH(const Comparison, one, story->some) {
        advice = advice_join(advice, advice_for(one, story->study->options.criteria));
        worst = one->scale == SCALE_ABSOLUTE ? worst : fmax(worst, one->worst_loss);
    }
    if (telling->first->verdict == VERDICT_SUSPECT)
        g_string_append(text, ", but among this many comparisons that could be chance");
    else
        g_string_append_printf(text, ", but the %s to tell",
                               advice.blames_rounding ? "timer is too coarse"
                                                      : "runs vary too much");
    const char *what = telling->first->subject.metric->better > BETTER_NEITHER ? "loss" : "change";
    if (worst >= BOUNDLESS_PERCENT)
        g_string_append_printf(text, ": not even a tenfold %s is ruled out", what);
    else if (!isnan(worst))
        g_string_append_printf(text, ": a %s of up to %s is not ruled out", what,
                               display_size(worst).text);
    g_string_append_c(text, '.');
    if (with_advice)
        advice_append(text, advice);
}

/* A count sees no caches, locks or I/O, so it is never said to clear a patch. */
static void append_cleared(const Telling *telling)
{
    GString *text = telling->text;
    const char *range = signed_range(telling->story);
    gboolean rules_out_loss =
        telling->first->verdict == VERDICT_NO_REGRESSION && !telling->first->is_count;
    if (rules_out_loss) {
        append_subject(telling, "shows", "show");
        g_string_append_printf(text, "no regression in %s", telling->metric);
    } else if (telling->first->is_count) {
        append_subject(telling, "adds", "add");
        g_string_append_printf(text, "no %s", telling->metric);
    } else {
        append_subject(telling, "leaves", "leave");
        g_string_append_printf(text, "%s unchanged", telling->metric);
    }
    g_string_append(text, telling->where);
    if (range)
        g_string_append_printf(text, " (%s)", range);
    if (rules_out_loss)
        g_string_append_printf(text, ": a loss of more than %s%% is ruled out",
                               margin_of(telling).text);
    else if (telling->first->scale != SCALE_ABSOLUTE)
        g_string_append_printf(text, ", to within %s%%", margin_of(telling).text);
    g_string_append_c(text, '.');
}

static void append_invalid(const Telling *telling)
{
    const Story *story = telling->story;
    const Comparison *first = story->some->pdata[0];
    gboolean varies = FALSE;
    ARRAY_FOREACH(const Comparison, one, story->some)
        varies |= one->obstacle->text != first->obstacle->text;
    g_autofree char *example = wording_describe_one(story->study, first, story->all);
    g_string_append_printf(telling->text, "The comparison of %s%s is invalid%s %s", telling->metric,
                           telling->where, varies ? text_intern(". For example,%s,", example) : ":",
                           first->obstacle->text);
}

char *sentences_tell(const Story *story, gboolean with_advice)
{
    const Comparison *first = story->first;
    g_autofree char *where = wording_describe(story->study, story->some, story->all);
    Telling telling = {.text = g_string_new(NULL),
                       .story = story,
                       .first = first,
                       .subject = subject_of(story),
                       .baseline = wording_side(story->study, first->baseline->name),
                       .metric = metric_title(first->subject.metric),
                       .where = where,
                       .is_plural = story->candidates->len > 1};
    if (first->verdict == VERDICT_INVALID) {
        append_invalid(&telling);
    } else if (story_is_cleared(story)) {
        append_cleared(&telling);
    } else {
        append_difference(&telling);
        if (first->obstacle)
            g_string_append_printf(telling.text, ", but these runs cannot tell. %s",
                                   first->obstacle->text);
        else if (first->verdict == VERDICT_SUSPECT || first->verdict == VERDICT_INCONCLUSIVE)
            append_what_is_open(&telling, with_advice);
        else
            g_string_append_c(telling.text, '.');
    }
    if (story->shows_change)
        append_extreme(&telling);
    if (first->verdict == VERDICT_REGRESSION)
        append_possibly_small(&telling);
    if (verdict_is_change(first->verdict))
        effects_append_sentence(telling.text, story->study, first);
    return g_string_free(telling.text, FALSE);
}
