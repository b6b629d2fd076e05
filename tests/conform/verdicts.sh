#!/bin/bash
# The runner fails a VM that prints the wrong thing, exits wrongly, hangs, floods or crashes, and tells which.
# shellcheck source=tests/conform/common.sh
. "$(dirname "$0")/common.sh"
program t/Five.java 'System.out.println(5);'
program broken/Broken.java 'int i = "";'

script right 'echo 5; echo noise >&2'
conform 1 --vm=./right t broken
says 'FAIL broken/Broken: compile error' 'incompatible types' '1 passed, 1 failed, 0 skipped'

script wrong 'echo 6'
conform 1 --vm=./wrong t
says 'FAIL t/Five: wrong output' '0 passed, 1 failed, 0 skipped'
[ "$(sh -c "$(sed -n 's/^ *repeat: //p' out)")" = 6 ] || fail "the command does not repeat the failure"

conform 1 --vm=./wrong --fail-fast --jobs=1 t broken
says '0 passed, 1 failed, 1 skipped'

script unfinished 'printf 5'
conform 1 --vm=./unfinished t
says 'wrong output'

script exits 'echo 5; exit 3'
conform 1 --vm=./exits t
says 'wrong exit status' 'exit status 3, expected 0'

(
    trap '' CHLD
    conform 1 --vm=./exits --timeout=20 t
    says 'exit status 3, expected 0'
)

script crashes 'echo 5; kill -SEGV $$'
conform 1 --vm=./crashes t
says 'FAIL t/Five: crash' 'signal 11'

script floods 'yes'
conform 1 --vm=./floods --output-limit=64k t
says 'too much output'

# The lock is free again only when the VM's child has ended too.
script hangs 'echo 5; flock held sleep 600 & wait'
conform 1 --vm=./hangs --timeout=1 t
says 'FAIL t/Five: time-out'
flock --wait 20 held true || fail "a child of the VM outlived its time limit"

conform 1 --vm=./right --reference=./crashes t
says 'the reference failed'
conform 0 --vm=./wrong --reference=./wrong t

echo 't/Five # not there yet' >known
conform 0 --vm=./wrong --known-failures=known t
says 'Known failures: 1' '0 passed, 0 failed, 1 skipped'
conform 0 --vm=./right --known-failures=known t
says 'UNEXPECTED PASS t/Five'

mkdir empty
conform 2 --vm=./right
conform 2 --vm=./right empty
conform 2 --vm=./right --filter=Six t
conform 2 --vm=./right --shard=3/2 t
conform 2 --vm=./right --no-such-option t
conform 2 --vm=./absent t
