#include "analysis/group/condition.h"

#include "base/text.h"
#include "model/names.h"

#include <string.h>

Condition condition_parse(const char *text)
{
    size_t length = strcspn(text, "<=>");
    const char *sign = text + length;
    if (length == 0 || !*sign)
        return (Condition){0};
    gboolean has_two = *sign != '=' && sign[1] == '=';
    return (Condition){.key = text_intern_span(text, length),
                       .value = sign + 1 + has_two,
                       .takes_less = *sign == '<',
                       .takes_equal = *sign == '=' || has_two,
                       .takes_more = *sign == '>'};
}

static int compare_with_bound(Condition condition, const char *actual)
{
    const char *bound = condition.value;
    if (name_is_version_label(condition.key) && name_is_version(actual) && name_is_version(bound))
        return name_compare_versions(actual, bound);
    return text_amount(actual) == text_amount(bound) ? 0 : text_compare_naturally(actual, bound);
}

gboolean condition_holds(Condition condition, const char *actual)
{
    if (!actual || !condition_is_range(condition))
        return text_equal(actual, condition.value);
    int order = compare_with_bound(condition, actual);
    if (order == 0)
        return condition.takes_equal;
    return order < 0 ? condition.takes_less : condition.takes_more;
}
