/*
 * Recomputes what a mail says from the runs that it lists, and names the lines that it could not
 * check.
 */
#pragma once

#include "analysis/study.h"
#include "audit/findings.h"
#include "importers/common/sink.h"

/* NAME is for messages. Fails if a table cannot be read. */
Audit *audit_new(const char *name, const char *text, const ImportOptions *options,
                 Criteria criteria, GError **error);
void audit_free(Audit *audit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Audit, audit_free)
