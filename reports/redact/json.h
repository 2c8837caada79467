/* Takes what is private out of results on their way to JSON, and keeps distinct names distinct. */
#pragma once

#include "model/interchange.h"
#include "reports/redact/redact.h"

typedef struct JsonRedactor JsonRedactor;

/* Borrows REDACTOR, which has learnt RESULTS. */
JsonRedactor *json_redactor_new(Redactor *redactor, const Results *results);
void json_redactor_free(JsonRedactor *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonRedactor, json_redactor_free)

/* An InterchangeFilter; it may change VALUE. An experiment file it cannot clear becomes null. */
json_t *redact_piece(JsonRedactor *names, InterchangePiece piece, json_t *value);
