#!/bin/sh
# Stands first on the PATH as other/sbatch, and notes the options that the real one is given.
echo "$*" >>"$(dirname "$0")/../options"
PATH=${PATH#*:} exec sbatch "$@"
