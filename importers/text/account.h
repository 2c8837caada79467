/* The line that tells the user how a file's tables were read, since a wrong guess is easy to miss.
 */
#pragma once

#include "importers/text/columns.h"

typedef struct Account Account;

/* Starts an account of the figures that go into SINK from now on. */
Account *account_new(const Sink *sink);
void account_free(Account *account);

void account_add_sheet(Account *account, const Sheet *sheet, const GArray *columns);

void account_add_repeat(Account *account, const Sheet *sheet);

/* CELLS are the figure's row of a long table, by title. */
void account_add_figure(Account *account, const Labels *cells);

/* Adds that line to the sink's results. Call this once all the figures are in the sink. */
void account_give(const Account *account);
