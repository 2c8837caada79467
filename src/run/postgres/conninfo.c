#include "run/postgres/conninfo.h"

#include "base/text.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PQconninfoOption, PQconninfoFree)

#define OPTIONS_FOREACH(option, options)                                                           \
    for (const PQconninfoOption *option /* NOLINT(bugprone-macro-parentheses) */ = (options);      \
         (option) && (option)->keyword; (option)++)

static gboolean keep_if_known(const GMatchInfo *match, GString *kept, gpointer known)
{
    g_autofree char *keyword = g_match_info_fetch(match, 1);
    g_autofree char *pair = g_match_info_fetch(match, 0);
    OPTIONS_FOREACH(option, known)
        if (text_equal(option->keyword, keyword))
            g_string_append(kept, pair);
    return FALSE;
}

/* libpq refuses a whole string for one keyword that it does not know. */
static PQconninfoOption *parse_known_keywords(const char *conninfo)
{
    const GRegex *pair =
        text_caseless_regex("(\\w+)\\s*=\\s*(?:'(?:[^'\\\\]|\\\\.)*'|(?:[^\\s\\\\]|\\\\.)*)");
    if (text_says(conninfo, "^postgres(ql)?://"))
        pair = text_caseless_regex("(?<=[?&])(\\w+)=[^&]*&?");
    g_autoptr(PQconninfoOption) known = PQconninfoParse("", NULL);
    g_autofree char *kept =
        g_regex_replace_eval(pair, conninfo, -1, 0, 0, keep_if_known, known, NULL);
    return kept ? PQconninfoParse(kept, NULL) : NULL;
}

const char *conninfo_value(const char *conninfo, const char *keyword)
{
    g_autoptr(PQconninfoOption) options = PQconninfoParse(conninfo, NULL);
    if (!options)
        options = parse_known_keywords(conninfo);
    OPTIONS_FOREACH(option, options)
        if (text_equal(option->keyword, keyword))
            return text_intern_string(option->val);
    return NULL;
}

static void append_pair(GString *conninfo, const char *keyword, const char *value)
{
    g_autoptr(GString) quoted = g_string_new(value);
    g_string_replace(quoted, "\\", "\\\\", 0);
    g_string_replace(quoted, "'", "\\'", 0);
    g_string_append_printf(conninfo, "%s%s='%s'", conninfo->len ? " " : "", keyword, quoted->str);
}

char *conninfo_with_database(const char *conninfo, const char *database)
{
    GString *longer = g_string_new(conninfo);
    append_pair(longer, "dbname", database); /* the last of a keyword wins */
    return g_string_free(longer, FALSE);
}

/*
 * Of several hosts, this gives the one that answered. Even the default host is spelled out, since
 * another build of libpq may have another default.
 */
static const char *live_value(PGconn *connection, const PQconninfoOption *option)
{
    if (text_equal(option->keyword, "host"))
        return PQhost(connection);
    if (text_equal(option->keyword, "port"))
        return PQport(connection);
    if (text_equal(option->keyword, "password"))
        return PQpass(connection);
    if (text_equal(option->keyword, "hostaddr") && !text_is_empty(option->val))
        return PQhostaddr(connection);
    if (text_find_word(option->keyword,
                       WORDS("service", "servicefile", "fallback_application_name")) >= 0)
        return NULL;
    return text_equal(option->val, option->compiled) ? NULL : option->val;
}

char *conninfo_of_connection(PGconn *connection)
{
    GString *conninfo = g_string_new(NULL);
    g_autoptr(PQconninfoOption) options = PQconninfo(connection);
    OPTIONS_FOREACH(option, options) {
        const char *value = live_value(connection, option);
        if (!text_is_empty(value))
            append_pair(conninfo, option->keyword, value);
    }
    return g_string_free(conninfo, FALSE);
}

char **conninfo_export(const char *conninfo, char **environment)
{
    g_autoptr(PQconninfoOption) options = PQconninfoParse(conninfo, NULL);
    g_assert(options);
    OPTIONS_FOREACH(option, options)
        if (option->val && option->envvar)
            environment = g_environ_setenv(environment, option->envvar, option->val, TRUE);
    return environment;
}

char *conninfo_unexported(const char *conninfo)
{
    GString *rest = g_string_new(NULL);
    g_autoptr(PQconninfoOption) options = PQconninfoParse(conninfo, NULL);
    OPTIONS_FOREACH(option, options)
        if (option->val && !option->envvar && !text_equal(option->dispchar, "*"))
            append_pair(rest, option->keyword, option->val);
    return g_string_free(rest, rest->len == 0);
}

void conninfo_forget_environment(void)
{
    g_autoptr(PQconninfoOption) options = PQconninfoParse("", NULL);
    OPTIONS_FOREACH(option, options)
        if (option->envvar)
            g_unsetenv(option->envvar);
}
