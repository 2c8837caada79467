#include "tests/support/headline.h"

#include "tests/support/support.h"

const char *primary_metrics(const char *verdicts)
{
    g_autoptr(json_t) document = json_loads(verdicts, 0, NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    JSON_FOREACH(comparison, json_object_get(document, "comparisons"))
        if (json_is_true(json_object_get(comparison, "primary")))
            g_string_append_printf(names, "%s%s", names->len ? " " : "",
                                   json_get_text(comparison, "metric"));
    return text_intern_string(names->str);
}
