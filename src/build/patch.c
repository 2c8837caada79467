#include "build/patch.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

#define BY_LINES (G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF)

static void patch_free(gpointer data)
{
    Patch *patch = data;
    g_string_free(patch->text, TRUE);
    g_free(patch->file);
    g_free(patch);
}

GPtrArray *patches_new(void)
{
    return g_ptr_array_new_with_free_func(patch_free);
}

Patch *patches_add(GPtrArray *patches, const char *name, const char *text, gsize length)
{
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text, length);
    Patch *patch = g_new(Patch, 1);
    *patch = (Patch){.name = text_intern_string(name),
                     .digest = text_intern_string(digest),
                     .text = g_string_new_len(text, (gssize)length)};
    g_ptr_array_add(patches, patch);
    return patch;
}

const char *patches_describe(const GPtrArray *patches)
{
    g_autoptr(GString) list = g_string_new(NULL);
    ARRAY_FOREACH(const Patch, patch, patches)
        g_string_append_printf(list, "%s%s %s", patch_index ? "\n" : "", patch->name,
                               patch->digest);
    return list->len ? text_intern_string(list->str) : NULL;
}

gboolean patch_has_hunk(const char *text)
{
    return g_regex_match_simple("^\\+\\+\\+ .*\\R@@ -|^--- .*\\R\\*{15}", text, BY_LINES, 0);
}

gboolean patch_is_in(const char *text)
{
    return patch_has_hunk(text) || g_regex_match_simple("^diff --git ", text, BY_LINES, 0);
}

static void add_path(GPtrArray *paths, const char *path)
{
    /* Nothing outside the tree is ever patched, and git refuses to look there. */
    if (*path && !g_regex_match_simple("^/|(^|/)\\.\\.(/|$)", path, G_REGEX_RAW, 0))
        array_add_once(paths, text_intern_string(path));
}

/* A header may or may not start its path with a folder that stands for the tree. */
static void add_readings(GPtrArray *paths, const char *written)
{
    /*
     * The added space keeps a header that is cut off from ending in a backslash, of which GLib
     * would warn.
     */
    g_autofree char *padded = g_strconcat(written, " ", NULL);
    g_autofree char *path =
        g_strchomp(*written == '"' ? g_strcompress(padded + 1) : g_strdup(written));
    if (*written == '"' && g_str_has_suffix(path, "\""))
        path[strlen(path) - 1] = '\0';
    const char *inner = text_after_first(path, "/");
    if (inner && !text_equal(path, "/dev/null"))
        add_path(paths, inner);
    if (!text_after(path, "a/") && !text_after(path, "b/"))
        add_path(paths, path);
}

GPtrArray *patch_paths(const Patch *patch)
{
    g_autoptr(GRegex) header =
        g_regex_new("^(?|--- ([^\\t\\r\\n]+).*\\R\\+\\+\\+ ([^\\t\\r\\n]+)"
                    "|\\*\\*\\* ([^\\t\\r\\n]+).*\\R--- ([^\\t\\r\\n]+).*\\R\\*{15}"
                    "|diff --git (\"?a/.+) (\"?b/.+))",
                    BY_LINES, 0, NULL);
    GPtrArray *paths = g_ptr_array_new();
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(header, patch->text->str, (gssize)patch->text->len, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL))
        for (int side = 1; side <= 2; side++) {
            g_autofree char *written = g_match_info_fetch(match, side);
            add_readings(paths, written);
        }
    return paths;
}

const char *patch_subject(const Patch *patch)
{
    g_autoptr(GRegex) header =
        g_regex_new("^Subject: (?:\\[[^]]*\\]\\s*)*(.*(?:\\R[ \\t].*)*)", BY_LINES, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(header, patch->text->str, 0, &match))
        return NULL;
    g_autofree char *folded = g_match_info_fetch(match, 1);
    g_auto(GStrv) lines = g_strsplit_set(folded, "\r\n", -1);
    g_autofree char *subject = g_strjoinv("", lines);
    return text_intern_string(subject);
}

const char *patch_name_for(int number, const char *subject)
{
    enum { LONGEST_SUBJECT = 52 };
    g_autofree char *slug = text_slug(subject ? subject : "");
    gsize length = MIN(strlen(slug), LONGEST_SUBJECT);
    while (length > 0 && strchr(".-", slug[length - 1]))
        length--;
    return text_intern("%04d-%.*s.patch", number, (int)length, slug);
}
