#include "cli/histories.h"

#include "analysis/history/releases.h"
#include "cli/comparing.h"
#include "cli/database.h"

void histories_free(Histories *all)
{
    g_ptr_array_unref(all->histories);
    g_ptr_array_unref(all->results);
    g_free(all);
}

Histories *histories_load(Args *args, HistoryWindow window, Format format, GError **error)
{
    g_autoptr(GPtrArray) names = database_experiments(args, error);
    if (!names)
        return NULL;
    g_autoptr(Histories) all = g_new(Histories, 1);
    all->results = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    all->histories = g_ptr_array_new_with_free_func((GDestroyNotify)history_free);
    g_autoptr(GError) reason = NULL;
    ARRAY_FOREACH(const char, name, names) {
        g_autoptr(Results) results = database_load_history(args, name, error);
        if (!results)
            return NULL;
        g_clear_error(&reason);
        StudyOptions selection;
        window.is_of_releases = releases_recognise(results).is_of_releases;
        History *history = comparing_prepare(args, results, format, &selection, &reason)
                               ? history_new(results, window, &selection, &reason)
                               : NULL;
        if (!history)
            continue;
        history_find_steps(history);
        g_ptr_array_add(all->histories, history);
        g_ptr_array_add(all->results, g_steal_pointer(&results));
    }
    if (all->histories->len)
        return g_steal_pointer(&all);
    g_propagate_error(error, g_steal_pointer(&reason));
    return NULL;
}
