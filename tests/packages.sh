#!/bin/sh
# Tries the Debian package, the tarball and what this checkout installs, each outside the checkout
# and as an ordinary user. The tarball is built by clang, and any warning fails it. It is not
# optimised, which halves the time of its build.
# Usage: packages.sh BUILD VERSION
set -eu
build=$(cd "$1" && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
chmod 755 "$folder"
unset MAKEFLAGS MAKELEVEL

dpkg-deb --extract "$build/pgverdict_$2"_*.deb "$folder/package"
tar -xzf "$build/pgverdict-$2.tar.gz" -C "$folder"
in_checkout() { make -s "$1" BUILD="$2" DESTDIR="$folder/from checkout" >/dev/null; }
in_checkout install "$1"
in_checkout uninstall "$1"
[ -z "$(find "$folder/from checkout" -type f)" ]
in_checkout install "$1"

cat >"$folder/try.sh" <<'SCRIPT'
set -eu
export HOME="$PWD"
jobs=$(getconf _NPROCESSORS_ONLN)
make -s -j"$jobs" -C "pgverdict-$1" install CC=clang CFLAGS=-Werror PREFIX="$PWD/from-tarball" >/dev/null
cp "pgverdict-$1/sample-data/mails/distributed-writes.csv" figures.csv
rm -rf "pgverdict-$1"

for prefix in package/usr from-tarball 'from checkout/usr/local'; do (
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
