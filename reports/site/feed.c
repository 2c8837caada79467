#include "reports/site/feed.h"

#include "base/text.h"
#include "reports/document/html.h"
#include "reports/document/html_text.h"
#include "reports/site/notes.h"

#include <string.h>

enum { MOST_ENTRIES = 100 };

/* A UUID of version 8, from NAME alone: a reader must not be told of an alarm twice. */
static void write_id(GString *out, const char *kind, const char *name)
{
    g_autofree char *identity = g_strconcat("pgverdict ", kind, " ", name, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    g_string_append_printf(out, "<id>urn:uuid:%.8s-%.4s-8%.3s-8%.3s-%.12s</id>\n", hash, hash + 8,
                           hash + 12, hash + 15, hash + 18);
}

static void write_element(GString *out, const char *tag, const char *text)
{
    html_append_element(out, tag, NULL, text);
    g_string_append_c(out, '\n');
}

static void write_date(GString *out, const char *date)
{
    g_string_append_printf(out, "<updated>%s%s</updated>\n", date,
                           strchr(date, 'T') ? "" : "T00:00:00Z");
}

static void write_entry(GString *out, const Site *site, const SiteRevision *page)
{
    const char *name = revision_title(page->revision);
    g_autofree char *title = g_strconcat(scrub_text(site->scrubber, name), ": ",
                                         site_notes_alarms(page->notes).text, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    const json_t *alarms = site_notes_alarm_texts(page->notes);
    JSON_FOREACH(alarm, alarms)
        if (json_is_string(alarm))
            g_string_append_printf(text, "%s\n", json_string_value(alarm));
    guint count = site_notes_alarm_count(page->notes), told = json_array_size(alarms);
    if (count > told)
        g_string_append_printf(text, "And %u more.\n", count - told);
    g_string_append(out, "<entry>\n");
    write_id(out, "alarms of", name);
    write_element(out, "title", title);
    g_string_append_printf(out, "<link href=\"%s\"/>\n", page->path);
    write_date(out, page->revision->date);
    write_element(out, "summary", g_strchomp(text->str));
    g_string_append(out, "</entry>\n");
}

void site_write_feed(GString *out, const Site *site)
{
    g_autoptr(GPtrArray) pages = site_notes_alarming_revisions(site);
    const SiteRevision *newest = array_at(pages, 0);
    g_autofree char *title =
        g_strconcat(scrub_text(site->scrubber, site->options->title), ": alarms", NULL);
    g_string_append(out, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
                         "<feed xmlns=\"http://www.w3.org/2005/Atom\">\n");
    write_id(out, "site", site->options->title);
    write_element(out, "title", title);
    g_string_append(out,
                    "<link href=\"" SITE_INDEX "\"/>\n<link rel=\"self\" href=\"" HTML_FEED_PATH
                    "\"/>\n<author><name>pgverdict</name></author>\n");
    write_date(out, newest ? newest->revision->date : "1970-01-01");
    for (guint i = 0; i < MIN(pages->len, MOST_ENTRIES); i++)
        write_entry(out, site, pages->pdata[i]);
    g_string_append(out, "</feed>\n");
    /* U+FFFE and U+FFFF are harmless in HTML, but would make the whole feed ill-formed XML. */
    for (const char *const *banned = WORDS("\xef\xbf\xbe", "\xef\xbf\xbf"); *banned; banned++)
        g_string_replace(out, *banned, "\xef\xbf\xbd", 0);
}
