#!/bin/sh
# Installs the system packages that the named groups need and that are missing.
# With --check it only says what is missing.
# Usage: packages.sh [--check] GROUP...
set -eu

# group, probe, then the package's name for apt, dnf, brew and pkg ("-" for none)
table() {
    cat <<'TABLE'
build command:cc          gcc               gcc               -            -
build header:stdio.h      libc6-dev         glibc-devel       -            -
build command:pkg-config  pkg-config        pkgconf           pkgconf      pkgconf
build library:glib-2.0    libglib2.0-dev    glib2-devel       glib         glib
build library:sqlite3     libsqlite3-dev    sqlite-devel      sqlite       sqlite3
build library:gsl         libgsl-dev        gsl-devel         gsl          gsl
build library:jansson     libjansson-dev    jansson-devel     jansson      jansson
build library:libarchive  libarchive-dev    libarchive-devel  libarchive   libarchive
build library:zlib        zlib1g-dev        zlib-devel        -            -
build library:libxxhash   libxxhash-dev     xxhash-devel      xxhash       xxhash
build library:libpcre2-8  libpcre2-dev      pcre2-devel       pcre2        pcre2
build header:csv.h        libcsv-dev        libcsv-devel      libcsv       libcsv
build library:yaml-0.1    libyaml-dev       libyaml-devel     libyaml      libyaml
build library:gmime-3.0   libgmime-3.0-dev  gmime30-devel     gmime        gmime30
build library:libpq       libpq-dev         libpq-devel       libpq        postgresql17-client
run   server:initdb       postgresql        postgresql-server postgresql@17 postgresql17-server
run   server:pgbench      postgresql        postgresql-contrib postgresql@17 postgresql17-contrib
run   command:gnuplot     gnuplot-nox       gnuplot-minimal   gnuplot      gnuplot
run   command:git         git               git               git          git
run   command:patch       patch             patch             -            -
test  command:timeout     coreutils         coreutils         coreutils    -
test  command:valgrind    valgrind          valgrind          -            valgrind
test  command:sqlite3     sqlite3           sqlite            sqlite       sqlite3
test  command:ps          procps            procps-ng         -            -
tree  command:dpkg-source dpkg-dev          -                 -            -
tree  command:bison       bison             bison             bison        bison
tree  command:flex        flex              flex              flex         flex
tree  command:meson       meson             meson             meson        meson
deb   command:dh          debhelper         -                 -            -
deb   package:build-essential build-essential -               -            -
lld   command:ld.lld      lld               lld               lld          -
clang command:clang       clang             clang             -            -
slurm command:slurmctld   slurmctld         slurm-slurmctld   -            slurm-wlm
slurm command:slurmd      slurmd            slurm-slurmd      -            slurm-wlm
slurm command:sbatch      slurm-client      slurm             -            slurm-wlm
slurm command:munged      munge             munge             -            munge
fuzz  command:clang       clang             clang             llvm         llvm
fuzz  runtime:fuzzer      libclang-rt-dev   compiler-rt       llvm         llvm
lint  command:clang-format clang-format     clang-tools-extra clang-format llvm
lint  command:clang-tidy  clang-tidy        clang-tools-extra llvm         llvm
lint  command:shellcheck  shellcheck        ShellCheck        shellcheck   hs-ShellCheck
lint  command:eslint      eslint            -                 eslint       -
lint  command:tsc         node-typescript   typescript        typescript   -
browser command:chromium  chromium          chromium          -            chromium
TABLE
}

has() { command -v "$1" >/dev/null 2>&1; }

prefix=/usr/local
if has brew; then
    prefix=$(brew --prefix)
    PKG_CONFIG_PATH="${PKG_CONFIG_PATH-}:$prefix/opt/libarchive/lib/pkgconfig:$prefix/opt/libpq/lib/pkgconfig"
    export PKG_CONFIG_PATH
fi

present() {
    name=${1#*:}
    case $1 in
    command:*) has "$name" || [ -x "/usr/sbin/$name" ] ;;
    server:*)
        for path in /usr/lib/postgresql/*/bin /usr/pgsql-*/bin "$prefix"/opt/postgresql*/bin; do
            [ ! -x "$path/$name" ] || return 0
        done
        has "$name"
        ;;
    package:*) dpkg -s "$name" >/dev/null 2>&1 ;;
    library:*) pkg-config --exists "$name" 2>/dev/null ;;
    header:*) echo "#include <$name>" | cc -I"$prefix/include" -E - >/dev/null 2>&1 ;;
    runtime:*)
        echo 'int LLVMFuzzerTestOneInput(void) { return 0; }' |
            ${FUZZ_CC:-clang} -fsanitize="$name" -x c -o /dev/null - >/dev/null 2>&1
        ;;
    esac
}

check_only=false
if [ "${1-}" = --check ]; then
    check_only=true
    shift
fi

missing=$(table | while read -r group probe names; do
    case " $* " in *" $group "*) present "$probe" || echo "$names" ;; esac
done)
[ -n "$missing" ] || exit 0

names() { echo "$missing" | awk -v column="$1" '$column != "-" && !seen[$column]++ {printf " %s", $column}'; }
apt="apt-get install -y --no-install-recommends$(names 1)"
dnf="dnf install -y$(names 2)"
brew="brew install$(names 3)"
pkg="pkg install -y$(names 4)"

explain() {
    cat >&2 <<TEXT
System packages are missing. Install them with the line for your system:
  apt:   sudo $apt
  dnf:   sudo $dnf
  brew:  $brew
  pkg:   sudo $pkg
TEXT
    exit 1
}
if $check_only; then explain; fi

as_root=
if has apt-get; then
    install="env DEBIAN_FRONTEND=noninteractive $apt"
elif has dnf; then
    install=$dnf
elif has brew; then
    install=$brew
elif has pkg; then
    install=$pkg
else
    explain
fi
if [ "$(id -u)" != 0 ] && [ "$install" != "$brew" ]; then
    has sudo || explain
    as_root=sudo
fi

echo "Installing missing packages: ${as_root:+sudo }$install"
if has apt-get; then $as_root apt-get update -qq || explain; fi
# shellcheck disable=SC2086 # the command is a list of words
$as_root $install || explain
