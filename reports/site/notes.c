#include "reports/site/notes.h"

#include "base/text.h"
#include "reports/document/figures.h"

#include <string.h>

#define ALARMS "alarms"
#define ALARM_TEXTS "alarm_texts"
#define VERDICTS "verdicts"

static guint count_of(const json_t *counts, Verdict verdict)
{
    return (guint)json_integer_value(json_object_get(counts, verdict_name(verdict)));
}

static void count(json_t *notes, const char *key, Verdict verdict)
{
    json_t *counts = json_ensure(notes, key, JSON_OBJECT);
    json_object_set_new(counts, verdict_name(verdict), json_integer(count_of(counts, verdict) + 1));
}

void site_notes_add_alarm_text(json_t *notes, const char *text)
{
    json_array_append_new(json_ensure(notes, ALARM_TEXTS, JSON_ARRAY), json_from_text(text));
}

void site_notes_count_alarm(json_t *notes, Verdict verdict)
{
    count(notes, ALARMS, verdict);
}

void site_notes_count_comparison(json_t *notes, Verdict verdict)
{
    count(notes, VERDICTS, verdict);
}

const json_t *site_notes_alarm_texts(const json_t *notes)
{
    return json_object_get(notes, ALARM_TEXTS);
}

guint site_notes_alarm_count(const json_t *notes)
{
    guint sum = 0;
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        sum += count_of(json_object_get(notes, ALARMS), verdict);
    return sum;
}

static Tally tally_of(const json_t *counts)
{
    Tally tally = {0};
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        guint number = count_of(counts, verdict);
        if (!number)
            continue;
        gboolean is_noun = verdict == VERDICT_REGRESSION || verdict == VERDICT_IMPROVEMENT;
        tally.tone = tally.text ? tally.tone : display_tone(verdict);
        tally.text =
            text_intern("%s%s%u %s%s", tally.text ? tally.text : "", tally.text ? ", " : "", number,
                        verdict_name(verdict), is_noun ? text_plural(number) : "");
    }
    return tally;
}

Tally site_notes_alarms(const json_t *notes)
{
    return tally_of(json_object_get(notes, ALARMS));
}

Tally site_notes_verdicts(const json_t *notes)
{
    return tally_of(json_object_get(notes, VERDICTS));
}

void site_notes_add_tally(Table *table, Tally tally)
{
    table_add_text(table, tally.text)->tone = tally.tone;
}

static int newest_first(gconstpointer a, gconstpointer b)
{
    return strcmp(((const SiteRevision *)b)->revision->date,
                  ((const SiteRevision *)a)->revision->date);
}

GPtrArray *site_notes_alarming_revisions(const Site *site)
{
    GPtrArray *pages = g_ptr_array_new();
    ARRAY_FOREACH(const SiteExperiment, experiment, site->experiments)
        for (guint i = experiment->revisions->len; i-- > 0;) {
            SiteRevision *page = experiment->revisions->pdata[i];
            if (site_notes_alarm_count(page->notes))
                g_ptr_array_add(pages, page);
        }
    array_sort(pages, newest_first);
    return pages;
}
