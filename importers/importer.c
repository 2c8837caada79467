#include "importers/importer.h"

#include "base/limits.h"
#include "base/text.h"

#include <string.h>

extern const Importer export_importer, numbers_importer, pgbench_importer, pgbench_log_importer,
    server_log_importer, table_importer;

const Importer *const importers[] = {
    &export_importer,
    &pgbench_log_importer,
    &table_importer,
    &pgbench_importer,
    &numbers_importer,
    &server_log_importer,
    NULL,
};

const Importer *importer_recognise(Reader *reader, const ImportOptions *options)
{
    if (options->format)
        return importer_named(options->format);
    if (options->log_count || options->log_from)
        return &server_log_importer;
    if (reader_is_binary(reader))
        return NULL;
    /* Results may come after a great deal of other output, but rarely do. */
    static const gsize windows[] = {MEBIBYTE / 4, LIMIT_KEPT_SOURCE_BYTES};
    for (size_t i = 0; i < G_N_ELEMENTS(windows); i++) {
        const char *start = reader_peek(reader, windows[i]);
        for (const Importer *const *importer = importers; *importer; importer++)
            if ((*importer)->probe(start, options))
                return *importer;
        if (strlen(start) < windows[i])
            break;
    }
    return NULL;
}

const Importer *importer_named(const char *name)
{
    for (const Importer *const *importer = importers; *importer; importer++)
        if (text_equal((*importer)->name, name))
            return *importer;
    return NULL;
}
