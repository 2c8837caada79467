#include "importers/common/remarks.h"

#include "base/text.h"

struct RemarkSurvey {
    int column, value;
    GHashTable *rows; /* the text of each row without its remark and its figure */
    gboolean has_empty_cell, has_twins;
};

RemarkSurvey *remark_survey_new(const Row *header, int value)
{
    for (guint i = 0; i < header->count; i++)
        if (text_says(header->cells[i], "^(?:note|remark|comment)s?$")) {
            RemarkSurvey survey = {.column = (int)i, .value = value, .rows = text_table_new()};
            return g_memdup2(&survey, sizeof survey);
        }
    return NULL;
}

void remark_survey_free(RemarkSurvey *survey)
{
    g_hash_table_unref(survey->rows);
    g_free(survey);
}

void remark_survey_add(RemarkSurvey *survey, const Row *row)
{
    survey->has_empty_cell |= !*row_cell(row, survey->column);
    if (survey->has_twins)
        return;
    GString *others = g_string_new(NULL);
    for (int i = 0; i < (int)row->count; i++)
        if (i != survey->column && i != survey->value && *row->cells[i])
            g_string_append_printf(others, "%d %s\n", i, row->cells[i]);
    survey->has_twins = !g_hash_table_add(survey->rows, g_string_free(others, FALSE));
}

int remark_survey_column(const RemarkSurvey *survey)
{
    return survey->has_empty_cell && !survey->has_twins ? survey->column : -1;
}
