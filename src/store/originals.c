#include "store/originals.h"

#include "base/text.h"
#include "model/cleared.h"
#include "model/stored_plan.h"

static void restore_pins(Store *store, gint64 revision_id, StoredPlan *plan)
{
    DB_FOREACH(row, store, "read_pins", ID(revision_id)) {
        Pin pin = {.machine = db_text(row, 1), .name = db_text(row, 2), .value = db_text(row, 3)};
        if (pin_role_parse(db_text(row, 0), &pin.role) &&
            cleared_is_copy_of(stored_plan_pin(plan, pin.role, pin.machine, pin.name), pin.value))
            stored_plan_set_pin(plan, pin);
    }
}

void originals_restore_revision(Store *store, Revision *revision)
{
    gint64 experiment_id = db_run(store, "find_experiment", TEXT(revision->experiment));
    gint64 id = db_run(store, "find_revision", ID(experiment_id), TEXT(revision->name));
    if (!id)
        return;
    DB_FOREACH(row, store, "read_revision", ID(id))
        revision->facts = cleared_restore_facts(revision->facts, db_labels(row, 3));
    ARRAY_FOREACH(Variant, variant, revision->variants)
        DB_FOREACH(row, store, "variant_commit", ID(id), TEXT(variant->name))
            variant->facts = cleared_restore_facts(variant->facts, db_labels(row, 1));
    if (revision->plan)
        restore_pins(store, id, revision->plan);
}

const Labels *originals_machine_facts(Store *store, const Machine *machine)
{
    const Labels *facts = machine->facts;
    DB_FOREACH(row, store, "machine_facts", TEXT(machine->name))
        facts = cleared_restore_facts(facts, db_labels(row, 0));
    return facts;
}

gboolean originals_supersede(Saver *saver, const Run *run, gint64 id)
{
    return saver->target->has_abridged_source && run->origin.source &&
           !source_is_abridged(run->origin.source) &&
           db_run(saver->store, "is_from_abridged_source", ID(id), TEXT(SOURCE_ABRIDGED));
}

void originals_sweep(Saver *saver)
{
    if (!saver->has_superseded)
        return;
    db_run(saver->store, "sweep_abridged_sources", TEXT(SOURCE_ABRIDGED));
    db_sweep(saver->store);
}
