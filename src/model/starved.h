/* The note on a run whose server spent much of its time waiting for a processor. */
#pragma once

enum { NOTED_STARVED_PERCENT = 20 };

#define STARVED_NOTE                                                                               \
    "Other programs kept the server waiting for a processor. The times leave that wait out, but "  \
    "are less sure than on a quiet machine."
