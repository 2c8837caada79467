/*
 * The facts that a run keeps about a server that was already running, and so does not have the
 * variant's build.
 */
#pragma once

#define FACTS_SERVER "server" /* the kind of these RunFacts, which also have FACT_VERSION */
#define FACT_SERVER_STARTED "started"
