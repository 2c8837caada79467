#include "plan/server_setup.h"

#include "base/error.h"
#include "base/secret_name.h"

#include <string.h>

static void append_word(GString *text, const char *before, const char *word)
{
    g_autofree char *quoted = text_shell_word(word);
    g_string_append_printf(text, "%s%s", text->len ? before : "", quoted);
}

/*
 * A setting that only one variant or case needs is written as a variable. Where that variable is
 * empty, the setting is left out.
 */
static gboolean is_left_out(const char *value, const Yaml *place)
{
    return !*value && strstr(place->text, "$(");
}

static const char *read_initdb(const Variables *vars, const Yaml *owner, const char *below)
{
    g_autoptr(GString) text = g_string_new(below);
    g_autoptr(GPtrArray) words = variables_words(vars, owner, "initdb");
    ARRAY_FOREACH(const char, word, words) {
        /* Every copy of the data directory would write to the one folder that --waldir names. */
        if (g_regex_match_simple("^(-[dgknNsS]*[DUWX]|--(pgd|u|pwp|wald))", word, G_REGEX_RAW, 0))
            variables_fail(vars, yaml_get(owner, "initdb"),
                           "initdb cannot be given %s: pgverdict chooses the folders and the user",
                           text_excerpt(word).text);
        else if (word_index == 0 && *word != '-')
            variables_fail(vars, yaml_get(owner, "initdb"),
                           "initdb takes options such as --data-checksums, not \"%s\"",
                           text_excerpt(word).text);
        append_word(text, " ", word);
    }
    return text->len ? text_intern_string(text->str) : NULL;
}

ServerSetup server_setup_read(const Variables *vars, const Yaml *owner, ServerSetup below)
{
    ServerSetup setup = {.initdb = read_initdb(vars, owner, below.initdb),
                         .environment = below.environment};
    const Yaml *map = yaml_get(owner, "env");
    LABELS_FOREACH(variable, variables_map(vars, owner, "env")) {
        const Yaml *place = yaml_get(map, variable.key);
        if (!place || !g_regex_match_simple("^[A-Za-z_]\\w*$", variable.key, G_REGEX_RAW, 0) ||
            strchr(variable.value, '\n'))
            variables_fail(vars, map, "\"%s\" is not a variable with a value on one line",
                           text_excerpt(variable.key).text);
        else if (!is_left_out(variable.value, place))
            setup.environment = labels_with(setup.environment, variable.key, variable.value);
    }
    return setup;
}

const char *server_setup_describe(ServerSetup setup)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (setup.initdb)
        g_string_printf(text, "initdb %s", setup.initdb);
    if (setup.environment)
        g_string_append(text, setup.initdb ? "; env" : "env");
    LABELS_FOREACH(variable, setup.environment) {
        g_string_append_printf(text, " %s", variable.key);
        append_word(text, "=", secret_name_rate(variable.key) ? SECRET_STAND_IN : variable.value);
    }
    return text->len ? text_intern_string(text->str) : NULL;
}

char **server_setup_environment(ServerSetup setup, char **environment)
{
    char **copy = g_strdupv(environment);
    LABELS_FOREACH(variable, setup.environment)
        copy = g_environ_setenv(copy, variable.key, variable.value, TRUE);
    return copy;
}

/* Why a server cannot be given this setting, or NULL. */
static char *setting_fault(const char *name, const char *value)
{
    if (!g_regex_match_simple("^[A-Za-z_][\\w.]*$", name, G_REGEX_RAW, 0) || strchr(value, '\n'))
        return g_strdup_printf("\"%s\" is not a setting with a value on one line",
                               text_excerpt(name).text);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (text_find_word(lower, WORDS("port", "unix_socket_directories", "data_directory",
                                    "logging_collector", "log_destination", "include",
                                    "include_dir")) >= 0)
        return g_strdup_printf("%s is for pgverdict to set", lower);
    return NULL;
}

static const Labels *with_setting(const Labels *settings, const char *name, const char *value)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return labels_with(settings, lower, value);
}

const Labels *server_setup_read_settings(const Variables *vars, const Yaml *owner, const char *key)
{
    const Labels *settings = NULL;
    LABELS_FOREACH(setting, variables_map(vars, owner, key)) {
        const Yaml *place = yaml_get(yaml_get(owner, key), setting.key);
        g_autofree char *fault = setting_fault(setting.key, setting.value);
        if (fault)
            variables_fail(vars, place ? place : yaml_get(owner, key), "%s", fault);
        else if (!is_left_out(setting.value, place))
            settings = with_setting(settings, setting.key, setting.value);
    }
    return settings;
}

void server_setup_check_given(const Experiment *experiment, const Variables *vars)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH(const PlanVariant, variant, experiment->variants)
        array_add_once(names, variant->acts_as ? variant->acts_as : variant->name);
    LABELS_FOREACH(setting, experiment->settings) {
        const char *colon = strrchr(setting.key, ':');
        const char *variant = colon ? text_intern_span(setting.key, colon - setting.key) : NULL;
        g_autofree char *fault = setting_fault(colon ? colon + 1 : setting.key, setting.value);
        if (!variables_is_ok(vars))
            return;
        if (fault) {
            error_input(vars->error, "--setting: %s", fault);
        } else if (experiment->nodes->len == 0) {
            error_at(vars->error, experiment->file, 0,
                     "--setting needs a server, but there are no nodes");
        } else if (variant && !g_ptr_array_find(names, variant, NULL)) {
            error_at(vars->error, experiment->file, 0,
                     "--setting names \"%s\", which is not a variant that has settings of its own",
                     text_excerpt(variant).text);
            error_suggest(vars->error, variant, names);
        }
    }
}

const Labels *server_setup_given_settings(const Experiment *experiment, const PlanVariant *variant)
{
    return server_setup_applied_settings(experiment, variant, NULL);
}

const Labels *server_setup_applied_settings(const Experiment *experiment,
                                            const PlanVariant *variant, const Labels *lacked)
{
    const char *prefix = text_intern("%s:", variant->acts_as ? variant->acts_as : variant->name);
    const Labels *for_all = NULL, *own = NULL;
    LABELS_FOREACH(setting, experiment->settings) {
        const char *name = text_after(setting.key, prefix);
        if (!strchr(setting.key, ':'))
            for_all = with_setting(for_all, setting.key, setting.value);
        else if (name && !strchr(name, ':'))
            own = with_setting(own, name, setting.value);
    }
    LABELS_FOREACH(setting, lacked)
        for_all = labels_with(for_all, setting.key, NULL);
    return labels_merge(for_all, own);
}
