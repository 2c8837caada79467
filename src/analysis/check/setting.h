/* How the servers were built and configured, over all the runs of a study. */
#pragma once

#include "analysis/study.h"

/* One setting on one node of one variant. */
typedef struct {
    const char *variant, *node;
    GPtrArray *values; /* more than one if the value depends on the case */
} SettingUse;

typedef struct {
    const char *name;
    GArray *uses;       /* SettingUse, for each variant and node that has the setting */
    gboolean is_chosen; /* someone set it, somewhere */
    gboolean differs;   /* between variants, on one node; or it was set, and some lack it */
} Setting;

/*
 * Whether A and B share any value. They need not share all, since one variant may have got through
 * more of the cases.
 */
gboolean setting_uses_agree(const SettingUse *a, const SettingUse *b);

/* The Settings that someone set or that differ between variants, sorted by name. */
GPtrArray *settings_of_study(const Study *study);

typedef struct {
    const char *optimisation; /* such as "-O2"; NULL if unknown */
    const char *options;      /* of configure or meson, less those that only say where things are */
    gboolean has_assertions, is_known;
} BuildFacts;

BuildFacts build_of_variant(const Study *study, const Variant *variant);

/* Whether they are known to have run the very same programs. */
gboolean variants_are_one_build(const Variant *a, const Variant *b);
