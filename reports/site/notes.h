/*
 * What a revision's page has found, for the index, the feed and its experiment to tell. Notes are
 * kept with the site, so they have nothing private. Each reader takes NULL for empty notes.
 */
#pragma once

#include "base/json.h"
#include "reports/site/contents.h"

/* TEXT must be fit to post. */
void site_notes_add_alarm_text(json_t *notes, const char *text);
void site_notes_count_alarm(json_t *notes, Verdict verdict);
void site_notes_count_comparison(json_t *notes, Verdict verdict);

const json_t *site_notes_alarm_texts(const json_t *notes);
guint site_notes_alarm_count(const json_t *notes);

typedef struct {
    const char *text; /* "2 regressions, 1 improvement", or NULL for none */
    Tone tone;        /* of the worst */
} Tally;

Tally site_notes_alarms(const json_t *notes);
Tally site_notes_verdicts(const json_t *notes);
void site_notes_add_tally(Table *table, Tally tally);

/* The SiteRevisions of all experiments that raised an alarm, newest first. */
GPtrArray *site_notes_alarming_revisions(const Site *site);
