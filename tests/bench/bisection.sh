#!/bin/sh
# How often a bisection is right.
"$(dirname "$PGVERDICT")/tests/bench/bisection"
