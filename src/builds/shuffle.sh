# shellcheck shell=sh disable=SC2154
# Links the server of the built tree that it runs in again, with its objects in an order that is
# drawn from $layout, and installs it in $prefix.
cat >shuffled-link <<'LINK'
for word; do case $word in *.o) echo "$word" ;; esac; done |
    awk -v x="$layout" '{ for (i = 0; i < 3; i++) x = x * 16807 % 2147483647; print x, $0 }' |
    sort -n | cut -d ' ' -f 2- >shuffled-objects
compiler=
while [ "$1" != -- ]; do compiler="$compiler $1"; shift; done
shift
for word; do shift; case $word in *.o) ;; *) set -- "$@" "$word" ;; esac; done
exec $compiler $(cat shuffled-objects) "$@"
LINK
compiler=$(sed -n 's/^CC = //p' src/Makefile.global)
rm src/backend/postgres
"$make" -C src/backend autodepend=yes prefix="$prefix" CC="sh '$PWD/shuffled-link' $compiler --" postgres
[ -s src/backend/shuffled-objects ]
cp src/backend/postgres "$prefix/bin/postgres"
