#!/bin/bash
# What the runner's tests share. They run in a temporary folder, and their argument is the runner.
set -euo pipefail
# shellcheck source=tests/support/output.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/output.sh"
runner=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
ulimit -c 0

# Usage: conform STATUS ARGUMENT...; what the runner prints goes to the file "out".
conform() {
    local status=0
    "$runner" --cache=cache "${@:2}" >out 2>&1 || status=$?
    # Grading refuses to start on a kernel that cannot confine it. To ctest, status 77 means that a test was skipped.
    if [ "$status" != "$1" ] && grep 'does not offer Landlock' out; then
        exit 77
    fi
    [ "$status" = "$1" ] || fail "status $status, not $1, from ${*:2}"
}

# Usage: script NAME BODY. A stand-in for a VM, which works in its own folder.
script() {
    # shellcheck disable=SC2016
    printf '#!/bin/bash\ncd "$(dirname "$0")"\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

# Usage: program PATH STATEMENTS [HEADER]
program() {
    mkdir -p "$(dirname "$1")"
    printf '%s\npublic class %s { public static void main(String[] args) throws Exception { %s } }\n' \
        "${3:-}" "$(basename "$1" .java)" "$2" >"$1"
}
