#!/bin/bash
# Sends signals to a running VM. Usage: run.sh MINIJVM CLASS_FOLDER
set -euo pipefail
set -m # without job control, a background job ignores SIGINT and SIGQUIT
ulimit -c 0
minijvm=$1
classes=$2
launcher=()
output=$(mktemp)
trap 'rm -f "$output"; jobs -p | xargs -r kill -KILL' EXIT

fail() {
    echo "FAILED: $1"
    cat "$output"
    exit 1
}

await() {
    for _ in $(seq 600); do
        grep -qF -- "$1" "$output" && return
        sleep 0.05
    done
    fail "no '$1' in the output"
}

start() {
    : >"$output"
    "${launcher[@]}" "$minijvm" -cp "$classes" Patient "$1" >"$output" 2>&1 &
    vm=$!
    await ready
}

end_with() {
    kill -"$1" "$vm"
    local status=0
    wait "$vm" || status=$?
    [ "$status" = "$2" ] || fail "SIG$1 gave status $status, not $2"
}

for mode in asleep busy; do
    for pair in HUP:129 INT:130 TERM:143; do
        start $mode
        end_with "${pair%:*}" "${pair#*:}"
        await "hook ran"
    done
done

# A parent may pass on a mask that blocks signals, as java does.
launcher=(env '--block-signal=TERM,QUIT')
start deadlock
kill -QUIT "$vm"
await "Found 1 deadlock."
await "at Patient.main(Patient.java:"
await 'which is held by "three"'
await "waiting for ownable synchronizer"
await "(a java.lang.StringBuilder)"
end_with TERM 143

if ! ldd "$minijvm" | grep -q libasan; then # the sanitizer reports faults itself
    start asleep
    end_with SEGV 139
    await "internal error"
    await "at Patient.main(Patient.java:"
fi
