/* What a run records of a node that was already running, whose build the variant does not choose.
 */
#pragma once

#define FACTS_SERVER "server" /* the kind; it also has FACT_VERSION */
#define FACT_SERVER_STARTED "started"
