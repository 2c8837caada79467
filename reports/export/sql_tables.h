/* The verdicts and the steps as tables for queries. Add columns at the end, and change none. */
#pragma once

#include "model/computed_table.h"

extern const ComputedTable sql_tables[];
