#include "reports/sections/method.h"

#include "base/number.h"
#include "model/facts.h"
#include "reports/sections/wording.h"

#include <math.h>

void method_add(Document *document, const GPtrArray *studies, MethodStyle style)
{
    const Study *first = studies->pdata[0];
    Criteria criteria = first->options.criteria;
    guint all = 0, paired = 0, trimmed = 0, shuffled = 0, unordered = 0, sharing = 0, earlier = 0;
    g_autoptr(GPtrArray) baselines = g_ptr_array_new();
    ARRAY_FOREACH(const Study, study, studies) {
        array_add_once(baselines, array_length(study->options.by) > 1
                                      ? study_baseline(study)
                                      : wording_side(study, study_baseline(study)));
        earlier = MAX(earlier, study->earlier_revisions);
        shuffled += labels_get(study->revision->facts, FACT_SEED) != NULL;
        ARRAY_FOREACH(const Comparison, comparison, study->comparisons) {
            all += !isnan(comparison->p);
            unordered += !side_observation(comparison->candidate, 0)->run->round;
            paired += comparison->pairs > 0;
            sharing += comparison->shift.lent_freedom > 0;
            trimmed += comparison_is_trimmed(comparison);
        }
    }
    g_autofree char *list = text_list(baselines, "or", G_MAXINT);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "The baseline is %s. ", list);
    if (shuffled == studies->len)
        g_string_append(text, "The sides were interleaved in shuffled rounds. ");
    else if (unordered)
        g_string_append(text, "The runs were imported, and are not known to be interleaved. ");
    if (all > 0 && style.has_medians)
        g_string_append(text, "\"change\" compares the medians. ");
    const char *test = "Welch's t test";
    if (paired)
        test = paired == all ? "a paired t test" : "a t test, paired from five rounds up,";
    int decimals = criteria.confidence != (int)criteria.confidence;
    if (all > 0 && !style.is_short)
        g_string_append_printf(
            text,
            "The interval, in percent, is from %s on the logarithms of the runs%s. "
            "\"regression\" and \"improvement\" are significant at %s%% after "
            "allowing for the number of comparisons (Benjamini-Hochberg). ",
            test, trimmed ? ", trimmed by 20% from eight runs up" : "",
            number_fixed(100 - criteria.confidence, decimals).text);
    if (sharing) {
        g_string_append(text, "Noise is shared: each case's is moderated by that of the others");
        if (earlier)
            g_string_append_printf(text, " and by its own in %u earlier revision%s", earlier,
                                   text_plural(earlier));
        g_string_append(text, ". ");
    }
    if (all > 0)
        g_string_append_printf(
            text,
            "\"no-regression\" rules out a loss of more than %s%%; \"inconclusive\" does not. ",
            number_exact(criteria.margin).text);
    document_add(document, BLOCK_HEADING, "Method");
    document_add(document, BLOCK_PARAGRAPH, "%sComputed by pgverdict.", text->str);
}
