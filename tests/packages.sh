#!/bin/sh
# Tries the Debian package, the tarball (under clang) and a clone (under gcc), each outside the
# checkout and as an ordinary user. Any compiler warning fails it. Only the package is optimised,
# which halves the time of the other two builds.
# Usage: packages.sh BUILD VERSION
set -eu
build=$(cd "$1" && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
chmod 755 "$folder"
unset MAKEFLAGS MAKELEVEL

dpkg-deb --extract "$build/pgverdict_$2"_*.deb "$folder/package"
tar -xzf "$build/pgverdict-$2.tar.gz" -C "$folder"
git clone --quiet "file://$PWD" "$folder/clone"

cat >"$folder/try.sh" <<'SCRIPT'
set -eu
export HOME="$PWD"
jobs=$(getconf _NPROCESSORS_ONLN)
make -s -j"$jobs" -C "pgverdict-$1" install CC=clang CFLAGS=-Werror PREFIX="$PWD/from-tarball" >/dev/null
make -s -j"$jobs" -C clone install CC=gcc CFLAGS=-Werror DESTDIR="$PWD/from clone" >/dev/null
make -s -C clone uninstall DESTDIR="$PWD/from clone"
[ -z "$(find 'from clone' -type f)" ]
make -s -C clone install DESTDIR="$PWD/from clone"
cp clone/sample-data/mails/distributed-writes.csv figures.csv
rm -rf clone "pgverdict-$1"

for prefix in package/usr from-tarball 'from clone/usr/local'; do (
    PATH="$PWD/$prefix/bin:$PATH"
    cd "$(mktemp -d "$PWD/work.XXXXXX")"
    pgverdict import -e mail ../figures.csv
    pgverdict run read-write --set scale=1 --set clients=1 --set seconds=1 --set warmup=0 \
        --set shared_buffers=32MB --rounds 2 >run.log 2>&1 || { cat run.log; exit 1; }
    pgverdict report -e mail -e read-write -o report >/dev/null
    ls report/*.png report/*.html "../$prefix"/share/man/man1/pgverdict.1* >/dev/null
    echo "$prefix: import, run and report work"
) done
SCRIPT

cd "$folder"
if [ "$(id -u)" = 0 ]; then
    chown -R nobody .
    setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups env PATH=/usr/bin:/bin sh try.sh "$2"
else
    sh try.sh "$2"
fi
