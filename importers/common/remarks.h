/*
 * Decides whether a column of remarks is a label. It is not if some rows leave it empty and the
 * other columns already tell the rows apart. As a label it would take each run with a remark out of
 * its case.
 */
#pragma once

#include "importers/common/grid.h"

typedef struct RemarkSurvey RemarkSurvey;

/* NULL unless HEADER has a column of remarks. VALUE is the column of the figures. */
RemarkSurvey *remark_survey_new(const Row *header, int value);
void remark_survey_free(RemarkSurvey *survey);

void remark_survey_add(RemarkSurvey *survey, const Row *row);

/* The column of remarks if it is no label, or else -1. */
int remark_survey_column(const RemarkSurvey *survey);
