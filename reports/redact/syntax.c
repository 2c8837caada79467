#include "reports/redact/syntax.h"

#include "base/secret_name.h"
#include "base/text.h"

#include <string.h>

/* A string that is itself inside one of the shell, of SQL, or of C, JSON or YAML. */
#define NESTED "'\\\\''.+?'\\\\''|''(?![\\s,;)'])(?:[^'\\n]|'''')++''|\\\\\".+?\\\\\"|\\\\'.+?\\\\'"
#define DOUBLE_QUOTED "\"(?:[^\"\\\\\\n]|\\\\.)*+\""
#define SQL_STRING                                                                                 \
    "(?:" NESTED "|[eE]'(?:[^'\\\\]|\\\\.|'')*+'|(?:[uU]&)?'(?:[^']|''|'\\s*\\n\\s*')*+'|"         \
    "(?<tag>\\\\?\\$\\w*\\\\?\\$)(?s:.*?)\\k<tag>)"

/* A value as libpq and the shell quote it. */
#define QUOTED "(?:" NESTED "|'(?:'\\\\''|''|\\\\.|[^'\\n])*'|" DOUBLE_QUOTED ")"
#define BARE(ends) "(?:\\\\[^\\n\"]|[^\\s'\"\\\\" ends "]++)++"
#define SHELL_WORD "(?:" QUOTED "|\\$\\([^)\\n]*\\)|" BARE(";&|<>") ")"

#define LIBPQ_KEYWORD                                                                              \
    "(?:host|hostaddr|port|dbname|user|password|passfile|service|options|replication|ssl\\w+|"     \
    "gss\\w+|krbsrvname|keepalives\\w*|require\\w+|\\w+_timeout|\\w*application_name|"             \
    "client_encoding|channel_binding|target_session_attrs|load_balance_hosts|oauth_\\w+|scram_"    \
    "\\w+)"
#define LIBPQ_VALUE "(?:" QUOTED "|" BARE("") ")"
#define LIBPQ_PAIR LIBPQ_KEYWORD "\\s*=\\s*" LIBPQ_VALUE

/* Only a name with one of these in it is worth a closer look. */
#define NAME_PARTS "pass|pw|secret|token|key|auth|credential|host|user"
#define NAME                                                                                       \
    "(?<![\\w.])(?=[\\w.-]{0,60}?(?i:" NAME_PARTS "))"                                             \
    "(?<name>[A-Za-z_][\\w.-]{0,80}+)"

/* In a condition of SQL a bare word is a column, and no value. */
#define NOT_IN_CONDITION                                                                           \
    "(?:\\b(?:(?i:where|update\\s+\\S+\\s+set)|AND|OR|ON|WHEN)\\s+\\(*[\\w.]+=(?![eE]?'|\\$\\w*"   \
    "\\$)|"                                                                                        \
    "\\b(?:and|or|on)\\s+\\w+\\.\\w+=\\w+\\.\\w)(*SKIP)(*FAIL)|"

#define CLIENT "\\b(?:psql|pgbench|pg_\\w+|(?:create|drop|vacuum|reindex)db)\\b[^\\n|;]{0,400}? "
#define URI_START "(?<=[a-z])://"

typedef enum {
    NAMES_OF_SECRETS,
    NAMES_BUT_COLUMNS, /* not "host", "user" or "token", which a table may well have */
    NAMES_ALL,
} Names;

/*
 * A pattern's group `value` is private if its name makes it so. That is `name` here, or if that is
 * NULL, the group `name`.
 */
typedef struct {
    const char *pattern, *name;
    Names names;
} Rule;

static const Rule rules[] = {
    /* SQL: PASSWORD 'x', SET a.secret TO 'x', set_config('a.secret', 'x') and OPTIONS (user 'x').
     */
    {NAME "(?:(?:\\s|/\\*.*?\\*/|--.*\\n)++(?:(?i:to)\\s+)?|(?=\\$\\$|'\\w))(?<value>" SQL_STRING
          ")"},
    {NAME "\\s*(?:=>?|:=)\\s*(?<value>" SQL_STRING "|" DOUBLE_QUOTED ")", NULL, NAMES_BUT_COLUMNS},
    {"(?i:set_config)\\s*\\(\\s*'" NAME "'\\s*,\\s*(?<value>" SQL_STRING ")"},
    {"[(,]\\s*" NAME "\\s+(?<value>" SQL_STRING ")", NULL, NAMES_ALL},

    /* libpq: pairs with only space between them, which SQL never has, or one that stands alone. */
    {"\\b(?<name>" LIBPQ_KEYWORD ")\\s*=\\s*(?<value>" LIBPQ_VALUE ")(?=\\s+" LIBPQ_PAIR ")", NULL,
     NAMES_ALL},
    {"\\b(?=" LIBPQ_PAIR "\\s+(?<name>" LIBPQ_KEYWORD ")\\s*=\\s*(?<value>" LIBPQ_VALUE "))", NULL,
     NAMES_ALL},
    {"(?m)(?:^|['\"?&]|conninfo: +|--|-d +)(?<name>host|hostaddr|user(?:name)?)=(?<value>" BARE(
         "&") ")",
     NULL, NAMES_ALL},
    {URI_START "(?<value>[^/\\s'\":@]+)(?::[^/\\s\"]*)?@", "user", NAMES_ALL},
    {URI_START "[^/\\s'\":@]*:(?<value>[^/\\s\"]+)@", "password"},
    {"\\b(?:postgres(?:ql)?|ssh)://(?:[^/\\s\"]*@)?(?<value>[^/\\s'\"?]+?)(?::\\d+)?(?![^/"
     "\\s'\"?])",
     "host", NAMES_ALL},
#define PGPASS(host, user, password)                                                               \
    "(?<![^\\s'\"])(" host "[\\w.*/-]+):(?:\\d{4,5}|\\*):[A-Za-z_*][\\w-]*:(" user                 \
    "[A-Za-z_*][\\w.@-]*):(" password BARE("") ")"
    {PGPASS("?<value>", "", ""), "host", NAMES_ALL},
    {PGPASS("", "?<value>", ""), "user", NAMES_ALL},
    {PGPASS("", "", "?<value>"), "password"},
    {"(?:server at|host name) (?<value>\"[^\"\\n]*\")", "host", NAMES_ALL},
    {"server at \"[^\"\\n]*\" \\((?<value>[\\d.:a-f]+)\\)", "host", NAMES_ALL},
    {"for user (?<value>\"[^\"\\n]*\")", "user", NAMES_ALL},

    /* The shell: assignments, defaults, options and prompts. */
    {NOT_IN_CONDITION NAME "=(?=(?<value>" SHELL_WORD "))(?!\\w+\\()", NULL, NAMES_BUT_COLUMNS},
    {"[?&]" NAME "=(?<value>" BARE("&") ")"},
    {"\\$\\{" NAME ":?[-=](?<value>[^}\\n]+)\\}", NULL, NAMES_BUT_COLUMNS},
    {"(?<![\\w-])--" NAME "[ =](?!-)(?<value>" SHELL_WORD ")", NULL, NAMES_ALL},
    {"\\bsshpass +-p *(?<value>" SHELL_WORD ")", "password"},
    {"\\bcurl\\b[^\\n|;]{0,400}? -u *['\"]?[^\\s:]+:(?<value>" BARE(";&|") ")", "password"},
    {CLIENT "-h ?(?<value>" SHELL_WORD ")", "host", NAMES_ALL},
    {CLIENT "-U ?(?<value>" SHELL_WORD ")", "user", NAMES_ALL},
    {"(?m)^\\[?(?<value>[\\w.-]+)@[\\w.-]+(?=[: ][^\\n]{0,80}[$#%] )", "user", NAMES_ALL},
    {"(?m)^\\[?[\\w.-]+@(?<value>[\\w.-]+)(?=[: ][^\\n]{0,80}[$#%] )", "host", NAMES_ALL},
    {"(?<value>(?:\\.\\./)*(?<![\\w~])/?(?:(?<=/)|(?=home/|Users/))(?:usr/home|home|Users)/"
     "[^/\\s'\":]+|(?<![\\w~.])/root(?=[/\\s'\"]|$))",
     "home"},

    /* Files of settings, YAML, JSON, XML and programs. */
    {"(?m)^[ \\t]*" NAME " *= +(?<value>[^\\s'\"(]+) *(?:#.*)?$", NULL, NAMES_BUT_COLUMNS},
    {"(?m)" NAME "[\"']?:(?: +|(?<=\":))(?:&\\w+ +)?(?<value>" QUOTED
     "|[^\\s'\"|>{[*][^\\n,}]*?(?= *(?:[,}]| #|\\r?$)))"},
    {"(?m)(?:^ *|[{,] *)\"?" NAME "\"?: +(?<value>" QUOTED "|[\\w.-]+)(?= *(?:[,}]|$))", NULL,
     NAMES_ALL},
    {"<" NAME ">(?<value>[^<\\n]+)</", NULL, NAMES_ALL},
    {"\\bconnect\\([^)\\n]{0,400}?\\bhost=(?<value>" QUOTED ")", "host", NAMES_ALL},
    {"(?i)Authorization: *\\w+ +(?<value>" BARE("") ")", "password"},
    {"PRIVATE KEY-----\\s*(?<value>[^-]+?)\\s*-----END", "private_key"},

    /* Tcl and psql, and HammerDB's answer. */
    {"(?m)(?:\\bdiset +\\w+|\\\\set|^\\s*set|\\bsetenv) +" NAME " +(?!=|(?i:to) )"
     "(?<value>\\{[^}\\n]*\\}|" QUOTED "|" BARE(";") ")",
     NULL, NAMES_BUT_COLUMNS},
    {"Changed \\w+:" NAME " from (?<value>\\S+) to ", NULL, NAMES_BUT_COLUMNS},
    {"Changed \\w+:" NAME " from \\S* to (?<value>\\S+)", NULL, NAMES_BUT_COLUMNS},
    {"\\bValue (?<value>\\S+) for \\w+:" NAME, NULL, NAMES_BUT_COLUMNS},
};

/* What stands for no one in particular: a socket, a default, this machine or a plain number. */
static gboolean is_anonymous(const char *value)
{
    return g_regex_match_simple("^(?:[/$:<*]|127\\.|(?:postgres|localhost|current_user|"
                                "\\d+(?:\\.\\d+)?)$)",
                                value, G_REGEX_RAW, 0);
}

PrivateKind syntax_kind_of(const char *name, const char *value)
{
    const char *number = text_after(value, SECRET_STAND_IN);
    if (!*value || (number && !number[strspn(number, "-" G_CSET_DIGITS)]) ||
        text_find_word(value, WORDS("on", "off", "true", "false", "yes", "no", "null")) >= 0)
        return KIND_PUBLIC;
    Secrecy secrecy = secret_name_rate(name);
    gboolean is_count = strlen(value) < 6 && !value[strspn(value, G_CSET_DIGITS)];
    if (secrecy == SECRECY_SURE || (secrecy == SECRECY_LIKELY && !is_count))
        return KIND_SECRET;
    if (!g_str_is_ascii(name))
        return KIND_PUBLIC;
    if (text_says(name, "^(?:(?:pg|db)_?)?host(?:addr|_?name)?$"))
        return is_anonymous(value) ? KIND_PUBLIC : KIND_HOST;
    if (text_says(name, "^(?:(?:pg|db)_?)?(?:super)?user(?:name)?$"))
        return is_anonymous(value) ? KIND_PUBLIC : KIND_USER;
    return KIND_PUBLIC;
}

/* In 'password=' || x the quote at AT ends a string, and starts none. */
static gboolean closes_a_string(const char *text, gsize at)
{
    if (!strchr("'\"", text[at]) || !strchr(" \n,;)|+", text[at + 1]))
        return FALSE;
    gboolean is_inside = FALSE;
    for (gsize i = at; i-- > 0 && text[i] != '\n';)
        is_inside ^= text[i] == text[at];
    return is_inside;
}

/* Narrows MENTION to what is inside its quotes, or before the punctuation that follows it. */
static void unwrap(const char *text, Mention *mention)
{
    static GRegex *regex;
    if (g_once_init_enter(&regex))
        g_once_init_leave(
            &regex, g_regex_new("^(?|(?:[eE]|[uU]&)?('\\\\''|''|\\\\?['\"]|\\\\?\\$\\w*\\\\?\\$)"
                                "(.*)\\1|(\\{)(.*)\\}|()(\\$[({].*?[)}]|.*?)[,;)}`]*)\\z",
                                G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0, end = 0;
    if (g_regex_match_full(regex, text + mention->start, (gssize)(mention->end - mention->start), 0,
                           0, &match, NULL) &&
        g_match_info_fetch_pos(match, 2, &start, &end)) {
        mention->end = mention->start + end;
        mention->start += start;
    }
}

/* The variable that VALUE refers to, "" if VALUE is some other placeholder, or else NULL. */
static const char *referred_by(const char *value)
{
    static GRegex *regex;
    if (g_once_init_enter(&regex))
        g_once_init_leave(&regex, g_regex_new("^(?|\\\\?\\$[({]?([\\w.-]+)[)}]?|:([A-Za-z_]\\w*)|"
                                              "(?:\\$[({].*|`.*|:|%[sLI])())\\z",
                                              G_REGEX_RAW, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *name =
        g_regex_match(regex, value, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return text_intern_string(name);
}

static gboolean takes_name(const Rule *rule, const char *name, PrivateKind kind)
{
    if (rule->names == NAMES_BUT_COLUMNS)
        return !g_strv_contains(WORDS("host", "hostname", "host_name", "user", "username"), name);
    return rule->names == NAMES_ALL || kind == KIND_SECRET;
}

static void add_mention(GArray *mentions, const Rule *rule, const GMatchInfo *match)
{
    const char *text = g_match_info_get_string(match);
    int start = 0, end = 0;
    if (!g_match_info_fetch_named_pos(match, "value", &start, &end) || closes_a_string(text, start))
        return;
    g_autofree char *name =
        rule->name ? g_strdup(rule->name) : g_match_info_fetch_named(match, "name");
    Mention mention = {.start = start, .end = end, .kind = KIND_HOME};
    if (!text_equal(rule->name, "home")) {
        unwrap(text, &mention);
        g_autofree char *value = g_strndup(text + mention.start, mention.end - mention.start);
        mention.kind = syntax_kind_of(name, value);
        mention.variable = referred_by(value);
        /* A query may well look for a token or a pass, but names them in lower case. */
        gboolean is_column = rule->names == NAMES_BUT_COLUMNS && text[start - 1] == ' ' &&
                             g_strv_contains(WORDS("token", "pass"), name);
        if (mention.kind == KIND_PUBLIC || is_column || !takes_name(rule, name, mention.kind))
            return;
    }
    mention.name = text_intern_string(name);
    g_array_append_val(mentions, mention);
}

GArray *syntax_find(const char *text)
{
    static GRegex *regexes[G_N_ELEMENTS(rules)];
    GArray *mentions = g_array_new(FALSE, FALSE, sizeof(Mention));
    /* Most cells and names are one word, which no rule can match. */
    if (!strpbrk(text, " \t\n=:/'$@"))
        return mentions;
    static GRegex *name_parts;
    if (g_once_init_enter(&name_parts))
        g_once_init_leave(&name_parts, g_regex_new("(?i)" NAME_PARTS, G_REGEX_RAW, 0, NULL));
    gboolean may_have_name = g_regex_match(name_parts, text, 0, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        /* These are the slowest rules, and none matches without its NAME. */
        if (!may_have_name && strstr(rules[i].pattern, NAME_PARTS))
            continue;
        if (g_once_init_enter(&regexes[i]))
            g_once_init_leave(&regexes[i], g_regex_new(rules[i].pattern, G_REGEX_RAW, 0, NULL));
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(regexes[i], text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL))
            add_mention(mentions, &rules[i], match);
    }
    return mentions;
}
