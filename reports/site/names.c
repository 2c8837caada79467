#include "reports/site/names.h"

#include "base/text.h"

#include <string.h>

static char *lower_slug(const char *text)
{
    g_autofree char *slug = text_slug(text);
    return g_ascii_strdown(slug, -1);
}

/* Windows takes these for devices, whatever follows a dot, and drops a dot at the end. */
static gboolean is_reserved(const char *slug)
{
    return text_says(slug, "^(?:con|prn|aux|nul|com\\d|lpt\\d)(?:\\.|$)|\\.$");
}

/*
 * The hash follows two dashes. No slug has those, so a hashed name cannot clash with a plain one.
 */
static char *with_hash(char *slug, const char *identity, gssize length)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, length);
    if (is_reserved(slug))
        g_strdelimit(slug, ".", '_');
    return g_strdup_printf("%s--%.12s", slug, hash);
}

char *site_name_of(Scrubber *scrubber, const char *name)
{
    g_autofree char *shown = scrub_for_name(scrubber, NULL, name), *slug = lower_slug(shown);
    if (text_equal(slug, name) && !is_reserved(slug))
        return g_steal_pointer(&slug);
    return with_hash(slug, shown, -1);
}

static void add_field(GString *identity, const char *text)
{
    g_string_append_len(identity, text, (gssize)strlen(text) + 1);
}

static void add_word(GString *words, Scrubber *scrubber, const char *key, const char *value)
{
    g_autofree char *shown = scrub_for_name(scrubber, key, value);
    g_string_append_c(g_string_append(words, shown), ' ');
}

char *site_name_of_series(Scrubber *scrubber, const Trend *trend)
{
    const Subject *subject = &trend->subject;
    g_autoptr(GString) identity = g_string_new(NULL), words = g_string_new(NULL);
    /* Two metrics may have one name. */
    add_field(identity, subject->metric->unit);
    LABELS_FOREACH(label, trend->identity) {
        g_autofree char *shown = scrub_for_name(scrubber, label.key, label.value);
        add_field(identity, label.key);
        add_field(identity, shown);
    }
    add_word(words, scrubber, "metric", subject->metric->name);
    if (!text_equal(trend->variant, DEFAULT_VARIANT))
        add_word(words, scrubber, "variant", trend->variant);
    LABELS_FOREACH(label, subject->labels)
        add_word(words, scrubber, label.key, label.value);
    g_autofree char *slug = lower_slug(words->str);
    return with_hash(slug, identity->str, (gssize)identity->len);
}
