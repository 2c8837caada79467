#include "analysis/group/view.h"

#include "base/text.h"
#include "model/names.h"

#include <math.h>

/* Positive for a loss. A change without a direction is as bad either way. */
static double loss_of(const Comparison *one)
{
    double change = one->change > -100 ? log1p(one->change / 100) : one->change;
    Better better = one->subject.metric->better;
    if (better == BETTER_HIGHER)
        return -change;
    return better == BETTER_LOWER ? change : fabs(change);
}

/* NaN goes last. */
static int compare_numbers(double a, double b)
{
    return isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : (a > b) - (a < b);
}

/*
 * Among thousands of cases the largest losses are mostly flukes, so those with the verdict SHOWN go
 * first.
 */
static int compare_losses(const Comparison *x, const Comparison *y, int sign, Verdict shown)
{
    int order = sign * ((y->verdict == VERDICT_INVALID) - (x->verdict == VERDICT_INVALID));
    order = order ? order : (y->verdict == shown) - (x->verdict == shown);
    return order ? order : compare_numbers(-sign * loss_of(x), -sign * loss_of(y));
}

static int compare(gconstpointer a, gconstpointer b, gpointer sort)
{
    const Comparison *x = *(const Comparison *const *)a, *y = *(const Comparison *const *)b;
    const char *ours = labels_get(x->subject.labels, sort),
               *theirs = labels_get(y->subject.labels, sort);
    if (text_equal(sort, "worst"))
        return compare_losses(x, y, 1, VERDICT_REGRESSION);
    if (text_equal(sort, "best"))
        return compare_losses(x, y, -1, VERDICT_IMPROVEMENT);
    if (text_equal(sort, "change"))
        return compare_numbers(x->change, y->change);
    if (text_equal(sort, "verdict"))
        return (int)x->verdict - (int)y->verdict;
    if (text_equal(sort, "p") && !ours)
        return compare_numbers(x->p, y->p);
    return name_compare_values(sort, ours ? ours : "", theirs ? theirs : "");
}

static gboolean shows_a_change(const Comparison *one, double margin)
{
    return comparison_shows_change(one, margin) || one->verdict == VERDICT_SUSPECT ||
           one->verdict == VERDICT_INVALID || one->plan == SAMENESS_CHANGED ||
           one->result == SAMENESS_CHANGED;
}

GPtrArray *view_pick(View view, const GPtrArray *comparisons)
{
    GPtrArray *picked = g_ptr_array_sized_new(comparisons->len);
    ARRAY_FOREACH(Comparison, one, comparisons)
        if ((!view.verdicts || view.verdicts & 1U << one->verdict) &&
            (!view.only_changes || shows_a_change(one, view.margin)))
            g_ptr_array_add(picked, one);
    if (view.sort || view.top)
        g_ptr_array_sort_with_data(picked, compare, (gpointer)(view.sort ? view.sort : "worst"));
    if (view.top && picked->len > view.top)
        g_ptr_array_set_size(picked, (gint)view.top);
    return picked;
}
