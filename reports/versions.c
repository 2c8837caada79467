#include "reports/versions.h"

#include "base/text.h"
#include "reports/figures.h"

#include <math.h>

/* One table in the making. */
typedef struct {
    Table *table;
    GPtrArray *keys;  /* the labels that vary */
    GPtrArray *notes; /* its footnotes */
    const Labels *shared;
} Sheet;

static const Labels *identity(const Subject *subject, const char *candidate)
{
    return labels_with(subject->labels, "variant", candidate);
}

/* IDENTITIES are the Labels of its rows; the empty set among them is NULL, hence the count. */
static Sheet start_sheet(const GPtrArray *identities, const char *const *titles)
{
    Sheet sheet = {table_new(), g_ptr_array_new(), g_ptr_array_new(), identities->pdata[0]};
    for (guint i = 1; i < identities->len; i++)
        sheet.shared = labels_common(sheet.shared, identities->pdata[i]);
    for (guint i = 0; i < identities->len; i++)
        LABELS_FOREACH(label, labels_except(identities->pdata[i], sheet.shared))
            array_add_once(sheet.keys, label.key);
    ARRAY_FOREACH(const char, key, sheet.keys)
        table_add_column(sheet.table, key)->is_key = TRUE;
    for (; *titles; titles++)
        table_add_column(sheet.table, *titles)->is_key = text_equal(*titles, "revision");
    return sheet;
}

static void start_row(Sheet *sheet, const Labels *labels)
{
    ARRAY_FOREACH(const char, key, sheet->keys)
        table_add_cell(sheet->table, labels_get(labels, key),
                       isnan(labels_get_number(labels, key)) ? CELL_TEXT : CELL_NUMBER);
}

static void add_verdict(Sheet *sheet, Verdict verdict, const char *note)
{
    const char *mark = note ? text_intern(" (%u)", array_add_once(sheet->notes, note) + 1) : "";
    table_add_text(sheet->table, text_intern("%s%s", verdict_name(verdict), mark))->tone =
        display_tone(verdict);
}

static void finish_sheet(Document *document, Sheet *sheet, const Subject *subject, const char *what)
{
    document_add(document, BLOCK_PARAGRAPH, "%s%s%s%s%s (%s), %s:", metric_title(subject->metric),
                 *subject->node ? " on " : "", subject->node, sheet->shared ? " with " : "",
                 labels_text(sheet->shared), display_direction(subject->metric), what);
    document_add_table(document, sheet->table);
    ARRAY_FOREACH(const char, note, sheet->notes)
        document_add(document, BLOCK_NOTE, "(%u) %s", note_index + 1, note);
    g_ptr_array_unref(sheet->keys);
    g_ptr_array_unref(sheet->notes);
}

static const char *note_on(const Version *version)
{
    guint warnings = array_length(version->comparison->warnings);
    if (!version->difference)
        return warnings ? text_intern_string("It has warnings, which \"pgverdict compare\" shows.")
                        : NULL;
    return text_intern("Not like the revision before it: %s.", version->difference);
}

static void add_lines(Document *document, const Versions *versions, const GPtrArray *lines,
                      guint most)
{
    g_autoptr(GPtrArray) identities = g_ptr_array_new();
    ARRAY_FOREACH(const VersionLine, line, lines)
        g_ptr_array_add(identities, (gpointer)identity(&line->subject, line->candidate));
    Sheet sheet =
        start_sheet(identities, WORDS("revision", "change",
                                      display_interval_title(versions->criteria), "verdict"));
    guint hidden = 0;
    ARRAY_FOREACH(const VersionLine, line, lines) {
        guint first = line->versions->len - MIN(most, line->versions->len);
        hidden = MAX(hidden, first);
        for (guint i = first; i < line->versions->len; i++) {
            const Version *version = version_at(line, i);
            const Comparison *one = version->comparison;
            gboolean has_percent = one->scale != SCALE_ABSOLUTE;
            start_row(&sheet, identities->pdata[line_index]);
            table_add_text(sheet.table, version->revision->name);
            table_add_cell(sheet.table, display_change(one->change).text, CELL_NUMBER);
            table_add_cell(sheet.table, has_percent ? display_interval(one->low, one->high) : NULL,
                           CELL_NUMBER);
            add_verdict(&sheet, one->verdict, note_on(version));
        }
    }
    finish_sheet(document, &sheet, &((const VersionLine *)lines->pdata[0])->subject,
                 "each revision against its own baseline");
    if (hidden)
        document_add(document, BLOCK_NOTE,
                     "Earlier revisions are left out; --last or --since shows them.");
}

static void add_contrasts(Document *document, const Versions *versions, const GPtrArray *contrasts)
{
    g_autoptr(GPtrArray) identities = g_ptr_array_new();
    ARRAY_FOREACH(const VersionContrast, one, contrasts)
        g_ptr_array_add(identities, (gpointer)identity(&one->after->comparison->subject,
                                                       one->after->comparison->candidate->name));
    const VersionContrast *first = contrasts->pdata[0];
    const char *before = first->before->revision->name, *after = first->after->revision->name;
    Sheet sheet =
        start_sheet(identities, WORDS(before, after, "difference",
                                      display_interval_title(versions->criteria), "verdict"));
    ARRAY_FOREACH(const VersionContrast, one, contrasts) {
        start_row(&sheet, identities->pdata[one_index]);
        table_add_cell(sheet.table, display_change(one->before->comparison->change).text,
                       CELL_NUMBER);
        table_add_cell(sheet.table, display_change(one->after->comparison->change).text,
                       CELL_NUMBER);
        table_add_cell(sheet.table, display_change(one->change).text, CELL_NUMBER);
        table_add_cell(sheet.table, display_interval(one->low, one->high), CELL_NUMBER);
        add_verdict(&sheet, one->verdict,
                    one->after->difference ? text_intern("%s is not like %s: %s.", after, before,
                                                         one->after->difference)
                                           : NULL);
    }
    finish_sheet(document, &sheet, &first->after->comparison->subject,
                 text_intern("%s against %s, each relative to its own baseline", after, before));
}

static gboolean share_a_table(const Subject *a, const Subject *b)
{
    return a->metric == b->metric && a->node == b->node;
}

void versions_add(Document *document, const Versions *versions, guint most)
{
    g_autoptr(GPtrArray) group = g_ptr_array_new();
    const GArray *contrasts = versions->contrasts;
    for (guint i = 0; i < contrasts->len; i++) {
        VersionContrast *one = &g_array_index(contrasts, VersionContrast, i);
        g_ptr_array_add(group, one);
        if (i + 1 == contrasts->len ||
            !share_a_table(&one->after->comparison->subject, &one[1].after->comparison->subject)) {
            add_contrasts(document, versions, group);
            g_ptr_array_set_size(group, 0);
        }
    }
    ARRAY_FOREACH(VersionLine, line, contrasts->len ? NULL : versions->lines) {
        const VersionLine *next = array_at(versions->lines, line_index + 1);
        g_ptr_array_add(group, line);
        if (!next || !share_a_table(&line->subject, &next->subject)) {
            add_lines(document, versions, group, most);
            g_ptr_array_set_size(group, 0);
        }
    }
}
