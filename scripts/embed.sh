#!/bin/sh
# Prints the C table behind src/base/embedded.h for the given files.
set -eu

echo '#include "base/embedded.h"'
number=0
for file; do
    number=$((number + 1))
    echo "static const unsigned char file${number}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done

echo 'const EmbeddedFile embedded_files[] = {'
number=0
for file; do
    number=$((number + 1))
    echo "{\"$file\", (const char *)file$number},"
done
echo '{0, 0}};'
