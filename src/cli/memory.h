/* What happens when memory runs out. */
#pragma once

/* From now on a failed allocation ends the program with a message and status 3, not a signal. */
void memory_end_cleanly(void);
