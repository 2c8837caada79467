/* One sentence of reports/sections/sentences.c, read back, with the rows that it is about. */
#pragma once

#include "audit/own/own.h"

/* A pattern for "40%" or "3.5x", under the name GROUP. */
#define SIZE(group) "(?<" group ">[\\d.]+[%x]?)"

#define BIT(verdict) (1U << (verdict))

typedef struct {
    const OwnMail *mail;
    GMatchInfo *match;
    guint verdicts;   /* the BIT() of each verdict that the sentence allows its rows */
    GPtrArray *topic; /* the rows of its metric and sides */
    GPtrArray *rows;  /* those of them that it speaks of */
    gboolean is_sure; /* the tables show all the rows that it speaks of, and no others */
} Highlight;

/* The names in the mail's tables that have spaces, as alternatives in a pattern. */
char *highlight_names_pattern(const OwnMail *mail);

/* NULL unless TEXT has a known form. TEST is as in Topic, and NAMES is the pattern above. */
Highlight *highlight_read(const OwnMail *mail, Stretch text, int test, const char *names);
void highlight_free(gpointer highlight);

/* The words that the group NAME of its form has matched, and whether there are any. */
static inline Stretch highlight_part(const Highlight *highlight, const char *name)
{
    return stretch_group(highlight->match, name);
}

static inline gboolean highlight_has(const Highlight *highlight, const char *name)
{
    return !stretch_is_empty(highlight_part(highlight, name));
}

gboolean highlight_says_down(const Highlight *highlight);

/* Checks each of its claims, and marks its rows as told. */
void highlight_check(const Highlight *highlight);
