#include "store/plans.h"

#include <string.h>

static void save_files(Store *store, gint64 revision_id, json_t *texts, gboolean are_experiments)
{
    const char *name;
    json_t *text;
    json_object_foreach(texts, name, text)
        db_run(store, "save_file", ID(revision_id), INTEGER(are_experiments), TEXT(name),
               TEXT(json_string_value(text)));
}

static void save_job(Store *store, gint64 revision_id, const StoredJob *job)
{
    gint64 id = db_run(store, "find_job", ID(revision_id), TEXT(job->variant), LABELS(job->labels));
    if (!id) {
        db_run(store, "ensure_label_set", LABELS(job->labels));
        id = db_run(store, "add_job", ID(revision_id), TEXT(job->variant), LABELS(job->labels),
                    LABELS(job->variables), LABELS(job->spec));
    }
    for (guint i = 0; id && i < job->rounds->len; i++) {
        const RoundSpan *span = &g_array_index(job->rounds, RoundSpan, i);
        db_run(store, "save_wanted_rounds", ID(id), INTEGER(span->first), INTEGER(span->last),
               TEXT(span->queries));
    }
}

static void save_common(Store *store, gint64 revision_id, const StoredPlan *plan)
{
    g_autoptr(GString) options = g_string_new(NULL);
    json_append_compact(options, plan->options);
    db_run(store, "save_options", ID(revision_id), TEXT(options->str));
    save_files(store, revision_id, plan->experiment_files, TRUE);
    save_files(store, revision_id, plan->files, FALSE);
    ARRAY_FOREACH(const Pin, pin, plan->pins)
        db_run(store, "save_pin", ID(revision_id), TEXT(pin_role_name(pin->role)),
               TEXT(pin->machine), TEXT(pin->name), TEXT(pin->value));
}

static void load_jobs(Store *store, gint64 revision_id, StoredPlan *plan)
{
    DB_FOREACH(row, store, "read_jobs", ID(revision_id)) {
        StoredJob *job = stored_plan_add_job(plan, (StoredJob){.variant = db_text(row, 0),
                                                               .labels = db_labels(row, 1),
                                                               .variables = db_labels(row, 2),
                                                               .spec = db_labels(row, 3)});
        RoundSpan span = {sqlite3_column_int(row, 4), sqlite3_column_int(row, 5), db_text(row, 6)};
        span.first = MAX(span.first, stored_job_last_round(job) + 1);
        if (span.first <= span.last)
            stored_job_add_rounds(job, span);
    }
}

/* The options and the files; NULL if the revision has no plan. */
static StoredPlan *load_texts(Store *store, gint64 revision_id)
{
    StoredPlan *plan = NULL;
    DB_FOREACH(row, store, "read_options", ID(revision_id)) {
        const char *text = (const char *)sqlite3_column_text(row, 0);
        g_autoptr(json_t) options = json_parse(text, strlen(text), 0, NULL);
        plan = stored_plan_new();
        if (json_object_update(plan->options, options) != 0)
            db_damaged(store, "a revision's options are not a JSON object");
    }
    if (!plan)
        return NULL;
    DB_FOREACH(row, store, "read_files", ID(revision_id))
        json_object_set_new(db_integer(row, 0) ? plan->experiment_files : plan->files,
                            db_text(row, 1),
                            json_from_text((const char *)sqlite3_column_text(row, 2)));
    return plan;
}

void plans_save(Store *store, gint64 revision_id, const StoredPlan *plan)
{
    /*
     * The plan that comes with a single run has no options or experiment files, and only adds to
     * the stored one.
     */
    gboolean is_whole = json_object_size(plan->options) || json_object_size(plan->experiment_files);
    g_autoptr(StoredPlan) merged = is_whole ? load_texts(store, revision_id) : NULL;
    if (merged)
        stored_plan_merge_common(merged, plan);
    save_common(store, revision_id, merged ? merged : plan);
    ARRAY_FOREACH(const StoredJob, job, plan->jobs)
        save_job(store, revision_id, job);
}

StoredPlan *plans_load(Store *store, gint64 revision_id)
{
    StoredPlan *plan = load_texts(store, revision_id);
    if (!plan)
        return NULL;
    DB_FOREACH(row, store, "read_pins", ID(revision_id)) {
        Pin pin = {.machine = db_text(row, 1), .name = db_text(row, 2), .value = db_text(row, 3)};
        if (pin_role_parse(db_text(row, 0), &pin.role))
            stored_plan_set_pin(plan, pin);
    }
    load_jobs(store, revision_id, plan);
    return plan;
}
