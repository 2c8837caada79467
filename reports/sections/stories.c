#include "reports/sections/stories.h"

#include "reports/document/figures.h"

#include <math.h>
#include <string.h>

/* It has no padding, so that it can be compared as bytes. */
typedef struct {
    const Metric *metric;
    const char *candidate; /* NULL where candidates share a story */
    int verdict, kind;
} StoryKey;

enum { KIND_LEVEL, KIND_UP, KIND_DOWN, KIND_OBSTACLE };

/* Two changes are alike if the smaller, as a logarithm, is at least this share of the larger. */
static const double LEAST_ALIKE_SHARE = 0.75;

static guint key_hash(gconstpointer data)
{
    const StoryKey *key = data;
    return (g_direct_hash(key->metric) * 31 + g_direct_hash(key->candidate)) * 31 +
           (guint)(key->kind * VERDICT_COUNT + key->verdict);
}

static gboolean key_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(StoryKey)) == 0;
}

static StoryKey key_of(const Study *study, const Comparison *one)
{
    StoryKey key = {.metric = one->subject.metric, .verdict = (int)one->verdict};
    gboolean is_single = one->verdict == VERDICT_TOO_FEW_RUNS;
    if (one->obstacle)
        key.kind = KIND_OBSTACLE + (int)one->obstacle->code;
    else if (one->verdict == VERDICT_SUSPECT ||
             comparison_shows_change(one, study->options.criteria.margin))
        key.kind = comparison_went_up(one) ? KIND_UP : KIND_DOWN;
    /* Only a firm or a large result earns each candidate a sentence of its own. */
    if (key.kind != KIND_LEVEL && (!is_single || one->obstacle || display_is_factor(one->change)))
        key.candidate = one->candidate->name;
    return key;
}

static double size_of(gconstpointer comparison)
{
    return comparison_size(comparison);
}

static void story_free(gpointer data)
{
    Story *story = data;
    g_ptr_array_unref(story->some);
    g_ptr_array_unref(story->by_size);
    g_ptr_array_unref(story->all);
    g_ptr_array_unref(story->candidates);
    g_free(story);
}

static const Comparison *largest_of(const Story *story)
{
    const Comparison *largest = story->some->pdata[0];
    ARRAY_FOREACH(const Comparison, one, story->some)
        if (comparison_size(one) > comparison_size(largest))
            largest = one;
    return largest;
}

static gboolean are_alike(const Comparison *a, const Comparison *b)
{
    double x = comparison_size(a), y = comparison_size(b);
    return a->subject.metric == b->subject.metric && a->subject.labels == b->subject.labels &&
           a->verdict == b->verdict && verdict_is_change(a->verdict) &&
           comparison_went_up(a) == comparison_went_up(b) &&
           fmin(x, y) >= LEAST_ALIKE_SHARE * fmax(x, y);
}

/* Among many cases a sentence names only its largest change. Stories that would read alike are
 * joined. */
static void join_repeats(GPtrArray *stories, GHashTable *by_metric)
{
    ARRAY_FOREACH(Story, story, stories)
        story->first = largest_of(story);
    for (guint i = 0; i < stories->len; i++) {
        Story *story = stories->pdata[i];
        guint comparisons = array_under(by_metric, story->first->subject.metric)->len;
        if (comparisons < STORY_CROWD * (story->study->sides->len - 1))
            continue;
        for (guint k = i + 1; k < stories->len;) {
            const Story *other = stories->pdata[k];
            if (are_alike(story->first, other->first)) {
                g_ptr_array_extend(story->some, other->some, NULL, NULL);
                g_ptr_array_remove_index(stories, k);
            } else {
                k++;
            }
        }
    }
}

static void complete(Story *story, const GPtrArray *of_metric)
{
    const Study *study = story->study;
    g_autoptr(GHashTable) own = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Comparison, one, story->some)
        if (g_hash_table_add(own, (gpointer)one->candidate->name))
            g_ptr_array_add(story->candidates, (gpointer)one->candidate->name);
    ARRAY_FOREACH(Comparison, one, of_metric)
        if (g_hash_table_contains(own, one->candidate->name) ||
            (story_names_no_candidate(story) &&
             !revision_is_control(study->revision, one->candidate->name)))
            g_ptr_array_add(story->all, one);
    g_ptr_array_extend(story->by_size, story->some, NULL, NULL);
    array_sort_descending(story->by_size, size_of);
    story->first = story->by_size->pdata[0];
    story->shows_change = comparison_shows_change(story->first, study->options.criteria.margin);
    /* The largest of many open changes is mostly a fluke, so those rank by their median. */
    story->size =
        comparison_size(story->by_size->pdata[story->shows_change ? 0 : story->some->len / 2]);
}

gboolean story_names_no_candidate(const Story *story)
{
    return story->candidates->len > (array_length(story->study->options.by) > 1 ? 1 : 2);
}

gboolean story_is_cleared(const Story *story)
{
    return story->first->verdict >= VERDICT_NO_REGRESSION;
}

static int weightiest_first(gconstpointer a, gconstpointer b)
{
    const Story *x = a, *y = b;
    int order = story_is_cleared(x) - story_is_cleared(y);
    return order ? order : (x->size < y->size) - (x->size > y->size);
}

void stories_rank(GPtrArray *stories)
{
    array_sort(stories, weightiest_first);
}

GPtrArray *stories_of_study(const Study *study)
{
    GPtrArray *stories = g_ptr_array_new_with_free_func(story_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(key_hash, key_equal, g_free, NULL);
    g_autoptr(GHashTable) by_metric = array_groups_new();
    ARRAY_FOREACH(Comparison, one, study->comparisons) {
        g_ptr_array_add(array_under(by_metric, one->subject.metric), one);
        if (one->verdict != VERDICT_INVALID &&
            revision_is_control(study->revision, one->candidate->name))
            continue;
        StoryKey key = key_of(study, one);
        Story *story = g_hash_table_lookup(by_key, &key);
        if (!story) {
            g_ptr_array_add(stories, story = g_new(Story, 1));
            *story = (Story){.study = study,
                             .first = one,
                             .some = g_ptr_array_new(),
                             .by_size = g_ptr_array_new(),
                             .all = g_ptr_array_new(),
                             .candidates = g_ptr_array_new()};
            g_hash_table_insert(by_key, g_memdup2(&key, sizeof key), story);
        }
        g_ptr_array_add(story->some, one);
    }
    join_repeats(stories, by_metric);
    ARRAY_FOREACH(Story, story, stories)
        complete(story, array_under(by_metric, story->first->subject.metric));
    stories_rank(stories);
    return stories;
}

static guint count_with(const GPtrArray *comparisons, guint count, const Labels *labels)
{
    guint found = 0;
    for (guint i = 0; i < count; i++) {
        const Comparison *one = comparisons->pdata[i];
        found += labels_common(labels, one->subject.labels) == labels;
    }
    return found;
}

/* Only the labels of the largest change are tried, so that the cluster includes that one. */
const Labels *story_find_cluster(const Story *story, guint count, guint *members)
{
    const Labels *found = NULL;
    LABELS_FOREACH(label, story->first->subject.labels) {
        const Labels *alone = labels_with(NULL, label.key, label.value),
                     *joined = labels_merge(found, alone);
        if (2 * count_with(story->all, story->all->len, alone) <= story->all->len &&
            4 * count_with(story->by_size, count, joined) >= 3 * count)
            found = joined;
    }
    *members = count_with(story->by_size, count, found);
    return found;
}
