#include "build/coverage/c_source.h"

#include "base/text.h"

#include <string.h>

typedef struct {
    CSource *source;
    gboolean in_comment, in_directive, is_defining;
    gboolean awaits_columns; /* after CATALOG(...), which only looks like a function's head */
    int braces, parentheses;
    Place outermost; /* what the outermost braces hold */
    char last;       /* the last character of code */
    int bodies;      /* of functions, so far */
    guint head;      /* the index of the line after the last whole declaration */
    Branch *branch;
} Scanner;

/* The end of the string or character constant at START, which cannot be past its line. */
static const char *skip_quoted(const char *start)
{
    const char *at = start + 1;
    for (; *at && *at != *start; at++)
        at += at[0] == '\\' && at[1];
    return *at ? at + 1 : at;
}

static char *strip_comments(Scanner *scanner, const char *at)
{
    GString *text = g_string_new(NULL);
    while (*at && (scanner->in_comment || !text_after(at, "//"))) {
        const char *next = at + 1;
        gboolean is_space = scanner->in_comment || g_ascii_isspace(*at);
        if (text_after(at, scanner->in_comment ? "*/" : "/*")) {
            scanner->in_comment = !scanner->in_comment;
            is_space = TRUE;
            next++;
        } else if (!is_space && strchr("\"'", *at)) {
            next = skip_quoted(at);
        }
        if (!is_space)
            g_string_append_len(text, at, next - at);
        else if (text->len && text->str[text->len - 1] != ' ')
            g_string_append_c(text, ' ');
        at = next;
    }
    return g_strchomp(g_string_free(text, FALSE));
}

static void follow_conditional(Scanner *scanner, const char *directive)
{
    gboolean is_alternative = text_after(directive, "el") != NULL;
    if (scanner->branch && (is_alternative || text_after(directive, "endif")))
        scanner->branch = scanner->branch->outer;
    if (!is_alternative && !text_after(directive, "if"))
        return;
    const char *condition = directive + strcspn(directive, " (");
    if (text_after(directive, "ifndef") || strchr(condition, '!'))
        condition = "";
    Branch branch = {.condition = text_intern_string(text_skip_spaces(condition)),
                     .outer = scanner->branch};
    scanner->branch = g_memdup2(&branch, sizeof branch);
    g_ptr_array_add(scanner->source->branches, scanner->branch);
}

static Place scan_directive(Scanner *scanner, const char *text)
{
    if (!scanner->in_directive) {
        const char *directive = text_skip_spaces(text + 1);
        scanner->is_defining = !text_after(directive, "include") && !text_after(directive, "endif");
        follow_conditional(scanner, directive);
    }
    scanner->in_directive = g_str_has_suffix(text, "\\");
    return scanner->is_defining ? PLACE_DEFINITION : PLACE_DECLARATION;
}

/* Returns the innermost Place of any part of the line, so one that opens a function is in it. */
static Place scan_code(Scanner *scanner, const char *text)
{
    Place place = scanner->braces ? scanner->outermost : PLACE_DECLARATION;
    scanner->awaits_columns |= text_after(text, "CATALOG(") != NULL;
    for (const char *at = text; *at; at = strchr("\"'", *at) ? skip_quoted(at) : at + 1) {
        if (*at == '=' && scanner->braces == 0)
            place = MAX(place, PLACE_DEFINITION);
        /*
         * The brace of `extern "C" {` is not counted, since what follows is still at the top level.
         */
        if (*at == '{' && scanner->last != '"' && scanner->braces++ == 0) {
            scanner->outermost = PLACE_DEFINITION;
            if (scanner->last == ')' && !scanner->awaits_columns) {
                scanner->outermost = PLACE_FUNCTION;
                scanner->bodies++;
            }
            scanner->awaits_columns = FALSE;
            place = MAX(place, scanner->outermost);
        }
        scanner->braces -= *at == '}' && scanner->braces > 0;
        scanner->parentheses += (*at == '(') - (*at == ')' && scanner->parentheses > 0);
        if (*at != ' ')
            scanner->last = *at;
    }
    return place;
}

static gboolean is_in_expression(const Scanner *scanner)
{
    return scanner->parentheses > 0 ||
           (scanner->braces > 0 && strchr("=+-*/%&|^<>?", scanner->last));
}

/*
 * A function's head is recognised only at its opening brace, so the lines before that are marked
 * afterwards. LINE is the next to be added.
 */
static void follow_function(Scanner *scanner, SourceLine *line)
{
    GArray *lines = scanner->source->lines;
    if (line->place == PLACE_FUNCTION) {
        line->body = scanner->bodies;
        for (; scanner->head < lines->len; scanner->head++) {
            SourceLine *head = &g_array_index(lines, SourceLine, scanner->head);
            head->place = PLACE_FUNCTION;
            head->body = line->body;
            head->is_head = TRUE;
        }
    }
    if (line->body || scanner->braces || !*line->text || *line->text == '#' ||
        line->place == PLACE_DEFINITION || g_str_has_suffix(line->text, ";"))
        scanner->head = lines->len + 1;
}

static void line_clear(gpointer line)
{
    g_free(((SourceLine *)line)->text);
}

CSource *c_source_new(const char *path, const char *text)
{
    CSource *source = g_new(CSource, 1);
    *source = (CSource){.path = text_intern_string(path),
                        .lines = g_array_new(FALSE, FALSE, sizeof(SourceLine)),
                        .branches = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(source->lines, line_clear);
    gboolean is_grammar = g_str_has_suffix(path, ".y") || g_str_has_suffix(path, ".l");
    Scanner scanner = {.source = source};
    g_auto(GStrv) rows = g_strsplit_set(text, "\n", -1);
    for (char **row = rows; *row; row++) {
        SourceLine line = {.text = strip_comments(&scanner, *row),
                           .continues = is_in_expression(&scanner),
                           .extends_definition = scanner.in_directive && scanner.is_defining,
                           .branch = scanner.branch};
        line.place = scanner.in_directive || *line.text == '#' ? scan_directive(&scanner, line.text)
                                                               : scan_code(&scanner, line.text);
        /*
         * The count of braces goes wrong where both branches of an #if open one. A lone brace in
         * the first column always ends a function, so the count starts again there.
         */
        if (**row == '}' && text_equal(line.text, "}"))
            scanner.braces = scanner.parentheses = 0;
        if (is_grammar)
            line.place = PLACE_DEFINITION;
        follow_function(&scanner, &line);
        g_array_append_val(source->lines, line);
    }
    return source;
}

void c_source_free(CSource *source)
{
    g_array_unref(source->lines);
    g_ptr_array_unref(source->branches);
    g_free(source);
}

SourceLine *c_source_line(const CSource *source, int number)
{
    if (number < 1 || (guint)number > source->lines->len)
        return NULL;
    return &g_array_index(source->lines, SourceLine, number - 1);
}

void c_source_note_code(CSource *source, int number, const char *function)
{
    SourceLine *line = c_source_line(source, number);
    source->is_compiled = TRUE;
    if (!line || line->function)
        return;
    line->function = function;
    line->place = PLACE_FUNCTION;
    for (Branch *branch = line->branch; branch; branch = branch->outer)
        branch->has_code = TRUE;
}

/*
 * A line of only braces does not count. A function's last one has code, but it runs on every call,
 * whether or not the changed lines did.
 */
static gboolean may_act(const CSource *source, int number)
{
    const SourceLine *line = c_source_line(source, number);
    return line->place == PLACE_FUNCTION && line->text[strspn(line->text, "{}")] != '\0' &&
           !c_source_unmet_condition(source, number);
}

int c_source_traced_line(const CSource *source, int number)
{
    if (!may_act(source, number))
        return 0;
    const SourceLine *own = c_source_line(source, number);
    gboolean is_case = text_after(own->text, "case ") != NULL;
    for (const SourceLine *line = own; line; line = c_source_line(source, number)) {
        if (line->function)
            return number;
        if (is_case ? text_equal(line->text, "}") : !line->continues)
            return 0;
        number += is_case ? 1 : -1;
    }
    return 0;
}

static gboolean is_in_call(const CSource *source, int number)
{
    static GRegex *cache;
    while (c_source_line(source, number)->continues)
        number--;
    const SourceLine *first = c_source_line(source, number);
    return !first->is_head && g_regex_match(text_regex(&cache, "^\\w+\\("), first->text, 0, NULL);
}

/* The first line with code that is a multiple of STEP from line NUMBER, in its function; or 0. */
static int seek_code(const CSource *source, int number, int step)
{
    int body = c_source_line(source, number)->body;
    for (const SourceLine *line; (line = c_source_line(source, number)); number += step) {
        if (line->body && line->body != body)
            break;
        if (line->body && line->function)
            return number;
    }
    return 0;
}

int c_source_nearest_code(const CSource *source, int number)
{
    /* A call without code is of a macro that is empty in this build, such as Assert. */
    if (!may_act(source, number) || is_in_call(source, number))
        return 0;
    int earlier = seek_code(source, number, -1);
    return earlier ? earlier : seek_code(source, number, 1);
}

const char *c_source_unmet_condition(const CSource *source, int number)
{
    const char *conditions = NULL;
    for (const Branch *branch = c_source_line(source, number)->branch; branch && !branch->has_code;
         branch = branch->outer)
        conditions = text_intern("%s %s", branch->condition, conditions ? conditions : "");
    return conditions;
}
