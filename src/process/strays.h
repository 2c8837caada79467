/*
 * The processes that commands have left running. They are found by their commands' process groups.
 * On Linux a daemon, which leaves its group, is found by a mark in its environment.
 */
#pragma once

#include "process/janitor.h"

typedef struct Strays Strays;

/* JANITOR kills them if pgverdict dies first. Without CLAIMS_DAEMONS, daemons are left alone. */
Strays *strays_new(Janitor *janitor, gboolean claims_daemons);

/* Kills them all. */
void strays_free(Strays *strays);

/* The mark in the environment of each command has to begin with this text. */
const char *strays_mark(const Strays *strays);

/* Adds whatever is left of the command that led GROUP, which has ended. Any thread may call it. */
void strays_adopt(Strays *strays, pid_t group);

/* Sends them a signal, and says if there were any. No command may be running. 0 only looks. */
gboolean strays_signal(Strays *strays, int signal_number);
