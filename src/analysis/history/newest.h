/* The nightly alarm: whether a point stands out from those before it. */
#pragma once

#include "analysis/history/trend.h"

/* Judges the point at INDEX, as one of FAMILY_SIZE that are judged together. */
TrendNewest newest_judge(const Trend *trend, guint index, guint family_size, Criteria criteria);
