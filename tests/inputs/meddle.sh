#!/bin/sh
# Stands for someone else, who runs the commands in the file "meddling" once, during round $1.
if [ "${round:?}" = "$1" ] && [ -e meddling ]; then
    sh meddling
    rm meddling
fi
