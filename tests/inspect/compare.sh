#!/bin/bash
# Usage: compare.sh MINIJVM JDK17 TARGET...; `jrt:/` is the whole JDK.
# Checks that --list prints what javap prints, and that the fields of --hex follow each other to each file's end.
set -euo pipefail
export LC_ALL=C.UTF-8 JAVA_HOME=$2
minijvm=$1
shift 2

without_headers() {
    LC_ALL=C grep -avE '^(Classfile |  Last modified |  Size [0-9]+ bytes|  SHA-256 checksum )'
}

"$minijvm" --list "$@" | sed -n 's/^Classfile //p' |
    xargs -d '\n' -s 1000000 "$JAVA_HOME/bin/javap" -J-XX:+UseSerialGC -v -p | without_headers |
    diff -a - <("$minijvm" --list "$@" | without_headers) | head -40

"$minijvm" --hex "$@" | LC_ALL=C awk '
    function check(holds) { if (!holds) { print "gap or overlap in " name " at " offset; failed = 1; exit 1 } }
    /^Classfile / { check(offset == size); name = $2; size = $(NF - 1); offset = 0; classes++ }
    /^[0-9a-f]/ { check($1 "" == sprintf("%06x", offset)); offset += split(substr($0, 9, 23), bytes, " ") }
    END { if (failed) exit 1; check(classes > 0 && offset == size); print classes " classes agree" }'
