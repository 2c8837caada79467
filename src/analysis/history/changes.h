/* The steps and drifts of a trend. docs/method/history.md has the method. */
#pragma once

#include "analysis/history/trend.h"

/* Gives TREND its steps and its noise, and each point its level. */
void changes_find(Trend *trend, Criteria criteria);
