/* The option --format, and printing results in the format that it names. */
#pragma once

#include "base/json.h"
#include "cli/command.h"
#include "reports/document/document.h"
#include "reports/publish/publish.h"

typedef enum { FORMAT_TEXT, FORMAT_MARKDOWN, FORMAT_CSV, FORMAT_JSON, FORMAT_HTML } Format;

extern const Option format_options[];

Format output_format(Args *args);

/* The same for a command that also writes HTML. */
Format output_page_format(Args *args, Format usual);

static inline gboolean format_is_for_people(Format format)
{
    return format != FORMAT_CSV && format != FORMAT_JSON;
}

/* As text or as Markdown. */
gboolean output_document(const Document *document, Format format, GError **error);

/*
 * The same for a DOCUMENT that says what RESULTS showed. Its Markdown is made to be posted, so that
 * is first cleared of private text, as a mail is.
 */
gboolean output_findings(Document *document, const Results *results, Format format, GError **error);

/* In any format; in JSON, the rows are an array under KEY. Takes TABLE over. */
gboolean output_table(Table *table, const char *key, Format format, GError **error);

/* Takes VALUE over. */
gboolean output_json(json_t *value, GError **error);

/* A line of plain text on stdout. */
gboolean output_line(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints the path of each published file on stdout, and warnings on stderr. */
extern const PublishListener output_publish_listener;
