#include "cli/output.h"

#include "base/text.h"
#include "cli/terminal.h"
#include "reports/document/plain.h"
#include "reports/export/export.h"

const Option format_options[] = {
    {"format", 0, "FORMAT", "text (the default), markdown, csv or json"},
    {NULL},
};

Format output_format(Args *args)
{
    return args_choice(args, "format", WORDS("text", "markdown", "csv", "json"), FORMAT_TEXT);
}

Format output_page_format(Args *args, Format usual)
{
    return args_choice(args, "format", WORDS("text", "markdown", "csv", "json", "html"), usual);
}

gboolean output_document(const Document *document, Format format, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    plain_write(text, document,
                format == FORMAT_MARKDOWN
                    ? (PlainStyle){.markdown = TRUE, .width = MAIL_WIDTH}
                    : (PlainStyle){.width = terminal_width(), .colour = terminal_has_colour()});
    return terminal_print(text, error);
}

gboolean output_findings(Document *document, const Results *results, Format format, GError **error)
{
    if (format == FORMAT_MARKDOWN) {
        g_autoptr(Redactor) redactor = redactor_new();
        redactor_learn_results(redactor, results);
        document_redact(document, redactor);
    }
    return output_document(document, format, error);
}

gboolean output_table(Table *table, const char *key, Format format, GError **error)
{
    g_autoptr(Document) document = document_new(NULL);
    document_add_table(document, table);
    if (format_is_for_people(format))
        return output_document(document, format, error);
    if (format == FORMAT_JSON) {
        terminal_progress(NULL);
        export_print_json(stdout, key, table);
        return terminal_flush(error);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    export_write_csv(text, table);
    return terminal_print(text, error);
}

gboolean output_json(json_t *value, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    json_append(text, value);
    json_decref(value);
    return terminal_print(text, error);
}

gboolean output_line(GError **error, const char *format, ...)
{
    g_autofree char *line = TEXT_FORMAT_ARGUMENTS(format);
    g_autoptr(GString) text = g_string_new(NULL);
    text_append_printable(text, line);
    return terminal_print(g_string_append_c(text, '\n'), error);
}

static gboolean print_path(const char *path, GError **error)
{
    return output_line(error, "%s", path);
}

const PublishListener output_publish_listener = {.written = print_path, .warn = terminal_warn};
