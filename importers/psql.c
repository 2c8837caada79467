/* psql's \timing in any language, and EXPLAIN ANALYZE as text, JSON or YAML. */
#include "base/regex.h"
#include "base/text.h"
#include "importers/common/program.h"
#include "importers/common/scan.h"
#include "importers/importer.h"
#include "importers/text/sides.h"
#include "model/positions.h"

#include <string.h>

#define TIMING                                                                                                               \
    "(?:Time|Čas|Zeit|Χρόνος|Duración|Temps|Durée|Tempo|時間|დრო|작업시간|Время|Tid|Süre|Час|" \
    "时间|時間|Czas)"                                                                                                    \
    " ?(?::|：) ?"
#define MILLISECONDS "(\\d+[.,]\\d+) ?(?:ms|ミリ秒|მწმ|мс|milisaniye|毫秒)(?: ?\\(.*)?[ `*]*$"
#define EXPLAINED                                                                                  \
    "\"?(Planning [Tt]ime|Execution [Tt]ime|Total [Rr]untime)\"?: (\\d+\\.\\d+)(?: ms|[ ,+|│↵]*$)"
/* Two words at most, as in "[local] me@db=#" or "me@host db=>". */
#define PROMPT                                                                                     \
    "^(?:\\[\\S+\\] |\\w+@\\S+ )?(?:\\S*[\\w\\])](?: (?=.[*!?]?#))?)?([=('\"$-])[*!?]?[#>](?: "    \
    "+(.*)|$)"
#define STATEMENT                                                                                  \
    "(?i)^(?:select|insert|update|delete|merge|with|explain|create|alter|drop|copy|vacuum|"        \
    "analyze|truncate|begin|commit|rollback|set|call|do|execute|refresh|reindex|cluster|values|"   \
    "table)\\b"
#define FAILURE                                                                                            \
    "^(?:psql:.*?: )?(?:ERROR|FATAL|PANIC|FEHLER|ERREUR|ERRORE|ERRO|ОШИБКА|ПОМИЛКА|FEL|HATA|" \
    "CHYBA|BŁĄD|ΣΦΑΛΜΑ|შეცდომა|错误|오류|エラー) ?(?::|：)|^server closed the connection"

enum { LONGEST_HEADING = 8192 };

typedef struct {
    ProgramRun run;
    GString *statement, *output; /* since the last figure */
    gboolean is_typing, has_rows;
    gboolean is_own_line, is_in_plan;
    const char *failure;
    int position, unnamed;
    const Labels *last_labels;
    char *last_output;
} Psql;

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    return strstr(start, "\"Execution Time\":") ||
           regex_matches(start, "(?m)^[ \\t>|│]*(?:" TIMING MILLISECONDS "|" EXPLAINED ")");
}

static const char *statement_label(const char *text)
{
    static GRegex *regex;
    g_autofree char *plain =
        g_regex_replace_literal(text_regex(&regex, "[\\s;]*$|\\s+"), text, -1, 0, " ", 0, NULL);
    return scan_label(g_strstrip(plain));
}

/*
 * The labels of the statement that just ended. One that is not shown counts as a repeat of the last
 * only if both gave the same rows. Equal command tags prove nothing, nor do the empty results of
 * functions such as pg_sleep().
 */
static const Labels *case_labels(Psql *psql)
{
    psql->position++;
    gboolean repeats = psql->has_rows && text_equal(psql->output->str, psql->last_output);
    if (psql->statement->len)
        psql->last_labels =
            labels_with(NULL, STATEMENT_LABEL, statement_label(psql->statement->str));
    else if (!repeats)
        psql->last_labels = position_added(NULL, psql->position);
    psql->unnamed += !psql->statement->len && !repeats;
    g_free(psql->last_output);
    psql->last_output = g_strdup(psql->output->str);
    return psql->last_labels;
}

static void forget_statement(Psql *psql)
{
    g_string_truncate(psql->statement, 0);
    g_string_truncate(psql->output, 0);
    psql->is_typing = psql->has_rows = psql->is_in_plan = FALSE;
    psql->failure = NULL;
}

static gboolean end_statement(Psql *psql, GError **error)
{
    if (psql->run.line) {
        psql->run.labels = case_labels(psql);
        psql->run.failure = psql->failure;
    }
    forget_statement(psql);
    return program_emit(&psql->run, error);
}

/*
 * Gathers the output by which a repeated statement is recognised. Of a plan, only the nodes and
 * their conditions are kept, since the rest differs each time.
 */
static void add_output(Psql *psql, const char *text)
{
    g_auto(GStrv) node = regex_groups(
        text, "^(.*?) +\\((?:cost=|actual |never )|^(\"?(?:Node Type|Relation Name|\\w+ "
              "Cond|Filter|\\w+ Key)\"?:.*?)[ +]*$");
    gboolean in_plan = g_str_has_prefix(psql->output->str, "\f");
    psql->is_in_plan |= node != NULL;
    if (node) {
        if (!in_plan)
            g_string_assign(psql->output, "\f");
        g_string_append_printf(psql->output, "%s%s\n", node[1], node[2]);
        psql->has_rows = TRUE;
    } else if (!in_plan && *text && !text_after(text, "Timing is")) {
        const char *tail = psql->output->str;
        if (!psql->has_rows && *text != '(' && psql->output->len < LONGEST_HEADING)
            psql->has_rows = regex_matches(tail, "(?m)^[-─═][-+─┼═╪ ]+\\n\\z");
        g_string_append_printf(psql->output, "%s\n", text);
    }
}

static void add_typed(Psql *psql, const char *text)
{
    /* A setting holds for the statements after it, as a heading does. */
    psql->is_own_line = !text_says(text, "^(?:re)?set ") || psql->statement->len;
    g_string_append_printf(psql->statement, "%s\n", text);
    psql->is_typing = *text != '\\' && !regex_matches(text, "(?:;|\\\\g\\w*)\\s*(?:--.*)?$");
}

static gboolean is_rule(const char *text)
{
    return text_after(text, "---") || text_after(text, "───") || text_after(text, "═══");
}

/* Whether the output so far ends as a result does, with a line such as "(3 rows)". */
static gboolean has_row_count(const Psql *psql)
{
    return psql->output->len >= 2 && psql->output->str[psql->output->len - 2] == ')';
}

/* Headings such as "With the patch" and "Insert only:" start with the same words as statements. */
static gboolean is_heading(const char *text)
{
    return !strchr(text, ';') && !sides_is_setting(text) && sides_is_heading(text);
}

/*
 * Whether TEXT is a side's heading just below a statement. That statement belongs to every side, so
 * the figures of all sides must be told apart by position instead.
 */
static gboolean is_side_below_statement(const Psql *psql, const char *text)
{
    gboolean is_in_result = psql->output->len && !has_row_count(psql);
    return *text && psql->statement->len && !psql->run.line && !is_in_result &&
           sides_is_heading(text) && sides_named_in(sides_title(text), NULL);
}

static gboolean read_other(Psql *psql, const char *text, GError **error)
{
    static const char tag[] = "^(?:[A-Z]+ )*[A-Z]+(?: \\d+)*$";
    g_auto(GStrv) prompt = regex_groups(text, PROMPT);
    /* An echoed statement has no prompt, and must not be confused with a command tag. */
    gboolean is_echo =
        !psql->is_typing && regex_matches(text, STATEMENT) && !regex_matches(text, tag) &&
        (psql->run.line || !psql->has_rows || has_row_count(psql)) &&
        (strchr(text, ';') || !psql->statement->len) && !strchr(text, '|') && !is_heading(text);
    if (regex_matches(text, FAILURE)) {
        if (!psql->failure)
            psql->failure = text_intern_string(text_excerpt(text).text);
        psql->is_typing = FALSE;
        psql->is_own_line = TRUE;
    } else if (prompt ? *prompt[1] == '=' : is_echo) {
        if (!end_statement(psql, error))
            return FALSE;
        if (!prompt || *prompt[2])
            add_typed(psql, prompt ? prompt[2] : text);
    } else if (psql->is_typing ? is_rule(text) : is_side_below_statement(psql, text)) {
        /* A rule starts a result, so what looked like a statement was a heading, or never ended. */
        forget_statement(psql);
    } else if (psql->is_typing) {
        add_typed(psql, prompt ? prompt[2] : text);
    } else if (!psql->run.line) {
        /*
         * Older versions do not time a statement that fails, so a result here belongs to the next
         * statement.
         */
        if (psql->failure && (is_rule(text) || regex_matches(text, tag)))
            forget_statement(psql);
        add_output(psql, text);
    }
    return TRUE;
}

static gboolean read_line(Psql *psql, const char *text, int line, GError **error)
{
    g_auto(GStrv) timing = regex_groups(text, "^" TIMING MILLISECONDS);
    if (timing) {
        psql->is_own_line = TRUE;
        program_figure(&psql->run, HEADLINE_DURATION("time"),
                       g_ascii_strtod(g_strdelimit(timing[1], ",", '.'), NULL), line);
        return end_statement(psql, error);
    }
    g_auto(GStrv) plan = regex_groups(text, "^(?:│ *)?" EXPLAINED);
    if (plan) {
        gboolean is_planning = *plan[1] == 'P';
        program_figure(&psql->run,
                       is_planning ? DURATION("planning_time")
                                   : HEADLINE_DURATION("execution_time"),
                       program_number(plan[2]), line);
        return TRUE;
    }
    if (!strstr(text, "\"Execution Time\":") || !regex_matches(text, "Time\": ?[\\d.]+ ?[,}]"))
        return read_other(psql, text, error);
    /* JSON on one line. */
    program_figure(&psql->run, DURATION("planning_time"),
                   program_number(text_after_first(text, "\"Planning Time\":")), line);
    program_figure(&psql->run, HEADLINE_DURATION("execution_time"),
                   program_number(text_after_first(text, "\"Execution Time\":")), line);
    return TRUE;
}

/* Without \timing, only the start of the next plan ends the last. */
static gboolean starts_plan(const char *text)
{
    return regex_matches(
        text,
        "QUERY PLAN|\\((?:cost=|actual )|\"Plan\":|^- Plan:|^\"?(?:Planning|Execution) [Tt]ime");
}

/* Whether the line just read is of a statement, of a plan, or of the figures after them. */
static gboolean is_printed(Psql *psql, const char *text, int line)
{
    gboolean has_figure = psql->run.last_line == line;
    gboolean is_own = psql->is_own_line || psql->is_in_plan || has_figure;
    psql->is_own_line = FALSE;
    psql->is_in_plan &= *text && *text != '(' && !has_figure;
    return is_own;
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    g_autoptr(GString) statement = g_string_new(NULL);
    g_autoptr(GString) output = g_string_new(NULL);
    Psql psql = {.run = {.sink = sink}, .statement = statement, .output = output};
    gboolean is_ok = TRUE;
    for (char *text; is_ok && (text = reader_line(reader));) {
        int line = reader_line_number(reader);
        text = g_strchomp(text + strspn(text, " \t>|"));
        if (program_has(&psql.run, "execution_time") && starts_plan(text))
            is_ok = end_statement(&psql, error);
        guint seen = sink->runs_seen;
        if (is_ok)
            is_ok = read_line(&psql, text, line, error);
        if (is_printed(&psql, text, line))
            reader_claim_line(reader);
        if (reader_line_is_cut(reader) && seen == sink->runs_seen &&
            regex_matches(text, "^" TIMING))
            program_notice_cut(sink, line);
    }
    if (is_ok)
        is_ok = end_statement(&psql, error);
    if (psql.unnamed > 1)
        results_notice(sink->results,
                       "%s: statements are not shown, so they are told apart by position; "
                       "if they are all the same, pool them with --ignore statement",
                       sink->source->name);
    program_clear(&psql.run);
    g_free(psql.last_output);
    return is_ok;
}

const Importer psql_importer = {.name = "psql",
                                .probe = probe,
                                .parse = parse,
                                .is_program = TRUE,
                                .other_lines =
                                    "^(?:JIT|Planning|Triggers):$|^QUERY PLAN$|^-\\[ RECORD "};
