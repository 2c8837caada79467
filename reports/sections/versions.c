#include "reports/sections/versions.h"

#include "base/text.h"
#include "reports/document/figures.h"
#include "reports/document/keyed_table.h"
#include "reports/sections/link_titles.h"
#include "reports/sections/summaries.h"

static NumberText change_of(const Comparison *one)
{
    return display_change_in(one->subject.metric, comparison_quoted_change(one));
}

static const Labels *identity(const Version *version, const char *candidate)
{
    const Subject *subject = &version->comparison->subject;
    return labels_with(labels_with(subject->labels, "variant", candidate), "machine",
                       subject_machine_name(subject));
}

static void finish(KeyedTable *keyed, Document *document, const Subject *subject, const char *what)
{
    const Labels *shared = labels_with(keyed->shared, "machine", NULL);
    document_add(document, BLOCK_PARAGRAPH, "%s%s%s%s%s (%s), %s:", metric_title(subject->metric),
                 *subject->node ? " on " : "", subject->node, shared ? " with " : "",
                 labels_text(shared), display_direction(subject->metric), what);
    keyed_table_finish(keyed, document);
}

static const char *note_on(const Version *version)
{
    guint warnings = array_length(version->comparison->findings);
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
        for (guint i = line->versions->len - MIN(most, line->versions->len);
             i < line->versions->len; i++)
            g_ptr_array_add(identities, (gpointer)identity(version_at(line, i), line->candidate));
    KeyedTable keyed =
        keyed_table_start(identities, WORDS(TITLE_REVISION, "change",
                                            display_interval_title(versions->criteria), "verdict"));
    guint hidden = 0;
    ARRAY_FOREACH(const VersionLine, line, lines) {
        guint first = line->versions->len - MIN(most, line->versions->len);
        hidden = MAX(hidden, first);
        for (guint i = first; i < line->versions->len; i++) {
            const Version *version = version_at(line, i);
            const Comparison *one = version->comparison;
            gboolean has_percent = one->scale != SCALE_ABSOLUTE;
            keyed_table_add_labels(keyed.table, keyed.keys, identity(version, line->candidate));
            table_add_text(keyed.table, version->revision->name);
            table_add_cell(keyed.table, change_of(one).text, CELL_NUMBER);
            table_add_cell(
                keyed.table,
                has_percent ? display_interval_in(one->subject.metric, one->low, one->high) : NULL,
                CELL_NUMBER);
            keyed_table_add_noted(&keyed, verdict_name(one->verdict), display_tone(one->verdict),
                                  note_on(version));
        }
    }
    finish(&keyed, document, &((const VersionLine *)lines->pdata[0])->subject,
           "each revision against its own baseline");
    if (hidden)
        document_add(document, BLOCK_NOTE,
                     "Earlier revisions are left out; --last or --since shows them.");
}

static void add_contrasts(Document *document, const Versions *versions, const GPtrArray *contrasts)
{
    g_autoptr(GPtrArray) identities = g_ptr_array_new();
    ARRAY_FOREACH(const VersionContrast, one, contrasts)
        g_ptr_array_add(identities,
                        (gpointer)identity(one->after, one->after->comparison->candidate->name));
    const VersionContrast *first = contrasts->pdata[0];
    const char *before = first->before->revision->name, *after = first->after->revision->name;
    KeyedTable keyed =
        keyed_table_start(identities, WORDS(before, after, "difference",
                                            display_interval_title(versions->criteria), "verdict"));
    ARRAY_FOREACH(const VersionContrast, one, contrasts) {
        const Metric *metric = one->after->comparison->subject.metric;
        keyed_table_add_labels(keyed.table, keyed.keys, identities->pdata[one_index]);
        table_add_cell(keyed.table, change_of(one->before->comparison).text, CELL_NUMBER);
        table_add_cell(keyed.table, change_of(one->after->comparison).text, CELL_NUMBER);
        table_add_cell(keyed.table, display_change_in(metric, one->size.change).text, CELL_NUMBER);
        table_add_cell(keyed.table, display_interval_in(metric, one->size.low, one->size.high),
                       CELL_NUMBER);
        keyed_table_add_noted(&keyed, verdict_name(one->verdict), display_tone(one->verdict),
                              one->after->difference ? text_intern("%s is not like %s: %s.", after,
                                                                   before, one->after->difference)
                                                     : NULL);
    }
    finish(&keyed, document, &first->after->comparison->subject,
           text_intern("%s against %s, each relative to its own baseline", after, before));
    document_add(document, BLOCK_NOTE,
                 "The revisions' columns compare medians; the difference uses every run.");
}

static gboolean share_a_table(const Subject *a, const Subject *b)
{
    return a->metric == b->metric && a->node == b->node;
}

static void add_summaries(Document *document, const Versions *versions)
{
    g_autoptr(GPtrArray) groups = versions_group_contrasts(versions);
    ARRAY_FOREACH(const GPtrArray, group, groups) {
        if (group->len < SUMMARY_LEAST_CASES)
            continue;
        const VersionContrast *any = &g_array_index(versions->contrasts, VersionContrast, 0);
        const Comparison *first = group->pdata[0];
        const char *node = first->subject.node;
        g_autofree char *text = summaries_describe(
            group, text_intern("%s in %s", first->candidate->name, any->after->revision->name),
            text_intern("%s%s%s", metric_title(first->subject.metric), *node ? " on " : "", node),
            any->before->revision->name, versions->criteria);
        document_add(document, BLOCK_PARAGRAPH, "%s", text);
    }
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
    add_summaries(document, versions);
    ARRAY_FOREACH(VersionLine, line, contrasts->len ? NULL : versions->lines) {
        const VersionLine *next = array_at(versions->lines, line_index + 1);
        g_ptr_array_add(group, line);
        if (!next || !share_a_table(&line->subject, &next->subject)) {
            add_lines(document, versions, group, most);
            g_ptr_array_set_size(group, 0);
        }
    }
}
