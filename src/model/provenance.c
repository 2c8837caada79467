#include "model/provenance.h"

#include "base/text.h"

/* The view `runs` has the same rule. */
gboolean instrument_counts(const char *instrument)
{
    return text_equal(instrument, INSTRUMENT_VALGRIND) ||
           text_equal(instrument, INSTRUMENT_CPU_COUNTER);
}

const char *instrument_title(const char *instrument)
{
    return text_equal(instrument, INSTRUMENT_CPU_COUNTER) ? "the processor's counter" : instrument;
}

const char *instrument_exclusion(const char *instrument)
{
    return text_equal(instrument, INSTRUMENT_PERF) ? text_intern_string("profiled") : instrument;
}

void provenance_write(const Provenance *provenance, json_t *object)
{
    const BuildIdentity *build = &provenance->build;
    if (build->flavour) {
        json_t *written = json_ensure(object, "build", JSON_OBJECT);
        json_set_text(written, "commit", build->commit);
        json_set_text(written, "patches", build->patches);
        json_set_text(written, "recipe", build->recipe);
        json_set_text(written, "flavour", build->flavour);
        json_set_text(written, "binary", build->binary);
        json_object_set_new(written, "layout", json_integer(build->layout));
    }
    json_set_text(object, "setup_id", provenance->setup);
    json_set_text(object, "instrument", provenance->instrument);
}

Provenance provenance_read(const json_t *object)
{
    Provenance provenance = {.setup = json_get_text(object, "setup_id"),
                             .instrument = json_get_text(object, "instrument")};
    const json_t *build = json_object_get(object, "build");
    if (!json_get_text(build, "flavour"))
        return provenance;
    double layout = json_get_number(build, "layout");
    provenance.build = (BuildIdentity){
        .commit = json_get_text(build, "commit"),
        .patches = json_get_text(build, "patches"),
        .recipe = json_get_text(build, "recipe"),
        .flavour = json_get_text(build, "flavour"),
        .binary = json_get_text(build, "binary"),
        .layout = layout >= 1 && layout <= G_MAXINT ? (int)layout : LAYOUT_AS_BUILT};
    return provenance;
}
