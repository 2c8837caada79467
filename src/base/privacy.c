#include "base/privacy.h"

#include "base/text.h"

#include <string.h>

/* A value in a connection string, which may itself be inside an SQL string. */
#define VALUE "(?:''[^']*''|'(?:[^'\\\\\\n]|\\\\.)*'|\"[^\"\\n]*\"|" BARE_VALUE ")"

/* It leaves the braces that close a map in YAML. */
#define BARE_VALUE "[^\\s'\",;&]+?(?=\\}*(?:[\\s'\",;&]|$))"

/* A variable of the environment, such as AWS_SECRET_ACCESS_KEY. */
#define SECRET_VARIABLE                                                                            \
    "\\b(?:[A-Z0-9_]{0,60}(?:SECRET|TOKEN|PASSPHRASE|PASSWORD|CREDENTIAL)[A-Z0-9_]{0,60}|"         \
    "[A-Z0-9_]{1,60}(?:KEY|_PWD|_AUTH))"

/* What stands for no one in particular: a socket, a default, a variable or a plain number. */
#define NOT_PRIVATE                                                                                \
    "(?!\\s|['\"]?(?:[/"                                                                           \
    "$:]|postgres\\b|localhost\\b|127\\.|current_user\\b|\\d+(?:\\.\\d+)?(?![\\w.-])))"

static char *replace(char *text, const GRegex *regex, const char *replacement)
{
    char *replaced = g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
    g_free(replaced ? text : NULL);
    return replaced ? replaced : text;
}

/* A name that is also an everyday word tells nothing, and replacing it would garble the text. */
static char *replace_name(char *text, const char *name, const char *replacement)
{
    if (!name || strlen(name) < 3 || !strstr(text, name) ||
        text_find_word(name, WORDS("root", "postgres", "localhost", "user", "nobody", "test",
                                   "host", "head", "main", "master", "node", "server", "primary",
                                   "bench", "debian", "ubuntu", "admin", "runner")) >= 0)
        return text;
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strconcat("(?<![A-Za-z0-9])", escaped, "(?![A-Za-z0-9])", NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return replace(text, regex, replacement);
}

char *privacy_scrub(const char *text)
{
    static const char *const rules[][2] = {
        {"(" SECRET_VARIABLE ": +)[^\\s'\"$|>][^,}\\n]*", "\\1hidden"},
        {"(" SECRET_VARIABLE "(?:=|\"?: +))(?!['\"]?\\$)" VALUE "(?:\\\\''[^'\\n]*')*",
         "\\1hidden"},
        {"(?i)(pass(?:word|wd)|_pass\\b|\\bsecret|_secret|_token)(\\s*=\\s*|\"?: "
         "+)(?!'?\\$[({]|:\\w)" VALUE,
         "\\1\\2hidden"},
        {"(?i)(\\btoken=|--password[= ]|--(?:user(?:name)?|host) )(?![-$])" VALUE, "\\1hidden"},
        {"(\\b(?:psql|pgbench|pg_\\w+)\\b[^\\n|;]*? -h ?)" NOT_PRIVATE VALUE, "\\1hidden"},
        {"(\\b(?:psql|pgbench|pg_\\w+)\\b[^\\n|;]*? -U ?)" NOT_PRIVATE VALUE, "\\1hidden"},
        {"(?i)(\\bpassword\\s+)'[^']*'", "\\1'hidden'"},
        {"(?i)(_pass from )\\S+ to \\S+", "\\1hidden to hidden"},
        {"(\\b(?:postgres(?:ql)?|ssh)://)[^/\\s'\"]+", "\\1hidden"},
        {"(://)[^/\\s'\"]+@", "\\1hidden@"},
        {"(?i)\\b((?:pg)?(?:host|hostaddr|user)\\s*=\\s*)" NOT_PRIVATE VALUE, "\\1hidden"},
        {"(?m)((?:^ *|[{,] *)(?:host|user): +)" NOT_PRIVATE "[\\w.-]+(?= *(?:[,}]|$))",
         "\\1hidden"},
        {"(server at |for user |host name )\"(?!localhost|127\\.|postgres\")[^\"\\n]*\"(?: "
         "\\([\\d.:a-f]+\\))?",
         "\\1\"hidden\""},
        {"(\"host_name\": )\"[^\"\\n]*\"", "\\1\"hidden\""},
        {"(?m)^(\\[?)[\\w.-]+@[\\w.-]+(?=[: ][^\\n]{0,80}[$#%] )", "\\1user@host"},
        {"(?:\\.\\./)*(?<![\\w~])/?(?:(?<=/)|(?=home/|Users/))(?:usr/home|home|Users)/[^/"
         "\\s'\":]+|(?<![\\w~.])/root(?=[/\\s'\"]|$)",
         "~"},
    };
    static GRegex *regexes[G_N_ELEMENTS(rules)];
    GString *start = g_string_new(text);
    if (strlen(g_get_home_dir()) > strlen("/root"))
        g_string_replace(start, g_get_home_dir(), "~", 0);
    char *scrubbed = g_string_free(start, FALSE);
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (g_once_init_enter(&regexes[i]))
            g_once_init_leave(&regexes[i], g_regex_new(rules[i][0], G_REGEX_RAW, 0, NULL));
        scrubbed = replace(scrubbed, regexes[i], rules[i][1]);
    }
    g_autofree char *short_host = g_strndup(g_get_host_name(), strcspn(g_get_host_name(), "."));
    scrubbed = replace_name(replace_name(scrubbed, g_get_host_name(), "host"), short_host, "host");
    return replace_name(replace_name(scrubbed, g_get_user_name(), "user"), g_getenv("SUDO_USER"),
                        "user");
}
