#include "store/sections.h"

#include "base/text.h"
#include "model/headings.h"

/* The stored runs that have the same labels and headings. */
typedef struct {
    gint64 label_set_id, titles_id;
    const Labels *labels, *titles;
} Group;

void sections_divide(Saver *saver)
{
    gint64 revision_id = saver->target->revision_id;
    g_autoptr(Headings) headings = headings_new();
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(Group));
    DB_FOREACH(row, saver->store, "runs_by_headings", ID(revision_id), TEXT(FACTS_HEADINGS)) {
        Group group = {.label_set_id = db_integer(row, 1),
                       .titles_id = db_integer(row, 2),
                       .labels = db_labels(row, 3),
                       .titles = db_labels(row, 4)};
        headings_add(headings, db_text(row, 0), group.labels, group.titles);
        g_array_append_val(groups, group);
    }
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = &g_array_index(groups, Group, i);
        const Labels *labels = headings_label(headings, group->labels, group->titles);
        if (labels == group->labels)
            continue;
        gint64 id = saver_label_set_id(saver, labels);
        db_run(saver->store, "relabel_runs_under_headings", ID(revision_id), TEXT(FACTS_HEADINGS),
               ID(group->label_set_id), ID(group->titles_id), ID(id));
    }
}
