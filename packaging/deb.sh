#!/bin/sh
# Builds the Debian package in an unpacked release, and leaves it beside that.
# Usage: deb.sh FOLDER VERSION
set -eu
cd "$1"
cp -R packaging/debian debian
cat >debian/changelog <<TEXT
pgverdict ($2) unstable; urgency=medium

  * Release $2.

 -- $(sed -n 's/^Maintainer: //p' debian/control)  $(LC_ALL=C date -R)
TEXT
unset MAKEFLAGS MAKELEVEL
dpkg-buildpackage --build=binary --no-sign --jobs=auto
