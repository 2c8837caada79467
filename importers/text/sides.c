#include "importers/text/sides.h"

#include "base/text.h"
#include "importers/text/page.h"
#include "model/names.h"

#include <string.h>

#define START "(?<![[:alnum:]/])"
#define END "(?![[:alnum:]/])"
#define PATCH "(?:the |this |my |any )?(?:v\\d+ )?(?:patch(?:es|set)?|fix|changes?|commit)"
#define SURE                                                                                       \
    "(?:(?:without|w/o|with|w/|before|after|no) " PATCH "|(?:pre|post)-?patch|patch(?:ed)?|"       \
    "(?:main|pg ?\\d+) ?\\+ ?[\\w.-]*\\w|"                                                         \
    "(?:master|(?:pg)?head|baseline|vanilla|unpatched|upstream)(?: ?\\+ ?[\\w.-]*\\w)?)"           \
    "(?:[ _-]v\\d+| \\(v\\d+\\))?"
/* These are also words of any sentence. */
#define LOOSE "(?:before|after|old|new|base|main|stock|orig(?:inal)?|v\\d+|pg ?\\d+)"
#define FILLER                                                                                     \
    START "(?:and|now|then|here|is|are|the|on|for|with|using|of|from|i|get|got|see|results?|"      \
          "timings?|numbers|output|branch|build|code|version|current|applied)" END
#define DECORATION " \t#*=-_~:.,;[]()`'\"/<>"

enum { LONGEST_HEADING = 120, SHORTEST_WRAPPED = 50 };

#define HEADED_AT(headed, index) (&g_array_index(headed, HeadedRun, index))

int sides_count_names(const char *text, gboolean loosely)
{
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(loosely ? text_caseless_regex(START "(?:" SURE "|" LOOSE ")" END)
                          : text_caseless_regex(START SURE END),
                  text, 0, &match);
    int count = 0;
    for (; g_match_info_matches(match); g_match_info_next(match, NULL))
        count++;
    return count;
}

/* TEXT less the matches of PATTERN, which must be a literal. */
static char *without(const char *text, const char *pattern)
{
    return g_regex_replace_literal(text_caseless_regex(pattern), text, -1, 0, "", 0, NULL);
}

/* What is left of a heading without its decoration, a file's extension and a run's number. */
static const char *bare(const char *words)
{
    g_autofree char *text = without(words, "\\.(?:log|txt|out|err)\\b");
    for (size_t end = strlen(text); end > 0 && strchr(DECORATION, text[end - 1]); end--)
        if (text[end - 1] != ')' || !strchr(text + strspn(text, DECORATION), '('))
            text[end - 1] = '\0';
        else
            break;
    g_autofree char *unnumbered = without(
        text, "\\W*" START "(?:run|round|try|iteration|trial)[-_ #]*\\d+\\)?|(?<=\\pL)_\\d\\d?$");
    return text_intern_string(unnumbered + strspn(unnumbered, DECORATION));
}

static const char *telling_words(const char *text)
{
    g_autofree char *rest = without(text, FILLER " ?");
    return bare(rest);
}

static gboolean is_set_off(const char *words)
{
    return text_says(words, "^(?:#+ |==|--+ ?\\pL|\\*\\*|\\[[^]]*\\]$)|:[*_ ]*$") &&
           text_says(words, "\\pL") &&
           !text_says(words, "statement latencies in |^Threads fairness:|^Running the test with|"
                             "Performance counter stats|^--- (?:FAIL|BENCH|SKIP)");
}

/* "fsync=off" or "8 clients". */
static gboolean is_setting(const char *words)
{
    return text_says(words, "^(?:[\\pL_]\\w*=[\\w.]+[, ]*)+$") ||
           (text_says(words, "^(?:\\d+[km]? \\pL+|\\pL+ \\d+[km]?)$") && name_is_parameter(words));
}

gboolean sides_is_heading(const char *words)
{
    if (strlen(words) > LONGEST_HEADING)
        return FALSE;
    if (is_set_off(words) || is_setting(words))
        return TRUE;
    if (sides_count_names(words, TRUE) == 0)
        return FALSE;
    /* A sentence, or little more than the name; but no command or message that happens to have it.
     */
    return g_str_has_suffix(words, ".")
               ? sides_count_names(words, FALSE) > 0
               : text_says(telling_words(words), "^(?:" SURE "|" LOOSE "|w/o.*)(?: ?[,(].*)?$");
}

/* The one side that HEADING names, or NULL. Sets *REST to whatever else it says. */
static const char *side_in(const char *heading, const char **rest)
{
    if (text_says(heading, START SURE END ".*\\b(?:vs|versus|and|against|than|to)\\b.*" START SURE))
        return NULL;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(text_caseless_regex(START SURE END), heading, 0, &match)) {
        g_clear_pointer(&match, g_match_info_free);
        heading = telling_words(heading);
        g_regex_match(text_caseless_regex("^" LOOSE "(?=$| ?[,(:_-])"), heading, 0, &match);
    }
    g_autofree char *others =
        g_regex_replace_literal(g_match_info_get_regex(match), heading, -1, 0, "", 0, NULL);
    *rest = telling_words(others);
    const char *side = NULL;
    /* "Patched master" is not master. */
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *found = g_match_info_fetch(match, 0);
        g_autofree char *name = without(found, "\\b(?:the|this|my|any) ");
        if (!side || (name_is_baseline(side) && !name_is_baseline(name)))
            side = text_intern_string(name);
    }
    return side;
}

/* The headings that are in force, on the way down a text. */
typedef struct {
    const char *side, *section;
    const char *remark;       /* what the side's own heading says besides */
    const char *subheading;   /* the last one below the side's */
    const char *upper, *last; /* the two latest that name no side, and have no run below yet */
    gboolean has_run;         /* since the side's heading */
    gboolean is_named;        /* whether any run was under a side's name */
    GHashTable *spellings;    /* of the names of sides, by their lower case */
} Outline;

static void begin_side(Outline *outline, const char *side, const char *remark)
{
    g_autofree char *lower = g_ascii_strdown(side, -1);
    gpointer key = (gpointer)text_intern_string(lower);
    if (!g_hash_table_contains(outline->spellings, key))
        g_hash_table_insert(outline->spellings, key, (gpointer)side);
    outline->side = g_hash_table_lookup(outline->spellings, key);
    outline->remark = remark;
    outline->subheading = outline->upper = outline->last = NULL;
    outline->has_run = FALSE;
}

/* The sentence that ends at line *NUMBER, which moves up to where a mailer began to wrap it. */
static char *unwrapped(const Blocks *blocks, int *number)
{
    GString *text = g_string_new(blocks_line(blocks, *number)->words);
    while (*number > blocks_line(blocks, *number)->paragraph && text->len < LONGEST_HEADING) {
        const BlockLine *above = blocks_line(blocks, *number - 1);
        if (above->is_printed || strlen(above->words) < SHORTEST_WRAPPED ||
            !text_says(above->words, "^[\\w ,.'()+-]+[\\w,]$"))
            break;
        const char *stop = g_strrstr(above->words, ". ");
        g_string_prepend(g_string_prepend_c(text, ' '), stop ? stop + 2 : above->words);
        --*number;
        if (stop)
            break;
    }
    return g_string_free(text, FALSE);
}

static void read_line(Outline *outline, const Blocks *blocks, int number)
{
    const BlockLine *line = blocks_line(blocks, number), *next = blocks_line(blocks, number + 1);
    g_assert(line);
    gboolean is_underlined = next && line->paragraph == number &&
                             text_says(next->words, "^(?:===+|---+)$") && *line->text != ' ';
    if (line->is_printed || !*line->words || !(is_underlined || sides_is_heading(line->words)))
        return;
    g_autofree char *sentence = unwrapped(blocks, &number);
    const char *heading = bare(sentence), *remark = NULL, *side = side_in(heading, &remark);
    if (side) {
        outline->section = outline->last ? outline->last : outline->section;
        begin_side(outline, side, remark);
        return;
    }
    /* Programs have headings too, such as a plan's "Planning:", but in the midst of their lines. */
    const BlockLine *above = blocks_line(blocks, number - 1);
    gboolean stands_out =
        line->paragraph == number || above->is_printed || sides_is_heading(above->words);
    if (stands_out && !line->is_in_run && !page_is_stock_heading(heading)) {
        outline->upper = outline->last;
        outline->last = text_intern_string(text_excerpt(heading).text);
    }
}

/* A heading in a place where a side's name stood before is another side's, whatever it says. */
static HeadedRun head_run(Outline *outline, const Run *run)
{
    const char *upper = outline->upper, *last = outline->last;
    outline->is_named |= outline->remark != NULL;
    if (last && (!outline->side || (outline->has_run && !outline->subheading))) {
        begin_side(outline, last, NULL);
    } else if (last) {
        if (upper && outline->has_run)
            begin_side(outline, upper, NULL);
        outline->subheading = last;
    }
    outline->upper = outline->last = NULL;
    outline->has_run = TRUE;
    const char *subsection = text_is_empty(outline->remark) ? NULL : outline->remark;
    if (outline->subheading)
        subsection = subsection ? text_intern("%s, %s", subsection, outline->subheading)
                                : outline->subheading;
    return (HeadedRun){
        .run = run, .side = outline->side, .section = outline->section, .subsection = subsection};
}

gboolean sides_goes_by_position(const Run *run)
{
    const char *statement = labels_get(run->labels, "statement");
    return statement && *statement == '#';
}

/* Whether VALUES has had another value for KEY. */
static gboolean differs(GHashTable *values, const char *key, const char *value)
{
    gpointer known;
    if (g_hash_table_lookup_extended(values, key, NULL, &known))
        return known != value;
    g_hash_table_insert(values, (gpointer)key, (gpointer)value);
    return FALSE;
}

/* Sentences differ from side to side, so a heading is a label only where it must be. */
static void keep_what_tells_apart(GArray *headed)
{
    g_autoptr(GHashTable) sections = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) subsections = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) sides = g_hash_table_new(NULL, NULL); /* by subsection */
    gboolean needs_section = FALSE, needs_subsection = FALSE, is_shared = FALSE;
    for (guint i = 0; i < headed->len; i++) {
        const HeadedRun *one = HEADED_AT(headed, i);
        /* A position tells runs apart, but not alike on both sides. */
        const Labels *labels = one->run->labels;
        if (sides_goes_by_position(one->run))
            labels = labels_with(labels, "statement", NULL);
        const char *pool = text_intern("%p %p", (void *)one->side, (void *)labels);
        needs_section |= differs(sections, pool, one->section);
        needs_subsection |=
            differs(subsections, text_intern("%s %p", pool, (void *)one->section), one->subsection);
        is_shared |= one->subsection && differs(sides, one->subsection, one->side);
    }
    for (guint i = 0; i < headed->len; i++) {
        HeadedRun *one = HEADED_AT(headed, i);
        /* "Patched, cache on" and "Patched, cache off" beside a plain "Master" are two sides. */
        if (needs_subsection && !is_shared && one->subsection)
            one->side = text_intern("%s, %s", one->side, one->subsection);
        if (!needs_section)
            one->section = NULL;
        if (!needs_subsection || !is_shared)
            one->subsection = NULL;
    }
}

GArray *sides_find(const Blocks *blocks, const GPtrArray *runs, gboolean *is_sided)
{
    GArray *headed = g_array_new(FALSE, FALSE, sizeof(HeadedRun));
    g_autoptr(GHashTable) spellings = g_hash_table_new(NULL, NULL);
    Outline outline = {.spellings = spellings};
    int line = 1;
    ARRAY_FOREACH(const Run, run, runs) {
        /* A sentence above the heading may have given the run its first parameter. */
        const Figure *headline = blocks_headline(run);
        for (; line < (headline ? headline->line : run->origin.line); line++)
            read_line(&outline, blocks, line);
        HeadedRun one = head_run(&outline, run);
        g_array_append_val(headed, one);
    }
    keep_what_tells_apart(headed);
    *is_sided = FALSE;
    for (guint i = 1; outline.is_named && i < headed->len; i++) {
        const HeadedRun *one = HEADED_AT(headed, i), *above = one - 1;
        *is_sided |= above->side && one->side != above->side;
    }
    return headed;
}
