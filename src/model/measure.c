#include "model/measure.h"

#include "base/quantity.h"
#include "base/text.h"

/* The patterns are for what spell_out() gives, which has a space on either side of each word. */
#define TIME_UNIT                                                                                  \
    "(?:[nuµμm]?s|(?:[nuµμm] "                                                                 \
    "?|nano|micro|milli)?sec(?:ond)?s?|millis|min(?:ute)?s?|h(?:ou)?rs?|days?)"
#define PER_TIME "per (?:\\d+ )?(?:" TIME_UNIT "|[mhd])"
#define TIME_WORD "(?:time|latency|lat|duration|elapsed|runtime|catchup|lag|delay)"
#define RATE_WORD                                                                                  \
    "(?:[km]?(?:tps|qps|rps|iops)|[kmg](?:ops|bps|ibps)|bps|tpm|tpmc|nopm|qpm|qph|qphh|hz|"        \
    "throughput|bandwidth|\\pL*persec(?:ond)?)"
#define TROUBLE                                                                                    \
    "(?:err(?:or)?s?|fail(?:s|ed|ures?)?|abort(?:s|ed)?|retr(?:y|ies|ied)|rollbacks?|deadlocks?|"  \
    "conflicts?|timeouts?|miss(?:es|ed)?|faults?|stalls?|waits?|crash(?:es)?|drop(?:s|ped)|lost|"  \
    "skipped|rejected|cancell?(?:ed|ations)|switches|evictions|spills|violations|reconnects)"

static void replace(char **text, const GRegex *regex, const char *replacement)
{
    char *replaced = g_regex_replace(regex, *text, -1, 0, replacement, 0, NULL);
    g_free(*text);
    *text = replaced;
}

/*
 * Puts a name into plain words: "rowsPerSec [avg] at 8 clients" becomes " rows per sec ( avg ) ".
 */
static char *spell_out(const char *text)
{
    static GRegex *joint;
    text_regex(&joint, "(?<=\\p{Ll}{2})(?=\\p{Lu})|(?<=\\p{Lu}{2})(?=\\p{Lu}\\p{Ll}{2})|"
                       "(?<=\\pL)(?=\\d)|(?<=\\d)(?=\\pL)|(?=[()/@])|(?<=[()/@])");
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    char *words = g_strdelimit(g_strdelimit(g_strdup_printf(" %s ", valid), "[", '('), "]", ')');
    replace(&words, joint, " ");
    replace(&words, text_caseless_regex("[^\\pL\\d()/@]+"), " ");
    /* In "latency / ms" the slash only introduces the unit, and does not mean "per". */
    replace(&words, text_caseless_regex("( " TIME_WORD ") /(?= " TIME_UNIT " )"), "\\1");
    replace(&words, text_caseless_regex("/"), "per");
    replace(&words,
            text_caseless_regex(" (?:at|@|over|under|in|for|during|after|of)(?: \\d+)+(?: [km])? "
                                "\\pL+(?: " PER_TIME ")?(?= )|"
                                " \\( (?:with|without|excluding|including) [^)]*\\)"),
            "");
    replace(&words,
            text_caseless_regex("(?<!\\d)( (?:ops|reqs?|tx|txns?|[kmg]i?b|bytes)) (?=(?:s|sec) )|"
                                "^( (?:rows|tuples|transactions|requests)) (?=(?:s|sec) )"),
            "\\1\\2 per ");
    return words;
}

static Better direction_of_rate(const char *words)
{
    if (text_says(words, " (?:" TROUBLE "|(?:failed|aborted) \\pL+) (?:\\( )?" PER_TIME " "))
        return BETTER_LOWER;
    /* "conflict_tps" may count conflicts, or be the TPS of a test that has them. */
    gboolean is_unclear = text_says(words, " " TROUBLE " | (?:" TIME_UNIT ") " PER_TIME " ");
    return is_unclear ? BETTER_UNSTATED : BETTER_HIGHER;
}

/* A unit after a number is part of a setting, and "min" outside brackets may be the minimum. */
static const char *time_unit_in(const char *words)
{
    g_autoptr(GMatchInfo) match = NULL;
    const GRegex *regex = text_caseless_regex(
        "(?|\\( (?:in )?(" TIME_UNIT "|(?-i:[mhd])) \\)|(?<!\\d) (" TIME_UNIT ") per |"
        "(?<!\\d| per) (?!min )(" TIME_UNIT ") |(?<= p \\d\\d| p \\d\\d\\d) (" TIME_UNIT ") )");
    if (!g_regex_match(regex, words, 0, &match))
        return NULL;
    g_autofree char *unit = g_match_info_fetch(match, 1);
    return quantity_time_unit(unit) > 0 ? text_intern_string(unit) : NULL;
}

static Measure read_words(const char *words)
{
    gboolean names_time = text_says(words, " " TIME_WORD " ");
    if (text_says(words, " (?:" RATE_WORD "|" PER_TIME ") ")) {
        if (names_time)
            return (Measure){.kind = MEASURE_DOUBTFUL};
        return (Measure){.kind = MEASURE_RATE,
                         .better = direction_of_rate(words),
                         .ends_as_rate =
                             text_says(words, " (?:" RATE_WORD "|" PER_TIME ")[ ()]*$")};
    }
    if (!names_time && text_says(words, " (?:rows|tuples|transactions|requests|queries|events|"
                                        "inserts|updates|commits|reads|writes) (?:s|sec) "))
        return (Measure){.kind = MEASURE_DOUBTFUL};
    const char *unit = time_unit_in(words);
    if (unit || text_says(words, " " TIME_WORD " (?:per |$)"))
        return (Measure){.kind = MEASURE_TIME, .better = BETTER_LOWER, .time_unit = unit};
    return (Measure){0};
}

/* The answers are cached, since this is called for every figure of a table. */
Measure measure_of(const char *text)
{
    static GMutex lock;
    static GHashTable *known;
    g_mutex_lock(&lock);
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    Measure *measure = g_hash_table_lookup(known, text);
    if (!measure) {
        g_autofree char *words = spell_out(text);
        measure = g_new(Measure, 1);
        *measure = read_words(words);
        g_hash_table_insert(known, (gpointer)text_intern_string(text), measure);
    }
    g_mutex_unlock(&lock);
    return *measure;
}
