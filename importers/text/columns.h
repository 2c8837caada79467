/* The role of each column of a wide table, from its title and its cells. */
#pragma once

#include "importers/common/sink.h"
#include "importers/text/page.h"
#include "importers/text/role.h"

/* A WideColumn for each of the sheet's titles. */
GArray *columns_classify(const Sheet *sheet, const ImportOptions *options);
