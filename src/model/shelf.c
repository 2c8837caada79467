#include "model/shelf.h"

#include "base/draft.h"
#include "base/error.h"

#include <string.h>

/* With its details, its id, and its place in the tables of whoever reads it. */
enum { RUN_BYTES = 300, RUNS_A_COPY = 64 };

struct Shelf {
    FILE *file; /* NULL while it is empty */
    guint count;
    gsize most_held, held;
    guint weighed; /* how many of the runs in memory `held` covers */
    gboolean is_barred;
    gboolean lacks_machine; /* some run in the file */
    const Machine *machine; /* for those */
    GError *error;
};

/* What follows a Run in the file: its details, its id, and then the lists in this order. */
typedef struct {
    guint id_length, figures, origins, facts, parts, series;
} Lengths;

static void shelf_free(Shelf *shelf)
{
    g_clear_pointer(&shelf->file, fclose);
    g_clear_error(&shelf->error);
    g_free(shelf);
}

void shelf_attach(Results *results, gsize most_held)
{
    g_assert(!results->shelf);
    results->shelf = g_new(Shelf, 1);
    *results->shelf = (Shelf){.most_held = most_held};
    results->free_shelf = shelf_free;
}

guint shelf_count(const Results *results)
{
    return results->shelf ? results->shelf->count : 0;
}

void shelf_bar(Results *results)
{
    results->shelf->is_barred = TRUE;
}

void shelf_give_machine(Results *results, const char *name)
{
    if (results->shelf->lacks_machine)
        results->shelf->machine = results_machine(results, name);
    ARRAY_FOREACH(Run, run, results->runs)
        if (!run->machine)
            run->machine = results_machine(results, name);
}

static gsize weight_of(const Run *run)
{
    const RunDetails *details = run_details(run);
    gsize bytes = RUN_BYTES + run_figure_count(run) * sizeof(Figure) +
                  array_length(details->parts) * sizeof(Part);
    ARRAY_FOREACH(const Series, series, details->series)
        bytes += series->points->len * sizeof(Point);
    return bytes;
}

gboolean shelf_is_due(Results *results)
{
    Shelf *shelf = results->shelf;
    if (!shelf)
        return FALSE;
    for (const Run *run; (run = array_at(results->runs, shelf->weighed)); shelf->weighed++) {
        shelf->held += weight_of(run);
        shelf->is_barred |= !run_details(run)->uuid;
    }
    return !shelf->is_barred && shelf->held > shelf->most_held;
}

static void put_each(FILE *file, const GPtrArray *items, gsize size)
{
    ARRAY_FOREACH(const void, item, items)
        fwrite(item, size, 1, file);
}

static void put_run(FILE *file, const Run *run)
{
    const RunDetails *details = run->details;
    Lengths lengths = {.id_length = strlen(details->uuid),
                       .figures = run_figure_count(run),
                       .origins = details->more_origins ? details->more_origins->len : 0,
                       .facts = array_length(details->facts),
                       .parts = array_length(details->parts),
                       .series = array_length(details->series)};
    fwrite(run, sizeof *run, 1, file);
    fwrite(&lengths, sizeof lengths, 1, file);
    fwrite(details, sizeof *details, 1, file);
    fwrite(details->uuid, lengths.id_length, 1, file);
    FIGURES_FOREACH(figure, run)
        fwrite(figure, sizeof *figure, 1, file);
    if (lengths.origins)
        fwrite(details->more_origins->data, sizeof(Origin), lengths.origins, file);
    put_each(file, details->facts, sizeof(RunFacts));
    put_each(file, details->parts, sizeof(Part));
    ARRAY_FOREACH(const Series, series, details->series) {
        fwrite(series, sizeof *series, 1, file);
        fwrite(&series->points->len, sizeof(guint), 1, file);
        if (series->points->len)
            fwrite(series->points->data, sizeof(Point), series->points->len, file);
    }
}

gboolean shelf_put(Results *results, GError **error)
{
    Shelf *shelf = results->shelf;
    if (!shelf->file)
        shelf->file = scratch_open(error);
    if (!shelf->file)
        return FALSE;
    fseeko(shelf->file, 0, SEEK_END);
    ARRAY_FOREACH(const Run, run, results->runs) {
        put_run(shelf->file, run);
        shelf->lacks_machine |= !run->machine;
    }
    shelf->count += results->runs->len;
    shelf->held = shelf->weighed = 0;
    results_drop_runs(results);
    return scratch_check(shelf->file, error);
}

struct RunCursor {
    const Results *results;
    Results *copies; /* owns the runs that were read back */
    guint index;
    off_t offset; /* its own, since cursors may be nested */
};

RunCursor *run_cursor_new(const Results *results)
{
    RunCursor *cursor = g_new(RunCursor, 1);
    *cursor = (RunCursor){.results = results, .copies = results_new()};
    return cursor;
}

void run_cursor_free(RunCursor *cursor)
{
    results_free(cursor->copies);
    g_free(cursor);
}

/* After a failure everything reads as zeros, which ends each list. */
static void get(Shelf *shelf, void *into, gsize size)
{
    if (size == 0 || (!shelf->error && fread(into, size, 1, shelf->file) == 1))
        return;
    memset(into, 0, size);
    if (!shelf->error)
        error_errno(&shelf->error, ERROR_SYSTEM, "read a scratch file in", g_get_tmp_dir());
}

static void get_lists(Shelf *shelf, const Lengths *lengths, Results *copies, Run *run)
{
    Figure figure;
    for (guint i = 0; i < lengths->figures && !shelf->error; i++) {
        get(shelf, &figure, sizeof figure);
        if (!shelf->error)
            results_add_figure(copies, run, figure);
    }
    Origin origin;
    for (guint i = 0; i < lengths->origins; i++) {
        get(shelf, &origin, sizeof origin);
        results_add_origin(copies, run, origin);
    }
    RunFacts facts;
    for (guint i = 0; i < lengths->facts; i++) {
        get(shelf, &facts, sizeof facts);
        results_set_facts(copies, run, facts.node, facts.kind, facts.facts);
    }
    Part part;
    for (guint i = 0; i < lengths->parts; i++) {
        get(shelf, &part, sizeof part);
        if (!shelf->error)
            results_part(copies, run, part);
    }
    Series series;
    for (guint i = 0, count = 0; i < lengths->series; i++) {
        get(shelf, &series, sizeof series);
        get(shelf, &count, sizeof count);
        GArray *points =
            results_series(copies, run, series.metric, series.node, series.source)->points;
        g_array_set_size(points, count);
        get(shelf, points->data, count * sizeof(Point));
    }
}

static void get_run(Shelf *shelf, Results *copies)
{
    Run stored;
    Lengths lengths;
    RunDetails details;
    get(shelf, &stored, sizeof stored);
    get(shelf, &lengths, sizeof lengths);
    get(shelf, &details, sizeof details);
    g_autofree char *id = g_malloc0(lengths.id_length + 1);
    get(shelf, id, lengths.id_length);

    Run *run = results_add_run(copies, stored.variant, stored.labels, stored.origin);
    stored.figures = NULL;
    stored.details = NULL;
    if (!stored.machine)
        stored.machine = shelf->machine;
    *run = stored;
    details.uuid = NULL;
    details.more_origins = NULL;
    details.series = details.facts = details.parts = NULL;
    *results_edit_run(copies, run) = details;
    results_identify_run(copies, run, id);
    get_lists(shelf, &lengths, copies, run);
}

Run *run_cursor_next(RunCursor *cursor)
{
    guint shelved = shelf_count(cursor->results), index = cursor->index++;
    if (index >= shelved)
        return array_at(cursor->results->runs, index - shelved);
    Shelf *shelf = cursor->results->shelf;
    if (index % RUNS_A_COPY == 0) {
        results_drop_runs(cursor->copies);
        fseeko(shelf->file, cursor->offset, SEEK_SET);
        for (guint i = index; i < MIN(index + RUNS_A_COPY, shelved); i++)
            get_run(shelf, cursor->copies);
        cursor->offset = ftello(shelf->file);
    }
    return shelf->error ? NULL : cursor->copies->runs->pdata[index % RUNS_A_COPY];
}

gboolean shelf_check(const Results *results, GError **error)
{
    if (!results->shelf || !results->shelf->error)
        return TRUE;
    g_propagate_error(error, g_error_copy(results->shelf->error));
    return FALSE;
}
