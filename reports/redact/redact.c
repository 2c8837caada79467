#include "reports/redact/redact.h"

#include "base/secret_name.h"
#include "base/text.h"
#include "plan/yaml_tree.h"
#include "reports/redact/redactor.h"

#include <string.h>

Redactor *redactor_new(void)
{
    Redactor *redactor = g_new(Redactor, 1);
    *redactor = (Redactor){.privates = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                           .needles = needles_new(),
                           .pairs = g_hash_table_new(g_str_hash, g_str_equal),
                           .secret_variables = g_hash_table_new(NULL, NULL),
                           .taken = g_hash_table_new(NULL, NULL)};
    redactor_learn_machine(redactor);
    return redactor;
}

void redactor_free(Redactor *redactor)
{
    g_hash_table_unref(redactor->privates);
    needles_free(redactor->needles);
    g_hash_table_unref(redactor->pairs);
    g_hash_table_unref(redactor->secret_variables);
    g_hash_table_unref(redactor->taken);
    g_free(redactor);
}

Private *redactor_note(Redactor *redactor, const char *name, const char *value, Reach reach)
{
    gpointer gist = (gpointer)needles_gist(value);
    Private *private = g_hash_table_lookup(redactor->privates, gist);
    if (!private) {
        private = g_new0(Private, 1);
        private->name = text_intern_string(name);
        g_hash_table_insert(redactor->privates, gist, private);
    }
    private->reach = MAX(private->reach, reach);
    needles_add(redactor->needles, "", value, "", private);
    return private;
}

const char *redactor_stand_in(Redactor *redactor, Private *private)
{
    while (!private->stand_in) {
        const char *next = ++redactor->stand_ins == 1
                               ? text_intern_string(SECRET_STAND_IN)
                               : text_intern(SECRET_STAND_IN "-%u", redactor->stand_ins);
        if (!g_hash_table_contains(redactor->taken, next))
        private->stand_in = next;
    }
    return private->stand_in;
}

void redactor_learn_experiment_folders(Redactor *redactor, const Results *results)
{
    const char *name = NULL;
    ARRAY_FOREACH(const Revision, revision, results->revisions) {
        if (!revision->experiment || revision->experiment == name)
            continue;
        name = revision->experiment;
        g_autofree char *clean = redact_text(redactor, name), *folder = text_file_name(name);
        if (!text_equal(clean, name) && !text_equal(folder, name))
            redactor_note(redactor, "folder", folder, REACH_ANYWHERE);
    }
}

static gboolean is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || (byte & 0x80);
}

/* Part of a number, such as the 12 in 3.12, does not count as a whole word. */
static gboolean is_whole_word(const char *text, const NeedleHit *hit)
{
    const char *start = text + hit->start, *end = text + hit->end;
    gboolean in_number = g_ascii_isdigit(*start) &&
                         ((hit->start > 1 && start[-1] == '.' && g_ascii_isdigit(start[-2])) ||
                          (*end == '.' && g_ascii_isdigit(end[1])));
    return !in_number && !(hit->start && is_word_byte(start[-1])) && !is_word_byte(*end);
}

static gboolean is_in_address(const char *text, const NeedleHit *hit)
{
    gsize word = hit->start;
    while (word > 0 && (is_word_byte(text[word - 1]) || strchr("/.-", text[word - 1])))
        word--;
    return text[hit->end] == '@' || (hit->start && text[hit->start - 1] == '@') ||
           (text[word] == '/' && word < hit->start && text[hit->start - 1] == '/');
}

static gboolean is_within_reach(const char *text, const NeedleHit *hit)
{
    Reach reach = ((const Private *)hit->data)->reach;
    if (hit->has_context || reach == REACH_ANYWHERE)
        return TRUE;
    if (hit->is_cut)
        return reach == REACH_WORDS;
    if (!is_whole_word(text, hit))
        return FALSE;
    if (reach == REACH_STRINGS)
        return hit->start && strchr("'\"", text[hit->start - 1]) && text[hit->end] &&
               strchr("'\"\\", text[hit->end]);
    return reach == REACH_WORDS || (reach == REACH_ADDRESSES && is_in_address(text, hit));
}

typedef struct {
    gsize start, end;
    Private *private;
} Span;

static int compare_spans(gconstpointer a, gconstpointer b)
{
    const Span *x = a, *y = b;
    if (x->start != y->start)
        return x->start < y->start ? -1 : 1;
    return (x->end < y->end) - (x->end > y->end);
}

/* The first SKIPPED bytes of TEXT are only context. */
static void add_known(GArray *spans, const Redactor *redactor, const char *text, gsize skipped)
{
    g_autoptr(GArray) hits = needles_find(redactor->needles, text);
    for (guint i = 0; i < hits->len; i++) {
        const NeedleHit *hit = &g_array_index(hits, NeedleHit, i);
        if (hit->start >= skipped && is_within_reach(text, hit))
            g_array_append_vals(spans, &(Span){hit->start - skipped, hit->end - skipped, hit->data},
                                1);
    }
}

static void add_mentioned(GArray *spans, Redactor *redactor, const char *text)
{
    static Private home = {.name = "home", .stand_in = REDACTED_HOME};
    g_autoptr(GArray) mentions = syntax_find(text);
    for (guint i = 0; i < mentions->len; i++) {
        const Mention *mention = &g_array_index(mentions, Mention, i);
        if (mention->variable)
            continue;
        g_autofree char *value = g_strndup(text + mention->start, mention->end - mention->start);
        Private *private = mention->kind == KIND_HOME
                               ? &home
                               : redactor_note(redactor, mention->name, value, REACH_NOWHERE);
        g_array_append_vals(spans, &(Span){mention->start, mention->end, private}, 1);
    }
}

/*
 * scan_label() ends a long label with a hash of all of it. Where part of the text is hidden, that
 * hash could confirm a guess at the part, so it is hidden too.
 */
static void add_hashes_of_labels(GArray *spans, Redactor *redactor, const char *text)
{
    enum { DIGITS = 8 };
    for (const char *hash = text; spans->len && (hash = text_after_first(hash, "... "));) {
        if (strspn(hash, "0123456789abcdef") != DIGITS)
            continue;
        Span span = {
            hash - text, hash - text + DIGITS,
            redactor_note(redactor, "hash", text_intern_span(hash, DIGITS), REACH_NOWHERE)};
        g_array_append_val(spans, span);
    }
}

static GArray *find_spans(Redactor *redactor, const char *name, const char *text)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    g_autofree char *pair = name ? g_strconcat(name, "=", text, NULL) : NULL;
    Private *whole = pair ? g_hash_table_lookup(redactor->pairs, pair) : NULL;
    if (whole)
        return g_array_append_vals(spans, &(Span){0, strlen(text), whole}, 1);
    add_known(spans, redactor, pair ? pair : text, pair ? strlen(name) + 1 : 0);
    add_mentioned(spans, redactor, text);
    add_hashes_of_labels(spans, redactor, text);
    g_array_sort(spans, compare_spans);
    return spans;
}

char *redact_with(Redactor *redactor, const char *name, const char *text, RedactReplace replace,
                  gpointer data)
{
    g_autoptr(GArray) spans = find_spans(redactor, name, text);
    GString *out = g_string_new(NULL);
    gsize done = 0;
    for (guint i = 0; i < spans->len;) {
        Span span = g_array_index(spans, Span, i);
        for (i++; i < spans->len && g_array_index(spans, Span, i).start < span.end; i++)
            span.end = MAX(span.end, g_array_index(spans, Span, i).end);
        g_autofree char *spelling = g_strndup(text + span.start, span.end - span.start);
        Redaction redaction = {.spelling = spelling,
                               .name = span.private->name,
                               .stand_in = redactor_stand_in(redactor, span.private)};
        g_string_append_len(out, text + done, (gssize)(span.start - done));
        g_string_append(out, replace ? replace(&redaction, data) : redaction.stand_in);
        done = span.end;
    }
    return g_string_free(g_string_append(out, text + done), FALSE);
}

char *redact_text(Redactor *redactor, const char *text)
{
    return redact_with(redactor, NULL, text, NULL, NULL);
}

char *redact_value(Redactor *redactor, const char *name, const char *value)
{
    return redact_with(redactor, name, value, NULL, NULL);
}

const char *redact_plain_name(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static void redact_in_table(Redactor *redactor, const Table *table, const char *name,
                            const char **text)
{
    g_autofree char *clean = redact_value(redactor, name, *text);
    if (!text_equal(clean, *text))
        *text = g_string_chunk_insert(name ? table->texts : table->titles, clean);
}

void redact_table(Redactor *redactor, Table *table)
{
    for (guint i = 0; i < table->cells->len; i++) {
        Cell *cell = &g_array_index(table->cells, Cell, i);
        const Column *column = table_column(table, i % table->columns->len);
        if (cell->kind == CELL_TEXT || (cell->text && column->is_key))
            redact_in_table(redactor, table, column->title, &cell->text);
    }
    for (guint i = 0; i < table->columns->len; i++)
        redact_in_table(redactor, table, NULL, &g_array_index(table->columns, Column, i).title);
    for (guint i = 0; i < table->details->len; i++) {
        Detail *detail = &g_array_index(table->details, Detail, i);
        if (detail->kind != DETAIL_FIGURES)
            redact_in_table(redactor, table, detail->kind == DETAIL_LABEL ? detail->title : NULL,
                            &detail->text);
        redact_in_table(redactor, table, NULL, &detail->title);
    }
}

/*
 * In a program's output, a secret that is an ordinary word cannot be told from that word. So a log
 * that still has it is withheld.
 */
char *redact_log(Redactor *redactor, const char *text)
{
    g_autofree char *clean = redact_text(redactor, text);
    g_autoptr(GArray) hits = needles_find(redactor->needles, clean);
    for (guint i = 0; i < hits->len; i++) {
        const NeedleHit *hit = &g_array_index(hits, NeedleHit, i);
        if (((const Private *)hit->data)->may_be_printed && is_whole_word(clean, hit))
            return NULL;
    }
    return g_steal_pointer(&clean);
}

static gboolean is_clean(Redactor *redactor, const char *name, const char *text)
{
    g_autoptr(GArray) spans = find_spans(redactor, name, text);
    return spans->len == 0;
}

/* YAML has ways of its own to spell a value, such as \x41, so the result is read once more. */
char *redact_experiment_file(Redactor *redactor, const char *text)
{
    g_autofree char *clean = redact_text(redactor, text);
    YamlTree *tree = yaml_tree_new("", clean, NULL);
    gboolean is_cleared = tree || text_equal(clean, text);
    ARRAY_FOREACH(const Yaml, node, tree ? tree->nodes : NULL)
        ARRAY_FOREACH(const Yaml, item, node->items)
            is_cleared &=
                is_clean(redactor, node->keys ? yaml_key(node, item_index) : NULL, item->text);
    g_clear_pointer(&tree, yaml_tree_free);
    return is_cleared ? g_steal_pointer(&clean) : NULL;
}
