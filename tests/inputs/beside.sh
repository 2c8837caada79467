#!/bin/sh
# Once, from within a run, starts another pgverdict with the arguments in the file "second".
if [ -e second ]; then
    arguments=$(cat second)
    rm second
    eval "pgverdict $arguments" >second.out 2>&1
    echo $? >second.status
fi
echo 1
