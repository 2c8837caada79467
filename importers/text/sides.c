#include "importers/text/sides.h"

#include "base/text.h"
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
/* Names of sides that are also ordinary words, and so count only where little else is said. */
#define LOOSE "(?:before|after|old|new|base|main|stock|orig(?:inal)?|v\\d+|pg ?\\d+)"
#define FILLER                                                                                     \
    "(?:and|now|then|here|is|are|the|on|for|with|using|of|from|i|get|got|see|results?|timings?|"   \
    "numbers|output|branch|build|code|version|current|applied)"
#define STOCK                                                                                      \
    "(?:detailed|tests?|raw|used|machine|performance|benchmark|full|scenarios?|tables?|set-?up|"   \
    "workload|runs?|running|highlights?|observations?|source|details|summary|conclusions?|method|" \
    "plan|configurations?|environment|analysis|again|at|start(?:ing|ed)?|end|password|server|"     \
    "stopped|"                                                                                     \
    "signaled|finished|done|ok)"
#define TURN "(?:run|round|try|iter(?:ation)?|trial|pass|attempt|rep(?:eat|etition)?|loop)"
/* In "Run 8 clients" the number is not the run's. */
#define RUN_NUMBER                                                                                 \
    "(?:(?:" TURN "[-_ #=:]*|(?:seed|pid|i) ?= ?)\\d+(?: ?(?:of|/) ?\\d+)?"                        \
    "(?! (?!results|starts)\\pL+s\\b(?! ?[=:]))|"                                                  \
    "(?:first|second|third|fourth|fifth|last|next|another|\\d+(?:st|nd|rd|th)) " TURN ")"
#define MONTH "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
#define DATE                                                                                       \
    "(?:(?:(?:mon|tue|wed|thu|fri|sat|sun),? )?(?:" MONTH " +\\d+|\\d+ " MONTH ")(?: \\d{4})?|"    \
    "\\d{4}[-/]\\d\\d[-/]\\d\\d(?:[T_][\\d:.+Z-]+)?|\\d\\d?/\\d\\d?/\\d{4}|\\d{8}[-_T]\\d{4,6}|"   \
    "\\d\\d?:\\d\\d:\\d\\d(?:[.,]\\d+)?(?: [AP]M)?(?-i: [A-Z]{2,4}[TC]| ?[-+]\\d[\\d:]+)?(?: "     \
    "\\d{4})?)"
#define SETTING "[\\pL_][\\w.]* ?= ?(?:[\\w.%/+-]+|'[^']*')"
#define DECORATION " \t#*=-_~:.,;[]()`\"/<>"

/* A longer line is data or a paragraph. */
enum { LONGEST_HEADING = 200 };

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

static const char *undecorated(const char *words)
{
    words += strspn(words, DECORATION);
    size_t end = strlen(words);
    while (end > 0 && strchr(DECORATION, words[end - 1]) &&
           (words[end - 1] != ')' || !strchr(words, '(')))
        end--;
    return text_intern_span(words, end);
}

const char *sides_as_label(const char *heading)
{
    g_autofree char *words = text_without(heading, "^[#*\\s-]+|(?<![#*:,;\\s])[#*:,;\\s]+$");
    return text_intern_string(words);
}

static const char *telling_words(const char *text)
{
    g_autofree char *rest = text_without(text, START FILLER END " ?");
    return undecorated(rest);
}

const char *sides_title(const char *words)
{
    /* The prompt before a statement may tell the time, or the number of a process. */
    g_autofree char *unnamed =
        text_without(words, "^\\S*\\w=[*!]?[#>] |(?:_\\d\\d?)?\\.(?:log|txt|out|err)\\b");
    g_autofree char *rest =
        text_without(unnamed, "[ ,(_-]*" START "(?:" RUN_NUMBER "|" DATE ")" END
                              "\\)?|^#\\d+$|(?<=head|master|patched)_\\d\\d?\\b");
    return text_says(rest, "^\\W*+(?:(?:" FILLER "|" STOCK ")\\b\\W*+)*+$") ? text_intern_string("")
                                                                            : undecorated(rest);
}

gboolean sides_is_setting(const char *words)
{
    if (strchr(words, '='))
        return text_says(words, "^(?:\\S*[#>$] )?(?:\\w+[:,]? )*(?:" SETTING "[,; ]*)+\\.*$");
    if (!text_says(words, "^(?:\\d+[km]? \\pL+|\\pL+ \\d+[km]?|\\w+: +[\\w .-]+)$"))
        return FALSE;
    /* Programs print lines of "name: value" too, so the name must be one that people vary. */
    g_autofree char *name = g_strndup(words, strcspn(words, ":"));
    return name_is_parameter(name) || (strchr(name, '_') && text_says(words, "^\\w+: +\\w+$")) ||
           (text_says(name, "^(?:branch|build|variant|version)$") &&
            sides_count_names(words, TRUE));
}

gboolean sides_is_heading(const char *words)
{
    if (strnlen(words, LONGEST_HEADING) == LONGEST_HEADING)
        return FALSE;
    if (text_says(words, "^(?:#+ ?|==|--+ ?[\\pL\\d]|\\*\\*|\\[[^]]*\\]$)|:[*_ ]*$"))
        return text_says(words, "[\\pL\\d]");
    if (sides_is_setting(words))
        return TRUE;
    if (sides_count_names(words, TRUE) == 0)
        return FALSE;
    /* A sentence, or little more than the name; no command or message that happens to have it. */
    return g_str_has_suffix(words, ".") && !g_str_has_suffix(words, "...")
               ? sides_count_names(words, FALSE) > 0 && sides_named_in(words, NULL)
               : text_says(telling_words(sides_title(words)),
                           "^(?:(?:test|testing|running|benchmarking) \\(?)?(?:" SURE "|" LOOSE
                           "|w/o.*)(?:\\)|, .*| ?\\(.*)?$");
}

const char *sides_named_in(const char *title, const char **rest)
{
    if (text_says(title, START SURE END ".*\\b(?:and|against|to)\\b.*" START SURE
                                        "|\\b(?:vs\\.?|versus|than) (?:on |the )?" SURE))
        return NULL;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(text_caseless_regex(START SURE END), title, 0, &match)) {
        g_clear_pointer(&match, g_match_info_free);
        title = telling_words(title);
        g_regex_match(text_caseless_regex("^" LOOSE "(?=$| ?[,(:_-])"), title, 0, &match);
    }
    g_autofree char *others =
        g_regex_replace_literal(g_match_info_get_regex(match), title, -1, 0, "", 0, NULL);
    if (rest)
        *rest = telling_words(others);
    const char *side = NULL;
    /* "Patched master" is not master. */
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *found = g_match_info_fetch(match, 0);
        g_autofree char *name = text_without(found, "\\b(?:the|this|my|any) ");
        if (!side || (name_is_baseline(side) && !name_is_baseline(name)))
            side = text_intern_string(name);
    }
    return side;
}
