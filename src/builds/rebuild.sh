# shellcheck shell=sh disable=SC2154
# Builds the patched tree that it runs in from a copy of the built tree $objects, and installs it in
# $prefix. It fails wherever that might differ from a full build, which is then done instead.
make=$(command -v gmake || echo make)
[ -f "$objects/src/Makefile.global" ]
git add --all --force
git -c core.quotePath=true diff --cached --name-status --no-renames HEAD >../changes
if [ "$has_the_patches" = yes ]; then : >../changes; fi

# make follows what a C file includes, but not what goes into makefiles and generated headers.
awk -F '\t' '$2 ~ /^(doc|src\/test\/regress\/(sql|expected))\/|\/t\/[^\/]*\.pl$/ { next }
    $1 != "M" || $2 !~ /\.c$/ { exit 1 } { print $2 }' ../changes >../sources
cp -Rp "$objects" ../copy
# A link by full path would lead back to the file without the patch.
[ -z "$(find ../copy -name '*.c' -type l -lname '/*')" ]
while read -r file; do cp "$file" "../copy/$file"; done <../sources
cd ../copy || exit 1

# Programs and libraries have the path of their installation in them, so all are linked again.
old=$(sed -n 's/^prefix := //p' src/Makefile.global)
[ -n "$old" ]
find . -type f -perm -u+x -exec grep -lF "$old/lib" {} + | while read -r file; do
    if [ "$(head -c 2 "$file")" != '#!' ]; then rm "$file"; fi
done
"$make" -j"$jobs" autodepend=yes prefix="$prefix"
"$make" -j"$jobs" autodepend=yes prefix="$prefix" install
if [ -d contrib ]; then "$make" -j"$jobs" autodepend=yes prefix="$prefix" -C contrib install; fi
