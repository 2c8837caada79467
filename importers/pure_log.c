#include "importers/pure_log.h"

#include "base/text.h"
#include "importers/text/sides.h"

#include <string.h>

enum { END_BYTES = 8 * 1024 };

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

/* The start of a paragraph soon after AT, or failing that of a line. */
static const char *next_start(const char *at)
{
    const char *gap = g_strstr_len(at, END_BYTES, "\n\n");
    return gap ? gap + 1 : at + strcspn(at, "\n");
}

gboolean pure_log_is(const Importer *program, const char *text, const ImportOptions *options)
{
    size_t length = strlen(text);
    if (length <= (size_t)8 * END_BYTES)
        return is_all_printed(program, text, options);
    g_autofree char *opening = g_strndup(text, next_start(text + END_BYTES) - text);
    return is_all_printed(program, opening, options) &&
           is_all_printed(program, next_start(text + length - (size_t)2 * END_BYTES), options);
}
