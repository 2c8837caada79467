#include "model/pins.h"

#include "base/array.h"
#include "base/text.h"
#include "model/facts.h"

/* The lines "HASH NAME" by which FACTS pin the file NAME, unless either set calls it an output. */
static GPtrArray *find_pins(const Labels *facts, const Labels *others, const char *name)
{
    GPtrArray *pins = g_ptr_array_new();
    LABELS_FOREACH(fact, facts) {
        if (!text_after(fact.key, FACT_INPUT_PREFIX))
            continue;
        g_autofree char *output =
            g_strconcat(FACT_OUTPUT_PREFIX, text_after_first(fact.key, "/"), NULL);
        if (labels_get(facts, output) || labels_get(others, output))
            continue;
        g_autoptr(GPtrArray) lines = text_split(fact.value, "\n");
        ARRAY_FOREACH(const char, line, lines)
            if (text_equal(text_after_first(line, " "), name))
                g_ptr_array_add(pins, (gpointer)line);
    }
    return pins;
}

/*
 * The texts alone do not tell: a script that never worked may be mended, and a bundle hides what is
 * private in one. So both sides must have pinned the file, and never with the same hash.
 */
const char *pins_find_conflict(const Labels *one, const Labels *other)
{
    LABELS_FOREACH(fact, labels_except(one, other)) {
        const char *name = text_after(fact.key, FACT_FILE_PREFIX);
        if (!name || !labels_get(other, fact.key))
            continue;
        if (text_after(name, "./"))
            name = text_after(name, "./");
        g_autoptr(GPtrArray) ours = find_pins(one, other, name);
        g_autoptr(GPtrArray) theirs = find_pins(other, one, name);
        gboolean is_shared = FALSE;
        ARRAY_FOREACH(const char, pin, ours)
            is_shared |= g_ptr_array_find(theirs, pin, NULL);
        if (ours->len && theirs->len && !is_shared)
            return name;
    }
    return NULL;
}
