#!/bin/sh
# Usage: all_natives.sh MINIJVM JAVA_HOME LIST_TABLES CLASSES
# Fails for a native method of java.base that is not in the VM's tables, in a library, or in unbound_natives.txt.
set -eu
here=$(dirname "$0")
{
    "$3"
    # A library's function counts only if it does not pass the work on to a function that libjvm lacks.
    for library in java net nio zip; do objdump -d "$2/lib/lib$library.so"; done |
        awk -v lacking="$(grep -o 'X([A-Za-z0-9_]*)' "$here/../../src/native/jni/libjvm_unused.inc" | tr -d '\n')" '
            /^[0-9a-f]+ <.*>:$/ { name = $2; gsub(/^<|[@>].*/, "", name); if (name ~ /^Java_/) usable[name] = 1 }
            match($0, /<JVM_[A-Za-z0-9_]*/) && index(lacking, "(" substr($0, RSTART + 5, RLENGTH - 5) ")") { delete usable[name] }
            END { for (name in usable) print name }'
    sed '/^#/d' "$here/unbound_natives.txt"
} | "$1" --java-home="$2" -cp "$4" AllNatives
