#!/bin/bash
# Usage: run.sh MINIJVM JDK FIXTURES [PATTERN]. Runs the rows of commands.txt and hints.txt, or those that match.
set -uo pipefail
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/ours"
ln -s "$(realpath "$1")" "$work/ours/java"
ln -s "$(realpath "$1")" "$work/ours/minijvm"
JAVA_HOME=$(realpath "$2")
export JAVA_HOME LC_ALL=C.UTF-8
unset CLASSPATH JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
ulimit -c 0
cd "$3" || exit
pattern=${4:-.}
rows=0 failures=0

rows_of() {
    grep -vE '^(#|$)' "$here/$1" | grep -E -- "$pattern"
}

# Usage: run FOLDER COMMAND. Prints the command's output and status.
run() {
    PATH=$1:$PATH timeout 100 bash -c "$2" 2>"$work/errors" </dev/null
    echo "status $?"
}

# Usage: observe FOLDER KIND COMMAND
observe() {
    if [ "$2" = status ]; then run "$1" "$3" | tail -1; else run "$1" "$3"; fi
    case $2 in
    same) sed '/^Hint: /,$d' "$work/errors" ;;
    first) head -1 "$work/errors" ;;
    esac
}

fail() {
    echo "FAILED: $1"
    head -20 "$2"
    failures=$((failures + 1))
}

while read -r kind command; do
    rows=$((rows + 1))
    observe "$JAVA_HOME/bin" "$kind" "$command" >"$work/java"
    observe "$work/ours" "$kind" "$command" >"$work/minijvm"
    diff -a "$work/java" "$work/minijvm" >"$work/difference" || fail "$command" "$work/difference"
done < <(rows_of commands.txt)

while read -r row; do
    rows=$((rows + 1))
    slip=${row%% => *} hint=${row#* => }
    if [ "$(run "$work/ours" "$slip")" != "status 1" ] || ! grep -qF -- "$hint" "$work/errors"; then
        fail "$row" "$work/errors"
    elif [[ $hint == minijvm* && $(run "$work/ours" "${slip%%minijvm*}$hint") != *"status 0" ]]; then
        fail "$hint" "$work/errors"
    fi
done < <(rows_of hints.txt)

echo "$rows rows, $failures failed"
((rows > 0 && failures == 0))
