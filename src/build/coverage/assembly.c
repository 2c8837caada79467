#include "build/coverage/assembly.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    GArray *locations;
    guint settled;     /* how many locations have an instruction; later ones have none yet */
    GHashTable *files; /* their names, by number */
    const char *function;
    guint blocks;
    gboolean in_block; /* the next instruction runs whenever the last hook did */
} Listing;

static gboolean is_instruction(const char *row)
{
    return g_ascii_isspace(*row) && g_ascii_isalpha(*text_skip_spaces(row));
}

static gboolean calls_hook(const char *row)
{
    return is_instruction(row) && strstr(row, BLOCK_HOOK);
}

/* `1 "name"`, or `1 "folder" "name"`. */
static void read_file(Listing *listing, const char *arguments)
{
    static GRegex *cache;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(text_regex(&cache, "^(\\d+)\\s+(?:\"([^\"]*)\"\\s+)?\"([^\"]*)\""),
                       text_skip_spaces(arguments), 0, &match))
        return;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    g_autofree char *escaped = g_build_filename(*parts[3] == '/' ? "" : parts[2], parts[3], NULL);
    g_autofree char *path = g_strcompress(escaped);
    g_hash_table_insert(listing->files, GINT_TO_POINTER(g_ascii_strtoll(parts[1], NULL, 10)),
                        (gpointer)text_intern_string(path));
}

static void read_location(Listing *listing, const char *arguments)
{
    char *rest = NULL;
    gint64 file = g_ascii_strtoll(arguments, &rest, 10);
    Location location = {.file = g_hash_table_lookup(listing->files, GINT_TO_POINTER(file)),
                         .line = (int)g_ascii_strtoll(rest, NULL, 10),
                         .function = listing->function};
    if (location.file && location.function)
        g_array_append_val(listing->locations, location);
}

/* After a function's name or a jump's target, no earlier hook tells whether the code runs. */
static void read_label(Listing *listing, const char *row)
{
    const char *local = text_after(row, ".L");
    const char *number = local && text_after(local, "BB") ? strchr(local, '_') : local;
    if (local && !(number && (*number == '_' || g_ascii_isdigit(*number))))
        return;
    if (!local)
        listing->function = text_intern_span(row, strcspn(row, ":"));
    listing->in_block = FALSE;
}

static void read_instruction(Listing *listing, const char *row)
{
    if (calls_hook(row)) {
        listing->blocks++;
        listing->in_block = TRUE;
    }
    if (!listing->in_block)
        g_array_set_size(listing->locations, listing->settled);
    for (; listing->settled < listing->locations->len; listing->settled++)
        g_array_index(listing->locations, Location, listing->settled).block = listing->blocks - 1;
}

static const char *directive_arguments(const char *row, const char *name)
{
    const char *rest = text_after(text_skip_spaces(row), name);
    return rest && g_ascii_isspace(*rest) ? rest : NULL;
}

static char *next_row(const char **at)
{
    const char *start = *at, *end = start;
    while (*end && *end++ != '\n')
        continue;
    *at = end;
    return g_strndup(start, (gsize)(end - start));
}

GArray *assembly_locations(const char *text)
{
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    Listing listing = {.locations = g_array_new(FALSE, FALSE, sizeof(Location)), .files = files};
    while (*text) {
        g_autofree char *row = next_row(&text);
        const char *location = directive_arguments(row, ".loc"),
                   *file = directive_arguments(row, ".file");
        if (location)
            read_location(&listing, location);
        else if (file)
            read_file(&listing, file);
        else if (is_instruction(row))
            read_instruction(&listing, row);
        else if (row[strcspn(row, ": \t#")] == ':')
            read_label(&listing, row);
    }
    return g_array_set_size(listing.locations, listing.settled);
}

char *assembly_replace_hooks(const char *text, const GPtrArray *hooks)
{
    GString *out = g_string_new(NULL);
    for (guint block = 0; *text;) {
        g_autofree char *row = next_row(&text);
        const char *hook = calls_hook(row) ? array_at(hooks, block++) : NULL;
        g_autoptr(GString) changed = g_string_new(row);
        if (hook)
            g_string_replace(changed, BLOCK_HOOK, hook, 1);
        g_string_append(out, changed->str);
    }
    return g_string_free(out, FALSE);
}
