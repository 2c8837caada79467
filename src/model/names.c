#include "model/names.h"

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

int name_baseline_rank(const char *name)
{
    if (text_find_word(name, WORDS("head", "pghead", "master", "main", "base", "baseline", "before",
                                   "old", "unpatched")) >= 0)
        return 2;
    return strchr("vswn", g_ascii_tolower(*name)) && g_utf8_validate(name, -1, NULL) &&
           text_says(name, "^(?:vanilla|stock|(?:without|w/o|no)[-_ ]?(?:the )?patch)$");
}

gboolean name_is_baseline(const char *name)
{
    return name_baseline_rank(name) > 0;
}

gboolean name_is_side(const char *name)
{
    return name_is_baseline(name) || text_says(name, "patch|^(?:new|after|fix(?:ed)?|v\\d+\\w*)$");
}

const char *name_without_run_number(const char *name, int *number)
{
    /* A number after a word for "run" counts anywhere, a bare one only at the end. "9.6" has none.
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
    static GRegex *regex;
    text_regex(&regex, "(?i)(?:^|[\\W_]|^n|^num)(?:clients?|threads?|jobs?|scale|sf|pairs?|rows?|"
                       "tuples|size|workers?|conn|"
                       "conns|connections?|users?|vu|sessions?|tables?|partitions?|parts|subs|"
                       "subscriptions?|slots?|"
                       "batch|concurrency|warehouses|cores|cpus|case|test|query|length|width|count|"
                       "threshold|selectivity|fillfactor)"
                       "(?:$|[\\W_])|^[cnj]$");
    return g_utf8_validate(name, -1, NULL) && g_regex_match(regex, name, 0, NULL);
}

gboolean name_is_node(const char *name)
{
    const char *rest = g_ascii_strncasecmp(name, "node", 4) == 0 ? name + 4 : NULL;
    return (rest && *rest && !rest[strspn(rest, G_CSET_DIGITS)]) ||
           text_find_word(name, WORDS("pub", "publisher", "sub", "subscriber", "primary", "standby",
                                      "replica")) >= 0;
}
