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
