#include "reports/export/script_secrets.h"

#include "base/text.h"

#include <string.h>

ScriptSecrets *script_secrets_new(const Results *results)
{
    /*
     * The marks are random, so that no user's text has one. Their angle brackets make the shell
     * word round them get quotes.
     */
    g_autofree char *random = g_uuid_string_random();
    ScriptSecrets *secrets = g_new(ScriptSecrets, 1);
    *secrets = (ScriptSecrets){.redactor = redactor_new(),
                               .needed = g_ptr_array_new(),
                               .spellings = g_ptr_array_new(),
                               .opening = text_intern("<%s", random),
                               .closing = text_intern("%s>", random)};
    redactor_learn_results(secrets->redactor, results);
    return secrets;
}

void script_secrets_free(ScriptSecrets *secrets)
{
    redactor_free(secrets->redactor);
    g_ptr_array_unref(secrets->needed);
    g_ptr_array_unref(secrets->spellings);
    g_free(secrets);
}

static const char *mark(const Redaction *redaction, gpointer data)
{
    static const char *const quoters[] = {[IN_WORD] = "in_word", [IN_SETTING] = "in_setting"};
    ScriptSecrets *secrets = data;
    const char *code = "$HOME";
    if (!text_equal(redaction->stand_in, REDACTED_HOME)) {
        guint index = array_add_once(secrets->spellings, text_intern_string(redaction->spelling));
        if (index == secrets->needed->len)
            g_ptr_array_add(secrets->needed, (gpointer)redaction->name);
        code = text_intern("$" SCRIPT_SECRET "%u", index + 1);
    }
    if (secrets->quoting != IN_PLAIN_TEXT)
        code = text_intern("$(%s \"%s\")", quoters[secrets->quoting], code);
    return text_intern("%s%s%s", secrets->opening, code, secrets->closing);
}

char *script_secrets_hide(ScriptSecrets *secrets, Label pair, ScriptQuoting quoting)
{
    secrets->quoting = quoting;
    return redact_with(secrets->redactor, pair.key, pair.value, mark, secrets);
}

char *script_secrets_hide_word(const char *text, gpointer data)
{
    ScriptSecrets *secrets = data;
    if (strstr(text, secrets->opening))
        return g_strdup(text);
    /* A command gets each variable as NAME=VALUE. */
    gsize length = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    if (length == 0 || text[length] != '=' || strchr(text + length + 1, '='))
        return script_secrets_hide(secrets, (Label){.value = text}, IN_PLAIN_TEXT);
    g_autofree char *name = g_strndup(text, length);
    g_autofree char *value = script_secrets_hide(
        secrets, (Label){.key = name, .value = text + length + 1}, IN_PLAIN_TEXT);
    if (text_equal(value, text + length + 1))
        return script_secrets_hide(secrets, (Label){.value = text}, IN_PLAIN_TEXT);
    return g_strconcat(name, "=", value, NULL);
}

void script_secrets_append(GString *out, const ScriptSecrets *secrets, const char *code)
{
    for (guint n = 1; n <= secrets->needed->len; n++)
        g_string_append_printf(out,
                               "[ -n \"${" SCRIPT_SECRET "%u:-}\" ] || die '" SCRIPT_SECRET
                               "%u is not set; see the top of this script'\n",
                               n, n);
    g_autoptr(GString) text = g_string_new(code);
    g_string_replace(text, secrets->opening, "'\"", 0);
    g_string_replace(text, secrets->closing, "\"'", 0);
    g_string_append(out, text->str);
}
