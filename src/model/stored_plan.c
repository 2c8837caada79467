#include "model/stored_plan.h"

#include "base/text.h"
#include "model/cleared.h"

#include <string.h>

/* Among the options: when they were given, in milliseconds since 1970. */
#define GIVEN_AT_KEY "given_at"

static const char *const role_names[] = {"input", "program", "output", "build", NULL};

static guint job_hash(gconstpointer data)
{
    const StoredJob *job = data;
    return 31 * g_direct_hash(job->labels) + g_direct_hash(job->variant);
}

static gboolean job_equal(gconstpointer a, gconstpointer b)
{
    const StoredJob *x = a, *y = b;
    return x->variant == y->variant && x->labels == y->labels;
}

static void stored_job_free(gpointer job)
{
    g_array_unref(((StoredJob *)job)->rounds);
    g_free(job);
}

StoredPlan *stored_plan_new(void)
{
    StoredPlan *plan = g_rc_box_new(StoredPlan);
    *plan = (StoredPlan){.experiment_files = json_object(),
                         .files = json_object(),
                         .options = json_object(),
                         .jobs = g_ptr_array_new_with_free_func(stored_job_free),
                         .job_index = g_hash_table_new(job_hash, job_equal),
                         .pins = g_ptr_array_new_with_free_func(g_free)};
    return plan;
}

StoredPlan *stored_plan_ref(StoredPlan *plan)
{
    return g_rc_box_acquire(plan);
}

static void stored_plan_clear(gpointer data)
{
    StoredPlan *plan = data;
    json_decref(plan->experiment_files);
    json_decref(plan->files);
    json_decref(plan->options);
    g_hash_table_unref(plan->job_index);
    g_ptr_array_unref(plan->jobs);
    g_ptr_array_unref(plan->pins);
}

void stored_plan_unref(StoredPlan *plan)
{
    g_rc_box_release_full(plan, stored_plan_clear);
}

int stored_options_count(const json_t *options, const char *name)
{
    return (int)CLAMP(json_number_value(json_object_get(options, name)), 0, G_MAXINT);
}

StoredJob *stored_plan_job(const StoredPlan *plan, const char *variant, const Labels *labels)
{
    StoredJob key = {.variant = variant, .labels = labels};
    return plan ? g_hash_table_lookup(plan->job_index, &key) : NULL;
}

StoredJob *stored_plan_add_job(StoredPlan *plan, StoredJob like)
{
    StoredJob *job = stored_plan_job(plan, like.variant, like.labels);
    if (job)
        return job;
    like.rounds = g_array_new(FALSE, FALSE, sizeof(RoundSpan));
    job = g_memdup2(&like, sizeof like);
    g_ptr_array_add(plan->jobs, job);
    g_hash_table_add(plan->job_index, job);
    return job;
}

const char *job_name(const char *variant, const Labels *labels)
{
    return text_intern("%s%s%s", variant, labels ? ", " : "", labels_text(labels));
}

void stored_job_add_rounds(StoredJob *job, RoundSpan span)
{
    GArray *spans = job->rounds;
    RoundSpan *last = spans->len ? &g_array_index(spans, RoundSpan, spans->len - 1) : NULL;
    if (last && last->last + 1 == span.first && last->queries == span.queries)
        last->last = span.last;
    else
        g_array_append_val(spans, span);
}

const RoundSpan *stored_job_span(const StoredJob *job, int round)
{
    for (guint i = 0; i < job->rounds->len; i++) {
        const RoundSpan *span = &g_array_index(job->rounds, RoundSpan, i);
        if (round >= span->first && round <= span->last)
            return span;
    }
    return NULL;
}

int stored_job_last_round(const StoredJob *job)
{
    return job->rounds->len ? g_array_index(job->rounds, RoundSpan, job->rounds->len - 1).last : 0;
}

static Pin *find_pin(const StoredPlan *plan, PinRole role, const char *machine, const char *name)
{
    ARRAY_FOREACH(Pin, pin, plan ? plan->pins : NULL)
        if (pin->name == name && pin->machine == machine && pin->role == role)
            return pin;
    return NULL;
}

const char *stored_plan_pin(const StoredPlan *plan, PinRole role, const char *machine,
                            const char *name)
{
    const Pin *pin = find_pin(plan, role, machine, name);
    return pin ? pin->value : NULL;
}

void stored_plan_set_pin(StoredPlan *plan, Pin pin)
{
    Pin *known = find_pin(plan, pin.role, pin.machine, pin.name);
    if (known)
        known->value = pin.value;
    else
        g_ptr_array_add(plan->pins, g_memdup2(&pin, sizeof pin));
}

const char *stored_plan_pinned_file(const StoredPlan *plan, const Pin *pin, const char *line)
{
    int folder =
        json_object_size(plan->experiment_files) > 1 ? (int)strcspn(pin->name, "/") + 1 : 0;
    const char *name = text_after_first(line, " ");
    return text_intern("%.*s%s", folder, pin->name, name ? name : "");
}

const char *pin_role_name(PinRole role)
{
    return role_names[role];
}

gboolean pin_role_parse(const char *name, PinRole *role)
{
    int index = name ? text_find_word(name, role_names) : -1;
    *role = (PinRole)MAX(index, 0);
    return index >= 0;
}

/* 0 for a plan of release 1.1.0 or earlier. */
static double given_at(const StoredPlan *plan)
{
    return json_number_value(json_object_get(plan->options, GIVEN_AT_KEY));
}

void stored_plan_mark_as_latest(StoredPlan *plan)
{
    /*
     * The time always rises, since the clock of the machine that gave the earlier options may have
     * been ahead of this one.
     */
    gint64 now = g_get_real_time() / G_TIME_SPAN_MILLISECOND;
    json_object_set_new(plan->options, GIVEN_AT_KEY, json_real(MAX(now, given_at(plan) + 1)));
}

static void merge_texts(json_t *texts, json_t *from, gboolean is_later)
{
    g_autoptr(json_t) before = json_copy(texts);
    (is_later ? json_object_update : json_object_update_missing)(texts, from);
    cleared_restore_json(texts, is_later ? before : from);
}

void stored_plan_merge_common(StoredPlan *plan, const StoredPlan *from)
{
    gboolean is_later = given_at(plan) == 0 || given_at(from) > given_at(plan);
    /* A copy, or a later merge into PLAN would change the objects within FROM's options too. */
    g_autoptr(json_t) options = json_deep_copy(from->options);
    cleared_restore_json(options, plan->options);
    cleared_restore_json(plan->options, options);
    if (!is_later)
        json_object_update_recursive(options, plan->options);
    json_object_update_recursive(plan->options, options);
    merge_texts(plan->experiment_files, from->experiment_files, is_later);
    merge_texts(plan->files, from->files, is_later);
    ARRAY_FOREACH(const Pin, pin, from->pins)
        if (!cleared_is_copy_of(pin->value,
                                stored_plan_pin(plan, pin->role, pin->machine, pin->name)))
            stored_plan_set_pin(plan, *pin);
}

/* Rounds are only added at the end, so the list that ends later holds the other. */
void stored_plan_merge_job(StoredPlan *plan, const StoredJob *job)
{
    StoredJob *own = stored_plan_add_job(plan, *job);
    if (stored_job_last_round(job) <= stored_job_last_round(own))
        return;
    g_array_set_size(own->rounds, 0);
    g_array_append_vals(own->rounds, job->rounds->data, job->rounds->len);
}

void stored_plan_merge(StoredPlan *plan, const StoredPlan *from)
{
    stored_plan_merge_common(plan, from);
    ARRAY_FOREACH(const StoredJob, job, from->jobs)
        stored_plan_merge_job(plan, job);
}

/* The lines "HASH NAME" by which PLAN pins the file NAME, unless either plan calls it an output. */
static GPtrArray *find_hashes(const StoredPlan *plan, const StoredPlan *other, const char *name)
{
    GPtrArray *hashes = g_ptr_array_new();
    const char *anywhere = text_intern_string("");
    ARRAY_FOREACH(const Pin, pin, plan->pins) {
        if (pin->role != PIN_INPUT || find_pin(plan, PIN_OUTPUT, anywhere, pin->name) ||
            find_pin(other, PIN_OUTPUT, anywhere, pin->name))
            continue;
        g_autoptr(GPtrArray) lines = text_split(pin->value, "\n");
        ARRAY_FOREACH(const char, line, lines)
            if (text_equal(stored_plan_pinned_file(plan, pin, line), name))
                g_ptr_array_add(hashes, (gpointer)line);
    }
    return hashes;
}

/*
 * Different texts alone prove nothing: a script that never worked may have been mended, and a
 * bundle hides private text. So both plans must have pinned the file, and never with the same hash.
 */
static gboolean differ_in_file(const StoredPlan *one, const StoredPlan *other, const char *name)
{
    g_autoptr(GPtrArray) ours = find_hashes(one, other, name);
    g_autoptr(GPtrArray) theirs = find_hashes(other, one, name);
    ARRAY_FOREACH(const char, line, ours)
        if (g_ptr_array_find(theirs, line, NULL))
            return FALSE;
    return ours->len && theirs->len;
}

const char *stored_plan_find_conflict(const StoredPlan *one, const StoredPlan *other)
{
    if (!one || !other)
        return NULL;
    ARRAY_FOREACH(const StoredJob, job, other->jobs) {
        const StoredJob *same = stored_plan_job(one, job->variant, job->labels);
        if (same && same->spec != job->spec)
            return text_intern("other steps for \"%s\"", job_name(job->variant, job->labels));
    }
    const char *name;
    json_t *text;
    json_object_foreach(other->files, name, text) {
        json_t *own = json_object_get(one->files, name);
        if (own && !json_equal(own, text) && differ_in_file(one, other, name))
            return text_intern("another \"%s\"", name);
    }
    return NULL;
}
