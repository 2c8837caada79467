/* The settings that a variant's server has and the baseline's lacks, as its facts keep them. */
#pragma once

#include "model/results.h"

/* Strings are interned. */
typedef struct {
    const char *name; /* in lower case */
    const char *type; /* as pg_settings has it: bool, integer, real, enum or string */
    const char *default_value;
    const char *value;  /* the value that the server runs with; the default until it is filled in */
    gboolean is_chosen; /* someone set it */
} NewSetting;

/* The NewSettings of VARIANT, by name. */
GPtrArray *new_settings_of(const Variant *variant);

/* Gives SETTING the VALUES that it has in various cases or on various nodes. Sorts them. */
void new_setting_take_values(NewSetting *setting, GPtrArray *values, gboolean is_chosen);

/* Whether it is a switch that is off only because nobody has set it. */
gboolean new_setting_is_left_off(const NewSetting *setting);

/* The major version of VARIANT's server, or 0 if it is not known. */
int variant_major_version(const Variant *variant);

/*
 * Whether VARIANT and the baseline are of different major versions, and so differ in dozens of
 * settings.
 */
gboolean new_settings_span_versions(const Variant *variant);

/* Sets the value of a SETTING of VARIANT, and whether that was chosen. */
typedef void (*NewSettingFill)(NewSetting *setting, const Variant *variant, gconstpointer data);

/*
 * Interned sentences about the new settings of VARIANTS, and about each --setting that a variant's
 * server lacks. Variants that are alike share a sentence.
 */
GPtrArray *new_settings_describe(const GPtrArray *variants, NewSettingFill fill,
                                 gconstpointer data);
