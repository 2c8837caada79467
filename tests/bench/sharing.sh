#!/bin/sh
# How often the verdicts are right on made-up runs. `make bench` builds the program.
"$(dirname "$PGVERDICT")/tests/bench/sharing"
