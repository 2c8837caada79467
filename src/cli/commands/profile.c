/* pgverdict profile: list the functions whose share of the time moved. */
#include "analysis/count_moves.h"
#include "base/text.h"
#include "cli/comparing.h"
#include "cli/database.h"
#include "cli/terminal.h"
#include "reports/sections/counts.h"
#include "reports/sections/profiles.h"

enum { USUAL_FUNCTIONS = 20 };

static const Option options[] = {
    {"format", 0, "FORMAT", "text (the default), markdown, csv, json or folded"},
    {"top", 0, "N", "the most functions in a table (default 20)"},
    {"count", 0, NULL, "only the counts of instructions, if there are samples too"},
    {"baseline", 0, "VARIANT", "what the others are compared with"},
    {"where", 0, "KEY=VALUE", "only profiles with this label, node or variant", TRUE},
    {NULL},
};

static Table *to_records(const GPtrArray *pairs)
{
    Table *table = table_with_columns(
        WORDS("function", "baseline_self", "baseline_total", "candidate_self", "candidate_total",
              "baseline_microseconds", "candidate_microseconds", "candidate", "node", "case"));
    ARRAY_FOREACH(const ProfilePair, pair, pairs)
        for (guint i = 0; i < pair->moves->len; i++) {
            const FunctionMove *move = &g_array_index(pair->moves, FunctionMove, i);
            table_add_text(table, move->name);
            for (int side = 0; side < 2; side++) {
                table_add_number(table, move->self[side]);
                table_add_number(table, move->total[side]);
            }
            for (int side = 0; side < 2; side++)
                table_add_number(table, profile_pair_microseconds(pair, side, move->total[side]));
            table_add_text(table, pair->variants[1]);
            table_add_text(table, pair->node);
            table_add_text(table, labels_text(pair->labels));
        }
    return table;
}

/* NULL unless some count knows its functions. */
static Table *count_records(const Study *study)
{
    Table *table = NULL;
    ARRAY_FOREACH(const Comparison, one, study->comparisons) {
        g_autoptr(GPtrArray) moves = count_moves_of(one);
        if (moves && !table)
            table =
                table_with_columns(WORDS("function", "baseline_instructions",
                                         "candidate_instructions", "candidate", "node", "case"));
        ARRAY_FOREACH(const CountMove, move, moves) {
            table_add_text(table, move->function);
            table_add_number(table, move->before);
            table_add_number(table, move->after);
            table_add_text(table, one->candidate->name);
            table_add_text(table, one->subject.node);
            table_add_text(table, labels_text(one->subject.labels));
        }
    }
    return table;
}

/* The outermost frame says whose stacks they are, so that grep can take any one profile. */
static gboolean print_folded(const GPtrArray *pairs, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) done = text_table_new();
    ARRAY_FOREACH(const ProfilePair, pair, pairs)
        for (int side = 0; side < 2; side++) {
            g_autofree char *root =
                g_strdup_printf("%s%s%s%s%s", pair->variants[side], pair->labels ? " " : "",
                                labels_text(pair->labels), *pair->node ? " " : "", pair->node);
            g_autoptr(GPtrArray) stacks = profile_sorted_stacks(pair->profiles[side]);
            if (!g_hash_table_add(done, g_strdup(g_strdelimit(root, ";\n", ' '))))
                continue;
            ARRAY_FOREACH(const char, stack, stacks) {
                g_autofree char *line = g_strdup_printf("%s;%s %u", root, stack,
                                                        profile_count(pair->profiles[side], stack));
                text_append_printable(text, line);
                g_string_append_c(text, '\n');
            }
        }
    return terminal_print(text, error);
}

static ExitStatus run(Args *args, GError **error)
{
    gboolean is_folded = text_equal(args_get(args, "format"), "folded");
    Format format = is_folded ? FORMAT_CSV : output_format(args);
    int most = args_int(args, "top", 1, G_MAXINT, USUAL_FUNCTIONS);
    g_autoptr(Results) results = database_load(args, 0, error);
    g_autoptr(Study) study =
        results ? comparing_study_alone(args, results, FORMAT_TEXT, error) : NULL;
    if (!study)
        return EXIT_BAD_INPUT;
    g_autoptr(GPtrArray) pairs =
        args_has(args, "count") ? g_ptr_array_new() : profiles_of_study(study);
    g_autoptr(Document) document = document_new(NULL);
    ARRAY_FOREACH(const ProfilePair, pair, pairs)
        profiles_add_table(document, pair, (guint)most);
    counts_add_functions(document, study, (guint)most);
    profiles_add_waits(document, study);
    g_autoptr(Table) counted = count_records(study);
    if (counted && !is_folded && !format_is_for_people(format) && pairs->len == 0) {
        output_table(g_steal_pointer(&counted), "functions", format, error);
        return EXIT_DONE;
    }
    if (pairs->len == 0 && (document->blocks->len == 0 || !format_is_for_people(format))) {
        error_input(error, "%s has no profiles to compare", revision_title(study->revision));
        error_hint(error, "Make them with \"pgverdict run FILE --resume --profile\".");
        return EXIT_BAD_INPUT;
    }
    if (is_folded)
        print_folded(pairs, error);
    else if (format_is_for_people(format))
        output_findings(document, results, format, error);
    else
        output_table(to_records(pairs), "functions", format, error);
    return EXIT_DONE;
}

const Command profile_command = {
    .name = "profile",
    .summary = "list the functions whose share of the time moved",
    .usage = "-e NAME[@REV] [OPTION...]",
    .description =
        "Compares the profiles that \"pgverdict run --profile\" stored, and leaves out what "
        "sampling noise explains. After --wait-events it also shows where each variant waited, and "
        "after --count the functions whose instructions moved.",
    .examples = "profile -e read-only\nprofile -e read-only --where clients=8 --format folded",
    .groups = (const OptionGroup[]){EXPERIMENT_GROUPS("Options"), {"Options", options}, {NULL}},
    .run = run,
};
