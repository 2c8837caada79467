#include "cli/against.h"

#include "analysis/group/cross.h"
#include "cli/database.h"
#include "model/facts.h"

const Option against_options[] = {
    {"against", 0, "NAME[@REV]", "take the baseline from this experiment or revision"},
    {"variant", 0, "VARIANT", "the one of -e to set against it; by default its own baseline"},
    {NULL},
};

gboolean against_load_into(Args *args, const char *address, LoadFlags flags, Results *results,
                           GError **error)
{
    const char *against = args_get(args, "against");
    if (!against && args_has(args, "variant"))
        error_input(args_error(args), "--variant needs --against");
    if (against && args_has(args, "by"))
        error_input(args_error(args), "--against names the sides, so --by cannot");
    if (!against)
        return database_load_into(args, address, flags, results, error);
    if (!database_load_into(args, against, flags, results, error) ||
        !database_load_into(args, address, flags, results, error) ||
        !cross_revisions(results, args_get(args, "baseline"), args_get(args, "variant"), error))
        return FALSE;
    /* A report takes its name and its title from the revision that it is of. */
    const Revision *later = results->revisions->pdata[1];
    Revision *both = results_newest_revision(results);
    both->experiment = later->experiment;
    both->facts = labels_with(NULL, FACT_TITLE, labels_get(later->facts, FACT_TITLE));
    return TRUE;
}
