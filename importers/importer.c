#include "importers/importer.h"

#include "base/array.h"
#include "base/limits.h"
#include "base/text.h"

#include <string.h>

extern const Importer wide_importer, export_importer, numbers_importer, pgbench_importer,
    pgbench_log_importer, server_log_importer, table_importer;

extern const Importer gbench_importer, go_importer, hammerdb_importer, hyperfine_importer,
    perf_stat_importer, psql_importer, regex_importer, sysbench_importer, time_importer;

extern const Importer action_benchmark_importer, hammerdb_queries_importer, json_records_importer,
    perf_csv_importer, queries_importer;

const Importer *const importers[] = {
    &export_importer,
    &queries_importer,
    &action_benchmark_importer,
    &pgbench_log_importer,
    &table_importer,
    &pgbench_importer,
    &hyperfine_importer,
    &gbench_importer,
    &sysbench_importer,
    &hammerdb_importer,
    &hammerdb_queries_importer,
    &go_importer,
    &perf_stat_importer,
    &perf_csv_importer,
    &psql_importer,
    &time_importer,
    &regex_importer,
    &json_records_importer,
    /* Any text with figures could pass for these. */
    &numbers_importer,
    &wide_importer,
    &server_log_importer,
    NULL,
};

static const Importer *recognise(Reader *reader, const ImportOptions *options)
{
    if (options->format)
        return importer_named(options->format);
    if (options->columns)
        return &wide_importer;
    if (options->regex)
        return reader_is_binary(reader) ? NULL : &regex_importer;
    if (options->log_count || options->log_from)
        return &server_log_importer;
    if (reader_is_binary(reader))
        return NULL;
    /* Results may come after a great deal of other output, but rarely do. */
    static const gsize windows[] = {MEBIBYTE / 4, LIMIT_PROBED_BYTES};
    for (size_t i = 0; i < G_N_ELEMENTS(windows); i++) {
        /* The lines that --lines passes over are empty, and take a byte each. */
        const char *start = reader_peek(reader, windows[i] + options->lines.first);
        start += options->lines.first ? strspn(start, "\n") : 0;
        for (const Importer *const *importer = importers; *importer; importer++)
            if ((*importer)->probe(start, options))
                return *importer;
        if (strlen(start) < windows[i])
            break;
    }
    return NULL;
}

static gboolean parse_labelled(Reader *reader, Sink *sink, GError **error)
{
    const Importer *importer = recognise(reader, sink->options);
    gsize size = MEBIBYTE;
    while (strlen(reader_peek(reader, size)) >= size) {
        if (size == LIMIT_DOCUMENT_BYTES)
            return sink_error(sink, error, 0, "with --label-regex a file may have at most %d MiB",
                              LIMIT_DOCUMENT_BYTES / MEBIBYTE);
        size = MIN(2 * size, LIMIT_DOCUMENT_BYTES);
    }
    if (!sink_find_labels(sink, reader_peek(reader, size), error))
        return FALSE;
    return importer->parse(reader, sink, error);
}

const Importer *importer_recognise(Reader *reader, const ImportOptions *options)
{
    const Importer *importer = recognise(reader, options);
    /* --label-regex does not apply to a transaction log, which is one run and too long to hold. */
    if (!importer || !array_length(options->label_regexes) || importer == &pgbench_log_importer)
        return importer;
    static Importer labelled[G_N_ELEMENTS(importers)];
    size_t i = 0;
    while (importers[i] != importer)
        i++;
    labelled[i] =
        (Importer){.name = importer->name, .probe = importer->probe, .parse = parse_labelled};
    return &labelled[i];
}

const Importer *importer_named(const char *name)
{
    for (const Importer *const *importer = importers; *importer; importer++)
        if (text_equal((*importer)->name, name))
            return *importer;
    return NULL;
}
