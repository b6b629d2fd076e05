#!/bin/bash
# The foreign-function linker beside java's, in every mode, on each JDK from 21 on.
# Usage: run.sh MINIJVM LIBRARY [JDK]... The default is those in /usr/lib/jvm. Exits with 77 if there is none.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
minijvm=$1
library=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
(($# > 0)) || set -- /usr/lib/jvm/*
status=77
for jdk; do
    [[ -x $jdk/bin/javac && ! -L $jdk && $("$jdk/bin/javac" -version 2>&1) =~ javac\ ([0-9]+) ]] || continue
    ((BASH_REMATCH[1] >= 21)) || continue
    "$jdk/bin/javac" --enable-preview --release "${BASH_REMATCH[1]}" -d "$work" "$here/ForeignTour.java"
    for mode in -Xshare:auto -Xplain -Xhot=1 -Xgcstress; do
        echo "$jdk $mode"
        "$here/../platform/same_as_java.sh" "$minijvm" "$jdk" $mode -- \
            --enable-preview --enable-native-access=ALL-UNNAMED -cp "$work" ForeignTour "$library"
    done
    status=0
done
exit $status
