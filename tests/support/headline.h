/* For the tests of what an experiment is judged by. */
#pragma once

/* The metrics of the primary comparisons in VERDICTS, which is JSON, with spaces between. */
const char *primary_metrics(const char *verdicts);
