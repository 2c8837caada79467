#include "model/regress.h"

#include "base/array.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

typedef enum { AS_TEXT, AS_LIST, AS_COUNT, AS_FLAG, AS_NUMBER } Form;

/* A member of a struct, which has the same name in JSON. A table ends with an empty one. */
typedef struct {
    const char *name;
    Form form;
    size_t offset;
} Field;

#define FIELD(type, member, how)                                                                   \
    {                                                                                              \
        .name = #member, .form = AS_##how, .offset = offsetof(type, member)                        \
    }
#define OF_STATEMENT(member, how) FIELD(RegressStatement, member, how)
#define OF_RESULT(member, how) FIELD(RegressResult, member, how)
#define OF_PLANNING(member, how) FIELD(RegressPlanning, member, how)

static const Field PLACE[] = {
    OF_STATEMENT(file, TEXT), OF_STATEMENT(line, COUNT), OF_STATEMENT(sql, TEXT), {0}};
static const Field REACHING[] = {OF_STATEMENT(lines, COUNT),
                                 OF_STATEMENT(functions, LIST),
                                 OF_STATEMENT(needs, LIST),
                                 OF_STATEMENT(stands_alone, FLAG),
                                 {0}};
static const Field CHANGED[] = {
    OF_STATEMENT(plan_before, TEXT), OF_STATEMENT(plan_after, TEXT), {0}};
static const Field CRASHED[] = {OF_STATEMENT(variant, TEXT), OF_STATEMENT(complaint, TEXT), {0}};
static const Field SEARCH[] = {OF_RESULT(baseline, TEXT),  OF_RESULT(candidate, TEXT),
                               OF_RESULT(tests, COUNT),    OF_RESULT(tests_run, COUNT),
                               OF_RESULT(seconds, NUMBER), {0}};
static const Field REACH[] = {OF_RESULT(is_of_removed, FLAG),
                              OF_RESULT(wanted, COUNT),
                              OF_RESULT(reached, COUNT),
                              OF_RESULT(covered, COUNT),
                              {0}};
static const Field PLANS[] = {OF_RESULT(compared, COUNT),
                              OF_RESULT(changed, COUNT),
                              OF_RESULT(unsteady, COUNT),
                              OF_RESULT(unconfirmed, COUNT),
                              {0}};
static const Field PLANNING[] = {OF_PLANNING(statements, COUNT), OF_PLANNING(tests, COUNT),

                                 OF_PLANNING(change, NUMBER),    OF_PLANNING(low, NUMBER),
                                 OF_PLANNING(high, NUMBER),      {0}};

RegressResult *regress_result_new(void)
{
    RegressResult result = {.statements = g_ptr_array_new_with_free_func(g_free),
                            .crashes = g_ptr_array_new_with_free_func(g_free),
                            .planning = {.change = NAN, .low = NAN, .high = NAN}};
    return g_memdup2(&result, sizeof result);
}

void regress_result_free(RegressResult *result)
{
    g_ptr_array_unref(result->statements);
    g_ptr_array_unref(result->crashes);
    g_free(result);
}

void regress_add(GPtrArray *statements, RegressStatement statement)
{
    g_ptr_array_add(statements, g_memdup2(&statement, sizeof statement));
}

const char *regress_place(const RegressStatement *statement)
{
    return statement->line ? text_intern("%s:%d", statement->file, statement->line)
                           : statement->file;
}

static json_t *write_value(Form form, gconstpointer at)
{
    if (form == AS_COUNT)
        return json_integer(*(const int *)at);
    if (form == AS_FLAG)
        return json_boolean(*(const gboolean *)at);
    if (form == AS_NUMBER)
        return json_from_number(*(const double *)at);
    const char *text = *(const char *const *)at;
    if (form == AS_TEXT)
        return json_from_text(text);
    g_autoptr(GPtrArray) items = text_split(text, "\n");
    return json_from_texts(items);
}

static json_t *write_fields(json_t *object, const Field *fields, gconstpointer owner)
{
    for (; fields->name; fields++)
        json_object_set_new(object, fields->name,
                            write_value(fields->form, (const char *)owner + fields->offset));
    return object;
}

static const char *read_list(const json_t *array)
{
    g_autoptr(GString) text = g_string_new(NULL);
    JSON_FOREACH(item, array)
        if (json_is_string(item))
            g_string_append_printf(text, "%s%s", text->len ? "\n" : "", json_string_value(item));
    return text_intern_string(text->str);
}

static void read_fields(const json_t *object, const Field *fields, gpointer owner)
{
    for (; fields->name; fields++) {
        const json_t *value = json_object_get(object, fields->name);
        gpointer at = (char *)owner + fields->offset;
        if (fields->form == AS_COUNT)
            *(int *)at = (int)CLAMP(json_integer_value(value), 0, G_MAXINT);
        else if (fields->form == AS_FLAG)
            *(gboolean *)at = json_is_true(value);
        else if (fields->form == AS_NUMBER)
            *(double *)at = json_get_number(object, fields->name);
        else
            *(const char **)at =
                fields->form == AS_LIST ? read_list(value) : json_get_text(object, fields->name);
    }
}

static json_t *write_statements(const GPtrArray *statements, const Field *fields)
{
    json_t *array = json_array();
    ARRAY_FOREACH(const RegressStatement, statement, statements)
        json_array_append_new(
            array, write_fields(write_fields(json_object(), PLACE, statement), fields, statement));
    return array;
}

static void read_statements(const json_t *array, const Field *fields, GPtrArray *statements)
{
    JSON_FOREACH(item, array) {
        RegressStatement statement = {0};
        read_fields(item, PLACE, &statement);
        read_fields(item, fields, &statement);
        if (statement.file && (fields != CRASHED || statement.variant))
            regress_add(statements, statement);
    }
}

json_t *regress_result_json(const RegressResult *result, const char *key)
{
    gboolean is_reach = text_equal(key, FACT_REGRESS_REACH);
    json_t *object = write_fields(json_object(), SEARCH, result);
    write_fields(object, is_reach ? REACH : PLANS, result);
    if (!is_reach)
        write_fields(json_ensure(object, "planning", JSON_OBJECT), PLANNING, &result->planning);
    json_object_set_new(object, "statements",
                        write_statements(result->statements, is_reach ? REACHING : CHANGED));
    json_object_set_new(object, "crashes", write_statements(result->crashes, CRASHED));
    return object;
}

const Labels *regress_result_write(const RegressResult *result, const Labels *facts,
                                   const char *key)
{
    g_autoptr(json_t) object = regress_result_json(result, key);
    json_object_set_new(object, "tree", json_from_text(result->tree));
    g_autoptr(GString) text = g_string_new(NULL);
    json_append_compact(text, object);
    return labels_with(facts, key, text->str);
}

RegressResult *regress_result_read(const Labels *facts, const char *key)
{
    const char *text = labels_get(facts, key);
    g_autoptr(json_t) object = text ? json_parse(text, strlen(text), 0, NULL) : NULL;
    if (!json_get_text(object, "baseline") || !json_get_text(object, "candidate"))
        return NULL;
    gboolean is_reach = text_equal(key, FACT_REGRESS_REACH);
    RegressResult *result = regress_result_new();
    result->tree = json_get_text(object, "tree");
    read_fields(object, SEARCH, result);
    read_fields(object, is_reach ? REACH : PLANS, result);
    read_fields(json_object_get(object, "planning"), PLANNING, &result->planning);
    read_statements(json_object_get(object, "statements"), is_reach ? REACHING : CHANGED,
                    result->statements);
    read_statements(json_object_get(object, "crashes"), CRASHED, result->crashes);
    return result;
}
