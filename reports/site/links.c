#include "reports/site/links.h"

#include "base/text.h"
#include "reports/sections/link_titles.h"
#include "reports/sections/overview.h"

#include <string.h>

/* A cell may have the mark of a footnote, and that of a drift names its first and last revision. */
static const char *path_of_place(const SiteExperiment *experiment, const char *text)
{
    const char *path = site_revision_path(experiment, text);
    if (path || !*text)
        return path;
    g_autofree char *name = text_without(text, "^drift: .* to | \\(\\d+\\)$");
    return site_revision_path(experiment, name);
}

static gboolean names_revisions(const Column *column)
{
    return g_strv_contains(
        WORDS(TITLE_REVISION, TITLE_FROM_REVISION, TITLE_RELEASE, TITLE_MOSTLY_AT), column->title);
}

static void link_columns(Block *block, const SiteExperiment *experiment)
{
    const Table *table = block->table;
    for (guint column = 0; column < table->columns->len; column++) {
        gboolean is_of_commits =
            g_strv_contains(WORDS(TITLE_COMMIT, TITLE_COMMITS), table_column(table, column)->title);
        if (!is_of_commits && !names_revisions(table_column(table, column)))
            continue;
        for (guint row = 0, rows = table_row_count(table); row < rows; row++)
            block_link_cell(block, row, column,
                            (is_of_commits ? site_commit_url : path_of_place)(
                                experiment, table_cell(table, row, column)->text));
    }
}

static void link_first_word(Block *block, const SiteExperiment *experiment)
{
    g_autofree char *word = g_strndup(block->text, strcspn(block->text, " "));
    const char *rest = block->text + strlen(word), *path = site_revision_path(experiment, word);
    /* In "3 more revisions", the number may happen to be a name. */
    if (path && !text_after(rest, " more "))
        block_link_phrase(block, word, path);
}

void site_link_revisions(Document *document, guint first, const SiteExperiment *experiment)
{
    for (guint i = first; i < document->blocks->len; i++) {
        Block *block = document->blocks->pdata[i];
        if (block->table)
            link_columns(block, experiment);
        else if (block->kind == BLOCK_BULLET && !block->links)
            link_first_word(block, experiment);
    }
}

/* Two series whose metrics differ only in their units look alike, and neither gets the link. */
static void offer(GHashTable *paths, gconstpointer name, const char *path)
{
    g_hash_table_insert(paths, (gpointer)name,
                        g_hash_table_contains(paths, name) ? NULL : (gpointer)path);
}

guint site_naming_column(const Table *table, guint row, guint label_count)
{
    for (guint column = label_count; column-- > 0;)
        if (*text_skip_spaces(table_cell(table, row, column)->text))
            return column;
    return label_count;
}

static void link_labelled_rows(Block *block, GHashTable *paths)
{
    const Table *table = block->table;
    guint count = 0;
    while (count + 1 < table->columns->len && table_column(table, count)->is_key &&
           !names_revisions(table_column(table, count)))
        count++;
    for (guint row = 0; count && row < table_row_count(table); row++) {
        const Labels *labels = NULL;
        for (guint column = 0; column < count; column++)
            if (table_cell(table, row, column)->kind != CELL_NULL)
                labels = labels_with(labels, table_column(table, column)->title,
                                     table_cell(table, row, column)->text);
        block_link_cell(block, row, site_naming_column(table, row, count),
                        g_hash_table_lookup(paths, labels));
    }
}

void site_link_series(Document *document, guint first, const SiteExperiment *experiment,
                      const History *history)
{
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(const Trend, trend, history->trends)
        offer(paths, labels_except(trend->identity, history->shared),
              site_series_path(experiment, trend));
    for (guint i = first; i < document->blocks->len; i++) {
        Block *block = document->blocks->pdata[i];
        if (block->table)
            link_labelled_rows(block, paths);
    }
}

static void link_movers(Block *block, const SiteExperiment *experiment, GHashTable *paths)
{
    const Table *table = block->table;
    for (guint row = 0; row < table_row_count(table); row++) {
        if (!text_equal(table_cell(table, row, OVERVIEW_EXPERIMENT)->text, experiment->name))
            continue;
        block_link_cell(block, row, OVERVIEW_EXPERIMENT, experiment->path);
        block_link_cell(
            block, row, OVERVIEW_COMMITS,
            site_commit_url(experiment, table_cell(table, row, OVERVIEW_COMMITS)->text));
        block_link_cell(block, row, OVERVIEW_SERIES,
                        g_hash_table_lookup(paths, table_cell(table, row, OVERVIEW_SERIES)->text));
        block_link_cell(block, row, OVERVIEW_PLACE,
                        path_of_place(experiment, table_cell(table, row, OVERVIEW_PLACE)->text));
    }
}

static const SiteExperiment *experiment_of(const Site *site, const History *view)
{
    ARRAY_FOREACH(const SiteExperiment, experiment, site->experiments)
        if (experiment->name == history_experiment(view))
            return experiment;
    g_assert_not_reached();
}

void site_link_overview(Document *document, const Site *site, const GPtrArray *views)
{
    ARRAY_FOREACH(const History, view, views) {
        const SiteExperiment *experiment = experiment_of(site, view);
        g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
        ARRAY_FOREACH(const Trend, trend, view->trends)
            offer(paths, overview_series_name(view, trend), site_series_path(experiment, trend));
        ARRAY_FOREACH(Block, block, document->blocks)
            if (block->table)
                link_movers(block, experiment, paths);
    }
}
