/* What a run keeps of a node that was already running, whose build is not the variant's. */
#pragma once

#define FACTS_SERVER "server" /* the kind; it also has FACT_VERSION */
#define FACT_SERVER_STARTED "started"
