#!/bin/sh
# Steps and nightly alarms in made-up series. `make bench` builds the program.
"$(dirname "$PGVERDICT")/tests/bench/history"
