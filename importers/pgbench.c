/*
 * What pgbench prints, from 8.x on: any number of runs, among any other text. Lines are known by
 * their wording wherever it starts, so timestamps and quoting in front of them do no harm.
 */
#include "base/number.h"
#include "base/text.h"
#include "importers/common/pgbench_pauses.h"
#include "importers/common/pgbench_turns.h"
#include "importers/common/program.h"
#include "importers/common/scan.h"
#include "importers/importer.h"
#include "model/names.h"

#include <string.h>

typedef struct {
    Sink *sink;
    Reader *reader;
    int line;
    GPtrArray *reports;
    PgbenchReport *current;
    int script; /* the number of the script whose block is being read, or 0 */

    /* In a block of statement latencies: */
    int count_columns; /* between the latency and the statement; -1 outside a block */
    int statement;
    size_t margin; /* the length of whatever stands before each line */
} Parser;

static const struct {
    const char *wording, *label;
} parameter_lines[] = {
    {"transaction type: ", "script"},
    {"scaling factor: ", "scale"},
    {"partition method: ", "partition_method"},
    {"partitions: ", "partitions"},
    {"query mode: ", "protocol"},
    {"number of clients: ", "clients"},
    {"number of threads: ", "threads"},
    {"number of transactions per client: ", "transactions"},
    {"duration: ", "seconds"},
    {"maximum number of tries: ", "tries"},
};

static const struct {
    const char *wording;
    PgbenchField field;
} figure_lines[] = {
    {"number of transactions actually processed: ", FIELD_PROCESSED},
    {"number of processed transactions: ", FIELD_PROCESSED},
    {"number of failed transactions: ", FIELD_FAILED},
    {"number of errors: ", FIELD_FAILED},
    {"number of transactions retried: ", FIELD_RETRIED},
    {"number of retried: ", FIELD_RETRIED},
    {"number of retries: ", FIELD_RETRIES},
    {"number of transactions skipped: ", FIELD_SKIPPED},
    {" ms latency limit: ", FIELD_LATE},
    {"latency average = ", FIELD_LATENCY},
    {"latency average: ", FIELD_LATENCY},
    {"latency stddev = ", FIELD_LATENCY_STDDEV},
    {"latency stddev: ", FIELD_LATENCY_STDDEV},
    {"rate limit schedule lag: avg ", FIELD_SCHEDULE_LAG},
    {" connection time = ", FIELD_CONNECTION_TIME},
};

static PgbenchReport *begin_report(Parser *parser)
{
    parser->current = pgbench_report_new(parser->line);
    parser->script = 0;
    g_ptr_array_add(parser->reports, parser->current);
    return parser->current;
}

/*
 * The report that a line of a summary belongs to. REPEATED says that the current report already has
 * such a line.
 */
static PgbenchReport *report_for_summary(Parser *parser, gboolean repeated)
{
    if (!parser->current || repeated || pgbench_report_has_tps(parser->current))
        return begin_report(parser);
    return parser->current;
}

/* The report that a line of stderr belongs to. It precedes its summary, unless pasted after it. */
static PgbenchReport *report_for_error_output(Parser *parser, gboolean repeated)
{
    PgbenchReport *report = parser->current;
    gboolean pasted_after = report && report->server_version && !report->has_error_output;
    if (!report || repeated || (pgbench_report_has_summary(report) && !pasted_after))
        report = begin_report(parser);
    report->has_error_output |= !pgbench_report_has_summary(report);
    return report;
}

/* The names of the built-in scripts have changed between versions; these are the ones -b takes. */
static const char *script_name(const char *printed)
{
    static const char *const names[][2] = {
        {"TPC-B (sort of)", "tpcb-like"},  {"select only", "select-only"},
        {"SELECT only", "select-only"},    {"simple update", "simple-update"},
        {"Update only ", "simple-update"},
    };
    const char *builtin = text_after_first(printed, "builtin: ");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (text_after(builtin ? builtin : printed, names[i][0]))
            return names[i][1];
    return scan_trimmed(text_after(printed, "./") ? printed + 2 : printed);
}

static const char *find_banner(const char *line)
{
    const char *version = text_after_first(line, "pgbench (");
    gboolean is_version =
        version && g_ascii_isdigit(*version) &&
        text_says(version, "^\\d\\d(?:\\.\\d+|devel|beta\\d|rc\\d)(?:[-,)_+.]| [-(])");
    return is_version ? version : NULL;
}

static gboolean read_banner(Parser *parser, const char *line)
{
    const char *version = find_banner(line), *end = strrchr(line, ')');
    if (!version || !end || end < version || *scan_past_quoting(end + 1))
        return FALSE;
    PgbenchReport *report = parser->current;
    if (!report || report->server_version || pgbench_report_has_summary(report))
        report = begin_report(parser);
    const char *server = text_after_first(version, ", server ");
    version = server && server < end ? server : version;
    report->server_version = text_intern_span(version, end - version);
    return TRUE;
}

static gboolean read_progress(Parser *parser, const char *line)
{
    Point tps, latency;
    const char *next = scan_printed_number(text_after_first(line, "progress: "), &tps.seconds);
    if (next)
        next = scan_printed_number(text_after(next, " s,"), &tps.value);
    if (!next || !text_after(next, " tps"))
        return FALSE;
    const GArray *so_far = parser->current ? parser->current->tps_series : NULL;
    gboolean restarted = so_far && so_far->len &&
                         tps.seconds <= g_array_index(so_far, Point, so_far->len - 1).seconds;
    PgbenchReport *report = report_for_error_output(parser, restarted);
    if (!program_rate_is_possible(parser->sink, tps.value, parser->line))
        return TRUE;
    g_array_append_val(report->tps_series, tps);
    /* An idle interval prints a latency of 0, which means that there is none. */
    latency.seconds = tps.seconds;
    if (tps.value > 0 && scan_printed_number(text_after(next, " tps, lat"), &latency.value) &&
        !reader_line_is_cut(parser->reader))
        g_array_append_val(report->latency_series, latency);
    return TRUE;
}

static const char *find_client_abort(const char *line)
{
    static GRegex *regex;
    text_regex(&regex, "[Cc]lient \\d+ (?:script \\d+ )?aborted(?: in| while|:)");
    g_autoptr(GMatchInfo) match = NULL;
    int start;
    if (!strstr(line, "aborted") || !g_regex_match(regex, line, 0, &match))
        return NULL;
    g_match_info_fetch_pos(match, 0, &start, NULL);
    return line + start;
}

static gboolean read_trouble(Parser *parser, const char *line)
{
    const char *message = find_client_abort(line);
    PgbenchReport *report = parser->current;
    if (message) {
        report = report_for_error_output(parser, FALSE);
    } else if (report && strstr(line, "Run was aborted")) {
        /* This follows a summary, even where the rest of stderr was pasted in between. */
        if (!pgbench_report_has_summary(report) && parser->reports->len > 1 &&
            !report->server_version)
            report = parser->reports->pdata[parser->reports->len - 2];
        message = "the run was aborted";
    } else if (strstr(line, "starting vacuum...")) {
        report_for_error_output(parser, report && report->has_error_output);
        return TRUE;
    } else {
        return FALSE;
    }
    if (!report->abort_message)
        report->abort_message = text_intern("pgbench: %.300s", scan_trimmed(message));
    return TRUE;
}

/* What sets a tps line that stands alone apart from the others: "head" in "head 2: tps = ...". */
static const char *words_before(const char *line, const char *end)
{
    static GRegex *regex;
    text_regex(&regex, "(?:\\w{3} )?\\w{3} +\\d+ \\d+:\\d+:\\d+\\S*|\\d{4}-\\d\\d-\\d\\d\\S*"
                       "|\\d+:\\d+:\\d+\\S*|\\.(?:log|txt|out)\\b(?::\\d+)?|</?\\w+>"
                       "|^[^\\pL\\d]+|[^\\pL\\d]+$");
    g_autofree char *before = g_strndup(line, end - line);
    g_autofree char *once = g_regex_replace_literal(regex, before, -1, 0, "", 0, NULL);
    g_autofree char *twice = g_regex_replace_literal(regex, once ? once : "", -1, 0, "", 0, NULL);
    const char *words = name_without_run_number(twice ? twice : "", NULL);
    return *words ? words : NULL;
}

typedef struct {
    const char *start, *number, *remark;
    gboolean is_readable;
    double value;
} TpsLine;

/*
 * Finds pgbench's own tps line, but not the tps of one script, or prose that quotes a rounded
 * figure.
 */
static gboolean find_tps(const char *line, TpsLine *tps)
{
    tps->start = strstr(line, "tps = ");
    if (!tps->start || (tps->start > line && g_ascii_isalnum(tps->start[-1])))
        return FALSE;
    tps->number = text_skip_spaces(tps->start + strlen("tps = "));
    const char *end = tps->number + strcspn(tps->number, " \t(*`<\"");
    tps->remark = text_skip_spaces(end);
    tps->is_readable = scan_printed_number(tps->number, &tps->value) == end;
    gboolean first_on_line = scan_past_quoting(line) == tps->start;
    gboolean six_decimals = end - tps->number > 7 && strchr(".,", end[-7]);
    if (text_after(tps->remark, "(including") || text_after(tps->remark, "(excluding") ||
        text_after(tps->remark, "(without"))
        return first_on_line || six_decimals;
    return (first_on_line || six_decimals) && tps->is_readable && !*scan_past_quoting(end);
}

static gboolean read_tps(Parser *parser, const char *line, const TpsLine *tps, GError **error)
{
    gboolean cut = !*tps->remark && reader_line_is_cut(parser->reader);
    gboolean is_nan = strstr(tps->number, "nan") || strstr(tps->number, "NaN") ||
                      text_after(tps->number, "inf") || text_after(tps->number, "Inf");
    const char *comma = strchr(tps->number, ',');
    if (!is_nan && (!tps->is_readable || tps->value < 0 ||
                    (comma && strspn(comma + 1, "0123456789") == 3 && !strchr(".,", comma[4]))))
        return sink_error(parser->sink, error, parser->line, "could not read the figure in \"%s\"",
                          text_excerpt(tps->start).text);

    PgbenchReport *report = parser->current;
    gboolean first_of_two = text_after(tps->remark, "(including con") != NULL;
    gboolean second_of_two = report && !first_of_two && !report->fields[FIELD_TPS].line &&
                             report->fields[FIELD_TPS_WITH_CONNECTIONS].line;
    if (!second_of_two) {
        report = report_for_summary(parser, FALSE);
        if (!report->parameters)
            report->prefix = words_before(line, tps->start);
    }
    /* With six decimals a figure is whole, even at the very end of a file. */
    const char *point = strchr(tps->number, '.');
    if (is_nan || (cut && report->fields[FIELD_PROCESSED].line && (!point || strlen(point) < 7)))
        return TRUE;
    report->fields[first_of_two ? FIELD_TPS_WITH_CONNECTIONS : FIELD_TPS] =
        (Printed){tps->value, parser->line};
    if (text_after(tps->remark, "(including recon"))
        report->parameters = labels_with(report->parameters, "reconnect", "yes");
    return TRUE;
}

static gboolean read_parameter(Parser *parser, const char *line)
{
    for (size_t i = 0; i < G_N_ELEMENTS(parameter_lines); i++) {
        const char *label = parameter_lines[i].label;
        const char *value = text_after_first(line, parameter_lines[i].wording);
        if (!value)
            continue;
        double number;
        const char *end = number_scan(value = text_skip_spaces(value), &number);
        gboolean in_summary = parser->current && parser->current->parameters &&
                              !pgbench_report_has_tps(parser->current);
        gboolean is_number = end && (in_summary || !text_equal(label, "partitions")) &&
                             text_equal(scan_trimmed(end), text_equal(label, "seconds") ? "s" : "");
        if (text_equal(label, "script"))
            value = script_name(value);
        else if (text_equal(label, "protocol") || text_equal(label, "partition_method"))
            value = scan_trimmed(value);
        else if (is_number)
            value = text_intern_span(value, end - value);
        else
            return FALSE; /* such as a server's "duration: 3.2 ms" */

        PgbenchReport *report = report_for_summary(
            parser, in_summary && (i == 0 || labels_get(parser->current->parameters, label)));
        /* Versions before 15 do not print the default, and must still make the same case. */
        if (!text_equal(label, "tries") || number != 1)
            report->parameters = labels_with(report->parameters, label, value);
        return TRUE;
    }
    return FALSE;
}

static gboolean read_figure(Parser *parser, const char *line)
{
    for (size_t i = 0; i < G_N_ELEMENTS(figure_lines); i++) {
        PgbenchField field = figure_lines[i].field;
        double value, limit;
        const char *end =
            scan_printed_number(text_after_first(line, figure_lines[i].wording), &value);
        if (!end)
            continue;
        PgbenchReport *report =
            report_for_summary(parser, parser->current && parser->current->fields[field].line);
        if (reader_line_is_cut(parser->reader))
            return TRUE;
        report->fields[field] = (Printed){value, parser->line};
        if (field == FIELD_PROCESSED && *end == '/')
            scan_printed_number(end + 1, &report->transactions_wanted);
        if (field == FIELD_SCHEDULE_LAG)
            report->parameters = labels_with(report->parameters, "throttled", "yes");
        if (field == FIELD_LATE && scan_printed_number(text_after_first(line, "above the"), &limit))
            report->parameters =
                labels_with(report->parameters, "latency_limit", number_exact(limit).text);
        return TRUE;
    }
    return FALSE;
}

static gboolean read_statement(Parser *parser, const char *line)
{
    if (parser->count_columns < 0 || strlen(line) <= parser->margin)
        return FALSE;
    PgbenchStatement statement = {.latency.line = parser->line};
    const char *next = scan_printed_number(line + parser->margin, &statement.latency.value);
    gboolean has_decimals =
        next && strcspn(line + parser->margin, ".,") < (size_t)(next - line) - parser->margin;
    double count;
    for (int i = 0; i < parser->count_columns; i++)
        next = scan_printed_number(next, &count);
    if (!next || !has_decimals || !g_ascii_isspace(*next))
        return FALSE;
    const char *script = parser->script ? text_intern("script %d ", parser->script) : "";
    statement.name = text_intern("%sstatement %d: %s", script, ++parser->statement,
                                 text_excerpt(scan_trimmed(next)).text);
    g_array_append_val(parser->current->statements, statement);
    return TRUE;
}

/* The blocks after the tps line, whose wording repeats the summary's. */
static gboolean read_trailer(Parser *parser, const char *line)
{
    PgbenchReport *report = parser->current;
    if (!report || !pgbench_report_has_tps(report))
        return FALSE;
    if (read_statement(parser, line))
        return TRUE;
    if (*scan_past_quoting(line))
        parser->count_columns = -1;

    double number;
    const char *rest, *heading = strstr(line, "statement latencies in milliseconds");
    if (heading) {
        if (scan_printed_number(text_after_first(heading, ", file"), &number))
            parser->script = (int)CLAMP(number, 0, 1000);
        else if (!parser->script && report->statements->len)
            return TRUE;
        parser->count_columns = strstr(heading, " and ") ? 1 : 0;
        if (strstr(heading, "retries"))
            parser->count_columns = 2;
        parser->statement = 0;
        parser->margin = heading - line;
        while (parser->margin > 0 && strchr(" \t-", line[parser->margin - 1]))
            parser->margin--;
    } else if ((rest = scan_printed_number(text_after_first(line, "SQL script"), &number)) &&
               text_after(rest, ": ")) {
        const char *name = script_name(rest + 2);
        report->scripts = report->scripts ? text_intern("%.500s+%s", report->scripts, name) : name;
        parser->script++;
    } else if (report->scripts &&
               scan_printed_number(text_after_first(line, "- weight:"), &number)) {
        report->scripts = text_intern("%s@%s", report->scripts, number_exact(number).text);
    } else if (parser->script && strstr(line, "% of total")) {
        scan_printed_number(text_after_first(line, "- "), &report->of_scripts.pending);
    } else if (parser->script &&
               scan_printed_number(text_after_first(line, "- latency average ="), &number)) {
        report->of_scripts.transactions += report->of_scripts.pending;
        report->of_scripts.milliseconds += report->of_scripts.pending * number;
    } else {
        return parser->script && (strstr(line, "- number of") || strstr(line, "- total number") ||
                                  strstr(line, "- latency"));
    }
    return TRUE;
}

static gboolean read_turn(Parser *parser, const char *line)
{
    int turn, turns;
    if (parser->current && pgbench_pauses_read(parser->current, line))
        return TRUE;
    if (!pgbench_turns_read_heading(line, &turn, &turns))
        return FALSE;
    begin_report(parser)->turn = turn;
    parser->current->turns = turns;
    return TRUE;
}

/* A stray line of another program that shares pgbench's wording is not a run. */
static gboolean is_a_run(const PgbenchReport *report)
{
    return pgbench_report_has_tps(report) || report->server_version || report->tps_series->len ||
           report->abort_message || labels_count(report->parameters) > 1;
}

static gboolean emit(PgbenchReport *report, Sink *sink, GError **error)
{
    pgbench_pauses_remove(report);
    return !is_a_run(report) || pgbench_report_emit(report, sink, error);
}

/*
 * A report takes several times the memory of its run, so it is held only while a later line can
 * change it. That is true of the last two, and of one that further turns may be added to.
 */
static gboolean emit_settled(Parser *parser, GError **error)
{
    enum { MOST_HELD = 500000 };
    GPtrArray *reports = parser->reports;
    while (reports->len > 2 && !((PgbenchReport *)reports->pdata[0])->turn) {
        if (!emit(reports->pdata[0], parser->sink, error))
            return FALSE;
        g_ptr_array_remove_index(reports, 0);
    }
    if (reports->len > MOST_HELD)
        return sink_error(parser->sink, error, parser->line,
                          "a log of turns may have at most %d reports", MOST_HELD);
    return TRUE;
}

static gboolean parse(Reader *reader, Sink *sink, GError **error)
{
    g_autoptr(GPtrArray) reports = g_ptr_array_new_with_free_func(pgbench_report_free);
    Parser parser = {.sink = sink, .reader = reader, .reports = reports, .count_columns = -1};
    for (const char *line; (line = reader_line(reader));) {
        parser.line = reader_line_number(reader);
        TpsLine tps;
        gboolean is_read = read_turn(&parser, line) || read_trailer(&parser, line);
        gboolean is_tps = !is_read && find_tps(line, &tps);
        if (is_tps && !read_tps(&parser, line, &tps, error))
            return FALSE;
        if (is_read || is_tps || read_progress(&parser, line) || read_trouble(&parser, line) ||
            read_banner(&parser, line) || read_figure(&parser, line) ||
            read_parameter(&parser, line))
            reader_claim_line(reader);
        if (!emit_settled(&parser, error))
            return FALSE;
    }
    pgbench_turns_join(reports);
    ARRAY_FOREACH(PgbenchReport, report, reports)
        if (!emit(report, sink, error))
            return FALSE;
    return TRUE;
}

static gboolean probe(const char *start, const ImportOptions *options G_GNUC_UNUSED)
{
    if (strstr(start, " tps, lat ") || find_banner(start) || find_client_abort(start) ||
        (strstr(start, "transaction type: ") && strstr(start, "scaling factor: ")))
        return TRUE;
    if (!strstr(start, "tps = "))
        return FALSE;
    for (;;) {
        g_autofree char *line = scan_next_line(&start);
        TpsLine tps;
        if (!line || find_tps(line, &tps))
            return line != NULL;
    }
}

const Importer pgbench_importer = {
    .name = "pgbench",
    .probe = probe,
    .parse = parse,
    .is_program = TRUE,
    .other_lines = "^(?:total )?number of |^\\d+ of \\d+ tuples|^done in |^pgbench: |^pghost: "};
