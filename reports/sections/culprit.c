#include "reports/sections/culprit.h"

#include "base/error.h"
#include "base/text.h"
#include "reports/document/figures.h"

#include <math.h>

enum { MOST_CANDIDATES_SHOWN = 30 };

static char *describe_change(const Culprit *culprit, BisectionChange change)
{
    const Metric *metric = culprit->metric.name ? &culprit->metric : NULL;
    if (isnan(change.change))
        return g_strdup_printf("an amount that has no percentage (%u rounds)", change.rounds);
    return g_strdup_printf("%s (%s, %u rounds)", display_change_in(metric, change.change).text,
                           display_interval_words(metric, change.low, change.high), change.rounds);
}

Table *culprit_to_table(const Culprit *culprit, CommitSubject subject_of, guint most)
{
    Table *table = table_with_columns(WORDS("commit", "role", "subject"));
    for (guint i = culprit->search.before + 1;
         i <= culprit->search.after && table_row_count(table) < most; i++) {
        table_add_text(table, culprit->commits->pdata[i]);
        table_add_text(table,
                       culprit->search.outcome == BISECTION_FOUND ? "first_bad" : "candidate");
        table_add_text(table, subject_of(culprit->repository, culprit->commits->pdata[i]));
    }
    return table;
}

static json_t *change_to_json(BisectionChange change)
{
    return json_pack("{s:o, s:o, s:o, s:i}", "change", json_from_number(change.change), "low",
                     json_from_number(change.low), "high", json_from_number(change.high), "rounds",
                     (int)change.rounds);
}

json_t *culprit_to_json(const Culprit *culprit)
{
    const Bisection *search = &culprit->search;
    gboolean is_found = search->outcome == BISECTION_FOUND;
    json_t *candidates = json_array();
    for (guint i = search->before + 1; !is_found && i <= search->after; i++)
        json_array_append_new(candidates, json_from_text(culprit->commits->pdata[i]));
    return json_pack(
        "{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "step_in_layouts",
        culprit->was_relinked ? change_to_json(culprit->in_layouts) : json_null(), "first_bad",
        json_from_text(is_found ? culprit_first_bad(culprit) : NULL), "candidates", candidates,
        "step", change_to_json(search->step), "ends", change_to_json(search->ends), "experiment",
        json_from_text(culprit->experiment), "revision", json_from_text(culprit->revision),
        "invalid", json_from_text(culprit->invalid));
}

void culprit_add(Document *document, const Culprit *culprit, CommitSubject subject_of)
{
    const Bisection *search = &culprit->search;
    g_autofree char *in_layouts =
        culprit->was_relinked ? describe_change(culprit, culprit->in_layouts) : NULL;
    const char *figure = culprit->figure.title, *after = culprit_first_bad(culprit);
    guint count = search->after - search->before;
    g_autofree char *step = describe_change(culprit, search->step),
                    *ends = describe_change(culprit, search->ends);
    if (culprit->invalid)
        document_add(document, BLOCK_PARAGRAPH,
                     "The step that was found is invalid as a change of speed: %s",
                     culprit->invalid);
    if (search->outcome == BISECTION_FOUND) {
        document_add(document, BLOCK_PARAGRAPH, "The first bad commit is %s: %s", after,
                     subject_of(culprit->repository, after));
        document_add(document, BLOCK_PARAGRAPH, "Against its parent, %s changes by %s.", figure,
                     step);
        if (in_layouts)
            document_add(
                document, BLOCK_PARAGRAPH,
                "Over several layouts it changes by %s, so this is not the luck of one link.",
                in_layouts);
        if (culprit->branch_start)
            document_add(document, BLOCK_PARAGRAPH,
                         "It is a merge. To search the branch that it brings in, bisect with "
                         "--good %.12s --bad %.12s.",
                         culprit->branch_start, culprit->branch_tip);
    } else if (in_layouts) {
        document_add(
            document, BLOCK_PARAGRAPH,
            "The search led to %s, where %s changes by %s. But over several layouts it "
            "changes by %s, so that may be the luck of one link, and the commit is not confirmed.",
            after, figure, step, in_layouts);
    } else {
        if (search->outcome == BISECTION_BLOCKED)
            document_add(document, BLOCK_PARAGRAPH,
                         "One of %u commits is the first bad one, and all but the last cannot be "
                         "built or run. Across them, %s changes by %s.",
                         count, figure, step);
        else
            document_add(document, BLOCK_PARAGRAPH,
                         "No one commit could be confirmed, so all %u remain candidates. The "
                         "change may be spread over several, or be too small for the noise.",
                         count);
        document_add_table(document, culprit_to_table(culprit, subject_of, MOST_CANDIDATES_SHOWN));
        if (count > MOST_CANDIDATES_SHOWN)
            document_add(document, BLOCK_NOTE, "And %u more; --format csv has them all.",
                         count - MOST_CANDIDATES_SHOWN);
    }
    document_add(document, BLOCK_PARAGRAPH, "From the good commit to the bad, %s changes by %s.",
                 figure, ends);
    if (search->step.low > search->ends.high || search->step.high < search->ends.low)
        document_add(document, BLOCK_PARAGRAPH,
                     "These two changes differ, so other commits have an effect too.");
}

gboolean culprit_check_ends_differ(const Culprit *culprit, GError **error)
{
    if (culprit->search.outcome != BISECTION_ENDS_ALIKE)
        return TRUE;
    g_autofree char *ends = describe_change(culprit, culprit->search.ends);
    error_input(error, "nothing to bisect: the good and the bad commit cannot be told apart");
    error_detail(error, "%s changes by %s.", culprit->figure.title, ends);
    return error_hint(error,
                      "Longer runs have less noise, and a lower --margin allows a smaller change.");
}
