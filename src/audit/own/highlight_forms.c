/* The forms that a highlight can have, and which rows one of each form is about. */
#include "audit/own/highlight.h"

#include "base/percent.h"
#include "base/text.h"

#include <string.h>

/* This is replaced by highlight_names_pattern(). */
#define NAMES "(?#names)"
#define NAME(group) "\"?(?<" group ">" NAMES "the baseline|[^\\s\"]+?)\"?"
#define SIDE(group) "(?:[Tt]he (?=\"))?" NAME(group) "(?: build)?"
#define SUBJECT                                                                                    \
    "(?:(?<many>All|Some) variants|" SIDE("candidate") "(?: and " SIDE("second") ")?)(?<may> "     \
                                                                                 "may)?"
#define BASELINE NAME("baseline")
#define METRIC "(?<metric>" NAMES "\\S+?(?: \\S+?){0,3}?)"
#define WHERE "(?<where>,? (?:with|in|on) .{1,400}?)?"
#define SIZES "(?:(?:" SIZE("least") " to |(?<up_to>up to ))?" SIZE("most") "(?: times)? )?"
#define CHANGE(group) "(?<" group ">[-+][\\d.]+%|[\\d.]+x \\w+)"
#define CHANGES CHANGE("low") "(?: to " CHANGE("high") ")?"
#define FIGURES(before, after) "(?: \\(from (?<" before ">[^()]+?) to (?<" after ">[^()]+)\\))?"
#define STOP "\\.(?!\\S)"
#define DOUBT                                                                                      \
    "(?<doubt>, but (?:among this many comparisons that could be chance|these runs "               \
    "cannot tell|the (?:runs vary too much|timer is too coarse) to tell))?"
#define OPEN_LOSS                                                                                  \
    "(?:: a (?:loss|change) of up to " SIZE("open") " is not ruled out" STOP "|[.:](?!\\S))"
#define EXTREME                                                                                    \
    "(?: The (?<extreme>worst|largest|best) is " CHANGE("peak")                                    \
        FIGURES("peak_before", "peak_after") ",(?<peak_where>.*?)" STOP ")?"
#define SMALL                                                                                      \
    "(?: (?:The loss|One of these losses|(?<small>\\d+) of these losses) may be smaller than "     \
    "the " SIZE("margin") " margin" STOP ")?"
#define ENDING WHERE FIGURES("before", "after") DOUBT OPEN_LOSS EXTREME SMALL
#define CLEARED WHERE "(?: \\(" CHANGES "\\))?"

enum { MOST_NAMES = 30, LONGEST_NAME = 80 };

typedef struct {
    const char *pattern;
    guint verdicts; /* 0 if they depend on how the sentence ends */
} Sentence;

static const Sentence sentences[] = {
    {"The comparison of " METRIC WHERE " is invalid[.:]", BIT(VERDICT_INVALID)},
    {SUBJECT " (?:has|have) (?<same>the same) " METRIC " as " BASELINE ENDING},
    {SUBJECT " (?:has|have|executes?) " SIZES
             "(?<direction>higher|lower|longer|shorter|more|fewer) " METRIC
             " than " BASELINE ENDING},
    {SUBJECT " (?:is|are|be) " SIZES "(?<direction>faster|slower) than " BASELINE
             "(?: in (?!all |both |\\d+ of )" METRIC ")?" ENDING},
    {SUBJECT " differs? from " BASELINE " in " METRIC "(?: by " CHANGES ")?" ENDING},
    {SUBJECT " shows? no regression in " METRIC CLEARED
             ": a loss of more than " SIZE("margin") " is ruled out" STOP,
     BIT(VERDICT_NO_REGRESSION)},
    {SUBJECT " adds? no " METRIC CLEARED ", to within " SIZE("margin") STOP,
     BIT(VERDICT_NO_REGRESSION)},
    {SUBJECT " leaves? " METRIC " unchanged" CLEARED "(?:, to within " SIZE("margin") ")?" STOP,
     BIT(VERDICT_UNCHANGED)},
};

void highlight_free(gpointer data)
{
    Highlight *highlight = data;
    g_match_info_unref(highlight->match);
    g_ptr_array_unref(highlight->topic);
    g_ptr_array_unref(highlight->rows);
    g_free(highlight);
}

gboolean highlight_says_down(const Highlight *highlight)
{
    return text_find_word(stretch_text(highlight_part(highlight, "direction")),
                          WORDS("lower", "shorter", "faster", "fewer")) >= 0;
}

static gboolean is_on_topic(const Highlight *highlight, const VerdictRow *row)
{
    const char *baseline = stretch_text(highlight_part(highlight, "baseline")),
               *candidate = stretch_text(highlight_part(highlight, "candidate")),
               *metric = stretch_text(highlight_part(highlight, "metric"));
    gboolean is_any_baseline = !*baseline || text_equal(baseline, "the baseline");
    return text_equal(row->topic.metric, *metric ? metric : "time") &&
           (is_any_baseline ? !row->is_step : row->baseline == baseline) &&
           (!*candidate || row->candidate == candidate ||
            row->candidate == stretch_text(highlight_part(highlight, "second")));
}

/* Rows of single runs have a sentence for each of the last three. */
typedef enum { STORY_ANY, STORY_FACTOR, STORY_BEYOND_MARGIN, STORY_WITHIN_MARGIN } StoryKind;

static StoryKind story_of(const OwnMail *mail, const VerdictRow *row)
{
    if (row->verdict != VERDICT_TOO_FEW_RUNS)
        return STORY_ANY;
    if (strchr(stretch_text(row->change.place), 'x'))
        return STORY_FACTOR;
    return fabs(row->change.value) > mail->criteria.margin ? STORY_BEYOND_MARGIN
                                                           : STORY_WITHIN_MARGIN;
}

/* Several sentences can have one form. This keeps the rows of the story whose size is as stated. */
static void keep_one_story(Highlight *highlight)
{
    double stated =
               printed_read_size(highlight_part(highlight, "most"), highlight_says_down(highlight))
                   .value,
           nearest = INFINITY;
    StoryKind story = STORY_ANY;
    if (!highlight_has(highlight, "direction"))
        stated = 0;
    ARRAY_FOREACH(const VerdictRow, row, highlight->rows) {
        double distance = fabs(percent_distance(row->change.value) - percent_distance(stated));
        if (row_index == 0 || distance < nearest)
            story = story_of(highlight->mail, row);
        nearest = fmin(nearest, distance);
    }
    for (guint i = highlight->rows->len; i-- > 0;)
        if (story_of(highlight->mail, highlight->rows->pdata[i]) != story)
            g_ptr_array_remove_index(highlight->rows, i);
}

static void find_rows(Highlight *highlight, int test)
{
    const OwnMail *mail = highlight->mail;
    ARRAY_FOREACH(VerdictRow, row, mail->rows) {
        if (row->topic.test != test || !is_on_topic(highlight, row))
            continue;
        g_ptr_array_add(highlight->topic, row);
        /* A change that rounds to nothing may have gone either way. */
        gboolean is_level = row->change.value == 0 && !verdict_is_change(row->verdict);
        if ((highlight->verdicts & BIT(row->verdict)) &&
            (!highlight_has(highlight, "direction") || is_level ||
             own_row_went_up(row) != highlight_says_down(highlight)))
            g_ptr_array_add(highlight->rows, row);
        if (row->verdict == VERDICT_TOO_FEW_RUNS)
            highlight->is_sure &= !isnan(row->change.value) &&
                                  fabs(fabs(row->change.value) - mail->criteria.margin) > 0.06;
        if (highlight_has(highlight, "many"))
            highlight->is_sure &= !text_equal(row->candidate, "control");
    }
    keep_one_story(highlight);
}

static guint verdicts_of_ending(const Highlight *highlight)
{
    if (!highlight_has(highlight, "doubt"))
        return BIT(VERDICT_REGRESSION) | BIT(VERDICT_IMPROVEMENT) | BIT(VERDICT_CHANGED) |
               BIT(VERDICT_TOO_FEW_RUNS);
    return BIT(highlight_has(highlight, "may") ? VERDICT_SUSPECT : VERDICT_INCONCLUSIVE);
}

static int longest_first(gconstpointer a, gconstpointer b)
{
    return (int)strlen(b) - (int)strlen(a);
}

char *highlight_names_pattern(const OwnMail *mail)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const VerdictRow, row, mail->rows)
        for (const char *const *name = WORDS(row->baseline, row->candidate, row->topic.metric);
             *name; name++)
            if (strchr(*name, ' ') && strlen(*name) <= LONGEST_NAME && names->len < MOST_NAMES)
                array_add_once(names, *name);
    array_sort(names, longest_first);
    GString *pattern = g_string_new(NULL);
    ARRAY_FOREACH(const char, name, names) {
        g_autofree char *escaped = g_regex_escape_string(name, -1);
        g_string_append_printf(pattern, "%s|", escaped);
    }
    return g_string_free(pattern, FALSE);
}

Highlight *highlight_read(const OwnMail *mail, Stretch text, int test, const char *names)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sentences) && text.start < text.end; i++) {
        g_autoptr(GString) pattern = g_string_new(sentences[i].pattern);
        g_string_replace(pattern, NAMES, names, 0);
        GMatchInfo *match = stretch_match(text, text_intern_string(pattern->str));
        if (!match)
            continue;
        Highlight *highlight = g_new(Highlight, 1);
        *highlight = (Highlight){.mail = mail,
                                 .match = match,
                                 .topic = g_ptr_array_new(),
                                 .rows = g_ptr_array_new(),
                                 .is_sure = !mail->is_partial};
        highlight->verdicts =
            sentences[i].verdicts ? sentences[i].verdicts : verdicts_of_ending(highlight);
        find_rows(highlight, test);
        return highlight;
    }
    return NULL;
}
