/* Notices what would make a run's figures wrong although its steps go on. For the main thread. */
#pragma once

#include "harness/postgres/standbys.h"
#include "harness/steps/step.h"

typedef struct {
    Stage *stage;
    StandbyWatch standbys;
    double suspensions; /* as of the last check */
    gint64 last_check;
} Watchdog;

/* STAGE must have its links. */
Watchdog watchdog_start(Stage *stage, const Step *steps);

/* Fails if we were suspended in a timed step, or a server has ended. Sends no query. */
gboolean watchdog_check_processes(Watchdog *watchdog, GError **error);

/* Fails if a subscription or a standby has broken. */
gboolean watchdog_check_links(Watchdog *watchdog, const Look *look, GError **error);

/* After the steps: fails for what they may have survived, such as a crash. */
gboolean watchdog_look_back(const Stage *stage, const Deadline *deadline, GError **error);

/* A client only sees its connection drop. Replaces *ERROR if a server that is down can say why. */
void watchdog_explain(const Deployment *deployment, GError **error);
