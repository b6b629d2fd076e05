#!/bin/bash
# Checks on what a command has printed to the file "out".

fail() {
    echo "FAILED: $1"
    cat out
    exit 1
}

says() {
    local text
    for text; do
        grep -qF -- "$text" out || fail "no '$text' in the output"
    done
}

# Usage: exits STATUS COMMAND... Runs the command, with all that it prints going to "out".
exits() {
    local expected=$1 status=0
    shift
    "$@" >out 2>&1 || status=$?
    [ "$status" = "$expected" ] || fail "$* gave status $status, not $expected"
}
