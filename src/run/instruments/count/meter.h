/* A way to count the instructions of all the processes of one server. */
#pragma once

#include "model/counts.h"
#include "run/postgres/server.h"

typedef struct {
    gpointer (*open)(const Server *server, GError **error);

    /* Adds what was executed since the last call to INTO, or forgets it if that is NULL. */
    gboolean (*read)(gpointer state, Instructions *into, GError **error);
    void (*close)(gpointer state); /* or NULL */

    /* May be NULL. Stops or resumes counting one process, which runs much faster meanwhile. */
    gboolean (*follow)(const Server *server, int pid, gboolean is_counted, GError **error);

    /* May be NULL. The server has just been started again. */
    gboolean (*follow_restart)(gpointer state, GError **error);
} Meter;

/* For a server that was started by callgrind_launch(). */
extern const Meter callgrind_meter;
gboolean callgrind_check(GError **error);
void callgrind_launch(const Server *server, const Labels *settings, GPtrArray *arguments);

/* About how many times slower a server is under callgrind. */
enum { CALLGRIND_SLOWDOWN = 50 };

/* Reads the processor's own counter, which gives a total but no count for each function. */
extern const Meter cpu_meter;
gboolean cpu_meter_is_available(void);

/* As cpu_meter's open(), but counts nanoseconds of CPU time, which needs no hardware counter. */
gpointer cpu_meter_open_clock(const Server *server, GError **error);
