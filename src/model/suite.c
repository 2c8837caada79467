#include "model/suite.h"

#include "base/text.h"

#include <string.h>

Label suite_member(const Labels *part_labels)
{
    LABELS_FOREACH(label, part_labels)
        if (text_equal(label.key, LABEL_QUERY) || text_equal(label.key, LABEL_WORKLOAD))
            return label;
    return (Label){0};
}

static int number_after(const char *item, const char *mark)
{
    const char *digits = text_after_first(item, mark);
    return digits ? (int)MIN(g_ascii_strtoull(digits, NULL, 10), G_MAXINT) : 0;
}

WorkloadPick workload_pick_parse(const char *item)
{
    return (WorkloadPick){.name = text_intern_span(item, strcspn(item, "@*")),
                          .size = number_after(item, "@"),
                          .repeat = number_after(item, "*")};
}

const char *workload_pick_text(WorkloadPick pick)
{
    return text_intern("%s%s%s", pick.name, pick.size ? text_intern("@%d", pick.size) : "",
                       pick.repeat ? text_intern("*%d", pick.repeat) : "");
}
