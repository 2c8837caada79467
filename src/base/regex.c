/*
 * This calls PCRE2, as GRegex does, but keeps the working memory that GRegex allocates for every
 * match, and has busy patterns compiled to machine code. G_REGEX_OPTIMIZE is no substitute: in
 * GLib 2.74 it skips the check of the UTF-8, and fails on a line that overflows its small stack.
 */
#include "base/regex.h"

#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

typedef enum { EXACT_CASE, ANY_CASE } LetterCase;

enum { MOST_GROUPS = 32 };

/*
 * JIT compilation takes as long as about this many matches, so it is not worth it for a short file.
 */
enum { USES_BEFORE_MACHINE_CODE = 100 };

typedef struct {
    pcre2_code *code;
    guint64 uses;
} Regex;

/* Each thread has its own, so nothing needs a lock. */
typedef struct {
    GHashTable *regexes[ANY_CASE + 1]; /* from a pattern's address to its Regex */
    pcre2_match_data *match;
} Matcher;

static void regex_free(gpointer data)
{
    pcre2_code_free(((Regex *)data)->code);
    g_free(data);
}

static void matcher_free(gpointer data)
{
    Matcher *matcher = data;
    for (size_t i = 0; i < G_N_ELEMENTS(matcher->regexes); i++)
        g_hash_table_unref(matcher->regexes[i]);
    pcre2_match_data_free(matcher->match);
    g_free(matcher);
}

/* PCRE2 allocates through GLib, so that a lack of memory is not mistaken for a failed match. */
static void *allocate(size_t size, void *unused G_GNUC_UNUSED)
{
    return g_malloc(size);
}

static void release(void *block, void *unused G_GNUC_UNUSED)
{
    g_free(block);
}

static pcre2_general_context *memory_context(void)
{
    static pcre2_general_context *context;
    if (g_once_init_enter(&context))
        g_once_init_leave(&context, pcre2_general_context_create(allocate, release, NULL));
    return context;
}

static Matcher *own_matcher(void)
{
    static GPrivate key = G_PRIVATE_INIT(matcher_free);
    Matcher *matcher = g_private_get(&key);
    if (matcher)
        return matcher;
    matcher = g_new(Matcher, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(matcher->regexes); i++)
        matcher->regexes[i] = g_hash_table_new_full(NULL, NULL, NULL, regex_free);
    matcher->match = pcre2_match_data_create(MOST_GROUPS, memory_context());
    g_private_set(&key, matcher);
    return matcher;
}

static guint count_groups(const pcre2_code *code)
{
    uint32_t captures = 0;
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &captures);
    return 1 + captures;
}

static pcre2_code *compile(const char *pattern, LetterCase letter_case)
{
    pcre2_compile_context *context = pcre2_compile_context_create(memory_context());
    pcre2_set_newline(context, PCRE2_NEWLINE_ANY);
    pcre2_set_bsr(context, PCRE2_BSR_UNICODE);
    uint32_t options = PCRE2_UTF | PCRE2_UCP | (letter_case == ANY_CASE ? PCRE2_CASELESS : 0);
    int failure;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, options, &failure,
                                     &offset, context);
    pcre2_compile_context_free(context);
    g_assert(code);
    return code;
}

static const pcre2_code *compiled(Matcher *matcher, const char *pattern, LetterCase letter_case)
{
    Regex *regex = g_hash_table_lookup(matcher->regexes[letter_case], pattern);
    if (!regex) {
        regex = g_new(Regex, 1);
        *regex = (Regex){.code = compile(pattern, letter_case)};
        g_hash_table_insert(matcher->regexes[letter_case], (gpointer)pattern, regex);
    }
    /*
     * Where the system forbids machine code this fails, and the pattern is interpreted as before.
     */
    if (++regex->uses == USES_BEFORE_MACHINE_CODE)
        pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE);
    return regex->code;
}

/*
 * Returns what pcre2_match() does. Only a search from the start checks the UTF-8, which later
 * searches of the same text rely on.
 */
static int search(Matcher *matcher, const pcre2_code *code, const char *text, gsize length,
                  gsize from)
{
    uint32_t options = from > 0 ? PCRE2_NO_UTF_CHECK : 0;
    int result = pcre2_match(code, (PCRE2_SPTR)text, length, from, options, matcher->match, NULL);
    if (result != PCRE2_ERROR_JIT_STACKLIMIT)
        return result;
    return pcre2_match(code, (PCRE2_SPTR)text, length, from, options | PCRE2_NO_JIT, matcher->match,
                       NULL);
}

static gboolean matches(const char *text, const char *pattern, LetterCase letter_case)
{
    g_return_val_if_fail(text, FALSE);
    Matcher *matcher = own_matcher();
    return search(matcher, compiled(matcher, pattern, letter_case), text, strlen(text), 0) >= 0;
}

gboolean regex_matches(const char *text, const char *pattern)
{
    return matches(text, pattern, EXACT_CASE);
}

gboolean regex_matches_any_case(const char *text, const char *pattern)
{
    return matches(text, pattern, ANY_CASE);
}

GStrv regex_groups(const char *text, const char *pattern)
{
    Matcher *matcher = own_matcher();
    const pcre2_code *code = compiled(matcher, pattern, EXACT_CASE);
    if (search(matcher, code, text, strlen(text), 0) < 0)
        return NULL;
    const PCRE2_SIZE *span = pcre2_get_ovector_pointer(matcher->match);
    guint count = count_groups(code);
    g_assert(count <= MOST_GROUPS);
    GStrv groups = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++, span += 2)
        groups[i] =
            span[0] == PCRE2_UNSET ? g_strdup("") : g_strndup(text + span[0], span[1] - span[0]);
    return groups;
}

char *regex_remove_any_case(const char *text, const char *pattern)
{
    g_return_val_if_fail(text, NULL);
    Matcher *matcher = own_matcher();
    const pcre2_code *code = compiled(matcher, pattern, ANY_CASE);
    const PCRE2_SIZE *span = pcre2_get_ovector_pointer(matcher->match);
    gsize length = strlen(text), done = 0;
    g_autoptr(GString) rest = g_string_sized_new(length);
    for (gsize from = 0; from < length;) {
        int result = search(matcher, code, text, length, from);
        if (result == PCRE2_ERROR_NOMATCH)
            break;
        if (result < 0)
            return NULL;
        g_string_append_len(rest, text + done, (gssize)(span[0] - done));
        done = span[1];
        /* An empty match would be found again and again. */
        from = done > from ? done : (gsize)(g_utf8_next_char(text + from) - text);
    }
    return g_string_free(g_string_append(g_steal_pointer(&rest), text + done), FALSE);
}
