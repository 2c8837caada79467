/*
 * Values from the experiment file, with $(name) replaced. The first error sticks, and every later
 * call returns its fallback, so a structure is read without a check after each field.
 */
#pragma once

#include "base/text.h"
#include "experiment/yaml_tree.h"
#include "model/labels.h"

typedef struct {
    const Labels *variables;
    GError **error;               /* never NULL */
    const TextUsage *text_before; /* as in Plan */
} Scope;

static inline gboolean scope_is_ok(const Scope *scope)
{
    return *scope->error == NULL;
}

/* Where to put an error of one's own: NULL if there is one already. */
static inline GError **scope_error(const Scope *scope)
{
    return *scope->error ? NULL : scope->error;
}

/* Fails once aliases, variables and cases have multiplied the text beyond reason. */
gboolean scope_check_size(const Scope *scope, const Yaml *place);

/* TEXT, which was written at PLACE, with its variables replaced. Interned. */
const char *scope_expand(const Scope *scope, const char *text, const Yaml *place);

/* The variables themselves, with those that they mention replaced. */
const Labels *scope_expanded_variables(const Scope *scope, const Yaml *place);

/* These read KEY of MAP. They return the fallback where it is missing or comes to nothing. */
const char *scope_text(const Scope *scope, const Yaml *map, const char *key, const char *fallback);
int scope_int(const Scope *scope, const Yaml *map, const char *key, int least, int fallback);
double scope_seconds(const Scope *scope, const Yaml *map, const char *key, double fallback);
gboolean scope_flag(const Scope *scope, const Yaml *map, const char *key);
const Labels *scope_map(const Scope *scope, const Yaml *map, const char *key);

/* A list of processors, such as "0-3,8". */
const char *scope_cpus(const Scope *scope, const Yaml *map);
