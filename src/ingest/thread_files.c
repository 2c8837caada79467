#include "ingest/thread_files.h"

#include "base/archive.h"
#include "base/text.h"
#include "importers/importer.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 1024, PROBED_BYTES = 4096 };

/* NAME without a last ".NUMBER", or NULL. */
static const char *without_number(const char *name, long *number)
{
    const char *dot = strrchr(name, '.');
    if (!dot || dot[1] < '1' || dot[1] > '9' || dot[1 + strspn(dot + 1, G_CSET_DIGITS)])
        return NULL;
    *number = strtol(dot + 1, NULL, 10);
    return text_intern_span(name, dot - name);
}

gboolean thread_file_split(const char *name, GHashTable *known_runs, ThreadFile *file)
{
    long last, before;
    const char *thread = archive_plain_name(name), *rest = without_number(thread, &last);
    if (!rest)
        return FALSE;
    /* A prefix may end with a number too, as in pg9.6.4711. */
    const char *prefix = without_number(rest, &before);
    gboolean is_later_thread =
        prefix && last < MOST_THREADS &&
        (last < before || (known_runs && g_hash_table_contains(known_runs, rest)));
    *file = (ThreadFile){.prefix = is_later_thread ? prefix : rest,
                         .run = is_later_thread ? rest : thread,
                         .thread = thread};
    return TRUE;
}

gboolean thread_file_recognise(Stream *stream, GHashTable *known_runs, ThreadFile *file)
{
    if (!thread_file_split(stream_name(stream), known_runs, file))
        return FALSE;
    /* An error is ignored here, since it will be reported when the whole file is read. */
    gsize length;
    const char *start = stream_peek(stream, PROBED_BYTES, &length, NULL);
    if (!start)
        return FALSE;
    g_autoptr(Stream) opening = stream_open_memory(file->thread, start, length);
    g_autoptr(Reader) reader = reader_new(opening, NULL, NULL);
    if (!importer_named("pgbench-log")->probe(reader_peek(reader, length), &(ImportOptions){0}))
        return FALSE;
    g_hash_table_add(known_runs, (gpointer)file->run);
    return TRUE;
}
