#include "model/names.h"

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

const char *const reserved_names[] = {
    "experiment", "revision", "date",   "variant", "commit", "machine", "run",  "round", "run_id",
    "status",     "node",     "metric", "unit",    "better", "source",  "line", "value", NULL};

gboolean name_is_reserved(const char *name)
{
    return text_find_word(name, reserved_names) >= 0;
}

/* How well a name suits the baseline, from worst to best. */
typedef enum {
    SAYS_CANDIDATE,
    PATCH_VERSION, /* "v2", which beside "patched" may yet be a release */
    SAYS_NOTHING,
    MENTIONS_BASELINE,
    OTHER_BASELINE,
    USUAL_BASELINE,
} Standing;

#define WORD(words) "(?<!\\pL)(?:" words ")(?!\\pL)"
#define CHANGE "(?:patch(?:e[ds]|set)?|fix(?:e[ds])?)"
#define NO_CHANGE                                                                                  \
    "(?:un|non?|not|pre|before|without|w/?o|sans)[-_ ]?(?:the[-_ ])?" CHANGE "|" CHANGE            \
    "[-_ =](?:off|no|none|false|disabled|reverted)"
#define USUAL_NAMES "head|pghead|master|main|base|baseline|before|old|unpatched"
#define OTHER_NAMES "vanilla|stock|upstream|trunk|unmodified|unchanged|orig|original|pristine"

static Standing standing_of(const char *name)
{
    static GRegex *joint;
    if (!g_utf8_validate(name, -1, NULL))
        return SAYS_NOTHING;
    if (text_says(name, "^(?:" USUAL_NAMES ")$"))
        return USUAL_BASELINE;
    if (text_says(name, "^(?:" OTHER_NAMES "|" NO_CHANGE ")$"))
        return OTHER_BASELINE;
    g_autofree char *words = g_regex_replace_literal(text_regex(&joint, "(?<=\\p{Ll})(?=\\p{Lu})"),
                                                     name, -1, 0, " ", 0, NULL);
    if (text_says(words, WORD(NO_CHANGE)))
        return MENTIONS_BASELINE;
    if (text_says(words, WORD("(?:with|w|post|pg)?" CHANGE "|new|after|candidate|modified|proposed|"
                              "optimi[sz]ed|improved|experimental|poc|wip") "|\\S ?\\+ ?\\w"))
        return SAYS_CANDIDATE;
    if (text_says(words, "(?<!\\pL)v\\d+(?![\\d.])|(?<![\\pL\\d])00\\d\\d(?![\\pL\\d])"))
        return PATCH_VERSION;
    return text_says(words, WORD(USUAL_NAMES "|" OTHER_NAMES)) ? MENTIONS_BASELINE : SAYS_NOTHING;
}

/* Three numbers, the stage on the way to a release, and the stage's number. */
typedef struct {
    int parts[5];
} Version;

static gboolean read_version(const char *name, Version *version)
{
    enum { STAGE = 3, RELEASED = 4 };
    const GRegex *regex = text_caseless_regex(
        "^(?:(?:pg|pgsql|postgres(?:ql)?|rel(?:ease)?|v|version)[-_ =]?)*([1-9]\\d{0,2})"
        "(?:[._](\\d{1,3}))?(?:[._](\\d{1,3}))?(?:[-_ ]?(devel|alpha|beta|rc|stable)(\\d{0,2}))?$");
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_utf8_validate(name, -1, NULL) || !g_regex_match(regex, name, 0, &match))
        return FALSE;
    g_auto(GStrv) groups = g_match_info_fetch_all(match);
    *version = (Version){.parts[STAGE] = RELEASED};
    for (int i = 0; groups[i + 1]; i++)
        version->parts[i] =
            i == STAGE ? text_find_word(groups[i + 1], WORDS("devel", "alpha", "beta", "rc"))
                       : (int)strtol(groups[i + 1], NULL, 10);
    /* A stable branch is ahead of all its releases. */
    if (version->parts[STAGE] < 0)
        version->parts[*groups[2] ? 2 : 1] = G_MAXINT;
    return TRUE;
}

gboolean name_is_version(const char *name)
{
    return read_version(name, &(Version){0});
}

int name_compare_versions(const char *a, const char *b)
{
    Version x, y;
    if (!read_version(a, &x) || !read_version(b, &y))
        return 0;
    for (size_t i = 0; i < G_N_ELEMENTS(x.parts); i++)
        if (x.parts[i] != y.parts[i])
            return x.parts[i] < y.parts[i] ? -1 : 1;
    return 0;
}

int name_compare_releases(const char *a, const char *b)
{
    gboolean x = name_is_version(a), y = name_is_version(b);
    if (x != y)
        return y - x;
    int order = name_compare_versions(a, b);
    return order ? order : text_compare_naturally(a, b);
}

gboolean name_is_version_label(const char *key)
{
    return strstr(key, "version") || strstr(key, "release") ||
           text_find_word(key, WORDS("pg", "pgver", "postgres", "postgresql", "ver", "branch",
                                     "tag", "variant")) >= 0;
}

int name_compare_values(const char *key, const char *a, const char *b)
{
    /* Only numbers with a point, such as 9.6 and 9.10, sort differently as versions. */
    int order = strchr(a, '.') && strchr(b, '.') && name_is_version_label(key)
                    ? name_compare_versions(a, b)
                    : 0;
    return order ? order : text_compare_naturally(a, b);
}

gboolean name_is_better_baseline(const char *name, const char *other)
{
    Standing own = standing_of(name), others = standing_of(other);
    return own != others ? own > others : name_compare_versions(name, other) < 0;
}

void names_order_versions(GPtrArray *names)
{
    g_autoptr(GPtrArray) versions = g_ptr_array_new();
    ARRAY_FOREACH(char, name, names)
        if (name_is_version(name))
            g_ptr_array_add(versions, name);
    array_sort(versions, (GCompareFunc)name_compare_versions);
    for (guint i = 0, next = 0; i < names->len; i++)
        if (name_is_version(names->pdata[i]))
            names->pdata[i] = versions->pdata[next++];
}

gboolean name_is_baseline(const char *name)
{
    return g_utf8_validate(name, -1, NULL) &&
           text_says(name, "^(?:" USUAL_NAMES "|" OTHER_NAMES "|" NO_CHANGE ")$");
}

gboolean name_is_candidate(const char *name)
{
    return standing_of(name) < SAYS_NOTHING;
}

gboolean name_is_side(const char *name)
{
    return name_is_baseline(name) ||
           text_says(name, "patch|^(?:new|after|fix(?:ed)?|candidate|modified|v\\d+\\w*)$") ||
           (g_ascii_isalpha(*name) && name_is_version(name));
}

const char *name_without_run_number(const char *name, int *number)
{
    /*
     * A number after a word for "run" counts anywhere, a bare one only at the end. "9.6" has none.
     */
    static GRegex *regex;
    text_regex(&regex, "(?iJ)(?:^|[-_. ])(?:run|round|try|rep|iter|iteration|trial)[-_. #]?"
                       "(?<number>\\d{1,6})(?=$|[-_. ])"
                       "|(?:^|[-_ #]+|(?<!\\d)\\.)r?(?<number>\\d{1,4})$"
                       "| ?\\((?<number>\\d{1,4})\\)$");
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autoptr(GMatchInfo) match = NULL;
    if (number)
        *number = 0;
    if (!g_regex_match(regex, valid, 0, &match))
        return text_intern_string(valid);

    int start, end;
    g_match_info_fetch_pos(match, 0, &start, &end);
    g_autofree char *digits = g_match_info_fetch_named(match, "number");
    if (number)
        *number = (int)strtol(digits, NULL, 10);
    return text_intern("%.*s%s", start, valid, valid + end + (start == 0 && valid[end]));
}

gboolean name_is_parameter(const char *name)
{
    return regex_matches(
        name, "(?i)(?:^|[\\W_]|^n|^num)(?:clients?|threads?|jobs?|scale|sf|pairs?|rows?|"
              "tuples|size|workers?|conn|"
              "conns|connections?|users?|vu|sessions?|tables?|partitions?|parts|subs|"
              "subscriptions?|slots?|"
              "batch|concurrency|warehouses|cores|cpus|case|test|query|length|width|count|"
              "threshold|selectivity|fillfactor)"
              "(?:$|[\\W_])|^[cnj]$");
}

gboolean name_is_node(const char *name)
{
    const char *rest = g_ascii_strncasecmp(name, "node", 4) == 0 ? name + 4 : NULL;
    return (rest && *rest && !rest[strspn(rest, G_CSET_DIGITS)]) ||
           text_find_word(name, WORDS("pub", "publisher", "sub", "subscriber", "primary", "standby",
                                      "replica")) >= 0;
}
