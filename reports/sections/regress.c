#include "reports/sections/regress.h"

#include "base/array.h"
#include "base/number.h"
#include "base/text.h"
#include "model/regress.h"

#include <math.h>
#include <string.h>

enum { MOST_NAMED = 6, MOST_PLANS = 3, MOST_PLACES = 20 };

/*
 * The crashes met while looking for plans and for reach. Both searches may have met the same one.
 */
static GPtrArray *read_crashes(const Labels *facts)
{
    GPtrArray *crashes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (const char *const *key = WORDS(FACT_REGRESS_REACH, FACT_REGRESS_PLANS); *key; key++) {
        g_autoptr(RegressResult) result = regress_result_read(facts, *key);
        ARRAY_FOREACH(const RegressStatement, crash, result ? result->crashes : NULL)
            if (g_hash_table_add(seen, (gpointer)text_intern("%s %s", crash->variant, crash->file)))
                regress_add(crashes, *crash);
    }
    return crashes;
}

void regress_add_crashes(Document *document, const Labels *facts, BlockKind kind)
{
    g_autoptr(GPtrArray) crashes = read_crashes(facts);
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    ARRAY_FOREACH(const RegressStatement, crash, crashes)
        g_ptr_array_add(places,
                        (gpointer)text_intern("%s at %s", crash->variant, regress_place(crash)));
    g_autofree char *list = text_list(places, "and", MOST_PLANS);
    if (places->len)
        document_add(document, kind, "A server crashed in the regression tests: %s.", list);
}

static const char *tests_searched(const RegressResult *result)
{
    if (result->tests_run == result->tests)
        return text_intern("the %d regression test%s", result->tests, text_plural(result->tests));
    return text_intern("%d of the %d regression tests", result->tests_run, result->tests);
}

void regress_add_plans(Document *document, const Labels *facts, BlockKind kind)
{
    g_autoptr(RegressResult) result = regress_result_read(facts, FACT_REGRESS_PLANS);
    if (!result)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "In %s, ", tests_searched(result));
    if (result->changed)
        g_string_append_printf(text, "%d of %d statements changed their plan", result->changed,
                               result->compared);
    else
        g_string_append_printf(text, "none of %d statements %s its plan", result->compared,
                               result->unconfirmed ? "was shown to change" : "changed");
    if (result->unconfirmed)
        g_string_append_printf(text, " (%d%s differed, with no time left to try again)",
                               result->unconfirmed, result->changed ? " more" : "");
    const RegressPlanning *planning = &result->planning;
    if (isfinite(planning->change))
        g_string_append_printf(text,
                               "; the planning time of %s moved by %s%% (%s%% to %s%%), which "
                               "with one link a side is no verdict",
                               result->changed ? "the others" : "a typical one",
                               number_signed(planning->change, 1).text,
                               number_signed(planning->low, 1).text,
                               number_signed(planning->high, 1).text);
    document_add(document, kind, "%s.", text->str);
}

void regress_add_reach(Document *document, const Labels *facts, BlockKind kind)
{
    g_autoptr(RegressResult) result = regress_result_read(facts, FACT_REGRESS_REACH);
    if (!result)
        return;
    const char *change = result->is_of_removed ? "removed" : "added";
    const char *lines = result->wanted == 1
                            ? text_intern("the one %s line", change)
                            : text_intern("the %d %s lines", result->wanted, change);
    guint count = result->statements->len;
    if (count == 0) {
        document_add(document, kind, "No statement in %s executes %s that no workload reached.",
                     tests_searched(result), lines);
        return;
    }
    const char *share =
        result->covered < result->wanted ? text_intern("%d of ", result->covered) : "";
    document_add(
        document, kind,
        "A search of %s found %u statement%s that execute%s %s%s that no workload reached.",
        tests_searched(result), count, text_plural(count), count == 1 ? "s" : "", share, lines);
}

static void add_code(Document *document, const char *code)
{
    if (code)
        document_add(document, BLOCK_SQL, "%s", code);
}

static void add_crash_details(Document *document, const Labels *facts)
{
    g_autoptr(GPtrArray) crashes = read_crashes(facts);
    document_add(document, BLOCK_HEADING, "Crashes in the regression tests");
    ARRAY_FOREACH(const RegressStatement, crash, crashes) {
        document_add(document, BLOCK_PARAGRAPH, "The server of %s crashed at %s:", crash->variant,
                     regress_place(crash));
        add_code(document, crash->sql);
        add_code(document, crash->complaint);
    }
    document_drop_empty_section(document);
}

/* "a.sql:1, 5, b.sql:2" */
static char *list_places(const GPtrArray *places)
{
    GString *list = g_string_new(NULL);
    ARRAY_FOREACH(const char, place, places) {
        size_t length = strcspn(place, ":") + 1;
        gboolean repeats_file = place_index > 0 && place[length - 1] == ':' &&
                                strncmp(place, places->pdata[place_index - 1], length) == 0;
        g_string_append_printf(list, "%s%s", place_index ? ", " : "",
                               place + (repeats_file ? length : 0));
    }
    return g_string_free(list, FALSE);
}

static void add_plan_details(Document *document, const RegressResult *result)
{
    document_add(document, BLOCK_HEADING, "Plans in the regression tests");
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    ARRAY_FOREACH(const RegressStatement, statement, result->statements) {
        if (statement_index >= MOST_PLANS || !statement->plan_before || !statement->plan_after) {
            g_ptr_array_add(others, (gpointer)regress_place(statement));
            continue;
        }
        document_add(document, BLOCK_PARAGRAPH, "%s:", regress_place(statement));
        add_code(document, statement->sql);
        document_add(document, BLOCK_CODE, "-- %s\n%s\n\n-- %s\n%s", result->baseline,
                     statement->plan_before, result->candidate, statement->plan_after);
    }
    array_sort(others, (GCompareFunc)text_compare_naturally);
    /* Those that were not kept are only counted. */
    g_ptr_array_set_size(others, (gint)MIN(others->len, MOST_PLACES));
    int unnamed = result->changed - (int)MIN(result->statements->len, MOST_PLANS + others->len);
    g_autofree char *list = list_places(others);
    if (others->len)
        document_add(document, BLOCK_PARAGRAPH, "The plan also changed at %s%s.", list,
                     unnamed > 0 ? text_intern(", and in %d more", unnamed) : "");
    if (result->unsteady)
        document_add(document, BLOCK_PARAGRAPH,
                     "%d statement%s differed between the sides, but also between runs of one "
                     "side, and so did not count.",
                     result->unsteady, text_plural(result->unsteady));
    const RegressPlanning *planning = &result->planning;
    if (isfinite(planning->change))
        document_add(document, BLOCK_PARAGRAPH,
                     "The change in planning time is that of a typical one of %d statements whose "
                     "plans stayed, each planned once a side, with a 95%% interval over %d tests. "
                     "It leaves out the luck of a link, which can be several percent.",
                     planning->statements, planning->tests);
    document_drop_empty_section(document);
}

static void add_reach_details(Document *document, const RegressResult *result)
{
    document_add(document, BLOCK_HEADING, "Statements that execute what no workload did");
    ARRAY_FOREACH(const RegressStatement, statement, result->statements) {
        g_autoptr(GPtrArray) functions = text_split(statement->functions, "\n");
        g_autofree char *list = text_list(functions, "and", MOST_NAMED);
        document_add(document, BLOCK_PARAGRAPH,
                     "%s executes %d such line%s, in %s%s:", regress_place(statement),
                     statement->lines, text_plural(statement->lines), list,
                     statement->stands_alone ? "" : ", but fails or needs its session");
        add_code(document, statement->sql);
    }
    document_drop_empty_section(document);
}

void regress_add_details(Document *document, const Labels *facts)
{
    g_autoptr(RegressResult) plans = regress_result_read(facts, FACT_REGRESS_PLANS);
    g_autoptr(RegressResult) reach = regress_result_read(facts, FACT_REGRESS_REACH);
    add_crash_details(document, facts);
    if (plans)
        add_plan_details(document, plans);
    if (reach)
        add_reach_details(document, reach);
}

static json_t *json_of_fact(const Labels *facts, const char *key)
{
    g_autoptr(RegressResult) result = regress_result_read(facts, key);
    return result ? regress_result_json(result, key) : json_null();
}

json_t *regress_json(const Labels *facts)
{
    return json_pack("{s:o, s:o}", "reach", json_of_fact(facts, FACT_REGRESS_REACH), "plans",
                     json_of_fact(facts, FACT_REGRESS_PLANS));
}
