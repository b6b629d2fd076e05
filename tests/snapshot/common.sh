#!/bin/bash
# What the snapshot's tests share. Their arguments are minijvm, the compiled classes and a JDK.
set -euo pipefail
vm=$(realpath "$1")
classes=$(realpath "$2")
export JAVA_HOME=$3
work=$(realpath "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache LC_ALL=C.UTF-8
cache=$XDG_CACHE_HOME/minijvm
unset TZ CLASSPATH

fail() {
    echo "FAILED: $1"
    exit 1
}

# Usage: starts booted|restored WHAT [COMMAND...]. The probe must run correctly, in silence, and start that way.
starts() {
    local how=$1 what=$2
    shift 2
    [ $# -gt 0 ] || set -- "$vm"
    "$@" -cp "$classes" Probe >out 2>errors || fail "$what: status $?: $(cat errors)"
    [ ! -s errors ] || fail "$what: $(cat errors)"
    grep -qx "file=$PWD/f" out || fail "$what: wrong output"
    [ "$(tail -n 1 out)" = "$how" ] || fail "$what: not $how"
}

count_files() {
    find "$cache" -type f ! -name '*.readings' | wc -l
}
