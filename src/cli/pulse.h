/* A call once a second, from a thread of its own, so that it comes whatever we are waiting for. */
#pragma once

typedef void (*Beat)(int seconds_since_start);

/* Takes the place of any earlier one. */
void pulse_start(Beat beat);

/* No beat is under way or to come once this returns. */
void pulse_stop(void);
