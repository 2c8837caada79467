/* Reads a floating-point value as a server prints it, to only so many bits. */
#pragma once

/* TEXT has LENGTH bytes. The result has BITS significant ones, 1 to 40, and a zero has no sign. */
double float_round_text(const char *text, int length, int bits);
