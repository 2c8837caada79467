/* Whether results from several machines agree. */
#pragma once

#include "analysis/study.h"

/* A sentence, or NULL with only one machine. The label "host" also names a machine. */
char *machines_describe_agreement(const Study *study);
