#include "build/patch_files.h"

#include "base/archive.h"
#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "build/patch_mail.h"
#include "importers/text/mail.h"

#include <glob.h>
#include <string.h>
#include <unistd.h>

/* The line with which `git format-patch` starts each commit. Its date never changes. */
#define COMMIT_START "^From [0-9a-f]{40,64} Mon Sep 17 00:00:00 2001\\r?$"

/* The parts of TEXT, from the start of one commit to that of the next, that have a diff. */
static GPtrArray *split_commits(const char *text)
{
    GPtrArray *diffs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) regex = g_regex_new(COMMIT_START, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regex, text, 0, &match);
    for (int start = 0, end = 0; text[start]; start = end) {
        if (g_match_info_matches(match)) {
            g_match_info_fetch_pos(match, 0, &end, NULL);
            g_match_info_next(match, NULL);
        } else {
            end = (int)strlen(text);
        }
        g_autofree char *part = g_strndup(text + start, end - start);
        if (patch_is_in(part))
            g_ptr_array_add(diffs, g_steal_pointer(&part));
    }
    return diffs;
}

/* A file may have several commits, as from `git format-patch --stdout`. */
static void add_commits(const char *name, const GString *text, GPtrArray *patches)
{
    g_autoptr(GPtrArray) diffs = split_commits(text->str);
    if (diffs->len < 2 || strlen(text->str) < text->len) {
        patches_add(patches, name, text->str, text->len);
        return;
    }
    ARRAY_FOREACH(const char, diff, diffs) {
        Patch *patch = patches_add(patches, name, diff, strlen(diff));
        patch->name = patch_name_for((int)diff_index + 1, patch_subject(patch));
    }
}

/* What `git format-patch` writes is a mail too, but is applied and hashed just as it is. */
static gboolean is_saved_mail(const char *name, const GString *text)
{
    g_autoptr(Stream) stream = stream_open_memory(name, text->str, text->len);
    return mail_recognise(stream) &&
           g_regex_match_simple(
               "\\A(?:.+\\n)*?(?:Received:|Content-Type: *multipart/|"
               "Content-Transfer-Encoding: *(?:base64|quoted-printable))|"
               "\\A(?!From [0-9a-f]{40})(?:.+\\n)*?(?:Message-ID:|MIME-Version:|To:)|"
               "\\AFrom (?![0-9a-f]{40})",
               text->str, G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_NEWLINE_LF, 0);
}

/* PATH is for messages. */
static gboolean add_text(const char *path, const char *name, const GString *text,
                         GPtrArray *patches, GError **error)
{
    /* patch(1) accepts an empty file, and then HEAD would be measured against itself. */
    if (text->len == 0) {
        error_input(error, "the patch \"%s\" is empty", path);
        return error_hint(error,
                          "\"git diff\" leaves out staged changes; \"git diff HEAD\" has them.");
    }
    g_autoptr(GPtrArray) found = patches_new();
    if (!is_saved_mail(name, text))
        patches_add(found, name, text->str, text->len);
    else if (!patch_mail_read(path, text, found, error))
        return FALSE;
    ARRAY_FOREACH(const Patch, patch, found)
        /* A wildcard such as v3-*.patch also matches the cover letter, which has no diff. */
        if (!g_str_has_suffix(patch->name, "0000-cover-letter.patch") ||
            patch_is_in(patch->text->str))
            add_commits(patch->name, patch->text, patches);
    return TRUE;
}

static gboolean read_file(const char *path, GPtrArray *patches, GError **error)
{
    gboolean is_input = text_equal(path, "-");
    if (is_input && isatty(STDIN_FILENO))
        return error_input(error,
                           "\"-\" stands for a patch on standard input, which is a terminal");
    g_autofree char *file_name = g_path_get_basename(path);
    const char *name = is_input ? "stdin.patch" : archive_plain_name(file_name);
    g_autoptr(Stream) stream = stream_open_file(path, path, error);
    g_autoptr(GString) bytes = stream ? stream_read_all(stream, error) : NULL;
    g_autoptr(GString) text = bytes ? archive_unpack(path, bytes->str, bytes->len, error) : NULL;
    guint first = patches->len;
    if (!text || !add_text(path, name, text, patches, error))
        return FALSE;
    /* A pipe, as from a shell's <(...), cannot be read again. */
    Patch *patch = array_at(patches, first);
    if (patch && !is_input && !text_says(path, "^/dev/(stdin$|fd/)") &&
        g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_string_equal(patch->text, text))
        patch->file = g_strdup(path);
    return TRUE;
}

/* v2-0001-a.patch and v3-0001-a.patch are not meant to go on top of each other. */
static gboolean check_one_version(const char *folder, const GPtrArray *names, GError **error)
{
    g_autoptr(GPtrArray) versions = g_ptr_array_new();
    ARRAY_FOREACH(const char, name, names)
        if (g_regex_match_simple("^(v[\\d.]+[-_])?\\d{4}-|^v[\\d.]+[-_]", name, G_REGEX_RAW, 0))
            array_add_once(versions,
                           text_intern_span(name, *name == 'v' ? strcspn(name, "-_") : 0));
    if (versions->len < 2)
        return TRUE;
    error_input(error, "the folder \"%s\" has several versions of a series", folder);
    return error_hint(error, "Name the files of one, as in %s-*.patch.",
                      (const char *)versions->pdata[versions->len - 1]);
}

static gboolean read_folder(const char *folder, GPtrArray *patches, GError **error)
{
    g_autoptr(GPtrArray) all = file_list(folder, error), names = g_ptr_array_new();
    if (!all)
        return FALSE;
    ARRAY_FOREACH(char, name, all)
        if (patch_mail_is_patch_name(name))
            g_ptr_array_add(names, name);
    if (names->len == 0)
        return error_input(error, "the folder \"%s\" has no *.patch or *.diff files", folder);
    if (!check_one_version(folder, names, error))
        return FALSE;
    ARRAY_FOREACH(const char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!read_file(path, patches, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_path(const char *path, GPtrArray *patches, GError **error)
{
    if (!text_equal(path, "-") && g_file_test(path, G_FILE_TEST_IS_DIR))
        return read_folder(path, patches, error);
    return read_file(path, patches, error);
}

gboolean patch_files_read(const char *pattern, GPtrArray *patches, GError **error)
{
    if (text_equal(pattern, "-") || g_file_test(pattern, G_FILE_TEST_EXISTS))
        return read_path(pattern, patches, error);
    glob_t found = {0};
    gboolean is_read = glob(pattern, 0, NULL, &found) == 0;
    if (!is_read)
        error_input(error, "there is no patch \"%s\"", pattern);
    for (size_t i = 0; is_read && i < found.gl_pathc; i++)
        is_read = read_path(found.gl_pathv[i], patches, error);
    globfree(&found);
    return is_read;
}

GPtrArray *patch_files_read_all(const GPtrArray *patterns, GError **error)
{
    g_autoptr(GPtrArray) patches = patches_new();
    ARRAY_FOREACH(const char, pattern, patterns)
        if (!patch_files_read(pattern, patches, error))
            return NULL;
    return g_steal_pointer(&patches);
}
