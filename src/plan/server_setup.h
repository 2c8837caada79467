/* What a node or a variant says about its servers: settings, initdb's options and environment. */
#pragma once

#include "plan/experiment.h"
#include "plan/variables.h"

typedef struct {
    const char *initdb; /* more options, as words of the shell; or NULL */
    const Labels *environment;
} ServerSetup;

/* Reads the set-up of OWNER, a node or a variant, and lays it over BELOW. OWNER may be NULL. */
ServerSetup server_setup_read(const Variables *vars, const Yaml *owner, ServerSetup below);

/* For people, and so without secrets. Interned; NULL if it is the usual one. */
const char *server_setup_describe(ServerSetup setup);

/* A copy of ENVIRONMENT with what SETUP adds. */
char **server_setup_environment(ServerSetup setup, char **environment);

/* The settings under KEY of OWNER, with their names in lower case. */
const Labels *server_setup_read_settings(const Variables *vars, const Yaml *owner, const char *key);

/* Fails unless each --setting is one that a server of EXPERIMENT can be given. */
void server_setup_check_given(const Experiment *experiment, const Variables *vars);

/* What --setting says for VARIANT. */
const Labels *server_setup_given_settings(const Experiment *experiment, const PlanVariant *variant);

/* The same, less those of LACKED that are given for all variants. */
const Labels *server_setup_applied_settings(const Experiment *experiment,
                                            const PlanVariant *variant, const Labels *lacked);
