#include "analysis/parallel.h"

/* Starting a thread, and filling its own caches of quantiles, costs as much as many items do. */
enum { LEAST_ITEMS_A_THREAD = 2000, MOST_THREADS = 4 };

void parallel_for_each(const GPtrArray *items, ItemTask task, gconstpointer data)
{
    at_once_on_processors(items, MIN(items->len / LEAST_ITEMS_A_THREAD, MOST_THREADS), task, data);
}
