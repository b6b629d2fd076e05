#!/bin/sh
# Usage: same_as_java.sh MINIJVM JAVA_HOME [VM_OPTION...] -- ARGUMENT...
# Passes if minijvm, with its own options, prints what that JDK's java prints for the arguments, and both succeed.
set -eu
minijvm=$1
home=$2
shift 2
options=
while [ "$1" != -- ]; do
    options="$options $1"
    shift
done
shift
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
"$home/bin/java" "$@" >"$folder/java"
# shellcheck disable=SC2086 # the options are meant to split
"$minijvm" --java-home="$home" $options "$@" >"$folder/minijvm"
diff "$folder/java" "$folder/minijvm"
