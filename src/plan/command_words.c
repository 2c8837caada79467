#include "plan/command_words.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

/* Marks the part of a word that only the shell can work out, such as $(date). */
#define UNKNOWN '\1'

typedef struct {
    const Labels *variables;
    GPtrArray *reads, *writes;
    const char *folder; /* of the last cd, or NULL */
} Search;

/* The command's environment has pub.port as pub_port too. */
static const char *variable_value(const Search *search, const char *name)
{
    LABELS_FOREACH(variable, search->variables) {
        g_autofree char *plain = command_words_shell_name(variable.key);
        if (text_equal(plain, name))
            return variable.value;
    }
    return g_getenv(name);
}

/* Appends the value of the variable after a dollar, and returns the text after its name. */
static const char *read_variable(const Search *search, const char *text, GString *word)
{
    gboolean has_braces = *text == '{';
    text += has_braces;
    size_t length = strspn(text, NAME_CHARACTERS);
    g_autofree char *name = g_strndup(text, length);
    const char *value = length ? variable_value(search, name) : NULL;
    if (value)
        g_string_append(word, value);
    else
        g_string_append_c(word, UNKNOWN);
    if (!has_braces)
        return text + length;
    text += strcspn(text, "}");
    return text + (*text != '\0');
}

/* Appends the word at TEXT without its quotes, and returns the text after it. */
static const char *read_word(const Search *search, const char *text, GString *word)
{
    char quote = 0;
    while (*text && (quote || !strchr(" \t\n;|&<>()`", *text))) {
        char next = *text++;
        if (next == quote)
            quote = 0;
        else if (!quote && (next == '\'' || next == '"'))
            quote = next;
        else if (next == '\\' && quote != '\'' && *text == '\n')
            text++;
        else if (next == '\\' && quote != '\'' && *text)
            g_string_append_c(word, *text++);
        else if (next == '$' && quote != '\'')
            text = read_variable(search, text, word);
        else
            g_string_append_c(word, next);
    }
    return text;
}

static void add_name(const Search *search, GPtrArray *names, const char *name)
{
    /* A bare * is far more often multiplication, or SQL's SELECT *, than a glob. */
    if (strchr(name, UNKNOWN) || !name[strspn(name, "*?./")])
        return;
    g_ptr_array_add(names, (gpointer)text_intern_string(name));
    if (search->folder && !strchr("/~", *name))
        g_ptr_array_add(names, (gpointer)text_intern("%s/%s", search->folder, name));
}

/* A name may be part of a word, as in --file=a.sql@2, -fa.sql or "\copy t from 'a.csv'". */
static void add_read(const Search *search, const char *word)
{
    add_name(search, search->reads, word);
    if (word[0] == '-' && g_ascii_isalpha(word[1]))
        add_name(search, search->reads, word + 2);
    g_auto(GStrv) parts = g_strsplit_set(word, " \t\n;|&<>()`'\"=@,:", -1);
    for (char **part = parts; parts[0] && parts[1] && *part; part++)
        add_name(search, search->reads, *part);
}

/* The file that WORDS[I] has PROGRAM write, or NULL. */
static const char *written_by(const char *program, const GPtrArray *words, guint i)
{
    const char *word = words->pdata[i], *before = words->pdata[i - 1];
    gboolean is_dump = text_after(program, "pg_dump") || text_equal(program, "pg_restore");
    for (const char *const *option = WORDS("of=", "--output="); *option; option++)
        if (text_after(word, *option))
            return text_after(word, *option);
    if (is_dump && text_after(word, "--file="))
        return text_after(word, "--file=");
    if (*word == '-')
        return NULL;
    if (text_find_word(program, WORDS("tee", "touch", "rm", "mv", "truncate")) >= 0 ||
        (text_equal(program, "cp") && i + 1 == words->len) ||
        (is_dump && text_equal(before, "-f")) || text_equal(before, "--output") ||
        (text_equal(before, "-o") &&
         text_find_word(program, WORDS("psql", "sort", "cc", "gcc", "clang", "perf", "time")) >= 0))
        return word;
    return NULL;
}

/* Sorts out the WORDS of one simple command, and empties them. */
static void finish_command(Search *search, GPtrArray *words)
{
    const char *const *keywords =
        WORDS("if", "then", "elif", "else", "while", "until", "do", "!", "{");
    while (words->len && g_strv_contains(keywords, words->pdata[0]))
        g_ptr_array_remove_index(words, 0);
    if (words->len == 0)
        return;
    g_autofree char *program = g_path_get_basename(words->pdata[0]);
    /* test(1) reads no contents. Commands use it to wait for a file that signals something. */
    gboolean is_test = text_equal(program, "test") || text_equal(program, "[");
    ARRAY_FOREACH(const char, word, words) {
        const char *written = word_index ? written_by(program, words, word_index) : NULL;
        if (written)
            add_name(search, search->writes, written);
        else if (!is_test || strchr(word, UNKNOWN))
            add_read(search, word);
    }
    if (text_equal(program, "cd") && words->len == 2 && !strchr(words->pdata[1], UNKNOWN))
        search->folder = text_intern_string(words->pdata[1]);
    g_ptr_array_set_size(words, 0);
}

void command_words_find(const char *command, const Labels *variables, GPtrArray *reads,
                        GPtrArray *writes)
{
    Search search = {.variables = variables, .reads = reads, .writes = writes};
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    char redirection = 0;
    for (const char *text = command; *text;) {
        if (*text == '#') {
            text += strcspn(text, "\n");
        } else if (strchr(" \t", *text) || (redirection && strchr("&|", *text))) {
            text++;
        } else if (strchr("<>", *text)) {
            redirection = *text++;
        } else if (strchr("\n;|&()`", *text)) {
            finish_command(&search, words);
            redirection = 0;
            text++;
        } else {
            g_autoptr(GString) word = g_string_new(NULL);
            text = read_word(&search, text, word);
            if (redirection)
                add_name(&search, redirection == '>' ? writes : reads, word->str);
            else
                g_ptr_array_add(words, g_strdup(word->str));
            redirection = 0;
        }
    }
    finish_command(&search, words);
}

char *command_words_shell_name(const char *name)
{
    return g_strdelimit(g_strdup(name), ".-", '_');
}
