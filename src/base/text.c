#include "base/text.h"

#include "base/array.h"
#include "base/number.h"
#include "base/regex.h"

#include <math.h>
#include <string.h>

enum { LONGEST_SLUG = 60, LONGEST_COMPARED_WORD = 63 };

void text_append_repeated(GString *out, char c, int count)
{
    if (count <= 0)
        return;
    gsize start = out->len;
    memset(g_string_set_size(out, start + count)->str + start, c, count);
}

const char *text_after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

const char *text_after_first(const char *text, const char *needle)
{
    const char *found = strstr(text, needle);
    return found ? found + strlen(needle) : NULL;
}

const char *text_skip_spaces(const char *text)
{
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

/*
 * The first letters are compared first, since this is called for every cell of a table and most
 * differ there.
 */
int text_find_word(const char *text, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if ((*text | 0x20) == (*words[i] | 0x20) && g_ascii_strcasecmp(text, words[i]) == 0)
            return i;
    return -1;
}

GPtrArray *text_array(const char *const *words)
{
    GPtrArray *array = g_ptr_array_new();
    for (; words && *words; words++)
        g_ptr_array_add(array, (gpointer)*words);
    return array;
}

GPtrArray *text_split(const char *text, const char *separator)
{
    GPtrArray *parts = g_ptr_array_new();
    g_auto(GStrv) pieces = g_strsplit(text ? text : "", separator, -1);
    for (char **piece = pieces; *piece; piece++)
        if (*g_strstrip(*piece))
            array_add_once(parts, text_intern_string(*piece));
    return parts;
}

enum { INDEX_ENTRY_BYTES = 32 };

struct TextPool {
    GMutex lock;
    GHashTable *index;
    GStringChunk *strings;
    guint64 seen;
    _Atomic guint64 kept; /* so that it can be read without the lock */
};

TextPool *text_pool_new(void)
{
    TextPool *pool = g_new(TextPool, 1);
    *pool = (TextPool){.index = g_hash_table_new(g_str_hash, g_str_equal),
                       .strings = g_string_chunk_new(4096)};
    g_mutex_init(&pool->lock);
    return pool;
}

void text_pool_free(TextPool *pool)
{
    g_mutex_clear(&pool->lock);
    g_hash_table_unref(pool->index);
    g_string_chunk_free(pool->strings);
    g_free(pool);
}

const char *text_pool_keep(TextPool *pool, const char *text)
{
    if (!text)
        return NULL;
    size_t length = strlen(text);
    g_mutex_lock(&pool->lock);
    char *kept = g_hash_table_lookup(pool->index, text);
    if (!kept) {
        kept = g_string_chunk_insert_len(pool->strings, text, (gssize)length);
        g_hash_table_add(pool->index, kept);
        pool->kept += length + INDEX_ENTRY_BYTES;
    }
    pool->seen += length;
    g_mutex_unlock(&pool->lock);
    return kept;
}

TextUsage text_pool_usage(TextPool *pool)
{
    g_mutex_lock(&pool->lock);
    TextUsage usage = {.seen = pool->seen, .kept = pool->kept};
    g_mutex_unlock(&pool->lock);
    return usage;
}

static TextPool *interned(void)
{
    static TextPool *pool;
    if (g_once_init_enter(&pool))
        g_once_init_leave(&pool, text_pool_new());
    return pool;
}

const char *text_intern_string(const char *text)
{
    return text_pool_keep(interned(), text);
}

TextUsage text_usage(void)
{
    return text_pool_usage(interned());
}

guint64 text_kept_bytes(void)
{
    return interned()->kept;
}

const char *text_intern(const char *format, ...)
{
    g_autofree char *text = TEXT_FORMAT_ARGUMENTS(format);
    return text_intern_string(text);
}

const char *text_intern_span(const char *text, gsize length)
{
    /* A short name is copied to the stack, since a large study looks up millions of them. */
    char small[128];
    length = strnlen(text, length);
    g_autofree char *large = length < sizeof small ? NULL : g_malloc(length + 1);
    char *copy = memcpy(large ? large : small, text, length);
    copy[length] = '\0';
    return text_intern_string(copy);
}

Excerpt text_excerpt(const char *text)
{
    Excerpt excerpt = {0};
    size_t length = strnlen(text, sizeof excerpt.text);
    memcpy(excerpt.text, text, length);
    if (length < sizeof excerpt.text)
        return excerpt;
    length -= sizeof "...";
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length--;
    memcpy(excerpt.text + length, "...", sizeof "...");
    return excerpt;
}

GHashTable *text_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* The bytes at the start of TEXT that are printable ASCII, as nearly all are. */
static gsize count_plain(const char *text)
{
    gsize count = 0;
    while (text[count] >= ' ' && text[count] < 0x7f)
        count++;
    return count;
}

int text_width(const char *text)
{
    int width = (int)count_plain(text);
    text += width;
    while (*text) {
        gunichar c = (guchar)*text < 0x80 ? 0 : g_utf8_get_char_validated(text, -1);
        if (c == 0 || !g_unichar_validate(c)) {
            width++;
            text++;
        } else {
            if (!g_unichar_iszerowidth(c))
                width += g_unichar_iswide(c) ? 2 : 1;
            text = g_utf8_next_char(text);
        }
    }
    return width;
}

void text_append_printable(GString *out, const char *text)
{
    while (*text) {
        gunichar c = (guchar)*text < 0x80 ? (gunichar)*text : g_utf8_get_char_validated(text, -1);
        gsize plain = count_plain(text);
        if (plain) {
            text_append_span(out, text, plain);
            text += plain;
        } else if (c == '\n' || c == '\t') {
            g_string_append(out, *text++ == '\n' ? "\\n" : " ");
        } else if (!g_unichar_validate(c) || g_unichar_iscntrl(c)) {
            g_string_append_printf(out, "\\x%02x", (guchar)*text++);
        } else {
            g_string_append_unichar(out, c);
            text = g_utf8_next_char(text);
        }
    }
}

/* The length in bytes of the longest start of WORD that fits in WIDTH columns. */
static gsize fitting_length(const char *word, int width)
{
    const char *end = word;
    for (int used = 0; *end; end = g_utf8_next_char(end)) {
        used += g_unichar_iswide(g_utf8_get_char(end)) ? 2 : 1;
        if (used > width && end > word)
            break;
    }
    return end - word;
}

void text_append_wrapped(GString *out, const char *text, int width, const char *first,
                         const char *rest)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) words = g_strsplit(valid, " ", -1);
    int margin = text_width(first), column = margin;
    g_string_append(out, first);
    for (char **next = words; *next; next++) {
        for (const char *word = *next; *word;) {
            if (column > margin && column + 1 + text_width(word) > width) {
                g_string_append_printf(out, "\n%s", rest);
                column = margin = text_width(rest);
            } else if (column > margin) {
                g_string_append_c(out, ' ');
                column++;
            }
            gsize length = fitting_length(word, width - margin);
            g_string_append_len(out, word, length);
            column += text_width(out->str + out->len - length);
            word += length;
        }
    }
    g_string_append_c(out, '\n');
}

static int compare_digit_runs(const char **a, const char **b)
{
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    size_t a_length = strspn(*a, "0123456789"), b_length = strspn(*b, "0123456789");
    int order = a_length == b_length ? strncmp(*a, *b, a_length) : (int)a_length - (int)b_length;
    *a += a_length;
    *b += b_length;
    return order;
}

double text_amount(const char *text)
{
    static const struct {
        const char *unit;
        double factor;
    } units[] = {{"", 1},        {"B", 1},        {"kB", 0x1p10}, {"KB", 0x1p10},  {"KiB", 0x1p10},
                 {"MB", 0x1p20}, {"MiB", 0x1p20}, {"GB", 0x1p30}, {"GiB", 0x1p30}, {"TB", 0x1p40},
                 {"k", 1e3},     {"K", 1e3},      {"M", 1e6},     {"G", 1e9},      {"us", 1e-3},
                 {"ms", 1},      {"s", 1e3},      {"min", 6e4},   {"h", 3.6e6}};
    double number;
    const char *rest = g_ascii_isalpha(*text) ? NULL : number_scan(text, &number);
    for (size_t i = 0; rest && i < G_N_ELEMENTS(units); i++)
        if (strcmp(text_skip_spaces(rest), units[i].unit) == 0)
            return number * units[i].factor;
    return NAN;
}

/* The whole number under which TEXT sorts: 9.6.1 and 10beta1 go with 9 and 10. NaN for a word. */
static double whole_part(const char *text, double amount)
{
    if (!isnan(amount) || !g_ascii_isdigit(*text))
        return floor(amount);
    return (double)g_ascii_strtoull(text, NULL, 10);
}

/* strverscmp() is not on macOS, and knows neither signs nor decimals. */
int text_compare_naturally(const char *a, const char *b)
{
    double x = text_amount(a), y = text_amount(b), m = whole_part(a, x), n = whole_part(b, y);
    if (!isnan(m) != !isnan(n))
        return isnan(m) ? 1 : -1;
    if (m < n || m > n)
        return m < n ? -1 : 1;
    if (!isnan(x) != !isnan(y))
        return isnan(x) ? 1 : -1;
    if (!isnan(x))
        return x == y ? strcmp(a, b) : (x > y) - (x < y);
    const char *p = a, *q = b;
    while (*p && *q) {
        int order;
        if (g_ascii_isdigit(*p) && g_ascii_isdigit(*q))
            order = compare_digit_runs(&p, &q);
        else
            order = (guchar)*p++ - (guchar)*q++;
        if (order != 0)
            return order;
    }
    return *p || *q ? (guchar)*p - (guchar)*q : strcmp(a, b);
}

char *text_list(const GPtrArray *items, const char *conjunction, guint most)
{
    GString *out = g_string_new(NULL);
    guint shown = items->len > most + 1 ? most : items->len;
    for (guint i = 0; i < shown; i++) {
        if (i > 0 && i + 1 == items->len)
            g_string_append_printf(out, " %s ", conjunction);
        else if (i > 0)
            g_string_append(out, ", ");
        g_string_append(out, items->pdata[i]);
    }
    if (shown < items->len)
        g_string_append_printf(out, " %s %u more", conjunction, items->len - shown);
    return g_string_free(out, FALSE);
}

char *text_join(const GPtrArray *items, const char *separator)
{
    g_autofree char **words = g_new0(char *, array_length(items) + 1);
    ARRAY_FOREACH(char, item, items)
        words[item_index] = item;
    return g_strjoinv(separator, words);
}

/* Edits between two words, swapped neighbours counting as one. */
static int edit_distance(const char *a, const char *b)
{
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST_COMPARED_WORD || columns > LONGEST_COMPARED_WORD)
        return G_MAXINT;
    int cost[LONGEST_COMPARED_WORD + 1][LONGEST_COMPARED_WORD + 1];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            int best = (int)(i + j);
            if (i > 0 && j > 0) {
                gboolean differ = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = MIN(best, cost[i - 1][j - 1] + differ);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[rows][columns];
}

const char *text_closest(const char *word, const GPtrArray *choices)
{
    const char *closest = NULL;
    int least = 1 + (strlen(word) > 1) + (strlen(word) > 4);
    ARRAY_FOREACH(const char, choice, choices) {
        gboolean abbreviates = strlen(word) > 2 && g_str_has_prefix(choice, word);
        int distance = abbreviates ? 1 : edit_distance(word, choice);
        if (distance < least) {
            least = distance;
            closest = choice;
        }
    }
    return closest;
}

char *text_slug(const char *text)
{
    GString *out = g_string_new(NULL);
    for (; *text && out->len < LONGEST_SLUG; text++) {
        if (g_ascii_isalnum(*text) || (out->len > 0 && strchr("_.", *text)))
            g_string_append_c(out, *text);
        else if (out->len > 0 && out->str[out->len - 1] != '-')
            g_string_append_c(out, '-');
    }
    if (out->len > 0 && out->str[out->len - 1] == '-')
        g_string_truncate(out, out->len - 1);
    if (out->len == 0)
        g_string_append(out, "unnamed");
    return g_string_free(out, FALSE);
}

char *text_file_name(const char *text)
{
    return text_file_name_showing(text, text);
}

char *text_file_name_showing(const char *text, const char *shown)
{
    g_autofree char *slug = text_slug(shown),
                    *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return text_equal(slug, text) ? g_steal_pointer(&slug) : g_strdup_printf("%s-%.8s", slug, hash);
}

char *text_shell_word(const char *text)
{
    size_t plain = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_=+.,/:@%");
    return plain > 0 && !text[plain] ? g_strdup(text) : g_shell_quote(text);
}

void text_append_shell_word(GString *script, const char *text)
{
    g_autofree char *word = text_shell_word(text);
    g_string_append_printf(script, " %s", word);
}

GRegex *text_regex(GRegex **cache, const char *pattern)
{
    if (g_once_init_enter(cache))
        g_once_init_leave(cache, g_regex_new(pattern, 0, 0, NULL));
    return *cache;
}

const GRegex *text_caseless_regex(const char *pattern)
{
    static GMutex lock;
    static GHashTable *cache;
    g_mutex_lock(&lock);
    if (!cache)
        cache = g_hash_table_new(NULL, NULL);
    GRegex *regex = g_hash_table_lookup(cache, pattern);
    if (!regex) {
        regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
        g_hash_table_insert(cache, (gpointer)pattern, regex);
    }
    g_mutex_unlock(&lock);
    return regex;
}

gboolean text_says(const char *text, const char *pattern)
{
    return regex_matches_any_case(text, pattern);
}

char *text_without(const char *text, const char *pattern)
{
    return regex_remove_any_case(text, pattern);
}
