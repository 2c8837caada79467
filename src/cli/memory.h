/* How the program gets its memory, and what happens when there is no more. */
#pragma once

/* From now on a failed allocation ends the program with a message and status 3, not a signal. */
void memory_end_cleanly(void);

/* For a command that may fill tens of megabytes: asks that the heap start with huge pages. */
void memory_prefer_huge_pages(void);
