/* A table that is not stored, but worked out when a query reads it. */
#pragma once

#include "model/results.h"

typedef struct {
    const char *name;    /* NULL ends a list */
    const char *columns; /* as CREATE TABLE has them */
    /* Adds to ROWS an array of values for each row that the RESULTS of one experiment give. */
    void (*compute)(Results *results, json_t *rows);
} ComputedTable;
