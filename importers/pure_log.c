#include "importers/pure_log.h"

#include "base/text.h"
#include "importers/text/sides.h"

#include <string.h>

enum { SHORT_BYTES = 64 * 1024, LIKE_BYTES = 6 /* as in "Time: " */ };

gboolean pure_log_is_row_count(const char *words)
{
    return *words == '(' && text_says(words, "^\\(\\d+ \\pL+\\)$");
}

gboolean pure_log_has_paragraph(const Importer *program, const Blocks *blocks, int first, int last,
                                const ImportOptions *options)
{
    if (text_equal(program->name, "psql") &&
        pure_log_is_row_count(blocks_line(blocks, last)->words))
        return TRUE;
    g_autofree char *text = blocks_text(blocks, first, last);
    return program->probe(text, options);
}

/* A line that a person added, or cut from its run. Most of a log's are ruled out without a regex.
 */
static gboolean looks_typed(const BlockLine *line)
{
    const char *words = line->words, *tps = strstr(words, "tps = ");
    if (line->depth > 0 || (tps && !strpbrk(tps, "()")))
        return TRUE;
    const char *point = strchr(words, '.');
    gboolean states_something =
        strstr(words, ": ") || strstr(words, "/op") || (point && g_ascii_isdigit(point[1]));
    if (states_something && !strchr("#-", *words) && !strchr(":=#*-]", words[strlen(words) - 1]))
        return FALSE;
    return sides_is_heading(words) || sides_count_names(words, TRUE) > 1;
}

static gboolean is_all_printed(const Importer *program, const char *text,
                               const ImportOptions *options)
{
    for (const Importer *const *other = importers; *other; other++)
        if ((*other)->is_program && *other != program && (*other)->probe(text, options))
            return FALSE;
    g_autoptr(Blocks) blocks = blocks_new(text);
    for (int first = 1, last; blocks_line(blocks, first); first = last + 1) {
        last = blocks_paragraph_end(blocks, first);
        gboolean has_digit = FALSE;
        for (int number = first; number <= last; number++) {
            const BlockLine *line = blocks_line(blocks, number);
            if (line->paragraph && looks_typed(line))
                return FALSE;
            has_digit |= strpbrk(line->words, G_CSET_DIGITS) != NULL;
        }
        if (has_digit && !pure_log_has_paragraph(program, blocks, first, last, options))
            return FALSE;
    }
    return TRUE;
}

/* Most of a long log is series of like lines, such as progress reports. Keeps the first of each. */
static char *without_series(const char *text, gsize length)
{
    GString *kept = g_string_new(NULL);
    const char *last = NULL;
    char last_ending = '\0';
    for (const char *line = text, *end; (end = memchr(line, '\n', text + length - line));
         line = end + 1) {
        gboolean is_long = end - line > LIKE_BYTES;
        if (is_long && last && end[-1] == last_ending && memcmp(line, last, LIKE_BYTES) == 0)
            continue;
        g_string_append_len(kept, line, end + 1 - line);
        last = is_long ? line : NULL;
        last_ending = is_long ? end[-1] : '\0';
    }
    return g_string_free(kept, FALSE);
}

gboolean pure_log_is(const Importer *program, const char *text, const ImportOptions *options)
{
    size_t length = strlen(text);
    g_autofree char *shortened = length > SHORT_BYTES ? without_series(text, length) : NULL;
    return is_all_printed(program, shortened ? shortened : text, options);
}
