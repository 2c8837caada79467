/* Builds that each add to the one before, as HEAD, HEAD + A, and HEAD + A + B do. */
#pragma once

#include "analysis/study.h"

/*
 * The names of the builds, from the baseline up. Empty unless STUDY has three or more that may form
 * a stack.
 */
GPtrArray *stack_of_builds(const Study *study);
