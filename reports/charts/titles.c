#include "reports/charts/titles.h"

#include "analysis/group/condition.h"

enum { LINE_LETTERS = 86, MOST_LINES = 3 };

/* A range, or a choice of several values, narrows the cases without fixing their label. */
static void add_conditions(GPtrArray *phrases, const Study *study, const Labels *fixed)
{
    ARRAY_FOREACH(const char, text, study->options.where) {
        const char *key = condition_parse(text).key;
        if (!labels_get(fixed, key) && text_find_word(key, WORDS("node", "variant")) < 0)
            array_add_once(phrases, text_intern_string(text));
    }
}

static GPtrArray *list_phrases(const Study *study, const Labels *own, const Labels *fixed,
                               const Machine *machine)
{
    GPtrArray *phrases = g_ptr_array_new();
    LABELS_FOREACH(label, own)
        array_add_once(phrases,
                       charts_shorten(text_intern("%s=%s", label.key, label.value), LINE_LETTERS));
    if (machine && study->has_several_machines)
        array_add_once(phrases, text_intern("machine=%s", machine->name));
    /* The redactor might not know what is left of a secret that was cut short. */
    LABELS_FOREACH(label, labels_except(fixed, own)) {
        gboolean fits = text_width(label.key) + text_width(label.value) < LINE_LETTERS;
        array_add_once(phrases, text_intern("%s=%s", label.key, fits ? label.value : "..."));
    }
    add_conditions(phrases, study, labels_merge(fixed, own));
    return phrases;
}

const char *charts_fixed_labels(const Study *study, const Labels *own, const Labels *fixed,
                                const Machine *machine)
{
    g_autoptr(GPtrArray) phrases = list_phrases(study, own, fixed, machine);
    g_autoptr(GString) text = g_string_new(NULL);
    int lines = 1, width = 0;
    ARRAY_FOREACH(const char, phrase, phrases) {
        const char *flat = charts_shorten(phrase, G_MAXINT);
        gboolean breaks = width > 0 && width + text_width(flat) > LINE_LETTERS;
        if (breaks && ++lines > MOST_LINES)
            return text_intern("%s and %u more", text->str, phrases->len - phrase_index);
        g_string_append(text, phrase_index == 0 ? "\nwith " : breaks ? ",\n" : ", ");
        g_string_append(text, flat);
        width = (breaks ? 0 : width) + text_width(flat) + 2;
    }
    return text_intern_string(text->str);
}
