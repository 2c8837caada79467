#!/bin/sh
# Prints the nights from $1 to $2 of March as a table. From the 13th on, 4 clients lose a fifth.
awk -v first="$1" -v last="$2" 'BEGIN {
    print "revision,date,commit,clients,metric,value"
    for (night = first; night <= last; night++)
        for (clients = 1; clients <= 16; clients *= 4) {
            noise = 1 + (night * night * 7 + clients * 3) % 11 / 2000
            printf "n%d,2025-03-%02d,c0ffee%02d,%d,tps,%.2f\n", night, night, night, clients,
                1000 * clients * noise * (night >= 13 && clients == 4 ? 0.8 : 1)
        }
}'
