/* UTF-8 text for people. Results are owned by the caller unless they are `const`. */
#pragma once

#include <glib.h>
#include <string.h>

/* Inside a printf-like function, its formatted text. */
#define TEXT_FORMAT_ARGUMENTS(format)                                                              \
    G_GNUC_EXTENSION({                                                                             \
        va_list arguments_;                                                                        \
        va_start(arguments_, format);                                                              \
        char *text_ = g_strdup_vprintf(format, arguments_);                                        \
        va_end(arguments_);                                                                        \
        text_;                                                                                     \
    })

/* A NULL-terminated list of words, for the functions below. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static inline gboolean text_equal(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

static inline gboolean text_is_empty(const char *text)
{
    return !text || !*text;
}

/* "s", unless COUNT is 1. */
static inline const char *text_plural(gint64 count)
{
    return count == 1 ? "" : "s";
}

/* As g_string_append_len(), which GLib inlines only from 2.76 on. For writers of many pieces. */
static inline void text_append_span(GString *out, const char *text, gsize length)
{
    if (G_UNLIKELY(out->len + length >= out->allocated_len)) {
        g_string_append_len(out, text, (gssize)length);
        return;
    }
    memcpy(out->str + out->len, text, length);
    out->len += length;
    out->str[out->len] = '\0';
}

static inline void text_append(GString *out, const char *text)
{
    text_append_span(out, text, strlen(text));
}

void text_append_repeated(GString *out, char c, int count);

/* TEXT past PREFIX, or NULL if it does not start with that. */
const char *text_after(const char *text, const char *prefix);

/* TEXT past the first NEEDLE in it, or NULL. */
const char *text_after_first(const char *text, const char *needle);

const char *text_skip_spaces(const char *text);

/* The index of TEXT among WORDS, ignoring ASCII case, or -1. */
int text_find_word(const char *text, const char *const *words);

/* An array that borrows WORDS. */
GPtrArray *text_array(const char *const *words);

/* The distinct non-empty parts of TEXT, or of NULL, between SEPARATORs; trimmed and interned. */
GPtrArray *text_split(const char *text, const char *separator);

/* The bytes that a pool has looked at and has kept so far, for limits on time and memory. */
typedef struct {
    guint64 seen, kept;
} TextUsage;

/* Strings that are freed together. Any thread may add to it. */
typedef struct TextPool TextPool;
TextPool *text_pool_new(void);
void text_pool_free(TextPool *pool);
TextUsage text_pool_usage(TextPool *pool);

/* The pool's one copy of TEXT, or NULL for NULL. */
const char *text_pool_keep(TextPool *pool, const char *text);

/*
 * The same for the pool of names, which lasts as long as the program. GLib's own table leaks its
 * whole index after each 2,048 strings, which comes to 2 GB for a million.
 */
const char *text_intern_string(const char *text);
const char *text_intern(const char *format, ...) G_GNUC_PRINTF(1, 2);
const char *text_intern_span(const char *text, gsize length);
TextUsage text_usage(void);

/* The `kept` of text_usage(). It takes no lock, so it is quick enough to call for each run. */
guint64 text_kept_bytes(void);

/* TEXT, cut short with "..." if it would swamp a message. It lasts to the end of the expression. */
typedef struct {
    char text[81];
} Excerpt;
Excerpt text_excerpt(const char *text);

/* A hash table that owns its keys, which are strings. */
GHashTable *text_table_new(void);

/* Columns on a terminal. */
int text_width(const char *text);

/* Appends TEXT with control characters and invalid bytes spelled out, as \n or \x1b. */
void text_append_printable(GString *out, const char *text);

/* Appends the words of TEXT in lines of WIDTH, starting with FIRST and then with REST. */
void text_append_wrapped(GString *out, const char *text, int width, const char *first,
                         const char *rest);

/* Orders "9" before "10", "-7" before "0", and "run2" before "run10". */
int text_compare_naturally(const char *a, const char *b);

/* A number, or a size or time such as 8MB or 50ms in bytes or milliseconds; otherwise NaN. */
double text_amount(const char *text);

/* "a, b and c" for the CONJUNCTION "and". Items past MOST are only counted. */
char *text_list(const GPtrArray *items, const char *conjunction, guint most);

char *text_join(const GPtrArray *items, const char *separator);

/* The string in CHOICES that is a typo or two away from WORD, or NULL. */
const char *text_closest(const char *word, const GPtrArray *choices);

/* TEXT reduced to what is safe in a file name and in a link to it. */
char *text_slug(const char *text);

/* The same, and then a hash of TEXT if anything was lost, so that no two texts share a file. */
char *text_file_name(const char *text);

/* As text_file_name(), but the readable part comes from SHOWN, and only the hash from TEXT. */
char *text_file_name_showing(const char *text, const char *shown);

/* TEXT as one word for sh, quoted only if it has to be. */
char *text_shell_word(const char *text);

/* Appends a space, and then TEXT as text_shell_word() gives it. */
void text_append_shell_word(GString *script, const char *text);

/* Compiles a pattern that is part of the program, once, into *CACHE. */
GRegex *text_regex(GRegex **cache, const char *pattern);

/*
 * Compiles PATTERN once, to match in any case; text_says() tells whether it matches TEXT. PATTERN
 * must be a literal, since its address is the key of the cache.
 */
const GRegex *text_caseless_regex(const char *pattern);
gboolean text_says(const char *text, const char *pattern);

/* TEXT without the matches, in any case, of the literal PATTERN. */
char *text_without(const char *text, const char *pattern);
