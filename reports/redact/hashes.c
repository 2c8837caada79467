#include "reports/redact/hashes.h"

#include "base/secret_name.h"
#include "base/text.h"
#include "model/facts.h"
#include "model/stored_plan_json.h"

#include <string.h>

static gboolean hides_something(const json_t *original, const json_t *clean)
{
    if (!original || json_equal(original, clean))
        return FALSE;
    g_autoptr(GString) text = g_string_new(NULL);
    json_append_compact(text, clean);
    return strstr(text->str, SECRET_STAND_IN) != NULL;
}

static gboolean hides_part_of_plan(const json_t *original, const json_t *clean)
{
    g_autoptr(json_t) written = stored_plan_get_experiment_files(original),
                      shown = stored_plan_get_experiment_files(clean);
    const char *name;
    json_t *text;
    json_object_foreach(shown, name, text) {
        if (json_is_null(text))
            return TRUE;
    }
    for (const char *const *key = WORDS("files", "options", "jobs"); *key; key++)
        if (hides_something(json_object_get(original, *key), json_object_get(clean, *key)))
            return TRUE;
    return hides_something(written, shown);
}

static gboolean pins_changed_file(const StoredPlan *plan, const Pin *pin, const json_t *clean_files)
{
    g_autoptr(GPtrArray) lines = pin->role == PIN_INPUT ? text_split(pin->value, "\n") : NULL;
    ARRAY_FOREACH(const char, line, lines) {
        const char *name = stored_plan_pinned_file(plan, pin, line);
        const json_t *text = json_object_get(plan->files, name);
        if (text && !json_equal(text, json_object_get(clean_files, name)))
            return TRUE;
    }
    return FALSE;
}

/* The jobs and the pins serve --resume, which could not follow a plan with hidden parts anyway. */
void hashes_drop_telling(const json_t *original, json_t *clean)
{
    g_autoptr(StoredPlan) plan = stored_plan_read(original);
    if (!hides_part_of_plan(original, clean))
        return;
    json_object_del(json_object_get(clean, "facts"), FACT_FINGERPRINT);
    json_array_clear(json_object_get(clean, "jobs"));
    for (guint i = plan ? plan->pins->len : 0; i-- > 0;)
        if (pins_changed_file(plan, plan->pins->pdata[i], json_object_get(clean, "files")))
            json_array_remove(json_object_get(clean, "pins"), i);
}
