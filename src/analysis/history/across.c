#include "analysis/history/across.h"

#include "analysis/history/workload.h"
#include "base/text.h"

enum { MOST_DIFFERENCES = 3 };

void across_add_notes(Study *study, const Results *results)
{
    const char *declared =
        revisions_workload_difference(results->revisions->pdata[0], results->revisions->pdata[1]);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    ARRAY_FOREACH(const Comparison, comparison, study->comparisons) {
        Difference difference = runs_difference(side_observation(comparison->baseline, 0)->run,
                                                side_observation(comparison->candidate, 0)->run,
                                                comparison->subject.node, declared);
        if (difference.text && texts->len < MOST_DIFFERENCES &&
            !g_ptr_array_find(texts, difference.text, NULL)) {
            g_ptr_array_add(texts, (gpointer)difference.text);
            study_note(study,
                       "The %s changed too, so no commit is to blame for a change: in %s, %s.",
                       cause_name(difference.cause), comparison->candidate->name, difference.text);
        }
    }
}
