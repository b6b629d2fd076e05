#!/bin/bash
# Usage: packages.sh BUILD_FOLDER [self-contained]. Makes the packages, unpacks each elsewhere, and uses it.
set -euo pipefail
build=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache

fail() {
    echo "FAILED: $*"
    exit 1
}

# Usage: complete_line PREFIX WORD...
complete_line() {
    # shellcheck source=packaging/completion.bash
    source "$1/share/bash-completion/completions/minijvm"
    COMP_LINE="minijvm ${*:2}" _minijvm "$1/bin/minijvm" "${@: -1}" "${@: -2:1}"
    echo "${COMPREPLY[*]}"
}

try_installation() {
    local prefix=$1 examples=$1/share/minijvm/examples program option library
    [ "$("$prefix/bin/minijvm" -cp "$examples" JavapTest)" = 5 ] || fail "JavapTest in $prefix"
    "$prefix/bin/minijvm" -cp "$examples" --trace=trace.html JavapTest >/dev/null
    grep -q 'id="page-data"' trace.html || fail "the trace page in $prefix"
    for program in minijvm minijvm-conform; do
        for option in $("$prefix/bin/$program" --help | grep -oE -- '--[a-z-]+'); do
            grep -qF -- "${option//-/\\-}" "$prefix/share/man/man1/$program.1" || fail "man $program lacks $option"
        done
    done
    for library in libffi libmd jansson zlib libdeflate xxhash; do
        grep -qri copyright "$prefix/share/doc/minijvm/licences/$library" || fail "no notice of $library"
    done
    [ "$(complete_line "$prefix" -cp "$examples" Javap)" = JavapTest ] || fail "completing a class"
    [ "$(complete_line "$prefix" -ea --tra)" = --trace ] || fail "completing an option"
}

if [ "${2:-}" = self-contained ]; then
    cpack --config "$build/CPackSelfContained.cmake" -B . >/dev/null
    tar -xzf minijvm-*-self-contained.tar.gz
    unset JAVA_HOME
    prefix=$(realpath minijvm-*/)
    "$prefix/bin/minijvm" --version | grep -F "$prefix/lib/minijvm/runtime" || fail "it uses another JDK"
    [ -s "$prefix/lib/minijvm/runtime/legal/java.base/LICENSE" ] || fail "no licence"
    [ -z "$(find "$prefix" -name libjvm.so -o -xtype l -o -lname '/*')" ] || fail "a JVM, or a link to outside"
    try_installation "$prefix"
    exit
fi

cpack --config "$build/CPackConfig.cmake" -B . >/dev/null
tar -xzf minijvm-*.tar.gz
try_installation "$(realpath minijvm-*/)"
for deb in minijvm_*.deb; do
    [ -f "$deb" ] || continue
    [[ $(dpkg-deb --field "$deb" Depends) == *java17-runtime-headless*libc6* ]] || fail "the dependencies of $deb"
    dpkg-deb --extract "$deb" deb
    try_installation "$work/deb/usr"
done
